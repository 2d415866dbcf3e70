"""Trémaux's method, for a walker with a piece of chalk."""

import cython
from cython.cimports.hedgerow.engine.basics import SOLVERS, draw_below, stream
from cython.cimports.hedgerow.engine.events import BACK, REVISIT, VISIT
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy

from hedgerow.grids.plan import Plan
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import LIVE, SPENT, Events, Storyboard
from hedgerow.story.looks import VISITED


@cython.cclass
class Tremaux(Strategy):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        with cython.gil:
            marked = explorer.new_flags()
        luck = stream(0, SOLVERS)  # always the same, so a maze has one exploration
        cell = explorer.visit(explorer.start)
        while cell != explorer.finish:
            ways: cython.int = explorer.open[cell] & ~marked[cell]
            if ways:
                side = explorer.nth(ways, draw_below(cython.address(luck), explorer.count(ways)))
                other = explorer.neighbour(cell, side)
                marked[cell] |= 1 << side
                marked[other] |= 1 << explorer.opposite(cell, side)
                if explorer.fresh[other]:
                    cell = explorer.visit(explorer.discover(cell, side))
                else:
                    explorer.note(REVISIT, other, cell)
                    explorer.note(BACK, cell, other)
            elif cell == explorer.start:
                break
            else:
                cell = explorer.step_back(cell)
        return 0


_START = "Stand at the start."
_ON = "Take a random passage that has no mark, and mark it once."
_TURN = "That passage led to a cell with other marks, so turn back and mark it twice."
_BACK = "Every passage had a mark, so go back along the one marked once, and mark it twice."


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.thread_meanings = {LIVE: "Marked once", SPENT: "Marked twice"}
    before = VISIT
    for kind, cell, came_from in events:
        story.paint(cell, VISITED)
        if cell == came_from:
            story.step(_START, cell)
        else:
            story.thread(came_from, cell, SPENT if kind == BACK else LIVE)
            line = _ON if kind != BACK else _TURN if before == REVISIT else _BACK
            story.step(line, cell, (came_from, cell))
        before = kind


SOLVER = Solver(
    name="tremaux",
    title="Trémaux",
    search=in_passes(lambda plan: [Tremaux()]),
    about="Marks each passage as it goes, and walks none more than twice. Loops cannot trap it.",
    steps=(_START, (_ON, _TURN, _BACK)),
    narrate=narrate,
)
