"""Rings around a central cell. Cells count clockwise from twelve o'clock, ring after ring."""

import math

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.grids.geometry import Geometry
from hedgerow.grids.grid import Grid
from hedgerow.grids.topology import Topology
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Floats, Ints
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

INWARD, FORWARD, OUTWARD, BACKWARD, SECOND_OUTWARD, SPARE = range(6)
# The centre has all six sides, and they face the first ring's cells in this order.
_CLOCKWISE = (OUTWARD, SECOND_OUTWARD, FORWARD, INWARD, BACKWARD, SPARE)


class _Rings:
    def __init__(self, count: int) -> None:
        lengths = [1, 6]
        for ring in range(2, count):  # double when cells grow wider than about π/2
            lengths.append(lengths[-1] * (2 if 4 * ring + 2 > lengths[-1] else 1))
        self.count, self.spokes = count, lengths[-1]
        self.lengths = np.array(lengths[:count])
        self.splits = np.append(self.lengths[1:] // self.lengths[:-1], 1)
        self.firsts = np.append(0, np.cumsum(self.lengths))

    def positions(self, cells: Ints) -> Ints:
        rings = np.searchsorted(self.firsts, cells, side="right") - 1
        return np.column_stack((cells - self.firsts[rings], rings))

    def faces(self) -> Bytes:
        by_ring = np.where(self.splits > 1, 0b11111, 0b1111).astype(np.uint8)
        by_ring[0] = 0b111111
        return np.repeat(by_ring, self.lengths)

    @cached_property
    def _runs(self) -> Ints:
        """The first cell of each run of cells that share a row of steps."""
        firsts, ends = self.firsts[:-1], self.firsts[1:]
        uneven = (self.splits > 1) | (np.roll(self.splits, 1) > 1)
        whole_rings = map(np.arange, firsts[uneven], ends[uneven])
        heads: Ints = np.sort(np.concatenate([firsts, firsts[1:] + 1, ends - 1, *whole_rings]))
        return heads[np.diff(heads, prepend=-1) > 0]

    def links(self) -> Links:
        heads = self._runs
        index, ring = self.positions(heads).T
        length, split, merge = self.lengths[ring], self.splits[ring], self.splits[ring - 1]
        child = np.where(ring < self.count - 1, self.firsts[ring + 1] + index * split, heads)
        beyond = np.repeat(heads[:, None], 8, axis=1)
        beyond[:, INWARD] = self.firsts[ring - 1] + index // merge
        beyond[:, FORWARD] = self.firsts[ring] + (index + 1) % length
        beyond[:, BACKWARD] = self.firsts[ring] + (index - 1) % length
        beyond[:, OUTWARD] = child
        beyond[:, SECOND_OUTWARD] = np.where(split > 1, child + 1, heads)
        beyond[0, _CLOCKWISE] = np.arange(1, 7) if self.count > 1 else 0
        opposites = np.full((len(heads), 8), INWARD, np.uint8)
        opposites[1:, FORWARD], opposites[1:, BACKWARD] = BACKWARD, FORWARD
        opposites[1:, INWARD] = np.take(_CLOCKWISE, index % merge)[1:]
        rows = np.arange(len(heads), dtype=np.int32).repeat(np.diff(heads, append=self.firsts[-1]))
        return Links((beyond - heads[:, None]).astype(np.int32), opposites, rows, 0)


class Polar(Grid):
    name = "polar"
    bytes_a_cell = 5
    has_columns = False
    is_round = True
    suggested_endpoints = "center"

    def __init__(self, width: int, height: int, mask: Bools | None = None) -> None:
        if height != width:
            raise MazeError("the polar grid has one size, its number of rings", "height")
        limits.RINGS.check(width, "width")
        self._rings = _Rings(width)
        super().__init__(width, height, mask)

    def lay_topology(self) -> Topology:
        linked = self._rings.faces()
        linked[self.row_starts[-2] :] &= 0b1111 - (1 << OUTWARD) if self.width > 1 else 0
        return Topology(self.shape, 6, _CLOCKWISE, self._rings.links(), linked, self._rings.faces)

    def lay_geometry(self) -> Geometry:
        return _Arcs(self._rings)

    @classmethod
    def height_for(cls, width: int, proportion: float) -> int:
        return width

    @property
    def shape(self) -> tuple[int, int]:
        return 1, int(self.row_starts[-1])

    @property
    def row_starts(self) -> Ints:
        return self._rings.firsts

    def positions(self, cells: Ints) -> Ints:
        return self._rings.positions(cells)

    def number(self, x: int, y: int) -> int | None:
        inside = 0 <= y < self.width and 0 <= x < self._rings.lengths[y]
        return int(self.row_starts[y]) + x if inside else None

    def cell_at(self, x: float, y: float) -> int | None:
        x, y = x - self.width, y - self.width
        if (ring := int(math.hypot(x, y))) >= self.width:
            return None
        length = int(self._rings.lengths[ring])
        cell = (
            int(self.row_starts[ring]) + math.floor(math.atan2(x, -y) / math.tau * length) % length
        )
        return cell if self.topology.members[cell] else None

    def described(self) -> Message:
        return Message("polar grid of {rings} rings", rings=self.width)


class _Arcs(Geometry):
    def __init__(self, rings: _Rings) -> None:
        self._rings, self._spokes = rings, rings.spokes

    @property
    def extent(self) -> tuple[float, float]:
        return 2.0 * self._rings.count, 2.0 * self._rings.count

    @property
    def corner_count(self) -> int:
        return (self._rings.count + 1) * self._spokes

    def _points(self, radii: Array, turns: Array) -> Floats:
        angles = 2 * np.pi * turns
        points: Floats = np.column_stack((radii * np.sin(angles), -radii * np.cos(angles)))
        return points + self._rings.count

    def _bearings(self, cells: Ints) -> tuple[Array, Array]:
        index, ring = self._rings.positions(cells).T
        return np.where(ring > 0, ring + 0.5, 0), (index + 0.5) / self._rings.lengths[ring]

    def centres(self, cells: Ints) -> Floats:
        return self._points(*self._bearings(cells))

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        index, ring = self._rings.positions(cells).T
        wide = self._spokes // self._rings.lengths[ring]
        left, right = index * wide, (index + 1) * wide
        middle = left + wide // self._rings.splits[ring]
        outline = [(1, left), (1, middle), (1, right), (0, right), (0, left), (1, left), (1, left)]
        place = _CLOCKWISE.index(side)

        def corner(step: int) -> Ints:
            outer, spoke = outline[step]
            on_centre = self._spokes + step % 6 * self._spokes // 6
            return np.where(ring, (ring + outer) * self._spokes + spoke % self._spokes, on_centre)

        return corner(place), corner(place + 1)

    def corner_points(self, corners: Ints) -> Floats:
        radii, spokes = np.divmod(corners, self._spokes)
        return self._points(radii, spokes / self._spokes)

    def bends(self, tails: Ints, heads: Ints) -> Floats:
        radii = tails // self._spokes
        forward = (heads - tails) % self._spokes < self._spokes / 2
        return np.where(radii == heads // self._spokes, np.where(forward, radii, -radii), 0.0)

    def route(self, cells: Ints) -> tuple[Floats, Floats]:
        """Follow the rings, and cross from one to the next in the middle of the opening."""
        radii, turns = self._bearings(cells)
        crossings = np.where(radii[1:] > radii[:-1], turns[1:], turns[:-1])
        # Two points a crossing between rings, and one a step along a ring, to keep arcs short.
        along = radii[1:] == radii[:-1]
        crossings[along] += _shortest_turn(np.diff(turns))[along] / 2
        radii = np.repeat(radii, 2)
        turns = np.concatenate((turns[:1], np.repeat(crossings, 2), turns[-1:]))
        turned = np.round(_shortest_turn(np.diff(turns, prepend=turns[0])), 9)
        moved = np.diff(radii, prepend=-1) != 0
        keep = moved | ((turned != 0) & (radii > 0))
        return self._points(radii, turns)[keep], np.where(moved, 0, np.sign(turned) * radii)[keep]


def _shortest_turn(turns: Array) -> Array:
    return (turns + 0.5) % 1 - 0.5
