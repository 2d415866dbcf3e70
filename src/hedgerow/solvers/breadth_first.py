"""Breadth-first search."""

import cython
from cython.cimports.hedgerow.engine.events import FRONTIER
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy

from hedgerow.grids.plan import Plan
from hedgerow.solvers import waiting
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import Events, Storyboard


@cython.cclass
class BreadthFirst(Strategy):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        with cython.gil:
            queue = explorer.new_ints(explorer.cell_count)
        queue[0] = explorer.start
        head: cython.int = 0
        tail: cython.int = 1
        while head < tail and explorer.visit(queue[head]) != explorer.finish:
            cell = queue[head]
            head += 1
            ways = explorer.new_ways(cell)
            for index in range(explorer.count(ways)):
                queue[tail] = explorer.discover(cell, explorer.nth(ways, index))
                explorer.note(FRONTIER, queue[tail], cell)
                tail += 1
        return 0


_LINES = waiting.Lines(
    "Put the start in a queue.",
    "Visit the cell that has waited longest, and queue the new cells that it opens onto.",
    "Visit the cell that has waited longest. It opens onto nothing new.",
    "The cell that has waited longest is the finish.",
)


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.number_meaning = "Steps from the start"
    waiting.narrate(story, events, plan, _LINES, [0] * plan.grid.size)


SOLVER = Solver(
    name="breadth-first",
    title="Breadth-first",
    search=in_passes(lambda plan: [BreadthFirst()]),
    about="Spreads like a flood, nearest cells first. Its path is a shortest one.",
    steps=_LINES.steps,
    narrate=narrate,
)
