"""A data set's folder: its shards, and the manifest that says how far it has come."""

import json
import math
import os
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock
import pyarrow as pa
import pyarrow.parquet as pq

from hedgerow.dataset import card, columns
from hedgerow.dataset.order import Order
from hedgerow.support import drafts, files
from hedgerow.support.errors import MazeError

NAME = "hedgerow-dataset"
VERSION = 2
MANIFEST = "manifest.json"
_LOCK = ".hedgerow.lock"
_LISTED = ("cells.list.element", "solution.list.element", "tokens.list.element")
_FOLLOWING_FROM_OTHERS = ("shard_size", "block_size")  # so a refusal names their cause first
_MOST_SAVES = 100  # a manifest grows with the shards, and those that it misses are only redone


def stored_manifest(root: Path) -> dict[str, Any] | None:
    """The manifest of the set in a folder, or None if the folder is new or empty."""
    if not (root / MANIFEST).exists():
        if root.is_file() or (root.is_dir() and not all(p.match(".*") for p in root.iterdir())):
            raise MazeError(
                "{folder} already holds something else; choose a new or empty folder", folder=root
            )
        return None
    try:
        manifest: dict[str, Any] = json.loads(files.read_bytes(root / MANIFEST))
        _require_resumable(manifest)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise MazeError(
            "{file} is damaged, newer, or not Hedgerow's; choose another folder",
            file=root / MANIFEST,
        ) from error
    return manifest


def _require_resumable(manifest: Any) -> None:
    """Raise one of Python's own errors unless the manifest has what finishing its set needs."""
    if manifest["format"] != NAME or manifest["version"] not in (1, VERSION):
        raise ValueError
    numbers = [manifest["options"]["seed"], manifest["options"]["block_size"]]
    for block, offset, *of_other_supplies in manifest["checkpoints"]:
        numbers += [block, offset, *of_other_supplies]
    if not all(isinstance(number, int) for number in numbers):
        raise TypeError


@contextmanager
def claimed(root: Path, order: Order) -> Iterator["Folder"]:
    """The folder, for this run alone. The system frees the lock however the run ends."""
    files.make_folder(root)
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(root / _LOCK, timeout=0))
        except filelock.Timeout as error:
            raise MazeError(
                "another run is writing to {folder}; wait for it, or choose another folder",
                folder=root,
            ) from error
        except OSError as error:
            raise MazeError(
                "cannot write {path}: {reason}", path=root, reason=error.strerror
            ) from error
        folder = Folder(root, order, stored_manifest(root))
        folder.begin()
        yield folder


class Folder:
    """The folder of a data set that is being written."""

    def __init__(self, root: Path, order: Order, stored: dict[str, Any] | None) -> None:
        self.root, self.order = root, order
        self.version: int = stored["version"] if stored else VERSION
        if stored:
            _require_same_options(root, stored["options"], order.for_manifest())
        # After each finished shard, each supply's block and offset at which the next one begins.
        self.checkpoints: list[list[int]] = []
        for shard, checkpoint in enumerate(stored["checkpoints"] if stored else []):
            if shard >= order.shard_count or not self._has_shard(shard):
                break
            self.checkpoints.append(checkpoint)

    def begin(self) -> None:
        self._save_manifest()
        if not os.path.lexists(self.root / card.NAME):  # people write in theirs
            drafts.write_all({self.root / card.NAME: self._card()})
        for split in self.order.split:
            drafts.remove_abandoned(self.root / split)

    def _card(self) -> bytes:
        task = ["items"] if self.order.recipes[0].has_items else []
        more = [*task, *self._columns_of_cuts(), *self.order.columns]
        return card.text(self.order.totals(), more, self.order.cell_size).encode()

    def _columns_of_cuts(self) -> list[str]:
        return ["solvable", "uncut_fingerprint"] if self.order.unsolvable else []

    def fingerprints(self, shard: int, splits: Container[str]) -> list[Any]:
        """A table for each of the splits, with the columns that tell a shard's mazes apart."""
        names = ["fingerprint", *self._columns_of_cuts()]
        try:
            paths = [path for split, path in self._paths(shard).items() if split in splits]
            return [pq.read_table(path, columns=names) for path in paths]
        except (pa.ArrowException, OSError) as error:
            raise MazeError(
                "shard {shard} is damaged; delete it and run again", shard=shard
            ) from error

    def add_shard(self, rows_by_split: dict[str, Any], checkpoint: list[int]) -> None:
        for split, path in self._paths(len(self.checkpoints)).items():
            files.make_folder(path.parent)
            rows = columns.added_to(rows_by_split[split], self.order)
            with drafts.writing(path) as file:
                pq.write_table(
                    rows if self.version == 1 else _with_cells_as_lists(rows),
                    file,
                    row_group_size=20_000,
                    compression="zstd",
                    use_dictionary=["algorithm", "width", "height", *_LISTED],
                )
        self.checkpoints.append(checkpoint)
        shards_left = self.order.shard_count - len(self.checkpoints)
        if shards_left % math.ceil(self.order.shard_count / _MOST_SAVES) == 0:
            self._save_manifest()

    def give_up(self) -> int:
        """Return how many rows are finished. With none, the folder is left free for another set."""
        kept = sum(sum(self.order.quotas(shard).values()) for shard in range(len(self.checkpoints)))
        self._save_manifest()
        if not kept and not any(self.root.glob("*/*")):
            (self.root / MANIFEST).unlink(missing_ok=True)
            with suppress(OSError):
                if (self.root / card.NAME).read_bytes() == self._card():
                    (self.root / card.NAME).unlink()
        return kept

    def manifest(self) -> dict[str, Any]:
        return {
            "format": NAME,
            "version": self.version,
            "complete": len(self.checkpoints) == self.order.shard_count,
            "counts": self.order.totals(),
            "options": self.order.for_manifest(),
            "checkpoints": self.checkpoints,
        }

    def _has_shard(self, shard: int) -> bool:
        return all(path.is_file() for path in self._paths(shard).values())

    def _paths(self, shard: int) -> dict[str, Path]:
        splits = [name for name, rows in self.order.quotas(shard).items() if rows]
        return {name: self.root / name / f"part-{shard:05}.parquet" for name in splits}

    def _save_manifest(self) -> None:
        text = json.dumps(self.manifest(), indent=2) + "\n"
        drafts.write_all({self.root / MANIFEST: text.encode()})


def _require_same_options(root: Path, had: dict[str, Any], wanted: dict[str, Any]) -> None:
    """Refuse to finish another set. As JSON, tuples equal lists and the splits' order counts."""
    if json.dumps(had) == json.dumps(wanted):
        return
    changed = [
        key for key in wanted | had if json.dumps(had.get(key)) != json.dumps(wanted.get(key))
    ]
    changed.sort(key=lambda key: key in _FOLLOWING_FROM_OTHERS)
    if changed:
        raise MazeError(
            "{folder} holds a different data set (its {key} differs); choose another folder",
            folder=root,
            key=changed[0],
        )
    raise MazeError("{folder} holds a different data set; choose another folder", folder=root)


def _with_cells_as_lists(rows: Any) -> Any:
    """The rows with `cells` as lists, as NumPy drops the zeros at the end of a byte string."""
    cells = rows["cells"].combine_chunks()
    _, offsets, data = cells.buffers()
    values = pa.Array.from_buffers(pa.uint8(), data.size, [None, data])
    lists = pa.Array.from_buffers(
        pa.list_(pa.uint8()), len(cells), [None, offsets], offset=cells.offset, children=[values]
    )
    return rows.set_column(rows.column_names.index("cells"), "cells", lists)
