"""A user's own solver: a Python function that yields steps. See docs/learning.md.

It is in no registry, so no link or file can name it.
"""

from array import array
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.engine import search
from hedgerow.engine.log import Event, too_many_steps
from hedgerow.grids import Grid, pairs
from hedgerow.grids.plan import Plan
from hedgerow.solvers.spec import Solver
from hedgerow.solvers.wandering import Wandering
from hedgerow.story.board import LIVE, Events, Storyboard
from hedgerow.story.looks import VISITED
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import later
from hedgerow.support.own_code import running
from hedgerow.support.own_code.running import Function

_STEPS_BETWEEN_REPORTS = 10_000
_NUMBERS_AN_EVENT = 3
_FEW_CELLS = 3  # lone positions may pass for pairs of numbers for a step or two


class _Steps:
    """The steps of a user's function. They may spread from the start and from the finish."""

    def __init__(self, plan: Plan, start: int, finish: int) -> None:
        self._plan, self._start, self._finish = plan, start, finish
        self._origins = {start: start}  # of each cell that was reached: the start or the finish
        self._walked = bytearray(plan.grid.size)  # the sides that it stepped through
        self._passages: set[tuple[int, int]] = set()  # checked, and likely to be taken again
        self._log, self._count = array("i"), 0
        self._wandering: Wandering | None = None
        self.signs_of_life = 0
        self.has_arrived = False
        self._note(Event.VISIT, start, start)

    @property
    def visited(self) -> int:
        return len(self._origins)

    def take(self, cell: int, other: int) -> None:
        if cell == other and cell in self._origins:  # as when it begins by yielding the start
            return
        if (cell, other) not in self._passages:
            self._pass_through(cell, other)
        if cell == self._finish and cell not in self._origins:
            self._origins[cell] = cell
            self._note(Event.VISIT, cell, cell)
        if cell not in self._origins:
            raise MazeError(
                "it steps from {here} to {there}, but has not reached {here} yet; "
                "yield the cell that it is in first, and then the one that it goes to",
                here=self._plan.grid.position(cell),
                there=self._plan.grid.position(other),
            )
        is_new = other not in self._origins
        self._note(Event.VISIT if is_new else Event.REVISIT, other, cell)
        origin = self._origins.setdefault(other, self._origins[cell])
        has_met_itself = origin != self._origins[cell]
        self.has_arrived = has_met_itself or (other == self._finish and origin == self._start)
        if is_new:
            self._wandering = None
            self.signs_of_life += 1
        else:
            self._passages.add((cell, other))
            self._wandering = self._wandering or Wandering()
            if self._wandering.is_hopeful_after(other):
                self.signs_of_life += 1
        if not self._count % _STEPS_BETWEEN_REPORTS:
            progress.report("Exploring", self.visited / self._plan.grid.cell_count)

    def _pass_through(self, cell: int, other: int) -> None:
        grid = self._plan.grid
        for here, there in ((cell, other), (other, cell)):
            side = grid.topology.beyond(here, self._plan.open_sides).get(there)
            if side is None:
                if there not in grid.topology.beyond(here, grid.topology.sides):
                    raise pairs.not_neighbours(grid, cell, other)
                raise MazeError(
                    "it steps from {here} to {there} through a wall",
                    here=grid.position(cell),
                    there=grid.position(other),
                )
            self._walked[here] |= 1 << side

    def _note(self, kind: Event, cell: int, came_from: int) -> None:
        self._count += 1
        if self._count <= limits.EVENTS.in_force:
            self._log.extend((kind, cell, came_from))

    def require_recorded(self, event_limit: int) -> None:
        if 0 < event_limit < self._count:
            raise too_many_steps(event_limit)

    def events(self) -> Ints:
        self.require_recorded(limits.EVENTS.in_force)
        return np.array(self._log, np.int32).reshape(-1, _NUMBERS_AN_EVENT)

    def path(self) -> Ints:
        """The shortest way among the passages that it stepped through; none, if there is none."""
        walked = self._plan.grid.topology.graph(np.frombuffer(self._walked, np.uint8))
        return search.Search(walked, None, False, False).path(self._start, self._finish)


def _run(function: Function, maze: object, plan: Plan) -> _Steps:
    grid = plan.grid
    assert plan.start is not None and plan.finish is not None
    limits.OWN_CELLS.check(grid.size, "solver")
    steps = _Steps(plan, plan.start, plan.finish)
    if plan.start == plan.finish:
        return steps
    arguments = maze, grid.position(plan.start), grid.position(plan.finish)
    with running.pairs_from(
        function, arguments, running.SOLVER, grid.cell_count, lambda: steps.signs_of_life
    ) as yielded:
        for pair in yielded:
            _take(steps, grid, pair)
            if steps.has_arrived:
                break
    return steps


def _take(steps: _Steps, grid: Grid, pair: Any) -> None:
    try:
        steps.take(*pairs.pair_of(grid, pair))
    except MazeError as fault:
        could_be_a_position = isinstance(pair, tuple) and not any(map(pairs.is_position, pair))
        if not could_be_a_position or steps.visited > _FEW_CELLS:
            raise
        raise MazeError(
            "{fault}; if {value} is one position, yield the cell before it too",
            fault=fault,
            value=quoted(pair),
        ) from None


_START = later("Stand at the start.")
_FINISH = later("It begins a second search at the finish.")
_NEW = later("It yields a step into a new cell.")
_AGAIN = later("It yields a step into a cell that it has visited.")


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.thread_meanings = {LIVE: "The steps that it took"}
    for kind, cell, came_from in events:
        story.paint(cell, VISITED)
        if cell == came_from:
            story.step(_START if cell == plan.start else _FINISH, cell)
        else:
            story.thread(came_from, cell)
            story.step(_NEW if kind == Event.VISIT else _AGAIN, cell, (came_from, cell))


ABOUT = later("Your own solver. It is loaded again whenever you save its file.")
_STEPS = (_START, (_NEW, _AGAIN, _FINISH))
_FAILURE = later("it ended before it reached the finish")


def solver_for(function: Function, as_maze: Callable[[Plan], object]) -> Solver:
    """The solver that runs a function on what `as_maze` makes of a plan.

    The function runs once for each maze, as it may print, or choose differently the next time.
    """
    runs: dict[Plan, _Steps] = {}

    def search_in(plan: Plan, event_limit: int) -> _Steps:
        if plan not in runs:
            runs[plan] = _run(function, as_maze(replace(plan, route=None)), plan)
        runs[plan].require_recorded(event_limit)
        return runs[plan]

    name = running.name_of(function)
    return Solver(name, name, search_in, ABOUT, _STEPS, narrate, _FAILURE)
