"""Several floors of one grid, with stairs. Recipes depend on where the stairs may be."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.engine.fingerprints import scrambled
from hedgerow.grids.extended import Extended
from hedgerow.grids.geometry import Geometry, Segments
from hedgerow.grids.grid import Grid
from hedgerow.grids.topology import LinkKind, Topology
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes, Floats, Ints
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

_GAP, _CAPTION = 3, 2.4  # cells between floors, and below each for its number
_BELOW_A_CAPTION = 0.7


class Storeys(Extended):
    """Floors with stairs straight up. Cell number = floor * cells on a floor + its number there."""

    link_kind = LinkKind.STAIR
    axes = ("x", "y", "floor")

    def __init__(self, base: Grid, floors: int) -> None:
        assert not base.has(LinkKind.UNDERPASS)
        self.floors = floors
        limits.CELLS.check(base.size * floors, "floors")
        super().__init__(
            base, floors, mask=None if base.mask is None else np.tile(base.mask, floors)
        )

    @property
    def storey(self) -> Grid:
        return self.base

    @property
    def shape(self) -> tuple[int, int]:
        return self.floors * self.base.shape[0], self.base.shape[1]

    @property
    def row_starts(self) -> Ints:
        firsts = np.arange(self.floors)[:, None] * self.base.size + self.base.row_starts[:-1]
        return np.append(firsts, self.size)

    def positions(self, cells: Ints) -> Ints:
        floors, cells = np.divmod(cells, self.base.size)
        return np.column_stack((self.base.positions(cells), floors))

    def number(self, x: int, y: int, floor: int = 0) -> int | None:
        cell = self.base.number(x, y)
        return (
            floor * self.base.size + cell if cell is not None and 0 <= floor < self.floors else None
        )

    def numbers(self, positions: Ints) -> Ints:
        cells, floors = self.base.numbers(positions[:, :2]), positions[:, 2]
        is_inside = (cells >= 0) & (floors >= 0) & (floors < self.floors)
        return np.where(is_inside, floors * self.base.size + cells, -1)

    @cached_property
    def _places(self) -> tuple[Ints, Ints]:
        """The lower cell of each possible stair, and its side. Odd and even floors take turns."""
        whole = self.base.topology
        faces = whole.faces()
        is_free = whole.members & (faces < 0xF0)
        each = max(math.isqrt(self.base.cell_count) * 2 // 5, 2)
        sets = min(self.floors - 1, 2)
        inner = is_free & (whole.sides == faces)
        cells = np.flatnonzero(inner if np.count_nonzero(inner) >= 4 * each else is_free)
        if len(cells) < sets:
            raise MazeError("a {grid} has no room for stairs", "floors", grid=self.base)
        # One from each of so many equal runs of cells, to spread them out.
        count = min(each * sets, len(cells))
        firsts = np.arange(count + 1) * len(cells) // count
        chosen = cells[
            firsts[:-1] + (scrambled(np.arange(count)) >> 33).astype(int) % np.diff(firsts)
        ]
        lower = np.concatenate(
            [
                chosen[floor % sets :: sets] + floor * self.base.size
                for floor in range(self.floors - 1)
            ]
        )
        is_unused = faces[lower % self.base.size, None] >> np.arange(4, 8) & 1 == 0
        return lower, 4 + is_unused.argmax(axis=1)

    def lay_topology(self) -> Topology:
        whole, size = replace(self.base.topology, mask=None), self.base.size
        lower, sides = self._places
        ends, sides = np.append(lower, lower + size), np.tile(sides, 2)
        steps, opposites, rows, reach = whole.links
        rows = np.zeros(self.size, np.int32) if rows is None else np.tile(rows, self.floors)
        # Each end of a stair gets a row of steps of its own.
        own_steps, own_opposites, each = (
            steps[rows[ends]],
            opposites[rows[ends]],
            np.arange(len(ends)),
        )
        own_steps[each, sides], own_opposites[each, sides] = (
            np.repeat([size, -size], len(lower)),
            sides,
        )
        rows[ends] = len(steps) + each
        links = Links(
            np.vstack((steps, own_steps)), np.vstack((opposites, own_opposites)), rows, reach
        )

        def stair_sides() -> Bytes:
            bits = np.zeros(self.size, np.uint8)
            bits[ends] = 1 << sides
            return bits

        def on_every_floor(kind: LinkKind) -> Bytes:
            return np.tile(whole.sides_of(kind), self.floors)

        kinds = {kind: partial(on_every_floor, kind) for kind in whole.kinds}
        return Topology(
            self.shape,
            min(max(whole.degree + 1, 5), 8),
            tuple(dict.fromkeys([*whole.clockwise, *sorted(sides.tolist())])),
            links,
            np.tile(whole.linked, self.floors) | stair_sides(),
            lambda: np.tile(whole.faces(), self.floors),
            kinds={**kinds, LinkKind.STAIR: stair_sides},
            own_exits=lambda: np.tile(self.base.topology.exits, self.floors),
        )

    @cached_property
    def origins(self) -> Floats:
        """Where each floor is drawn. Up to three stand in a row."""
        columns = self.floors if self.floors <= 3 else math.isqrt(self.floors - 1) + 1
        row, column = np.divmod(np.arange(self.floors), columns)
        wide, high = np.ceil(self.base.geometry.extent)
        return np.column_stack((column * (wide + _GAP), row * (high + math.ceil(_CAPTION) + 1)))

    def lay_geometry(self) -> Geometry:
        return _SideBySide(self.base, self.origins)

    def stairs(self, open_sides: Bytes) -> Ints:
        lower, sides = self._places
        places = np.flatnonzero(open_sides[lower] >> sides & 1)
        return np.column_stack((lower[places], lower[places] + self.base.size))

    def floor_captions(self) -> Floats:
        wide, high = self.base.geometry.extent
        places: Floats = self.origins + np.array([wide / 2, high + _CAPTION - _BELOW_A_CAPTION])
        return places

    def side_points(self, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
        """The points of a side; for a stair, all three are the cell's centre."""
        floors, own = np.divmod(cells, self.base.size)
        tails, middles, heads = (self.geometry.centres(cells) for _ in range(3))
        if (has_it := self.base.topology.faces()[own] >> side & 1 == 1).any():
            found = self.base.side_points(own[has_it], side)
            for points, there in zip((tails, middles, heads), found, strict=True):
                points[has_it] = there + self.origins[floors[has_it]]
        return tails, middles, heads

    def cell_at(self, x: float, y: float) -> int | None:
        for floor, (left, top) in enumerate(self.origins.tolist()):
            if (cell := self.base.cell_at(x - left, y - top)) is not None:
                return floor * self.base.size + cell
        return None

    def parameters(self) -> dict[str, Any]:
        return self.base.parameters() | {"floors": self.floors}

    def described(self) -> Message:
        return Message("{grid} with {floors} floors", grid=self.base, floors=self.floors)


class _SideBySide(Geometry):
    def __init__(self, base: Grid, origins: Floats) -> None:
        self._one, self._size, self._origins = base.geometry, base.size, origins
        self._clockwise = base.topology.clockwise
        self.sharp, self.is_regular = self._one.sharp, self._one.is_regular
        self.has_long_cells = self._one.has_long_cells

    @property
    def extent(self) -> tuple[float, float]:
        wide, high = self._origins.max(axis=0) + self._one.extent
        return float(wide), float(high) + _CAPTION

    @property
    def corner_count(self) -> int:
        return len(self._origins) * self._one.corner_count

    def centres(self, cells: Ints) -> Floats:
        floors, cells = np.divmod(cells, self._size)
        centres: Floats = self._one.centres(cells) + self._origins[floors]
        return centres

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        tails, heads = self._one.side_corners(cells % self._size, side)
        firsts = cells // self._size * self._one.corner_count
        return tails + firsts, heads + firsts

    def segments(self, cells: Ints, wanted: Ints, clockwise: tuple[int, ...]) -> Segments:
        found = self._one.segments(cells % self._size, wanted, self._clockwise)
        firsts = cells[found.owners] // self._size * self._one.corner_count
        return found._replace(tails=found.tails + firsts, heads=found.heads + firsts)

    def corner_points(self, corners: Ints) -> Floats:
        floors, corners = np.divmod(corners, self._one.corner_count)
        points: Floats = self._one.corner_points(corners) + self._origins[floors]
        return points

    def bends(self, tails: Ints, heads: Ints) -> Floats:
        return self._one.bends(tails % self._one.corner_count, heads % self._one.corner_count)
