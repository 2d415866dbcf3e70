"""Treasures, spread over the maze and off its plain way."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import routes
from hedgerow.designs.tasks.keys import LEAST_DETOUR
from hedgerow.designs.tasks.placing import Luck, before_the_finish, free_cells, spread
from hedgerow.grids.items import KEY, TREASURE, cells_of, labelled
from hedgerow.grids.plan import Plan

_CHOICE = 2  # dead ends are used alone if there are so many for each treasure
_WORTH_THE_WALK = 6  # steps that a treasure adds
_ENOUGH_TO_GO_ROUND = 4  # treasures; fewer keep away from the ends, and more lie all over


def place(plan: Plan, count: int, luck: Luck) -> Plan:
    """The maze, which may have loops and keys, with treasures."""
    assert plan.start is not None and plan.finish is not None
    there, back = (routes.distances(plan, end) for end in (plan.start, plan.finish))
    added_steps = there + back - there[plan.finish]
    is_spot = free_cells(plan) & (added_steps > 0) & before_the_finish(plan)
    for key in cells_of(plan.items, KEY):
        # How far from the key the way to each cell parts from the way to the key.
        parting = (routes.distances(plan, key) + there[key] - there) // 2
        is_spot &= parting >= LEAST_DETOUR

    is_dead_end = is_spot & (np.bitwise_count(plan.open_sides) == 1)
    is_far = added_steps >= _WORTH_THE_WALK
    for is_better in (is_dead_end & is_far, is_dead_end, is_spot & is_far):
        if np.count_nonzero(is_better) >= _CHOICE * count:
            is_spot = is_better
            break
    spots = np.flatnonzero(is_spot)
    clear_of = [plan.start, plan.finish] if count < _ENOUGH_TO_GO_ROUND else []
    chosen = np.sort(spots[spread(plan.grid, spots, count, clear_of, luck)])
    return replace(plan, items=(*plan.items, *labelled(TREASURE, chosen)))
