"""A*.

A step changes the estimate by at most 1, so a waiting cell scores 0, 1 or 2 above the lowest. Three
stacks therefore serve as the priority queue, and among equals the newest cell goes first.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import ints_of
from cython.cimports.hedgerow.engine.events import FRONTIER
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy

from hedgerow.engine.search import Search
from hedgerow.grids.plan import Plan
from hedgerow.solvers import waiting
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import Events, Storyboard
from hedgerow.support.arrays import Ints


def estimates(plan: Plan) -> Ints:
    """The steps from each cell to the finish, if there were no walls and no outline."""
    assert plan.finish is not None
    return Search(plan.grid.topology.whole()).distances_from(plan.finish)


@cython.cclass
class AStar(Strategy):
    memory: tuple[Ints, ...]
    estimate: cython.p_int
    score: cython.p_int
    stacks: cython.p_int
    heights: cython.p_int

    def __init__(self, plan: Plan) -> None:
        size, count = plan.grid.size, plan.grid.cell_count
        self.memory = (estimates(plan), *[np.zeros(n, np.int32) for n in (size, 3 * count, 3)])
        self.estimate, self.score = ints_of(self.memory[0], size), ints_of(self.memory[1], size)
        self.stacks, self.heights = ints_of(self.memory[2], 3 * count), ints_of(self.memory[3], 3)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        lowest = self.estimate[explorer.start]
        self.add(explorer.start, lowest)
        while self.heights[0] or self.heights[1] or self.heights[2]:
            if not self.heights[lowest % 3]:
                lowest += 1
                continue
            self.heights[lowest % 3] -= 1
            cell = self.stacks[3 * self.heights[lowest % 3] + lowest % 3]
            if self.score[cell] < lowest:  # it was added again, by a shorter way
                continue
            if explorer.visit(cell) == explorer.finish:
                break
            for index in range(explorer.count(explorer.open[cell])):
                side = explorer.nth(explorer.open[cell], index)
                other = explorer.neighbour(cell, side)
                score: cython.int = lowest - self.estimate[cell] + 1 + self.estimate[other]
                if explorer.fresh[other] or score < self.score[other]:
                    self.add(explorer.discover(cell, side), score)
                    explorer.note(FRONTIER, other, cell)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, cell: cython.int, score: cython.int) -> cython.int:
        self.score[cell] = score
        self.stacks[3 * self.heights[score % 3] + score % 3] = cell
        self.heights[score % 3] += 1
        return 0


_LINES = waiting.Lines(
    "Score the start: its steps so far, plus its steps to the finish if there were no walls.",
    "Visit the waiting cell with the lowest score, and score the cells that it opens onto.",
    "Visit the waiting cell with the lowest score. It opens onto nothing new.",
    "The waiting cell with the lowest score is the finish.",
)


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.number_meaning = "Score: steps so far, plus steps to go with no walls"
    waiting.narrate(story, events, plan, _LINES, estimates(plan).tolist())


SOLVER = Solver(
    name="a-star",
    title="A*",
    search=in_passes(lambda plan: [AStar(plan)]),
    about="Tries the cells that promise the shortest way first. Its path is a shortest one.",
    steps=_LINES.steps,
    narrate=narrate,
)
