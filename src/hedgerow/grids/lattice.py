"""Grids of rows and columns, where cell number = y * width + x.

All of them choose their sides from a chess king's eight moves, so one row of steps serves every
cell. A lattice declares one or two kinds of cell, each a list of sides with integer corners.
"""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar, Final

import numpy as np

from hedgerow.grids.base import Grid, Links
from hedgerow.support.arrays import Array, Bytes, Floats, Ints

N: Final = 0
E: Final = 1
S: Final = 2
W: Final = 3
NE: Final = 4
SE: Final = 5
SW: Final = 6
NW: Final = 7
_MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

# Clockwise: each side, and the corner at which it begins.
Tile = dict[int, tuple[int, int]]


class Lattice(Grid):
    tiles: ClassVar[tuple[Tile, ...]]
    stride: ClassVar[tuple[int, int]]  # from one column, and one row, to the next, in corner units
    unit: ClassVar[tuple[float, float]]  # the width and height of a corner unit

    @abstractmethod
    def kinds(self, x: Array, y: Array) -> Array:
        """Which tile stands at each position. The pattern repeats every two rows and columns."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @classmethod
    def _last_corner(cls, width: int, height: int) -> tuple[int, int]:
        corners = [corner for tile in cls.tiles for corner in tile.values()]
        right, bottom = (max(values) for values in zip(*corners, strict=True))
        return (width - 1) * cls.stride[0] + right, (height - 1) * cls.stride[1] + bottom

    @property
    def extent(self) -> tuple[float, float]:
        right, bottom = self._last_corner(self.width, self.height)
        return right * self.unit[0], bottom * self.unit[1]

    @classmethod
    def height_for(cls, width: int, proportion: float) -> int:
        right, first_bottom = cls._last_corner(width, 1)
        bottom = right * cls.unit[0] * proportion / cls.unit[1]
        return max(1, 1 + round((bottom - first_bottom) / cls.stride[1] - 1e-6))

    @property
    def corner_count(self) -> int:
        right, bottom = self._last_corner(self.width, self.height)
        return (right + 1) * (bottom + 1)

    @cached_property
    def links(self) -> Links:
        steps = np.array([[dx + dy * self.width for dx, dy in _MOVES]], np.int32)
        opposites = np.array([[S, W, N, E, SW, NW, NE, SE]], np.uint8)
        return Links(steps, opposites, None, self.width + 1)

    def faces(self) -> Bytes:
        bits = np.array([sum(1 << side for side in tile) for tile in self.tiles], np.uint8)
        pattern = bits[self.kinds(*np.meshgrid((0, 1), (0, 1)))]
        two_rows = np.tile(pattern, (self.width + 1) // 2)[:, : self.width]
        faces = np.empty(self.shape, np.uint8)
        faces[0::2], faces[1::2] = two_rows
        return faces.reshape(-1)

    def inner_faces(self) -> Bytes:
        sides = self.faces().reshape(self.shape)
        sides[0] &= _all_but(N, NE, NW)
        sides[-1] &= _all_but(S, SE, SW)
        sides[:, 0] &= _all_but(W, NW, SW)
        sides[:, -1] &= _all_but(E, NE, SE)
        return sides.reshape(-1)

    def positions(self, cells: Ints) -> Ints:
        y, x = np.divmod(cells, self.width)
        return np.column_stack((x, y))

    def number(self, x: int, y: int) -> int | None:
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def centres(self, cells: Ints) -> Floats:
        middles = np.array([np.mean(list(tile.values()), axis=0) for tile in self.tiles])
        at = self.positions(cells)
        centres: Floats = (at * self.stride + middles[self.kinds(*at.T)]) * self.unit
        return centres

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        across = self._last_corner(self.width, self.height)[0] + 1
        ends = np.zeros((2, len(self.tiles)), np.int64)
        for kind, tile in enumerate(self.tiles):
            if side in tile:
                corners = [x + y * across for x, y in tile.values()]
                index = list(tile).index(side)
                ends[:, kind] = corners[index], corners[(index + 1) % len(corners)]
        y, x = np.divmod(cells.astype(np.int64), self.width)
        origins, kinds = x * self.stride[0] + y * (self.stride[1] * across), self.kinds(x, y)
        return origins + ends[0, kinds], origins + ends[1, kinds]

    def corner_points(self, corners: Ints) -> Floats:
        y, x = np.divmod(corners, self._last_corner(self.width, self.height)[0] + 1)
        return np.column_stack((x * self.unit[0], y * self.unit[1]))


def _all_but(*sides: int) -> int:
    return 0xFF - sum(1 << side for side in sides)
