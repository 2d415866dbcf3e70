"""A grid: its parameters and mask, the positions of its cells, its topology and its geometry."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import numpy as np

from hedgerow.grids.art import PHOTO, PICTURE, Art
from hedgerow.grids.geometry import FIXED, FIXED_TWIN, Geometry, Segments
from hedgerow.grids.topology import LinkKind, Topology
from hedgerow.support import bit_codes, limits
from hedgerow.support.arrays import Bools, Bytes, Floats, Ints
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

Position = tuple[int, ...]  # x and y, and the floor if there are several

Result = TypeVar("Result")
Given = ParamSpec("Given")

SMALL = 2**14  # cells; on such a grid, setting up takes longer than carving
_LONGEST_CELL = 8
_CELLS_A_BLOCK = 2**20  # to bound the memory of a look at every cell


class Repeat(NamedTuple):
    """How far a wrapped grid's picture runs before it repeats; 0 where it has an edge."""

    across: float
    down: float


def spelled(position: Iterable[int]) -> str:
    return ",".join(map(str, position))


class Grid(ABC):
    """Cells and where they lie. Unless a kind says otherwise, cell number = y * width + x."""

    name: str
    bytes_a_cell: int = 1  # that laying out the topology takes

    # What a kind of grid can do. Other code asks these, and never for the class.
    has_columns: bool = True  # evenly spaced, so it can be scanned or filled by rows
    has_tiles: bool = False  # cells, walls and posts are squares, as in text
    is_round: bool = False  # it has one size, and covers a disc
    has_rooms: bool = True  # side 1 runs along a row, and side 2 leads to the next
    can_wrap: bool = False
    is_square_cylinder: bool = False  # one floor of square cells, which wraps only left to right
    takes_any_outline: bool = False  # its cells are cut to fit, and need no mask
    cells_across: int = 1  # how many cells in a row are about as wide as a row is high
    suggested_endpoints: str = "across"

    is_slow_to_make: bool = False  # it must lay itself out to know how many cells it has

    floors: int = 1
    link_kinds: frozenset[LinkKind] = frozenset()
    repeat: Repeat = Repeat(0, 0)
    axes: tuple[str, ...] = ("x", "y")  # of a position
    text_lines: int | None = None  # where the mask is words, and a journey must follow them
    art: Art | None = None
    lane = 1.0  # the usual distance between a corridor's walls

    def __init__(self, width: int, height: int, mask: Bools | None = None) -> None:
        self.width, self.height = width, height
        self.size = self.shape[0] * self.shape[1]
        limits.CELLS.check(self.size, "width")
        self.mask = None if mask is None or mask.all() else np.ascontiguousarray(mask).reshape(-1)
        self.cell_count = self.size if self.mask is None else int(np.count_nonzero(self.mask))
        self._unmasked: Self | None = None
        self.memory: dict[object, Any] = {}  # for `remembered`

    @abstractmethod
    def lay_topology(self) -> Topology:
        """Work out which cells touch, ignoring the mask."""

    @abstractmethod
    def lay_geometry(self) -> Geometry: ...

    @cached_property
    def topology(self) -> Topology:
        whole = self._unmasked.topology if self._unmasked else self.lay_topology()
        return whole if self.mask is None else replace(whole, mask=self.mask)

    @cached_property
    def geometry(self) -> Geometry:
        return self._unmasked.geometry if self._unmasked else self.lay_geometry()

    def masked(self, mask: Bools | None, text_lines: int | None = None) -> Self:
        grid = self._maker()(mask=mask)
        grid.text_lines, grid.art = text_lines, self.art
        grid._unmasked = self._unmasked or (self if self.mask is None else None)
        return grid

    def with_art(self, art: Art | None) -> Self:
        grid = copy.copy(self)
        grid.art = art
        return grid

    @property
    def is_illustrated(self) -> bool:
        return self.art is not None and self.art.kind == PICTURE

    @property
    def is_portrait(self) -> bool:
        return self.art is not None and self.art.kind == PHOTO

    def parameters(self) -> dict[str, Any]:
        """All that decides the grid except its mask, as JSON and the constructor name it."""
        return {"grid": self.name, "width": self.width, "height": self.height}

    @property
    def storey(self) -> "Grid":
        """The grid of one floor."""
        return self

    def has(self, kind: LinkKind) -> bool:
        return kind in self.link_kinds

    @property
    def is_flat(self) -> bool:
        """Whether every neighbour lies just across a side."""
        return not self.link_kinds

    @property
    def has_outline(self) -> bool:
        return self.mask is not None

    def outline_code(self) -> str | None:
        """What a recipe carries as its `mask`."""
        return None if self.mask is None else bit_codes.encode(self.mask.reshape(self.shape))

    def crossings(self, open_sides: Bytes) -> Ints:
        """The cells that a passage runs under."""
        return np.empty(0, int)

    def stairs(self, open_sides: Bytes) -> Ints:
        """The open stairs, as rows of (lower cell, upper cell)."""
        return np.empty((0, 2), int)

    def floor_captions(self) -> Floats:
        """Where each floor's number is written, if there are several."""
        return np.empty((0, 2))

    def usable_sides(self, open_sides: Bytes) -> Bytes:
        """The sides that the algorithm could choose among, when it carved these."""
        return self.topology.sides

    def require_possible(self, open_sides: Bytes) -> None:  # noqa: B027 (most grids allow all)
        """Refuse passages that cannot all be there at once."""

    def side_points(self, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
        """The points of `Geometry.side_points`, for any side that a passage can leave by."""
        return self.geometry.side_points(cells, side)

    def outlines(self, cells: Ints) -> Segments:
        """The segments round the cells, cell by cell and clockwise."""
        wanted = self.topology.faces()[cells] | np.uint16(1 << FIXED | 1 << FIXED_TWIN)
        found = self.geometry.segments(cells, wanted, self.topology.clockwise)
        order = np.argsort(found.owners, kind="stable")
        return Segments(*(column[order] for column in found))

    @classmethod
    def most_cells(cls, width: int, height: int) -> int:
        """A bound on the cells of a grid of this size, which is quick to find."""
        return cls(width, height).size

    @classmethod
    def may_have_at_most(cls, cells: int, width: int, height: int, outline: str | None) -> bool:
        """Whether such a grid might have so few cells, which is quick to find."""
        return cls(width, height).size <= cells

    @classmethod
    def height_for(cls, width: int, proportion: float) -> int:
        """The height at which the grid is `proportion` times as high as it is wide."""
        return max(1, round(width * proportion))

    @property
    def has_floors_of_tiles(self) -> bool:
        """Whether each floor can be tiles, with gaps at its seams and marks for its stairs."""
        return self.has_tiles

    @property
    def is_full_of_tiles(self) -> bool:
        return self.has_tiles and self.mask is None

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of an array with an item a cell."""
        return self.height, self.width

    @cached_property
    def members_in_place(self) -> Bools:
        """Which cells belong to the maze, by floor, row and column, as far as it has those."""
        one_floor = self.storey.shape if self.has_columns else (self.storey.size,)
        shape = (self.floors, *one_floor) if self.floors > 1 else one_floor
        members = self.topology.members.reshape(shape)
        members.flags.writeable = False
        return members

    @property
    def row_starts(self) -> Ints:
        """The first cell with each y, and then the size."""
        return np.arange(self.height + 1) * self.width

    def positions(self, cells: Ints) -> Ints:
        y, x = np.divmod(cells, self.width)
        return np.column_stack((x, y))

    def number(self, x: int, y: int) -> int | None:
        """The cell at a position, ignoring the mask."""
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def numbers(self, positions: Ints) -> Ints:
        """The maze's cell at each position, or -1 where it has none."""
        x, y = positions.T
        is_inside = (x >= 0) & (y >= 0) & (y < self.height)
        rows = np.where(is_inside, y, 0)
        is_inside &= x < np.diff(self.row_starts)[rows]
        cells = np.where(is_inside, self.row_starts[rows] + x, 0)
        return np.where(is_inside & self.topology.members[cells], cells, -1)

    def position(self, cell: int) -> Position:
        # No arrays are made here, as a user's solver asks at every step.
        floor, cell = divmod(int(cell), self.storey.size)
        if self.has_columns:
            y, x = divmod(cell, self.width)
        else:
            firsts = self.storey.row_starts
            y = int(firsts.searchsorted(cell, "right")) - 1
            x = cell - int(firsts[y])
        return (x, y, floor)[: len(self.axes)]

    def cell(self, position: Position, option: str | None = None) -> int:
        place = spelled(position)
        if len(position) != len(self.axes):
            raise MazeError(
                "a position on this {grid} is {form}, not {place}",
                option,
                grid=self,
                form=",".join(self.axes),
                place=place,
            )
        cell = self.number(*position)
        if cell is None:
            raise MazeError(
                "{place} is outside this {grid}; positions count from 0,0",
                option,
                place=place,
                grid=self,
            )
        if self.mask is not None and not self.mask[cell]:
            raise MazeError(
                "{place} is in a wall or outside the maze's outline", option, place=place
            )
        return cell

    def nearest(self, x: float, y: float) -> int:
        """The maze's cell whose centre lies nearest a point; the first, among equals."""
        best = []
        for first in range(0, self.size, _CELLS_A_BLOCK):
            cells = first + np.flatnonzero(self.topology.members[first : first + _CELLS_A_BLOCK])
            if len(cells):
                gaps = np.round(np.hypot(*(self.geometry.centres(cells) - (x, y)).T), 6)
                best.append((gaps.min(), int(cells[gaps.argmin()])))
        return min(best)[1]

    def cell_at(self, x: float, y: float) -> int | None:
        """The maze's cell that a point lies in: a ray from it crosses that cell's sides oddly."""
        cells = np.flatnonzero(self.topology.members)
        cells = cells[np.hypot(*(self.geometry.centres(cells) - (x, y)).T) < _LONGEST_CELL]
        tails, heads, owners, _ = self.outlines(cells)
        (x1, y1), (x2, y2) = (self.geometry.corner_points(ends).T for ends in (tails, heads))
        is_left = ((x2 - x1) * (y - y1) > (y2 - y1) * (x - x1)) == (y2 > y1)
        inside = np.bincount(owners[((y1 > y) != (y2 > y)) & is_left], minlength=len(cells)) % 2
        return int(cells[inside.argmax()]) if inside.any() else None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and (self.parameters(), self.cell_count) == (other.parameters(), other.cell_count)
            and (self.mask is None or other.mask is None or np.array_equal(self.mask, other.mask))
        )

    def __hash__(self) -> int:
        return hash((self.name, self.width, self.height, self.cell_count))

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"text_lines": self.text_lines, "art": self.art}
        return partial(self._maker(), mask=self.mask), (), state

    def _maker(self) -> Callable[..., Self]:
        return partial(type(self), **{k: v for k, v in self.parameters().items() if k != "grid"})

    def described(self) -> Message:
        """The grid as a message names it."""
        sizes = {"width": self.width, "height": self.height}
        return Message("{width}x{height} {kind} grid", **sizes, kind=Message(self.name))

    def __str__(self) -> str:
        return str(self.described())


Admit = Callable[[Grid], object]  # raises if a job cannot be done on a grid


def remembered(
    work: Callable[Concatenate[Grid, Given], Result],
) -> Callable[Concatenate[Grid, Given], Result]:
    """Let a small grid keep a function's result, for the next maze on it."""

    @wraps(work)
    def recall(grid: Grid, /, *given: Given.args, **named: Given.kwargs) -> Result:
        if grid.size > SMALL or named:
            return work(grid, *given, **named)
        if (key := (work, given)) not in grid.memory:
            grid.memory[key] = work(grid, *given, **named)
        result: Result = grid.memory[key]
        return result

    return recall
