"""Shares a maze's cells out among territories that grow from given cells."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, draw_below, ints_of, lowest_bit
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.support.arrays import Array

UNCLAIMED = -1
NOBODY = cython.declare(cython.int, UNCLAIMED)
LONGEST_RUN = cython.declare(cython.int, 12)  # cells that one turn may take along a corridor
CELLS_TO_EARN_A_STEP = cython.declare(cython.int, 6)  # a long run would cut a young rival off


@cython.final
@cython.cclass
class Growth:
    """The smallest territory takes the next turn. It claims a cell next to its oldest, and runs on
    along the maze's passages, so the borders wind and mostly follow walls that are there already.

    `graph` has the maze's passages; `usable` all that could be passages; and `welded` those that
    must stay, whose two cells therefore go together.
    """

    graph: Graph
    arrays: object
    usable: cython.p_uchar
    welded: cython.p_uchar
    owners: cython.p_int
    following: cython.p_int  # each territory's cells are a list, in the order that it claimed them
    oldest: cython.p_int  # of those that may still have a free neighbour
    newest: cython.p_int
    sizes: cython.p_int
    state: cython.ulonglong

    def __init__(self, graph: Graph, usable: Array, welded: Array, most: int) -> None:
        self.graph, self.arrays = graph, (usable, welded)
        self.usable, self.welded = bytes_of(usable, graph.size), bytes_of(welded, graph.size)
        self.following = graph.new_ints(graph.size)
        self.oldest, self.newest = graph.new_ints(most), graph.new_ints(most)
        self.sizes = graph.new_ints(most)

    def grow(self, owners: Array, roots: Array, seed: cython.ulonglong) -> Array:
        """A copy of `owners`, in which territory n has grown from root n over unclaimed cells."""
        result = np.array(owners, np.int32)
        self.owners, self.state = ints_of(result, self.graph.size), seed
        count: cython.int = len(roots)
        root = ints_of(roots, count)
        owner: cython.int
        with cython.nogil:
            for owner in range(count):
                self.oldest[owner], self.newest[owner], self.sizes[owner] = NOBODY, NOBODY, 0
                if self.owners[root[owner]] == NOBODY:
                    self.claim(root[owner], owner)
                    self.oldest[owner] = root[owner]
            owner = self.smallest(count)
            while owner != NOBODY:
                pulse("Placing items", self.sizes[owner], self.graph.cell_count)
                self.take_a_turn(owner)
                owner = self.smallest(count)
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def smallest(self, count: cython.int) -> cython.int:
        """The smallest territory that may still grow."""
        found = NOBODY
        for owner in range(count):
            if self.oldest[owner] == NOBODY:
                continue
            if found == NOBODY or self.sizes[owner] < self.sizes[found]:
                found = owner
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_a_turn(self, owner: cython.int) -> cython.int:
        cell = self.free_neighbour(self.oldest[owner], self.usable)
        if cell == NOBODY:
            self.oldest[owner] = self.following[self.oldest[owner]]
            return 0
        longest = min(self.sizes[owner] // CELLS_TO_EARN_A_STEP + 1, LONGEST_RUN)
        run = 1 + draw_below(cython.address(self.state), longest)
        while run and cell != NOBODY:
            self.claim(cell, owner)
            cell, run = self.free_neighbour(cell, self.graph.open), run - 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def claim(self, cell: cython.int, owner: cython.int) -> cython.int:
        """Take a cell, and all that are welded to it."""
        self.append(cell, owner)
        while cell != NOBODY:
            other = self.free_neighbour(cell, self.welded)
            if other == NOBODY:
                cell = self.following[cell]
            else:
                self.append(other, owner)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def append(self, cell: cython.int, owner: cython.int) -> cython.int:
        if self.newest[owner] != NOBODY:
            self.following[self.newest[owner]] = cell
        self.owners[cell], self.following[cell], self.newest[owner] = owner, NOBODY, cell
        self.sizes[owner] += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def free_neighbour(self, cell: cython.int, sides: cython.p_uchar) -> cython.int:
        """A random unclaimed cell beyond one of these sides."""
        untried: cython.int = sides[cell]
        free: cython.int = 0
        while untried:
            side = lowest_bit(untried)
            untried &= untried - 1
            if self.owners[self.graph.neighbour(cell, side)] == NOBODY:
                free |= 1 << side
        if not free:
            return NOBODY
        index = draw_below(cython.address(self.state), self.graph.count(free))
        return self.graph.neighbour(cell, self.graph.nth(free, index))
