"""The mazes of other data sets, which a new one keeps out."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hedgerow.dataset.folder import MANIFEST, stored_manifest
from hedgerow.engine.fingerprints import scrambled
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError


class Excluded:
    """The fingerprints of all the mazes in some finished data sets, before and after any cut."""

    def __init__(self, folders: Iterable[Path]) -> None:
        found = [np.empty(0, np.int64), *(one for folder in folders for one in _read(folder))]
        self._sorted = np.unique(np.concatenate(found))
        self.count = len(self._sorted)
        self.digest = int(scrambled(self._sorted).sum())  # the same wherever the folders lie

    def has(self, fingerprints: Ints) -> Bools:
        if not self.count:
            return np.zeros(len(fingerprints), bool)
        places = self._sorted.searchsorted(fingerprints).clip(max=self.count - 1)
        is_there: Bools = self._sorted[places] == fingerprints
        return is_there


def _read(folder: Path) -> list[Ints]:
    manifest = stored_manifest(folder) if (folder / MANIFEST).is_file() else None
    if not manifest:
        raise MazeError(
            "{folder} is not a data set's folder: it has no {file}",
            "exclude",
            folder=folder,
            file=MANIFEST,
        )
    try:
        shards = (path for split in manifest["counts"] for path in (folder / split).glob("part-*"))
        names = ["fingerprint"]
        if manifest["options"].get("unsolvable"):
            names.append("uncut_fingerprint")
        tables = [pq.read_table(path, columns=names) for path in shards]
        is_whole = sum(map(len, tables)) >= sum(manifest["counts"].values())
    except (pa.ArrowException, OSError, KeyError) as error:
        raise MazeError(
            "{folder} has a damaged shard: {reason}", "exclude", folder=folder, reason=error
        ) from error
    if not is_whole:
        raise MazeError(
            "{folder} lacks some of its rows; finish it first", "exclude", folder=folder
        )
    return [column.to_numpy() for table in tables for column in table.columns]
