"""The registry of solvers. They are for watching and comparing; `solve` has a search of its own."""

from hedgerow.solvers import (
    a_star,
    breadth_first,
    dead_end_filling,
    depth_first,
    tremaux,
    wall_follower,
)
from hedgerow.support.options import choice

SOLVERS = {
    solver.name: solver
    for solver in (
        breadth_first.SOLVER,
        depth_first.SOLVER,
        a_star.SOLVER,
        wall_follower.SOLVER,
        tremaux.SOLVER,
        dead_end_filling.SOLVER,
    )
}
SOLVER = choice("solver", "Show how this solver looks for the finish.", SOLVERS).shown(
    "Watch", none="The carving"
)
