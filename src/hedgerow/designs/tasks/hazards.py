"""Further routes from start to finish, each with a hazard on it."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import rules
from hedgerow.designs.tasks.detours import Detours, best_of, plain_walls
from hedgerow.designs.tasks.placing import Luck, free_cells, middle_of, opened, spread
from hedgerow.designs.tasks.tree import Tree
from hedgerow.grids.items import HAZARD, labelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints

_NEAR_A_FORK = 4  # in the first and last such part of its way, a hazard is seen at a glance
_ROOM_TO_HIDE = 8  # cells; on a shorter false way, the hazard is seen from the fork


def place(plan: Plan, count: int, luck: Luck) -> Plan:
    """The perfect maze with `count` walls opened, and a hazard on each of the routes that makes.

    A hazard stands in a plain corridor of its loop, so the safe cells are still a perfect maze.
    It stands on no other hazard's route, so each one is needed. The first bars a shorter way.
    """
    assert plan.start is not None and plan.finish is not None
    grid, hazards = plan.grid, list[int]()
    walls, is_free = plain_walls(plan), free_cells(plan)
    for _ in range(count):
        tree = Tree(rules.walled_in(plan, hazards), plan.start)
        loops = Detours(tree, plan.finish, walls)
        room = _room_for_a_hazard(loops, is_free[tree.cells])
        if hazards:
            wall = _tempting(loops, room, plan, hazards, luck)
            false_way = loops.new_way(wall)
        else:
            wall, false_way = _shorter(loops, room, luck)
        pair = tree.cells[loops.walls[wall]]
        plan = replace(plan, open_sides=opened(grid, plan.open_sides, pair[None]))
        way = tree.cells[false_way]
        exits = tree.exits[false_way] + np.isin(way, pair)
        spots = way[is_free[way] & (exits == 2)]
        spots = middle_of(spots, _NEAR_A_FORK)
        hazards.append(int(spots[spread(grid, spots, 1, hazards, luck)[0]]))
        is_free[way] = False
        walls = walls[(walls != pair).any(axis=1) & (walls != hazards[-1]).all(axis=1)]
    return replace(plan, items=tuple(labelled(HAZARD, sorted(hazards))))


def _room_for_a_hazard(loops: Detours, is_free: Bools) -> Ints:
    """For each wall, how many cells of its route could take a hazard."""
    exits = loops.tree.exits
    is_spot = is_free & ~loops.is_route & (exits == 2)
    is_dead_end = is_free & (exits == 1)  # which the new passage makes a corridor
    spots = loops.tree.totals(is_spot) - is_spot + is_dead_end
    room: Ints = np.minimum(spots[loops.walls].sum(axis=1), _ROOM_TO_HIDE)
    return room


def _shorter(loops: Detours, room: Ints, luck: Luck) -> tuple[int, Ints]:
    """A wall, and the shorter of the two ways that there are once it is open."""
    short_cuts = np.flatnonzero((room > 0) & (loops.saving > 0))
    if len(short_cuts):
        wall = luck.one_of(best_of(short_cuts, loops.saving * room))
        return wall, loops.new_way(wall)
    # Some algorithms' routes are as short as any can be. The safe way is then the new one.
    wall = luck.one_of(best_of(np.flatnonzero(loops.saving < 0), loops.bypassed))
    return wall, loops.old_way(wall)[1:-1]


def _tempting(loops: Detours, room: Ints, plan: Plan, hazards: list[int], luck: Luck) -> int:
    """A wall whose route leaves out much of the safe one, far from the hazards so far."""
    walls = best_of(np.flatnonzero(room), loops.bypassed * room)
    cells = loops.tree.cells[loops.walls[walls, 0]]
    return int(walls[spread(plan.grid, cells, 1, hazards, luck)[0]])
