"""A perfect maze seen from its start."""

import numpy as np

from hedgerow.designs.tasks.rooting import depth_first
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Bools, Ints


class Tree:
    """The cells that a root reaches, as nodes. A node's number is higher than any above it."""

    def __init__(self, plan: Plan, root: int) -> None:
        self.cells, self.depths, self._ends, self.deepest = depth_first(plan.graph(), root)
        self.nodes = np.full(plan.grid.size, -1)  # of each cell
        self.nodes[self.cells] = self._all = np.arange(len(self.cells))
        self.exits = np.bitwise_count(plan.open_sides[self.cells])

    def way_to(self, node: int) -> Bools:
        """The nodes from the root to this one, both included."""
        is_above: Bools = (self._all <= node) & (node < self._ends)
        return is_above

    def branch(self, node: int) -> slice:
        """A node and all that lie beyond it."""
        return slice(node, self._ends[node])

    def totals(self, values: Array) -> Ints:
        """For each node, the sum of the values on the way to it."""
        changes = np.append(values, 0).astype(np.int64)
        np.subtract.at(changes, self._ends, values.astype(np.int64))
        return changes[:-1].cumsum()
