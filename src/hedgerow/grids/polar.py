"""Rings around a central cell. Cells count clockwise from twelve o'clock, ring after ring."""

from functools import cached_property

import numpy as np

from hedgerow.grids.base import Grid, Links
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Floats, Ints
from hedgerow.support.errors import MazeError

INWARD, FORWARD, OUTWARD, BACKWARD, SECOND_OUTWARD, SPARE = range(6)


class Polar(Grid):
    name = "polar"
    degree = 6
    # The centre has all six sides, and they face the first ring's cells in this order.
    clockwise = (OUTWARD, SECOND_OUTWARD, FORWARD, INWARD, BACKWARD, SPARE)
    suggested_endpoints = "center"
    has_columns = False

    def __init__(self, width: int, height: int, mask: Bools | None = None) -> None:
        if height != width:
            raise MazeError("the polar grid has one size, its number of rings", "height")
        limits.RINGS.check(width, "width")
        counts = [1, 6]
        for ring in range(2, width):  # double when cells grow wider than about π/2
            counts.append(counts[-1] * (2 if 4 * ring + 2 > counts[-1] else 1))
        self._spokes = counts[-1]
        self._counts = np.array(counts[:width])
        self._splits = np.append(self._counts[1:] // self._counts[:-1], 1)
        self._firsts = np.append(0, np.cumsum(self._counts))
        super().__init__(width, height, mask)

    @property
    def shape(self) -> tuple[int, int]:
        return 1, int(self._firsts[-1])

    @property
    def extent(self) -> tuple[float, float]:
        return 2.0 * self.width, 2.0 * self.width

    @property
    def corner_count(self) -> int:
        return (self.width + 1) * self._spokes

    @cached_property
    def _runs(self) -> tuple[Ints, Ints]:
        """The first cell and the length of each run of cells that share a row of steps."""
        firsts, ends = self._firsts[:-1], self._firsts[1:]
        uneven = (self._splits > 1) | (np.roll(self._splits, 1) > 1)
        whole_rings = map(np.arange, firsts[uneven], ends[uneven])
        heads = np.sort(np.concatenate([firsts, firsts[1:] + 1, ends - 1, *whole_rings]))
        heads = heads[np.diff(heads, prepend=-1) > 0]
        return heads, np.diff(heads, append=self.size)

    @cached_property
    def links(self) -> Links:
        heads, lengths = self._runs
        index, ring = self.positions(heads).T
        count, split, merge = self._counts[ring], self._splits[ring], self._splits[ring - 1]
        child = np.where(ring < self.width - 1, self._firsts[ring + 1] + index * split, heads)
        beyond = np.repeat(heads[:, None], 8, axis=1)
        beyond[:, INWARD] = self._firsts[ring - 1] + index // merge
        beyond[:, FORWARD] = self._firsts[ring] + (index + 1) % count
        beyond[:, BACKWARD] = self._firsts[ring] + (index - 1) % count
        beyond[:, OUTWARD] = child
        beyond[:, SECOND_OUTWARD] = np.where(split > 1, child + 1, heads)
        beyond[0, self.clockwise] = np.arange(1, 7) * (self.width > 1)
        opposites = np.full((len(heads), 8), INWARD, np.uint8)
        opposites[1:, FORWARD], opposites[1:, BACKWARD] = BACKWARD, FORWARD
        opposites[1:, INWARD] = np.take(self.clockwise, index % merge)[1:]
        rows = np.repeat(np.arange(len(heads), dtype=np.int32), lengths)
        return Links((beyond - heads[:, None]).astype(np.int32), opposites, rows, 0)

    def faces(self) -> Bytes:
        by_ring = np.where(self._splits > 1, 0b11111, 0b1111).astype(np.uint8)
        by_ring[0] = 0b111111
        return np.repeat(by_ring, self._counts)

    def inner_faces(self) -> Bytes:
        sides = self.faces()
        sides[self._firsts[-2] :] &= 0b1111 - (1 << OUTWARD) if self.width > 1 else 0
        return sides

    def positions(self, cells: Ints) -> Ints:
        rings = np.searchsorted(self._firsts, cells, side="right") - 1
        return np.column_stack((cells - self._firsts[rings], rings))

    def number(self, x: int, y: int) -> int | None:
        inside = 0 <= y < self.width and 0 <= x < self._counts[y]
        return int(self._firsts[y]) + x if inside else None

    def _points(self, radii: Array, turns: Array) -> Floats:
        angles = 2 * np.pi * turns
        points: Floats = np.column_stack((radii * np.sin(angles), -radii * np.cos(angles)))
        return points + self.width

    def _bearings(self, cells: Ints) -> tuple[Array, Array]:
        index, ring = self.positions(cells).T
        return np.where(ring > 0, ring + 0.5, 0), (index + 0.5) / self._counts[ring]

    def centres(self, cells: Ints) -> Floats:
        return self._points(*self._bearings(cells))

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        index, ring = self.positions(cells).T
        wide = self._spokes // self._counts[ring]
        left, right = index * wide, (index + 1) * wide
        middle = left + wide // self._splits[ring]
        outline = [(1, left), (1, middle), (1, right), (0, right), (0, left), (1, left), (1, left)]
        place = self.clockwise.index(side)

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

    def __str__(self) -> str:
        return f"polar grid of {self.width} rings"


def _shortest_turn(turns: Array) -> Array:
    return (turns + 0.5) % 1 - 0.5
