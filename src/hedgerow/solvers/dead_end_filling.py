"""Dead-end filling."""

import cython
from cython.cimports.hedgerow.engine.events import FILL, VISIT
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.grids.plan import Plan
from hedgerow.solvers.breadth_first import BreadthFirst
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import FILLED, VISITED


@cython.cclass
class Filling(Strategy):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        explorer.fresh[explorer.start] = 0xFF  # here, fresh means not filled
        first: cython.int
        for first in range(explorer.size):
            pulse("Exploring", first, explorer.size)
            cell, before = first, first
            while explorer.fresh[cell] and cell != explorer.start and cell != explorer.finish:
                ways = explorer.new_ways(cell)
                if explorer.count(ways) != 1:
                    break
                explorer.fresh[cell] = 0
                explorer.note(FILL, cell, before)
                cell, before = explorer.neighbour(cell, explorer.nth(ways, 0)), cell
        explorer.fresh[explorer.start] = 0
        return 0


_FIND = "Find the next dead end that is not the start or the finish, and fill it in."
_FOLLOW = "That made this cell a dead end, so fill it in too."
_WALK = "No dead end is left. Follow what remains from the start; at a loop, both ways in turn."


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    for kind, cell, before in events:
        move = None if cell == before else (before, cell)
        if kind == FILL:
            story.paint(cell, FILLED)
            story.step(_FOLLOW if move else _FIND, cell, move)
        elif kind == VISIT:
            story.paint(cell, VISITED)
            story.step(_WALK, cell, move)


SOLVER = Solver(
    name="dead-end-filling",
    title="Dead-end filling",
    search=in_passes(lambda plan: [Filling(), BreadthFirst()]),
    about="Sees the whole maze from above, and fills dead ends until only the way is left.",
    steps=(_FIND, _FOLLOW, _WALK),
    narrate=narrate,
)
