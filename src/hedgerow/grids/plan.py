"""A maze as plain data: a grid, its open sides and its endpoints."""

from dataclasses import dataclass, replace

import numpy as np

from hedgerow.engine.graph import Graph
from hedgerow.grids.grid import Grid, spelled
from hedgerow.grids.items import Placed
from hedgerow.support.arrays import Bools, Bytes, Ints
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError

Door = tuple[int, int]  # a cell, and its side that opens to the outside


@dataclass(frozen=True, eq=False)
class Plan:
    grid: Grid
    open_sides: Bytes  # a byte a cell; doors are not among them
    start: int | None = None
    finish: int | None = None
    doors: tuple[Door, ...] = ()
    goals: tuple[int, ...] = ()  # a file's several finishes, of which the nearest counts
    route: Ints | None = None  # a solver's path, to show in place of the shortest
    reveals: bool = False  # the solution's cells make a picture, so they are drawn filled in
    is_connected: bool = False  # known to be, from how it was made
    is_tile_map: bool = False  # its walls are the cells that it lacks, and are drawn solid
    items: tuple[Placed, ...] = ()

    def __post_init__(self) -> None:
        self.open_sides.flags.writeable = False

    def graph(self) -> Graph:
        return self.grid.topology.graph(self.open_sides)

    @cached_property
    def passage_count(self) -> int:
        return int(np.bitwise_count(self.open_sides).sum(dtype=np.int64)) // 2

    @property
    def is_known_perfect(self) -> bool:
        return self.is_connected and self.passage_count == self.grid.cell_count - 1

    def bare(self) -> "Plan":
        """The plan with its passages alone, and no endpoints, doors or items."""
        return Plan(
            self.grid, self.open_sides, is_connected=self.is_connected, is_tile_map=self.is_tile_map
        )

    def without_doors(self) -> "Plan":
        return replace(self, doors=())

    def stairs_and_bridges(self) -> Ints:
        """The cells that take no item: a stair has its own sign, and a bridge lies on two ways."""
        return np.append(self.grid.stairs(self.open_sides), self.grid.crossings(self.open_sides))

    def is_open(self, cells: Ints, sides: Ints) -> Bools:
        """Whether a passage leaves each cell by its side. A side of -1 stands for none."""
        found: Bools = (sides >= 0) & (self.open_sides[cells] >> sides.clip(0) & 1 == 1)
        return found

    def openings(self) -> Bytes:
        """The open sides, doors included."""
        sides = self.open_sides.copy()
        for cell, side in self.doors:
            sides[cell] |= 1 << side
        return sides

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Plan)
            and (self.grid, self.start, self.finish) == (other.grid, other.start, other.finish)
            and self.items == other.items
            and np.array_equal(self.open_sides, other.open_sides)
        )

    def __hash__(self) -> int:
        return hash((self.grid, self.start, self.finish, self.open_sides[:4096].tobytes()))


def first_misfit(grid: Grid, open_sides: Bytes) -> int | None:
    """The first cell with a side that is open to nowhere, or open from this side only."""
    misfits = [np.flatnonzero(open_sides & ~grid.topology.sides)]
    for side in grid.topology.clockwise:
        here = np.flatnonzero(open_sides & grid.topology.sides & (1 << side))
        back = grid.topology.opposites(here, side)
        misfits.append(here[open_sides[grid.topology.neighbours(here, side)] >> back & 1 == 0])
    return min((int(found[0]) for found in misfits if len(found)), default=None)


def checked(grid: Grid, open_sides: Bytes) -> Bytes:
    """Open sides from outside the library, fit to hand to a kernel."""
    if not grid.cell_count:
        raise MazeError("this maze has no cells")
    misfit = first_misfit(grid, open_sides)
    if misfit is not None:
        place = spelled(grid.position(misfit))
        raise MazeError(
            "cell {place} disagrees with its neighbour about the wall between them", place=place
        )
    grid.require_possible(open_sides)
    return open_sides
