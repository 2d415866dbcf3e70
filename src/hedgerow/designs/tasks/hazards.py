"""Further routes from start to finish, each with a hazard on it."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import rules
from hedgerow.designs.tasks.placing import Luck, NoRoomError, free_cells, opened, spread
from hedgerow.designs.tasks.tree import Tree
from hedgerow.grids import LinkKind
from hedgerow.grids.items import HAZARD, labelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints

_BEST_PART = 3  # a wall is chosen from the best such part of those that would do


def place(plan: Plan, count: int, luck: Luck) -> Plan:
    """The perfect maze with `count` walls opened, and a hazard on each of the routes that makes.

    A hazard stands in a plain corridor of its loop, so the safe cells are still a perfect maze.
    It stands on no other hazard's route, so each one is needed. The first bars a shorter way.
    """
    assert plan.start is not None and plan.finish is not None
    grid, hazards = plan.grid, list[int]()
    usable = grid.usable_sides(plan.open_sides) & ~grid.topology.sides_of(*LinkKind)
    walls = grid.topology.pairs(usable & ~plan.open_sides)
    is_free = free_cells(plan)
    for _ in range(count):
        tree = Tree(rules.walled_in(plan, hazards), plan.start)
        loops = _Loops(tree, tree.nodes[plan.finish], tree.nodes[walls], is_free[tree.cells])
        if hazards:
            wall = _tempting(loops, plan, hazards, luck)
            false_way = loops.new_way(wall)
        else:
            wall, false_way = _shorter(loops, luck)
        pair = tree.cells[loops.walls[wall]]
        plan = replace(plan, open_sides=opened(grid, plan.open_sides, pair[None]))
        way = tree.cells[false_way]
        exits = tree.exits[false_way] + np.isin(way, pair)
        spots = way[is_free[way] & (exits == 2)]
        # Towards the middle, where it is not seen at a glance from either fork.
        spots = spots[len(spots) // 4 : len(spots) - len(spots) // 4]
        hazards.append(int(spots[spread(grid, spots, 1, hazards, luck)[0]]))
        is_free[way] = False
        walls = walls[(walls != pair).any(axis=1) & (walls != hazards[-1]).all(axis=1)]
    return replace(plan, items=tuple(labelled(HAZARD, sorted(hazards))))


class _Loops:
    """For each wall that would make a second route if it were opened, what that route is like."""

    def __init__(self, tree: Tree, finish: int, walls: Ints, is_free: Bools) -> None:
        self.tree, self._is_route = tree, tree.way_to(finish)
        forks = tree.totals(self._is_route) - 1
        self.walls = walls[forks[walls[:, 0]] != forks[walls[:, 1]]]
        self._forks = forks[self.walls]
        self.bypassed = np.abs(self._forks[:, 0] - self._forks[:, 1])  # steps of the route
        self.saving = self.bypassed - (tree.depths[self.walls] - self._forks).sum(axis=1) - 1
        is_spot = is_free & ~self._is_route & (tree.exits == 2)
        is_dead_end = is_free & (tree.exits == 1)  # which the new passage makes a corridor
        spots = tree.totals(is_spot) - is_spot + is_dead_end
        self.has_room = spots[self.walls].any(axis=1)

    def new_way(self, wall: int) -> Ints:
        """The nodes of the second route that are not on the first, in order."""
        one, other = (self.tree.way_to(node) & ~self._is_route for node in self.walls[wall])
        return np.append(np.flatnonzero(one), np.flatnonzero(other)[::-1])

    def old_way(self, wall: int) -> Ints:
        """The nodes of the first route that the second leaves out."""
        first, last = np.sort(self._forks[wall])
        return np.flatnonzero(self._is_route)[first + 1 : last]


def _shorter(loops: _Loops, luck: Luck) -> tuple[int, Ints]:
    """A wall, and the shorter of the two ways that there are once it is open."""
    short_cuts = np.flatnonzero(loops.has_room & (loops.saving > 0))
    if len(short_cuts):
        wall = luck.one_of(_best(short_cuts, loops.saving))
        return wall, loops.new_way(wall)
    # Some algorithms' routes are as short as any can be. The safe way is then the new one.
    wall = luck.one_of(_best(np.flatnonzero(loops.saving < 0), loops.bypassed))
    return wall, loops.old_way(wall)


def _tempting(loops: _Loops, plan: Plan, hazards: list[int], luck: Luck) -> int:
    """A wall whose route leaves out much of the safe one, far from the hazards so far."""
    walls = _best(np.flatnonzero(loops.has_room), loops.bypassed)
    cells = loops.tree.cells[loops.walls[walls, 0]]
    return int(walls[spread(plan.grid, cells, 1, hazards, luck)[0]])


def _best(walls: Ints, merits: Ints) -> Ints:
    if not len(walls):
        raise NoRoomError
    return walls[np.argsort(-merits[walls], kind="stable")[: len(walls) // _BEST_PART + 1]]
