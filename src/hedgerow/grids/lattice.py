"""The fast path for a pattern of one or two kinds of cell, whose neighbours are a king's move away.

One row of steps serves every cell, and corners are worked out when they are asked for.
"""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.grids.geometry import Geometry
from hedgerow.grids.grid import Grid
from hedgerow.grids.sides import MOVES, NE, NW, OPPOSITES, SE, SW, E, N, S, W
from hedgerow.grids.topology import Topology
from hedgerow.support.arrays import Array, Bytes, Floats, Ints

# Clockwise: each side, and the corner at which it begins.
Tile = dict[int, tuple[int, int]]


class Lattice(Grid):
    tiles: ClassVar[tuple[Tile, ...]]
    clockwise: ClassVar[tuple[int, ...]]
    stride: ClassVar[tuple[int, int]]  # from one column, and one row, to the next, in corner units
    unit: ClassVar[tuple[float, float]]  # the width and height of a corner unit

    @abstractmethod
    def kinds(self, x: Array, y: Array) -> Array:
        """Which tile stands at each position. The pattern repeats every two rows and columns."""

    @abstractmethod
    def mirror_span(self) -> tuple[float, float]:
        """The span that `Geometry.mirror_span` gives for this lattice."""

    @classmethod
    def last_corner(cls, width: int, height: int) -> tuple[int, int]:
        corners = [corner for tile in cls.tiles for corner in tile.values()]
        right, bottom = (max(values) for values in zip(*corners, strict=True))
        return (width - 1) * cls.stride[0] + right, (height - 1) * cls.stride[1] + bottom

    @classmethod
    def height_for(cls, width: int, proportion: float) -> int:
        right, first_bottom = cls.last_corner(width, 1)
        bottom = right * cls.unit[0] * proportion / cls.unit[1]
        return max(1, 1 + round((bottom - first_bottom) / cls.stride[1] - 1e-6))

    def lay_topology(self) -> Topology:
        bits = np.array([sum(1 << side for side in tile) for tile in self.tiles], np.uint8)
        pattern = bits[self.kinds(*np.meshgrid((0, 1), (0, 1)))]
        shape, two_rows = self.shape, np.tile(pattern, (self.width + 1) // 2)[:, : self.width]

        def faces() -> Bytes:
            rows = np.empty(shape, np.uint8)
            rows[0::2], rows[1::2] = two_rows
            return rows.reshape(-1)

        linked = faces().reshape(shape)
        linked[0] &= _all_but(N, NE, NW)
        linked[-1] &= _all_but(S, SE, SW)
        linked[:, 0] &= _all_but(W, NW, SW)
        linked[:, -1] &= _all_but(E, NE, SE)
        steps = np.array([[dx + dy * self.width for dx, dy in MOVES]], np.int32)
        links = Links(steps, np.array([OPPOSITES], np.uint8), None, self.width + 1)
        degree = max(map(len, self.tiles))
        return Topology(shape, degree, self.clockwise, links, linked.reshape(-1), faces)

    def lay_geometry(self) -> Geometry:
        # A grid of its own, or this one and its arrays would be freed only by the collector.
        return _Pattern(type(self)(self.width, self.height))


class _Pattern(Geometry):
    def __init__(self, grid: Lattice) -> None:
        self._grid, self.sharp = grid, grid.has_tiles
        self._right, self._bottom = grid.last_corner(grid.width, grid.height)

    @property
    def extent(self) -> tuple[float, float]:
        return self._right * self._grid.unit[0], self._bottom * self._grid.unit[1]

    @property
    def corner_count(self) -> int:
        return (self._right + 1) * (self._bottom + 1)

    def centres(self, cells: Ints) -> Floats:
        grid = self._grid
        middles = np.array([np.mean(list(tile.values()), axis=0) for tile in grid.tiles])
        at = grid.positions(cells)
        centres: Floats = (at * grid.stride + middles[grid.kinds(*at.T)]) * grid.unit
        return centres

    def all_whole_centres(self, size: int) -> Ints:
        """Two rows have every x, and two columns every y."""
        height, width = self._grid.shape
        centres = np.empty((height, width, 2), np.int32)
        for first in range(min(height, 2)):
            centres[first::2, :, 0] = self.whole_centres(first * width + np.arange(width))[:, 0]
        for first in range(min(width, 2)):
            centres[:, first::2, 1] = self.whole_centres(np.arange(first, size, width))[:, 1:]
        return centres.reshape(-1, 2)

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        grid, across = self._grid, self._right + 1
        ends = np.zeros((2, len(grid.tiles)), np.int64)
        for kind, tile in enumerate(grid.tiles):
            if side in tile:
                corners = [x + y * across for x, y in tile.values()]
                index = list(tile).index(side)
                ends[:, kind] = corners[index], corners[(index + 1) % len(corners)]
        y, x = np.divmod(cells.astype(np.int64), grid.width)
        origins, kinds = x * grid.stride[0] + y * (grid.stride[1] * across), grid.kinds(x, y)
        return origins + ends[0, kinds], origins + ends[1, kinds]

    def corner_points(self, corners: Ints) -> Floats:
        y, x = np.divmod(corners, self._right + 1)
        return np.column_stack((x * self._grid.unit[0], y * self._grid.unit[1]))

    def mirror_span(self) -> tuple[float, float]:
        return self._grid.mirror_span()


def _all_but(*sides: int) -> int:
    return 0xFF - sum(1 << side for side in sides)
