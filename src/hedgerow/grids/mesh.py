"""The general grid: any faces with integer corners. Two faces that share a side are neighbours."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.grids.geometry import Geometry
from hedgerow.grids.grid import Grid
from hedgerow.grids.topology import Topology
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Floats, Ints
from hedgerow.support.caching import cached_property
from hedgerow.support.messages import Message


class Mesh(Grid):
    bytes_a_cell = 500
    clockwise: ClassVar[tuple[int, ...]] = tuple(range(8))
    unit: ClassVar[float]  # the length of 1 in the corners' coordinates

    @abstractmethod
    def faces(self) -> Ints:
        """(cells, sides, 2): the corner at which each side in `clockwise` begins.

        A side that a cell lacks begins where the next does. No coordinate is negative.
        """

    @cached_property
    def _polygons(self) -> "_Polygons":
        with limits.memory_for(self.bytes_a_cell * self.size, Message("a {grid}", grid=self)):
            return _Polygons(self.faces().astype(np.int32, copy=False), self.clockwise, self.unit)

    def lay_geometry(self) -> Geometry:
        return self._polygons

    def lay_topology(self) -> Topology:
        polygons = self._polygons
        steps, opposites = np.zeros((self.size, 8), np.int32), np.zeros((self.size, 8), np.uint8)
        cell, side, other, back = polygons.shared_sides()
        steps[cell, side], opposites[cell, side] = other - cell, back
        steps[other, back], opposites[other, back] = cell - other, side
        has_side = np.zeros((self.size, 8), bool)
        has_side[:, self.clockwise] = polygons.has_side
        faces, links = _bits(has_side), Links(steps, opposites, np.arange(self.size, dtype="i4"), 0)
        degree = len(self.clockwise)
        return Topology(self.shape, degree, self.clockwise, links, _bits(steps != 0), faces.copy)


class _Polygons(Geometry):
    def __init__(self, corners: Ints, clockwise: tuple[int, ...], unit: float) -> None:
        self._corners, self._clockwise, self._unit = corners, clockwise, unit
        self._right, self._bottom = (int(corners[..., axis].max()) for axis in (0, 1))
        # One number a point, with room for the sum of two.
        self._keys = corners[..., 1] * np.int64(2 * self._right + 1) + corners[..., 0]
        self.has_side: Bools = self._keys != np.roll(self._keys, -1, axis=1)

    def shared_sides(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Cells and their sides, then those beyond. Sides are the same if their middles are."""
        middles = (self._keys + np.roll(self._keys, -1, axis=1))[self.has_side]
        order = np.argsort(middles, kind="stable")
        twins = np.flatnonzero(np.diff(middles[order]) == 0)
        slots, sides = np.flatnonzero(self.has_side), np.array(self._clockwise, np.uint8)
        one, side = np.divmod(slots[order[twins]], len(sides))
        other, back = np.divmod(slots[order[twins + 1]], len(sides))
        return one, sides[side], other, sides[back]

    @cached_property
    def _numbered(self) -> tuple[Array, Array]:
        """Each corner's key, and the faces as corner numbers."""
        keys, numbers = np.unique(self._keys, return_inverse=True)
        return keys, numbers.reshape(self._keys.shape)

    @property
    def extent(self) -> tuple[float, float]:
        return self._right * self._unit, self._bottom * self._unit

    @property
    def corner_count(self) -> int:
        return len(self._numbered[0])

    def centres(self, cells: Ints) -> Floats:
        counted = self.has_side[cells, :, None]
        total = (self._corners[cells] * counted).sum(axis=1)
        centres: Floats = total / counted.sum(axis=1) * self._unit
        return centres

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        numbers, place = self._numbered[1], self._clockwise.index(side)
        return numbers[cells, place], numbers[cells, (place + 1) % len(self._clockwise)]

    def corner_points(self, corners: Ints) -> Floats:
        y, x = np.divmod(self._numbered[0][corners], 2 * self._right + 1)
        return np.column_stack((x * self._unit, y * self._unit))


def _bits(sides: Bools) -> Bytes:
    return np.packbits(sides, bitorder="little")
