"""What a still picture shows on top of its maze: the user's numbers and route, and a search."""

from dataclasses import replace

import numpy as np

from hedgerow import solvers
from hedgerow.drawing import heat, own_route, style
from hedgerow.engine.log import Event
from hedgerow.grids.plan import Plan
from hedgerow.solvers import SOLVER
from hedgerow.support import limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.options import Option, Values

_VISITS = (Event.VISIT, Event.FILL)  # a cell that only waits in a queue is not yet visited
_UNDER_A_ROUTE = "#9ccaf5"  # a paler solution, on which the route stands out even in grey
_ON_VISITS = "#5aa5ec"  # that would not show on the visited cells


def options(usual: tuple[Option, ...]) -> tuple[Option, ...]:
    """A still picture's options, from those that it shares with an animation or a book."""
    line_colour = style.SOLUTION_COLOUR.only_with("solution", "solver")  # its path is that line
    wider = {one.name: one for one in (heat.SHADE, line_colour)}
    return (*(wider.get(one.name, one) for one in usual), own_route.ROUTE, SOLVER)


def laid_on(plan: Plan, look: Values) -> tuple[Plan, Values]:
    """The plan and the look to draw. The look gains a "heat", a "walk" and "visited", if asked.

    A solver's path takes the place of the solution, as at the end of its animation.
    """
    look = dict(look)
    if isinstance(look["shade"], heat.Numbers):
        look["heat"] = heat.on(plan.grid, look["shade"])
    if look["route"]:
        look["walk"] = own_route.walk_on(plan, look["route"])
        if look["solution_color"] == style.SOLUTION_COLOUR.default:
            look["solution_color"] = _ON_VISITS if look["solver"] else _UNDER_A_ROUTE
    if look["solver"]:
        look["visited"], path = search(plan, look)
        plan, look["solution"] = replace(plan, route=path, reveals=False), len(path) > 0
    return plan, look


def search(plan: Plan, look: Values) -> tuple[Bools, Ints]:
    """Whether the look's solver visits each cell, and its path, which is empty if it fails."""
    explorer = solvers.find(look["solver"]).explore(plan, limits.EVENTS.in_force)
    visited = np.zeros(plan.grid.size, bool)
    kinds, cells, _ = explorer.events().T
    visited[cells[np.isin(kinds, _VISITS)]] = visited[plan.start] = True
    return visited, explorer.path()
