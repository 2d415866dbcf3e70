"""Where cells lie. The y axis points down, and the narrowest usual cell is 1 across."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from hedgerow.support.arrays import Floats, Ints

# Stretches of wall that belong to no side, and so never open. Where one lies between two cells, it
# is FIXED for one and FIXED_TWIN for the other.
FIXED, FIXED_TWIN = 8, 9


class Segments(NamedTuple):
    """Straight or bent stretches of the cells' outlines."""

    tails: Ints  # corners
    heads: Ints
    owners: Ints  # places in the cells that were asked for
    sides: Ints


class Geometry(ABC):
    sharp = False  # walls meet at right angles, and so are drawn with square corners
    is_regular = True  # a line from centre to centre passes through the middle of the side
    has_long_cells = False  # a side may lie far along from the centre

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height that the cells cover."""

    @property
    @abstractmethod
    def corner_count(self) -> int: ...

    @abstractmethod
    def centres(self, cells: Ints) -> Floats: ...

    def whole_centres(self, cells: Ints) -> Ints:
        """The centres in whole eighths of a cell, so that every platform breaks ties alike."""
        return np.rint(self.centres(cells) * 8).astype(np.int32)

    def all_whole_centres(self, size: int) -> Ints:
        return self.whole_centres(np.arange(size))

    @abstractmethod
    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        """The numbered corners at which a side begins and ends, going clockwise."""

    @abstractmethod
    def corner_points(self, corners: Ints) -> Floats: ...

    def side_points(self, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
        """Where a side of each cell begins, its middle and where it ends."""
        corners = self.side_corners(cells, side)
        tails, heads = map(self.corner_points, corners)
        chords, radii = heads - tails, self.bends(*corners)
        lengths = np.maximum(np.hypot(*chords.T), 1e-9)
        bulges = radii - np.sign(radii) * np.sqrt(np.maximum(radii**2 - lengths**2 / 4, 0))
        outwards = chords[:, ::-1] * (1, -1) / lengths[:, None]
        return tails, (tails + heads) / 2 + outwards * bulges[:, None], heads

    def segments(self, cells: Ints, wanted: Ints, clockwise: tuple[int, ...]) -> Segments:
        """The `wanted` sides of each cell, as bits. Those of one cell come in clockwise order."""
        found = []
        for side in clockwise:
            owners = np.flatnonzero(wanted & (1 << side))
            sides = np.full(len(owners), side, np.uint8)
            found.append((*self.side_corners(cells[owners], side), owners, sides))
        return Segments(*map(np.concatenate, zip(*found, strict=True)))

    def bends(self, tails: Ints, heads: Ints) -> Floats:
        """The radius of each side from corner to corner: positive clockwise, 0 if straight."""
        return np.zeros(len(tails))

    def route(self, cells: Ints) -> tuple[Floats, Floats]:
        """The points of a line along a path, and the radius of the stretch into each."""
        return self.centres(cells), np.zeros(len(cells))

    def mirror_span(self) -> tuple[float, float]:
        """The left and right of the widest stretch that is its own mirror image."""
        return 0, self.extent[0]
