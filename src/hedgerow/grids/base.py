"""What every grid provides: which cells touch, and where they lie.

A cell has up to eight sides, a bit each. Lengths are in cells: the largest circle that fits a
typical cell has diameter 1. The y axis points down.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from hedgerow.engine.graph import Graph
from hedgerow.engine.regions import label_regions, sides_within
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Floats, Ints
from hedgerow.support.errors import MazeError


class Links(NamedTuple):
    """`neighbour = cell + steps[rows[cell], side]`; with no `rows`, all cells share one."""

    steps: Ints
    opposites: Bytes
    rows: Ints | None
    reach: int  # the longest step


class Grid(ABC):
    name: ClassVar[str]
    degree: ClassVar[int]  # the most neighbours a cell can have
    clockwise: ClassVar[tuple[int, ...]]  # the sides, in order around a cell
    suggested_endpoints: ClassVar[str] = "border"
    has_columns: ClassVar[bool] = True
    cells_across: ClassVar[int] = 1  # how many cells in a row are about as wide as a row is high

    def __init__(self, width: int, height: int, mask: Bools | None = None) -> None:
        self.width, self.height = width, height
        self.size = self.shape[0] * self.shape[1]
        limits.CELLS.check(self.size, "width")
        self.mask = None if mask is None or mask.all() else np.ascontiguousarray(mask).reshape(-1)
        self.cell_count = self.size if self.mask is None else int(np.count_nonzero(self.mask))

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """The shape of an array with an item a cell."""

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height that the cells cover."""

    @property
    @abstractmethod
    def links(self) -> Links: ...

    @property
    @abstractmethod
    def corner_count(self) -> int: ...

    @abstractmethod
    def faces(self) -> Bytes:
        """The sides that each cell has, whatever lies beyond them."""

    @abstractmethod
    def inner_faces(self) -> Bytes:
        """The sides with a cell beyond them, ignoring the mask."""

    @abstractmethod
    def positions(self, cells: Ints) -> Ints: ...

    @abstractmethod
    def number(self, x: int, y: int) -> int | None:
        """The cell at a position, ignoring the mask."""

    @abstractmethod
    def centres(self, cells: Ints) -> Floats: ...

    @abstractmethod
    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        """The numbered corners at which a side begins and ends, going clockwise."""

    @abstractmethod
    def corner_points(self, corners: Ints) -> Floats: ...

    def bends(self, tails: Ints, heads: Ints) -> Floats:
        """The radius of each side from corner to corner: positive clockwise, 0 if straight."""
        return np.zeros(len(tails))

    def route(self, cells: Ints) -> tuple[Floats, Floats]:
        """The points of a line along a path, and the radius of the stretch into each."""
        return self.centres(cells), np.zeros(len(cells))

    def mirror_span(self) -> tuple[float, float]:
        """The left and right of the widest stretch that is its own mirror image."""
        return 0, self.extent[0]

    @classmethod
    def height_for(cls, width: int, proportion: float) -> int:
        """The height at which the grid is `proportion` times as high as it is wide."""
        return width

    def masked(self, mask: Bools | None) -> Self:
        return type(self)(self.width, self.height, mask)

    @cached_property
    def members(self) -> Bools:
        return np.ones(self.size, bool) if self.mask is None else self.mask

    @cached_property
    def sides(self) -> Bytes:
        """The sides with another of the maze's cells beyond them."""
        return self.inner_faces() if self.mask is None else sides_within(self.whole(), self.mask)

    def whole(self) -> Graph:
        """The grid without its mask and with every side open."""
        grid = self if self.mask is None else self.masked(None)
        return Graph(grid, grid.sides)

    @cached_property
    def exits(self) -> Bytes:
        """The sides on the outer outline, where a door can go; holes do not count."""
        border = self.faces() & ~self.inner_faces()
        if self.mask is None:
            return border
        whole = self.whole()
        with_outside = sides_within(whole, self.outside(whole) | self.mask)
        exits: Bytes = (border | (with_outside & ~self.sides)) * self.mask
        return exits

    def outside(self, whole: Graph) -> Bools:
        """The cells around the maze, but not those in its holes."""
        labels, count = label_regions(whole, ~self.members)
        is_outside = np.zeros(count + 1, bool)
        is_outside[labels[(self.faces() != whole.open_sides) & ~self.members]] = True
        outside: Bools = is_outside[labels]
        return outside

    def neighbours(self, cells: Ints, side: int) -> Ints:
        steps, _, rows, _ = self.links
        beyond: Ints = cells + steps[0 if rows is None else rows[cells], side]
        return beyond

    def pairs(self, sides: Bytes) -> Ints:
        """Each pair of cells that the given sides join, once, lower number first."""
        found = []
        for side in self.clockwise:
            cells = np.flatnonzero(sides & (1 << side))
            others = self.neighbours(cells, side)
            found.append(np.column_stack((cells, others))[cells < others])
        return np.concatenate(found)

    def cell(self, position: tuple[int, int], option: str | None = None) -> int:
        x, y = position
        cell = self.number(x, y)
        if cell is None:
            raise MazeError(f"{x},{y} is outside this {self}; positions count from 0,0", option)
        if self.mask is not None and not self.mask[cell]:
            raise MazeError(f"{x},{y} is in a wall or outside the maze's outline", option)
        return cell

    def position(self, cell: int) -> tuple[int, int]:
        x, y = self.positions(np.array([cell]))[0].tolist()
        return x, y

    def nearest(self, x: float, y: float) -> int:
        """The maze's cell that lies nearest a point; the first, among equals."""
        best = []
        for first in range(0, self.size, 2**20):  # in blocks, to bound the memory
            cells = first + np.flatnonzero(self.members[first : first + 2**20])
            if len(cells):
                gaps: Array = np.round(np.hypot(*(self.centres(cells) - (x, y)).T), 6)
                best.append((gaps.min(), int(cells[gaps.argmin()])))
        return min(best)[1]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and (self.name, self.width, self.height) == (other.name, other.width, other.height)
            and np.array_equal(self.members, other.members)
        )

    def __hash__(self) -> int:
        return hash((self.name, self.width, self.height, self.cell_count))

    def __str__(self) -> str:
        return f"{self.width}x{self.height} {self.name} grid"


Admit = Callable[[Grid], object]  # raises if a job cannot be done on a grid
