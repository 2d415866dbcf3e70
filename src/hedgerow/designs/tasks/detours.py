"""The second routes that opening one wall would give a perfect maze."""

import numpy as np

from hedgerow.designs.tasks.placing import NoRoomError
from hedgerow.designs.tasks.tree import Tree
from hedgerow.grids import LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints

_BEST_PART = 3  # a wall is chosen from the best such part of those that would do


class Detours:
    """For each wall that would make a second route to a goal, what that route is like."""

    def __init__(self, tree: Tree, goal: int, walls: Ints) -> None:
        """`goal` is a cell, and `walls` are pairs of cells. `self.walls` are pairs of nodes."""
        self.tree, self.is_route = tree, tree.way_to(tree.nodes[goal])
        forks = tree.totals(self.is_route) - 1
        walls = tree.nodes[walls]
        self.walls = walls[(walls >= 0).all(axis=1) & (forks[walls[:, 0]] != forks[walls[:, 1]])]
        self._forks = forks[self.walls]
        self.bypassed = np.abs(self._forks[:, 0] - self._forks[:, 1])  # steps of the route
        self.saving = self.bypassed - (tree.depths[self.walls] - self._forks).sum(axis=1) - 1

    def new_way(self, wall: int) -> Ints:
        """The nodes of the second route that are not on the first, in order."""
        one, other = (self.tree.way_to(node) & ~self.is_route for node in self.walls[wall])
        return np.append(np.flatnonzero(one), np.flatnonzero(other)[::-1])

    def old_way(self, wall: int) -> Ints:
        """The nodes of the first route, from where the second leaves it to where it returns."""
        first, last = np.sort(self._forks[wall])
        return np.flatnonzero(self.is_route)[first : last + 1]


def plain_walls(plan: Plan) -> Ints:
    """The pairs of cells whose wall may be opened, and is no stair or seam."""
    topology = plan.grid.topology
    usable = plan.grid.usable_sides(plan.open_sides) & ~topology.sides_of(*LinkKind)
    return topology.pairs(usable & ~plan.open_sides)


def best_of(walls: Ints, merits: Ints) -> Ints:
    """The better ones among some walls, each of which is a place in `merits`."""
    if not len(walls):
        raise NoRoomError
    return walls[np.argsort(-merits[walls], kind="stable")[: len(walls) // _BEST_PART + 1]]
