"""Breadth-first search: distances, shortest paths and cells that lie far apart."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import (
    ENDPOINTS,
    bytes_of,
    draw_below,
    ints_of,
    lowest_bit,
    stream,
)
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.libc.string import memset

from hedgerow.support.arrays import Array

# In place of a cell: far from the other end, and drawn from the seed.
FAR, RANDOM = -1, -2
MAY_START, MAY_FINISH = 1, 2
UNSET = cython.declare(cython.int, FAR)
DRAWN = cython.declare(cython.int, RANDOM)
# Proving a pair the furthest apart in a maze with loops may visit this many cells.
WIDENING_BUDGET = cython.declare(cython.int, 20_000_000)


class Search:
    """Searches of one maze. Suggested endpoints come from `candidates`, if it flags any cell.

    Booleans flag cells for either end. Bytes have MAY_START and MAY_FINISH, and some of each.
    """

    def __init__(
        self,
        graph: Graph,
        candidates: Array | None = None,
        loops: bool = False,
        is_tree: bool = False,
    ) -> None:
        self.graph = graph
        self.is_plain_tree = is_tree and not graph.rows and not graph.over_four_sides
        self.distances = np.empty(graph.size, np.int32)
        self.distance = ints_of(self.distances, graph.size)
        self.queue = graph.new_ints(graph.cell_count)
        if candidates is None or not candidates.any():
            candidates = graph.adjacency.sides != 0
        self.candidates = candidates if candidates.any() else ~candidates
        self.eligible = bytes_of(self.candidates, graph.size)
        has_roles = self.candidates.dtype != bool
        self.starts, self.finishes = (MAY_START, MAY_FINISH) if has_roles else (1, 1)
        if loops:
            self.bounds = graph.new_ints(graph.size)

    def distances_from(self, source: cython.int) -> Array:
        """Steps to every cell, and -1 where there is no way."""
        with cython.nogil:
            self.sweep(source, UNSET)
        distances: Array = self.distances
        return distances

    def endpoints(
        self, start: cython.int, finish: cython.int, seed: cython.ulonglong
    ) -> tuple[int, int]:
        with cython.nogil:
            self.place(start, finish, seed)
        return self.start, self.finish

    def path(self, start: cython.int, finish: cython.int) -> Array:
        """The cells of a shortest path; empty if there is none."""
        self.start, self.finish = start, finish
        with cython.nogil:
            self.sweep(start, finish)
        length = self.distance[finish] + 1
        cells = np.empty(length + 1, np.int32)
        if length:
            self.write_path(ints_of(cells, length))
        return cells[:length]

    def sweep(self, source: cython.int, target: cython.int) -> cython.int:
        """Spread out from `source`, until `target` or everywhere."""
        distance, queue = self.distance, self.queue
        memset(distance, 0xFF, 4 * cython.cast(cython.size_t, self.graph.size))
        if self.is_plain_tree:
            return self.sweep_tree(source, target)
        distance[source], queue[0] = 0, source
        head: cython.int = 0
        tail: cython.int = 1
        while head < tail and queue[head] != target:
            cell = queue[head]
            head += 1
            further = distance[cell] + 1
            sides: cython.int = self.graph.open[cell]
            while sides:
                other = self.graph.neighbour(cell, lowest_bit(sides))
                sides &= sides - 1
                # Written whether or not the cell is new: a branch here would often be missed.
                known = distance[other]
                distance[other] = further if known < 0 else known
                queue[tail] = other
                tail += known < 0
            pulse("Searching", head, self.graph.cell_count)
        self.source, self.reached = source, tail
        return 0

    def sweep_tree(self, source: cython.int, target: cython.int) -> cython.int:
        """The same order, three times as fast. In a tree every way leads on, but the way back.

        So a waiting cell is queued with the side that it was reached by, and nothing branches.
        """
        distance, queue, opened = self.distance, self.queue, self.graph.open
        steps, count = self.graph.steps, self.graph.cell_count
        north, east, south, west = (
            4 * steps[0],
            4 * steps[1] + 1,
            4 * steps[2] + 2,
            4 * steps[3] + 3,
        )
        head: cython.int = 0
        tail: cython.int = 1
        depth: cython.int = 0
        deeper_from: cython.int = 1
        onwards: cython.int = opened[source]
        cell = source
        while True:
            queue[head], distance[cell] = cell, depth
            head += 1
            if cell == target:
                break
            queue[tail], tail = 4 * cell + north, tail + (onwards & 1)
            queue[tail], tail = 4 * cell + east, tail + (onwards >> 1 & 1)
            queue[tail], tail = 4 * cell + south, tail + (onwards >> 2 & 1)
            queue[tail], tail = 4 * cell + west, tail + (onwards >> 3 & 1)
            if head == tail or tail > count:
                break
            depth += head == deeper_from
            deeper_from = tail if head == deeper_from else deeper_from
            cell = queue[head] >> 2
            onwards = opened[cell] & ~(1 << (queue[head] & 3 ^ 2))
            pulse("Searching", head, count)
        self.source, self.reached = source, head
        return 0

    def furthest(self, role: cython.int) -> cython.int:
        """The last sweep's furthest candidate, or its furthest cell if it reached no other."""
        cell = self.furthest_only(role)
        return self.queue[self.reached - 1] if cell == self.source else cell

    def furthest_only(self, role: cython.int) -> cython.int:
        """The last sweep's furthest candidate, or else its source."""
        index = self.reached - 1
        while index and not self.eligible[self.queue[index]] & role:
            index -= 1
        return self.queue[index]

    def place(self, start: cython.int, finish: cython.int, seed: cython.ulonglong) -> cython.int:
        """Settle `start` and `finish`: each is a cell, FAR or RANDOM."""
        self.start, self.finish, self.source = start, finish, UNSET
        if start == DRAWN:
            state = stream(seed, ENDPOINTS)
            draws: cython.longlong = 0
            while self.start < 0 or not self.eligible[self.start] & self.starts:
                draws += 1
                pulse("Searching", draws, self.graph.size)
                self.start = draw_below(cython.address(state), self.graph.size)
            self.sweep(self.start, UNSET)
            self.finish = self.start
            is_due: cython.bint = self.furthest_only(self.finishes) != self.start
            while is_due:
                self.finish = self.queue[1 + draw_below(cython.address(state), self.reached - 1)]
                is_due = not self.eligible[self.finish] & self.finishes
        elif start == UNSET and finish == UNSET and self.starts != self.finishes:
            self.place_across()
        elif start == UNSET and finish == UNSET:
            self.place_far_apart()
        elif start == UNSET:
            self.sweep(finish, UNSET)
            self.start = self.furthest(self.starts)
        elif finish == UNSET:
            self.sweep(start, UNSET)
            self.finish = self.furthest(self.finishes)
        return 0

    def place_far_apart(self) -> cython.int:
        """In a tree, the furthest candidate from any cell is one end of the furthest pair."""
        first: cython.int = 0
        while not self.eligible[first]:
            first += 1
        self.sweep(first, UNSET)
        self.start = self.furthest(self.finishes)
        self.sweep(self.start, UNSET)
        self.finish = self.furthest(self.finishes)
        if self.bounds:
            self.widen()
        if self.start > self.finish:
            self.start, self.finish = self.finish, self.start
        return 0

    def place_across(self) -> cython.int:
        """In a tree, the finish furthest from any cell is one of the two furthest apart."""
        first: cython.int = 0
        while not self.eligible[first] & self.finishes:
            first += 1
        self.sweep(first, UNSET)
        best: cython.int = -1
        for _ in range(2):
            self.sweep(self.furthest_only(self.finishes), UNSET)
            start = self.furthest_only(self.starts)
            if self.distance[start] >= best:
                best, self.start, self.finish = self.distance[start], start, self.source
        if self.bounds:
            self.sweep(self.start, UNSET)
            self.widen()
        return 0

    def widen(self) -> cython.int:
        """With loops, keep sweeping from the candidate that might still be further from another.

        Nothing is further from a cell than its distance to a source plus that source's reach, so
        sweeps from the middle of the maze rule out most candidates.
        """
        best, starts, finishes = self.distance[self.finish], self.starts, self.finishes
        memset(self.bounds, 0x7F, 4 * cython.cast(cython.size_t, self.graph.size))
        for turn in range(max(WIDENING_BUDGET // self.graph.size, 4)):
            end = self.furthest(finishes)
            reach = self.distance[end]
            if (
                self.eligible[self.source] & starts
                and self.eligible[end] & finishes
                and reach > best
            ):
                best, self.start, self.finish = reach, self.source, end
            hopeful, hope = self.source, best
            for index in range(self.reached):
                pulse("Searching", index, self.reached)
                cell = self.queue[index]
                self.bounds[cell] = min(self.bounds[cell], self.distance[cell] + reach)
                if self.eligible[cell] & starts and self.bounds[cell] > hope:
                    hopeful, hope = cell, self.bounds[cell]
            if hope == best:
                break
            if turn % 4 == 0:
                hopeful = end
                while self.distance[hopeful] > reach // 2:
                    hopeful = self.nearer(hopeful)
            self.sweep(hopeful, UNSET)
        return 0

    def nearer(self, cell: cython.int) -> cython.int:
        """The first neighbour that is a step nearer the last sweep's source."""
        sides: cython.int = self.graph.open[cell]
        while True:
            other = self.graph.neighbour(cell, lowest_bit(sides))
            if self.distance[other] == self.distance[cell] - 1:
                return other
            sides &= sides - 1

    def measure(self) -> cython.int:
        """The number of cells on the path between the placed endpoints."""
        # A tree has one path, so a sweep from either end will do. With loops the end decides ties.
        if self.source != self.start and (self.source != self.finish or self.bounds):
            self.sweep(self.start, self.finish)
        return self.distance[self.finish if self.source == self.start else self.start] + 1

    def write_path(self, path: cython.p_int) -> cython.int:
        from_start: cython.bint = self.source == self.start
        cell = self.finish if from_start else self.start
        steps = self.distance[cell]
        for index in range(steps + 1):
            path[steps - index if from_start else index] = cell
            pulse("Searching", index, steps)
            if index < steps:
                cell = self.nearer(cell)
        return 0
