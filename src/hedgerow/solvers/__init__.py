"""The registry of solvers. They are for watching and comparing; `solve` has a search of its own."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from hedgerow.solvers import (
    a_star,
    breadth_first,
    dead_end_filling,
    depth_first,
    tremaux,
    wall_follower,
)
from hedgerow.solvers.spec import Solver
from hedgerow.support.errors import MazeError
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
_BUILT_IN = choice("solver", "Show how this solver looks for the finish.", SOLVERS)


def _as_name_or_own(value: Any) -> str | Solver:
    if isinstance(value, Generator):
        raise MazeError("pass the function itself, without calling it")
    return value if isinstance(value, Solver) else str(_BUILT_IN.convert(value))


SOLVER = (
    replace(_BUILT_IN, convert=_as_name_or_own)
    .typed(f"{_BUILT_IN.annotation} | Callable[[Any, Any, Any], Iterable[Any]]")
    .shown("Watch", none="The carving")
)


def find(value: str | Solver) -> Solver:
    """The solver that a checked value of the option stands for."""
    return value if isinstance(value, Solver) else SOLVERS[value]
