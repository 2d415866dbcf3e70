"""Keys in deep dead ends, and locks that make a walk fetch them in turn."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from hedgerow.designs.tasks.placing import Luck, NoRoomError, free_cells, spread
from hedgerow.designs.tasks.tree import Tree
from hedgerow.grids.items import KEY, LOCK, labelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints

LEAST_DETOUR = 3  # cells that a walk enters for one key alone
_CHOICE = 3  # the deepest dead ends are chosen from, and so many for each key
_BEFORE_THE_FINISH = 3  # cells of the route that no key's branch may leave, to hold the last lock
_FIRST_PART = 3  # a lock stands in the first such part of its stretch, and so shuts off more


def place(plan: Plan, count: int, luck: Luck) -> Plan:
    """The perfect maze with keys and locks.

    Each lock stands on the way from its key to the next, or from the last key to the finish, where
    the walk has not been before. So it bars the next key and none of the earlier ones.
    """
    assert plan.start is not None and plan.finish is not None
    tree = Tree(plan, plan.start)
    is_free, finish = free_cells(plan)[tree.cells], tree.nodes[plan.finish]
    is_route = tree.way_to(finish)
    forks = tree.totals(is_route) - 1  # the steps along the route to where each node leaves it
    # A dead end's own stretch runs back to where a deeper one, or the route, branches from it.
    detours = np.bincount(tree.deepest[~is_route], minlength=len(tree.cells))
    is_early = forks <= tree.depths[finish] - _BEFORE_THE_FINISH
    tips = np.flatnonzero((detours >= LEAST_DETOUR) & is_free & is_early)
    tips = tips[np.argsort(-detours[tips], kind="stable")[: _CHOICE * count]]
    chosen = tips[spread(plan.grid, tree.cells[tips], count, [plan.start], luck)]
    keys = _in_turn(chosen, forks, luck)

    locks, is_walked = [], tree.way_to(keys[0])
    for goal in [*keys[1:], finish]:
        is_way = tree.way_to(goal)
        stretch = np.flatnonzero(is_way & ~is_walked)[:-1]
        locks.append(_lock_on(stretch, tree, is_free, luck))
        is_walked |= is_way
    items = labelled(KEY, tree.cells[keys]) + labelled(LOCK, tree.cells[locks])
    return replace(plan, items=(*plan.items, *items))


def _in_turn(keys: Ints, forks: Ints, luck: Luck) -> list[int]:
    """The keys in the order in which they must be fetched.

    It follows the route, but neighbouring branches may change places, which sends the walk back.
    No passage is then walked more than three times, so the solution can be followed on paper.
    """
    along = sorted(keys.tolist(), key=lambda key: (forks[key], key))
    branches = [list(group) for _, group in groupby(along, key=lambda key: forks[key])]
    place = 0
    while place + 1 < len(branches):
        if luck.below(2):
            branches[place], branches[place + 1] = branches[place + 1], branches[place]
            place += 1
        place += 1
    return [key for branch in branches for key in branch]


def _lock_on(stretch: Ints, tree: Tree, is_free: Bools, luck: Luck) -> int:
    """A node for a lock. In a plain corridor it reads as a door, and at a fork it does not."""
    spots = stretch[is_free[stretch] & (tree.exits[stretch] == 2)]
    if not len(spots):
        spots = stretch[is_free[stretch]]
    if not len(spots):
        raise NoRoomError
    return luck.one_of(spots[: len(spots) // _FIRST_PART + 1])
