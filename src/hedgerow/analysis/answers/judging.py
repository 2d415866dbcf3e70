"""The verdict on an answer to a maze."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hedgerow.analysis import routes, rules
from hedgerow.analysis.answers import walks
from hedgerow.analysis.answers.said import Moves, NoWay, Numbers
from hedgerow.analysis.answers.walks import CELLS, TILES, UNIT
from hedgerow.grids import spelled, tiles
from hedgerow.grids.items import HAZARD, KEY, LOCK, TREASURE, of_kind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import NoPathError
from hedgerow.support.options import flag

ROWS_FIRST = flag("rows_first", "Read positions as (row, column), and not as (x, y).")
OPTIONS = (UNIT, ROWS_FIRST)

_STEPS_THROUGH_A_DOOR = {CELLS: 1, TILES: 2}  # from a cell to the outside


@dataclass(frozen=True)
class Check:
    """The verdict on an answer to a maze, which `Maze.check` gives.

    >>> import hedgerow
    >>> corridor = hedgerow.generate(3, 1, start=(0, 0), finish=(2, 0))
    >>> corridor.check("RR").unit, corridor.check("RRRR").unit
    ('cells', 'tiles')
    >>> corridor.check("RU").fault
    'step 2, from 1,0 to 1,-1, leaves the maze'
    """

    valid: bool  # it begins at the start, and every step follows a passage and the rules
    solved: bool  # and it ends at the finish, with every treasure
    optimal: bool  # and no way is shorter
    fault: str | None  # the first thing that keeps it from being solved
    steps: int  # those before any fault
    unit: str | None = None  # of the steps, and of the positions in `fault`
    progress: float = 0.0
    path: Ints | None = field(default=None, repr=False, compare=False)  # always in cells


def check(plan: Plan, answer: Any, unit: str | None = None, rows_first: bool = False) -> Check:
    """Judge an answer to a plan that has its endpoints. With no unit, the better reading counts."""
    if unit == TILES:
        tiles.require_square(plan.grid)
    try:
        said = walks.understood(plan.grid, answer)
    except walks.UnreadableError as error:
        return _invalid(str(error))
    if isinstance(said, NoWay):
        if _fewest(plan) is not None:
            return _invalid("it says that there is no path, but there is one")
        return Check(valid=True, solved=True, optimal=True, fault=None, steps=0, progress=1.0)
    verdict = _in_unit(plan, said, unit or CELLS, rows_first)
    if unit or verdict.solved or not plan.grid.has_tiles:
        return verdict
    other = _in_unit(plan, said, TILES, rows_first)
    is_at_the_start_only_in_tiles = other.steps and not verdict.steps and isinstance(said, Numbers)
    return other if other.progress > verdict.progress or is_at_the_start_only_in_tiles else verdict


def _in_unit(plan: Plan, said: Moves | Numbers, unit: str, rows_first: bool) -> Check:
    board = walks.in_tiles(plan) if unit == TILES else plan
    places = walks.places_on(board, said, rows_first)
    places = walks.within_the_doors(board, places, _STEPS_THROUGH_A_DOOR[unit])
    path = walks.cells_along(places) if unit == TILES else places
    return replace(_judged(board, places), unit=unit, path=path)


def _judged(plan: Plan, places: Ints) -> Check:
    assert plan.start is not None
    cells = plan.grid.numbers(places)
    if cells[0] != plan.start:
        start = spelled(plan.grid.position(plan.start))
        return _invalid(f"it begins at {spelled(places[0])}, not at {start}")
    steps, mistake = _follow(plan, cells)
    if breach := rules.first_breach(plan, cells[: steps + 1]):
        place, item = breach
        unopened = f"meets lock {item.label} without its key"
        steps, mistake = place - 1, "meets a hazard" if item.kind == HAZARD else unopened
    if mistake:
        move = f"from {spelled(places[steps])} to {spelled(places[steps + 1])}"
        fault: str | None = f"step {steps + 1}, {move}, {mistake}"
    else:
        fault = _unfinished(plan, cells, places)
    if fault:
        progress = _progress(plan, cells[: steps + 1])
        return replace(_invalid(fault), valid=not mistake, steps=steps, progress=progress)
    optimal = steps == _fewest(plan)
    return Check(valid=True, solved=True, optimal=optimal, fault=None, steps=steps, progress=1.0)


def _unfinished(plan: Plan, cells: Ints, places: Ints) -> str | None:
    """What a walk that keeps the rules has left undone."""
    if cells[-1] not in (*plan.goals, plan.finish):
        return f"it ends at {spelled(places[-1])}, which is not the finish"
    if missed := rules.treasures_missed(plan, cells):
        return f"it misses the treasure at {spelled(plan.grid.position(missed[0].cell))}"
    return None


def _fewest(plan: Plan) -> int | None:
    """The steps of a shortest answer, or None if the maze has no path."""
    assert plan.start is not None and plan.finish is not None
    if plan.items:
        try:
            return len(rules.shortest_walk(plan, plan.start, plan.finish)) - 1
        except NoPathError:
            return None
    distances = routes.distances(plan, plan.start)[[*plan.goals, plan.finish]]
    return min(distances[distances >= 0].tolist(), default=None)


def _progress(plan: Plan, cells: Ints) -> float:
    """The share of a shortest answer that an unfinished walk saves, from where it stands."""
    fetched = [item for item in of_kind(plan.items, KEY, TREASURE) if item.cell in cells]
    opened = {(LOCK, key.label) for key in of_kind(fetched, KEY)}
    left = [one for one in plan.items if one not in fetched and (one.kind, one.label) not in opened]
    whole, rest = _fewest(plan), _fewest(replace(plan, start=int(cells[-1]), items=tuple(left)))
    if not whole or rest is None:
        return 0.0
    # A walk that goes wrong at the finish itself is not done.
    return max(whole - max(rest, 1), 0) / whole


def _invalid(fault: str) -> Check:
    return Check(valid=False, solved=False, optimal=False, fault=fault, steps=0)


def _follow(plan: Plan, cells: Ints) -> tuple[int, str | None]:
    """How many steps follow passages, and what is wrong with the next, if there is one."""
    within = int(np.append(cells < 0, True).argmax())  # cells before the first outside the maze
    here, there = cells[: within - 1], cells[1:within]
    sides = plan.grid.topology.sides_to(here, there)
    steps = int(np.append(plan.is_open(here, sides), False).argmin())
    if steps == len(cells) - 1:
        return steps, None
    if steps == len(sides):
        return steps, "leaves the maze"
    return steps, "jumps" if sides[steps] < 0 else "hits a wall"
