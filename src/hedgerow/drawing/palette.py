"""The colours of an animation's frames, with the blends that make its edges smooth."""

from collections.abc import Sequence

import numpy as np

from hedgerow.drawing.raster import FULL
from hedgerow.support.arrays import Array, Bytes

UNCHANGED = 255  # the number that no colour has

_SHARES = np.arange(FULL + 1)[:, None] / FULL
_MATCHED_AT_ONCE = 4096


def _channels(colours: Sequence[str]) -> Bytes:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.uint8)


def _blends(grounds: Array, ink: str) -> Bytes:
    """The colour of each ground under each cover of an ink, a row each."""
    mixed = grounds[:, None] * (1 - _SHARES) + _channels([ink]) * _SHARES
    return np.rint(mixed).astype(np.uint8).reshape(-1, 3)


class Palette:
    """Every ground and ink exactly, and then as many blends as fit, those of the first ink first.

    `others` are the colours of signs and icons, a row each.
    """

    def __init__(self, grounds: Sequence[str], inks: Sequence[str], others: Bytes) -> None:
        names = list(dict.fromkeys([*grounds, *inks]))
        self.numbers = {name: number for number, name in enumerate(names)}
        first, *later = (_blends(_channels(grounds), ink) for ink in inks)
        wanted = np.vstack((_channels(names), first, others, *later))
        distinct = list(dict.fromkeys(map(tuple, wanted.tolist())))
        self.colours: Bytes = np.array(distinct[:UNCHANGED], np.uint8)
        self._tables: dict[str, Bytes] = {}

    def nearest(self, colours: Array) -> Bytes:
        """The number of the nearest colour to each row."""
        own, found = self.colours.astype(np.float32), np.empty(len(colours), np.uint8)
        for first in range(0, len(colours), _MATCHED_AT_ONCE):
            batch = np.s_[first : first + _MATCHED_AT_ONCE]
            products = np.einsum("ik,kj->ij", colours[batch].astype(np.float32), own.T.copy())
            found[batch] = ((own * own).sum(axis=1) - 2 * products).argmin(axis=1)
        return found

    def inked(self, under: Bytes, ink: str, covers: Bytes) -> Bytes:
        """The colours of pixels once an ink lies over them."""
        if ink not in self._tables:
            self._tables[ink] = self.nearest(_blends(self.colours, ink))
        return self._tables[ink].take(under * np.uint16(FULL + 1) + covers)
