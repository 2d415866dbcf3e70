"""Depth-first search."""

import cython
from cython.cimports.hedgerow.engine.events import VISIT
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy

from hedgerow.grids.plan import Plan
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import LIVE, Events, Storyboard
from hedgerow.story.looks import VISITED


@cython.cclass
class DepthFirst(Strategy):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        cell = explorer.visit(explorer.start)
        while cell != explorer.finish:
            ways = explorer.new_ways(cell)
            if ways:
                cell = explorer.visit(explorer.discover(cell, explorer.nth(ways, 0)))
            elif cell == explorer.start:
                break
            else:
                cell = explorer.step_back(cell)
        return 0


_START = "Stand at the start."
_ON = "Take the first way that leads to an unvisited cell, and remember the way back."
_BACK = "No way led to an unvisited cell, so step back."


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.thread_meanings = {LIVE: "The way from the start"}
    for kind, cell, came_from in events:
        story.paint(cell, VISITED)
        if cell == came_from:
            story.step(_START, cell)
        else:
            story.thread(came_from, cell, LIVE if kind == VISIT else None)
            story.step(_ON if kind == VISIT else _BACK, cell, (came_from, cell))


SOLVER = Solver(
    name="depth-first",
    title="Depth-first",
    search=in_passes(lambda plan: [DepthFirst()]),
    about="Follows one way to its end before it tries the next. With loops, its path may be long.",
    steps=(_START, (_ON, _BACK)),
    narrate=narrate,
)
