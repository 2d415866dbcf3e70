"""Hunt-and-Kill.

A hunt does not rescan the grid. The walk files every unvisited cell that it passes under its rank
in scan order, so the first one is a look-up.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE, HUNT, START
from cython.cimports.hedgerow.engine.ranks import (
    add_rank,
    lowest_rank,
    new_rank_set,
    remove_rank,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import DONE, PINK, UNVISITED, Tone
from hedgerow.support import limits
from hedgerow.support.options import choice, number, whole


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


_START = "Start in a random cell."
_WALK = "Walk: carve to a random unvisited neighbour."
_HUNT = "so hunt: scan for the first unvisited cell that touches the maze."
_STUCK = f"The walk is stuck, {_HUNT}"
_FAR_ENOUGH = f"The walk is at its longest, {_HUNT}"
_BY_CHANCE = f"Chance ends the walk early, {_HUNT}"
_JOIN = "Join the cell that it found to a random visited neighbour, and walk on from it."
_WALK_ENDED = Tone(PINK, "Where the walk ended")
_SCAN_BEGAN = Tone("#37b24d", "Where the scan began")
_PASSED_OVER = {
    DONE: Tone("#e3f9d5", "Passed over: visited"),
    UNVISITED: Tone("#9ccf9a", "Passed over: not beside the maze"),
}


def narrate(
    story: Storyboard, events: Events, scan: str, hunt_chance: float, max_walk: int | None
) -> None:
    cells = np.flatnonzero(story.grid.topology.members)
    if scan == "columns":
        cells = cells[np.argsort(cells % story.grid.width, kind="stable")]
    order = cells.tolist()
    places = {cell: place for place, cell in enumerate(order)}
    story.scan_in(order, _PASSED_OVER)
    here = walked = 0
    for kind, cell, other in events:
        if kind == START:
            story.paint(here := cell, DONE)
            story.step(_START, cell)
        elif kind == CARVE:
            story.open(cell, other)
            story.step(_WALK, other, (cell, other))
            here, walked = other, walked + 1
        elif kind == HUNT:
            can_walk = any([story.has_tone(one, UNVISITED) for one in story.neighbours(here)])  # noqa: C419
            why = _STUCK if not can_walk else _FAR_ENOUGH if walked == max_walk else _BY_CHANCE
            flash = {order[0]: _SCAN_BEGAN, here: _WALK_ENDED}
            story.step(why, cell, flash=flash, scanned=places[cell])
        else:
            story.open(cell, other)
            story.step(_JOIN, cell, (cell, other))
            here, walked = cell, 0


ALGORITHM = Algorithm(
    name="hunt-and-kill",
    title="Hunt-and-Kill",
    kernel=HuntAndKill,
    texture="Long, winding corridors and few dead ends.",
    steps=(_START, _WALK, (_STUCK, _FAR_ENOUGH, _BY_CHANCE), _JOIN),
    narrate=narrate,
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
