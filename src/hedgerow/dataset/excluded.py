"""The mazes of other data sets, which a new one keeps out."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hedgerow.dataset import finished
from hedgerow.engine.fingerprints import scrambled
from hedgerow.support.arrays import Bools, Ints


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
    manifest = finished.manifest_in(folder, "exclude")
    shards = finished.tables(folder, manifest, ("fingerprint", "uncut_fingerprint"), "exclude")
    return [column.to_numpy() for _, table in shards for column in table.columns]
