"""Hunt-and-Kill.

A hunt does not rescan the grid. The walk files every unvisited cell that it passes under its rank
in scan order, so the first one is a look-up.
"""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import HUNT
from cython.cimports.hedgerow.engine.ranks import (
    add_rank,
    lowest_rank,
    new_rank_set,
    remove_rank,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, named
from hedgerow.support.options import Values, choice, number, whole


@cython.final
@cython.cclass
class HuntAndKill(Kernel):
    by_columns: cython.bint
    hunt_below: cython.ulonglong  # out of 2**53
    max_walk: cython.int

    def __init__(self, scan: str, hunt_chance: float, max_walk: int | None) -> None:
        self.by_columns = scan == "columns"
        self.hunt_below = int(hunt_chance * 2.0**53)
        self.max_walk = max_walk or limits.CELLS.most

    def work_ints(self, grid: Adjacency) -> int:
        return grid.size // 30 + 16

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        passed = new_rank_set(carver.work, carver.size)
        cell = carver.begin(carver.random_cell())
        walked: cython.int = 0
        for turn in range(carver.cell_count - 1):
            free = carver.unvisited(cell)
            if free:
                most_free = carver.degree - 1 if turn else carver.degree
                for index in range(most_free):
                    beside = carver.neighbour(cell, carver.nth(free, index))
                    add_rank(cython.address(passed), self.rank(carver, beside))
            if free and walked < self.max_walk and not self.hunts_early(carver):
                cell = carver.carve(cell, carver.pick(free))
                walked += 1
            else:
                cell = self.cell_ranked(carver, lowest_rank(cython.address(passed)))
                carver.note(HUNT, cell, cell)
                carver.join(cell, carver.pick(carver.visited(cell)))
                walked = 0
            remove_rank(cython.address(passed), self.rank(carver, cell))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def hunts_early(self, carver: Carver) -> cython.bint:
        return self.hunt_below != 0 and carver.bits() >> 11 < self.hunt_below

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, carver: Carver, cell: cython.int) -> cython.int:
        if self.by_columns:
            return cell % carver.width * carver.height + cell // carver.width
        return cell

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_ranked(self, carver: Carver, rank: cython.int) -> cython.int:
        if self.by_columns:
            return rank % carver.height * carver.width + rank // carver.height
        return rank


def _check(grid: Grid, options: Values) -> None:
    if options["scan"] == "columns" and not grid.has_columns:
        raise MazeError(f"the {grid.name} grid has no columns; use {named('scan', 'rows')}", "scan")


ALGORITHM = Algorithm(
    name="hunt-and-kill",
    title="Hunt-and-Kill",
    kernel=HuntAndKill,
    texture="Long, winding corridors and few dead ends.",
    steps={
        "Start in a random cell.": "start",
        "Walk: carve to a random unvisited neighbour, until there is none.": "carve",
        "Hunt: scan for the first unvisited cell that touches the maze.": "hunt",
        "Join it to a random visited neighbour, and walk on from it.": "join",
    },
    check=_check,
    options=(
        choice(
            "scan", "The order in which a hunt looks at cells.", ("rows", "columns"), "rows"
        ).shown("Hunt by", half=True),
        number("hunt_chance", "The chance of hunting instead of taking a step.", 0, 1, 0.0).shown(
            "Chance of hunting early"
        ),
        whole("max_walk", "Hunt after this many steps.", 1, limits.CELLS.most).shown(
            "Longest walk", half=True, none="No limit"
        ),
    ),
)
