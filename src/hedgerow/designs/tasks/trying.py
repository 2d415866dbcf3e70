"""Carves one maze after another, until a task fits into one."""

import numpy as np

from hedgerow.carving import Carving
from hedgerow.designs.tasks import Task, hazards, keys, parting, starts, treasures
from hedgerow.designs.tasks.placing import Luck, NoRoomError, before_the_finish
from hedgerow.engine.log import Event
from hedgerow.engine.sequence import derive_seeds
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.options import Values

# A carving with no room for the task is followed by others: up to so many, with so many cells.
# The first half of them must suit it well, and the rest need only keep its guarantees.
_MOST_TRIES, _FEWEST_TRIES, _CELLS_TRIED = 200, 16, 200_000
_TRIES_AT_THE_USUAL_FINISH = 4
_LEAST_BEFORE_THE_FINISH = 85  # hundredths of the cells


def first_with_room(
    task: Task, carving: Carving, seed: int, ends: Values, event_limit: int
) -> tuple[Plan, Ints] | None:
    """The maze with the task's items, and its events; None, if no carving has room for them."""
    tries = min(max(_CELLS_TRIED // carving.grid.cell_count, _FEWEST_TRIES), _MOST_TRIES)
    luck = Luck(seed)
    for tried, carving_seed in enumerate([seed, *derive_seeds(seed, 0, tries).tolist()]):
        plain, events = carving.carve(carving_seed, ends, event_limit)
        try:
            plan = _placed(task, plain, ends, tried, tried < tries // 2, luck)
        except NoRoomError:
            continue
        return plan, np.concatenate((events, _changes(plain, plan))) if event_limit else events
    return None


def _placed(task: Task, plan: Plan, ends: Values, tried: int, is_choosy: bool, luck: Luck) -> Plan:
    if task.starts:
        share = parting.FAIR_SHARE if is_choosy else parting.SHARE_AT_A_PINCH
        plan, rule = starts.with_a_finish(plan, ends, tried < _TRIES_AT_THE_USUAL_FINISH, luck)
        return starts.place(plan, task.starts, rule, share, luck)
    if task.hazards:
        return hazards.place(plan, task.hazards, luck)
    if is_choosy:
        _require_most_before_the_finish(plan)
    if task.keys:
        plan = keys.place(plan, task.keys, luck)
    return treasures.place(plan, task.treasures, luck) if task.treasures else plan


def _require_most_before_the_finish(plan: Plan) -> None:
    """Pass over a carving with much beyond its finish, where nothing may be put to be fetched."""
    reached = np.count_nonzero(before_the_finish(plan))
    if 100 * reached < _LEAST_BEFORE_THE_FINISH * plan.grid.cell_count:
        raise NoRoomError


def _changes(plain: Plan, plan: Plan) -> Ints:
    """The events of the walls that a task built, and then of those that it opened."""
    pairs = plan.grid.topology.pairs
    built = np.insert(pairs(plain.open_sides & ~plan.open_sides), 0, Event.CLOSE_BORDER, axis=1)
    removed = np.insert(pairs(plan.open_sides & ~plain.open_sides), 0, Event.OPEN_ROUTE, axis=1)
    return np.concatenate((built, removed)).astype(np.int32)
