"""Writes what follows from the declarations: `make derived`. A test fails while any is stale."""

import re
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from hedgerow import book, formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.dataset import order
from hedgerow.generation.options import OPTIONS
from hedgerow.support.options import Option

ROOT = Path(__file__).parent.parent
KEYWORDS, ALGORITHMS_PAGE = ROOT / "src/hedgerow/api/keywords.py", ROOT / "docs/algorithms.md"

_HEAD = '''\
"""The options as typed keywords, for editors. `make derived` writes this from the declarations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, SupportsIndex, TypedDict

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from os import PathLike

    from numpy.typing import ArrayLike
    from PIL.Image import Image
'''


def keywords() -> str:
    groups: dict[str, Iterable[Option]] = {
        "Maze": (option for option in OPTIONS if option.name not in ("width", "height")),
        "Save": formats.OPTIONS,
        "Book": book.OPTIONS,
        "Dataset": (*order.OWN_OPTIONS, *order.MAZE_OPTIONS),
    }
    lines, aliases = [], {}
    for group, options in groups.items():
        lines.append(f"class {group}Options(TypedDict, total=False):")
        for option in options:
            annotation = option.annotation
            for literal in re.findall(r"Literal\[.*?\]", annotation):
                alias = aliases.setdefault(literal, group * (group != "Maze") + option.name.title())
                annotation = annotation.replace(literal, alias)
            lines.append(f"    {option.name}: {annotation} | None")
    source = "\n".join(
        [_HEAD, *(f"{name} = {literal}" for literal, name in aliases.items()), *lines]
    )
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(KEYWORDS)]
    return subprocess.check_output(formatter, input=source, text=True, cwd=ROOT)


def algorithms_page() -> str:
    """With each algorithm's steps as the registry has them."""
    page = ALGORITHMS_PAGE.read_text()
    for name, algorithm in ALGORITHMS.items():
        steps = "".join(
            textwrap.fill(f"{number}. {step}", 104, subsequent_indent="   ") + "\n"
            for number, step in enumerate(algorithm.steps, 1)
        )
        page, found = re.subn(
            rf"(?ms)(^`{name}`.*?\n\n)1\. .*?\n(?=\n)", rf"\g<1>{steps}", page, count=1
        )
        assert found, f"{ALGORITHMS_PAGE.name} needs a section for {name}, with a numbered list"
    return page


DERIVED = {KEYWORDS: keywords, ALGORITHMS_PAGE: algorithms_page}

if __name__ == "__main__":
    for path, derive in DERIVED.items():
        path.write_text(derive())
