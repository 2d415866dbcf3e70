"""The options of a data set, and the sizes of its splits."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from hedgerow.analysis.answers.walks import UNIT
from hedgerow.api import batch
from hedgerow.drawing.style import CELL_SIZE
from hedgerow.generation import lengths
from hedgerow.generation.options import ALGORITHM_LIST, OPTIONS, SEED
from hedgerow.support import files
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import (
    Option,
    Values,
    choice,
    flag,
    number,
    parse_shares,
    parse_size,
    several,
    whole,
)

_OTHER_SPLITS = ""  # stands for every split that has no sizes of its own


def _as_shares(value: Any) -> dict[str, int]:
    shares = parse_shares(value)
    if re.fullmatch(r"[\d., ]+(:[\d. ]+)?", str(value)):  # 80,20 is not a split that is named 80
        raise ValueError
    if not all(re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,40}", name) for name in shares):
        raise ValueError
    return shares


def _as_folders(value: Any) -> tuple[Path, ...]:
    if isinstance(value, str) and not os.path.lexists(value):
        value = [one.strip() for one in value.split(",")]
    return tuple(map(files.as_path, value if isinstance(value, list | tuple) else [value]))


PIXEL_A_TILE = 2  # the `cell_size` of images by default
COLUMNS = ("image", "text", "tokens", "moves", "prompt", "answer")
IN_A_UNIT = {"prompt", "answer"}
EXCLUDE = Option(
    "exclude",
    "Keep out the mazes of this data set, even turned or mirrored; several with commas between.",
    "a data set's folder",
    _as_folders,
    (),
    names_file=True,
    annotation="str | PathLike[str] | Sequence[str | PathLike[str]]",
)
_SIZES = several(Option("size", "", "a size such as 10x10", parse_size), "size", "The sizes.")
OWN_OPTIONS = (
    batch.COUNT,
    Option(
        "split",
        "The splits and their shares, such as train:90,test:10.",
        "different names of letters, digits and _, each with a share, such as train:90,test:10",
        _as_shares,
        {"train": 1},
        annotation="str | Mapping[str, float]",
    ),
    ALGORITHM_LIST,
    SEED,
    *lengths.OPTIONS,
    number("unsolvable", "The share of each split's mazes that have no path.", 0, 1, 0.0),
    flag("unique", "No maze appears twice, even rotated or mirrored; on by default.", True),
    several(choice("columns", "", COLUMNS), "columns", f"More columns: {', '.join(COLUMNS)}."),
    replace(CELL_SIZE, help="Pixels a cell in the image column; by default 2, a pixel a tile."),
    replace(UNIT, help="What one move crosses in the prompt and answer columns; by default tiles."),
    EXCLUDE,
    whole("shard_size", "Rows in a shard, over all the splits.", 1, 100_000_000),
)
_NOT_FOR_EACH_MAZE = ("width", "height", *(option.name for option in OWN_OPTIONS))
MAZE_OPTIONS = tuple(option for option in OPTIONS if option.name not in _NOT_FOR_EACH_MAZE)


def sizes_by_split(size: Any, splits: Collection[str]) -> dict[str, list[Values]]:
    """The sizes of each split's mazes, as their width and height options."""
    typed = _sizes_by_name(size)
    unknown = sorted(typed.keys() - {_OTHER_SPLITS, *splits})
    if unknown:
        raise MazeError(
            "{name} has a size, but the splits are {splits}",
            "size",
            name=quoted(unknown[0]),
            splits=list(splits),
        )
    unsized = [name for name in splits if name not in typed]
    if unsized and _OTHER_SPLITS not in typed:
        raise MazeError(
            "the split {name} has no size; give one, as {example}",
            "size",
            name=quoted(unsized[0]),
            example=f"{unsized[0]}:10x10",
        )
    return {name: typed.get(name) or typed[_OTHER_SPLITS] for name in splits}


def _sizes_by_name(size: Any) -> dict[str, list[Values]]:
    """Sizes after a split's name are its own, and those before any name are the others'."""
    if isinstance(size, Mapping):
        return {str(name).lower(): list(_SIZES.parse(size[name])) for name in size}
    typed: dict[str, list[Values]] = {}
    owner = _OTHER_SPLITS
    for item in several(Option("size", "", "a size", str), "size", "").parse(size):
        name, _, one_size = item.rpartition(":")
        owner = name.strip().lower() or owner
        typed.setdefault(owner, []).extend(_SIZES.parse(one_size))
    return typed
