"""Moves one wall of a perfect maze onto its solution, where the move shows least."""

import math

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import (
    CUTTING,
    bytes_of,
    draw_below,
    ints_of,
    lowest_bit,
    stream,
    words_of,
)
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.hedgerow.engine.search import Search
from cython.cimports.libc.string import memcpy

from hedgerow.support.arrays import Array

# Recipes depend on all of these.
_SMALLEST_PART, _MOST_PARTS = 4, 5  # each end keeps 4 cells, and a fifth of the maze
_SHORT_LOOP, _LONG_LOOP = 6, 12  # the least cells round the new loop, in small and in large mazes
MOST_CUTS_TRIED = cython.declare(cython.int, 24)
MOST_DIFFERENCE = cython.declare(cython.int, 2)  # between the two walls' surroundings, in bits
NO_TARGET = cython.declare(cython.int, -1)


@cython.final
@cython.cclass
class Cutter:
    """Closes a passage of the solution, and opens a wall that does not join the two parts again.

    The cells beside the opened wall have as many passages as those beside the closed one, so the
    counts of walls, dead ends and junctions all stay as they were. Of such moves it takes the one
    whose two places look most alike, and none if they differ much. The cells of the start and the
    finish are never touched.
    """

    graph: Graph
    search: Search
    path: cython.p_int
    forks: cython.p_int  # for each cell, the step of the path from which its branch leaves
    behind: cython.p_int  # for each step, the cells that stay with the start if it is the last
    cuts: cython.p_int
    smallest_part: cython.int
    shortest_loop: cython.int
    state: cython.ulonglong
    # The best move so far, and how many have been as good.
    difference: cython.int
    ties: cython.int
    cut_step: cython.int
    opened_cell: cython.int
    opened_side: cython.int

    def __init__(self, graph: Graph) -> None:
        """The graph's own open sides are used as working memory."""
        self.graph, self.search = graph, Search(graph)
        self.path, self.behind = graph.new_ints(graph.size), graph.new_ints(graph.size)
        self.forks, self.cuts = graph.new_ints(graph.size), graph.new_ints(graph.size)
        self.smallest_part = max(graph.cell_count // _MOST_PARTS, _SMALLEST_PART)
        self.shortest_loop = min(max(math.isqrt(graph.cell_count) + 2, _SHORT_LOOP), _LONG_LOOP)

    def cut_all(self, mazes: Array, starts: Array, finishes: Array, seeds: Array) -> Array:
        """Cut each maze in place, and return which of them had a move that would not show."""
        count: cython.Py_ssize_t = len(seeds)
        size: cython.Py_ssize_t = self.graph.size
        were_cut = np.zeros(count, np.bool_)
        maze, was_cut = bytes_of(mazes, count * size), bytes_of(were_cut, count)
        start, finish = ints_of(starts, count), ints_of(finishes, count)
        seed = words_of(seeds, count)
        with cython.nogil:
            for index in range(count):
                memcpy(self.graph.open, maze + index * size, size)
                self.state = stream(seed[index], CUTTING)
                was_cut[index] = self.cut(start[index], finish[index])
                memcpy(maze + index * size, self.graph.open, size)
        return were_cut

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cut(self, start: cython.int, finish: cython.int) -> cython.int:
        moves = self.survey(start, finish)
        count: cython.int = 0
        step: cython.int
        for step in range(1, moves - 1):
            ahead = self.graph.cell_count - self.behind[step]
            if min(self.behind[step], ahead) >= self.smallest_part:
                self.cuts[count] = step
                count += 1
        self.difference, self.ties = MOST_DIFFERENCE, 0
        for tried in range(min(count, MOST_CUTS_TRIED)):
            drawn = tried + draw_below(cython.address(self.state), count - tried)
            step, self.cuts[drawn] = self.cuts[drawn], self.cuts[tried]
            self.toggle_step(step)
            self.weigh_openings(step, start, finish)
            self.toggle_step(step)
        if not self.ties:
            return False
        self.toggle_step(self.cut_step)
        self.toggle(self.opened_cell, self.opened_side)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def survey(self, start: cython.int, finish: cython.int) -> cython.int:
        """Fill `path`, `forks` and `behind`, and return the solution's number of moves."""
        self.search.sweep(start, NO_TARGET)
        moves, cell = self.search.distance[finish], finish
        step: cython.int
        for step in range(moves, -1, -1):
            self.path[step], self.behind[step] = cell, 0
            if step:
                cell = self.search.nearer(cell)
        for index in range(self.search.reached):
            pulse("Cutting the path", index, self.search.reached)
            cell = self.search.queue[index]
            step = self.search.distance[cell]
            if step > moves or self.path[step] != cell:
                step = self.forks[self.search.nearer(cell)]
            self.forks[cell] = step
            self.behind[step] += 1
        for step in range(moves):
            self.behind[step + 1] += self.behind[step]
        return moves

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def weigh_openings(self, step: cython.int, start: cython.int, finish: cython.int) -> cython.int:
        """With the passage after `step` closed, consider each wall that could open in its place."""
        near, far = self.path[step], self.path[step + 1]
        cut_side = self.graph.side_to(near, far)
        near_ways = self.graph.count(self.graph.open[near])
        far_ways = self.graph.count(self.graph.open[far])
        surroundings = self.surroundings(near, cut_side)
        from_afar = self.surroundings(far, self.graph.opposite(near, cut_side))
        cell: cython.int
        for cell in range(self.graph.size):
            pulse("Cutting the path", cell, self.graph.size)
            if self.graph.count(self.graph.open[cell]) != near_ways or cell in (start, finish):
                continue
            walls: cython.int = self.graph.sides[cell] & ~self.graph.open[cell]
            while walls:
                side = lowest_bit(walls)
                walls &= walls - 1
                other = self.graph.neighbour(cell, side)
                if self.graph.count(self.graph.open[other]) != far_ways or other in (start, finish):
                    continue
                if (self.forks[cell] > step) != (self.forks[other] > step):
                    continue
                found = self.surroundings(cell, side)
                difference = min(self.unlike(found, surroundings), self.unlike(found, from_afar))
                if difference <= self.difference and self.makes_a_long_loop(cell, other):
                    self.consider(difference, step, cell, side)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def consider(
        self, difference: cython.int, step: cython.int, cell: cython.int, side: cython.int
    ) -> cython.void:
        """Keep a move that is at least as good as the best, so that all ties are equally likely."""
        self.ties = self.ties + 1 if difference == self.difference else 1
        self.difference = difference
        if not draw_below(cython.address(self.state), self.ties):
            self.cut_step, self.opened_cell, self.opened_side = step, cell, side

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def surroundings(self, cell: cython.int, side: cython.int) -> cython.ulonglong:
        """Four bytes: a wall's side, both its cells' open sides, and where it ends at a passage."""
        gaps: cython.ulonglong = 0
        flanks: cython.int = self.graph.sides[cell] & ~(1 << side)
        other = self.graph.neighbour(cell, side)
        flanks &= ~(1 << self.graph.opposite(cell, side))
        while flanks:
            flank = lowest_bit(flanks)
            flanks &= flanks - 1
            gaps |= (self.graph.open[self.graph.neighbour(cell, flank)] >> side & 1) << flank
        return gaps << 24 | self.graph.open[other] << 16 | self.graph.open[cell] << 8 | 1 << side

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unlike(self, one: cython.ulonglong, other: cython.ulonglong) -> cython.int:
        """The number of bits in which two walls' surroundings differ."""
        differing: cython.ulonglong = one ^ other
        count: cython.int = 0
        while differing:
            count += self.graph.count(differing & 0xFF)
            differing >>= 8
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def makes_a_long_loop(self, cell: cython.int, other: cython.int) -> cython.bint:
        """Whether two cells of one part are far apart. A short loop leaves a tell-tale island."""
        for _ in range(self.shortest_loop - 2):
            if self.search.distance[cell] < self.search.distance[other]:
                cell, other = other, cell
            cell = self.search.nearer(cell)
            if cell == other:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def toggle_step(self, step: cython.int) -> cython.void:
        self.toggle(self.path[step], self.graph.side_to(self.path[step], self.path[step + 1]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def toggle(self, cell: cython.int, side: cython.int) -> cython.void:
        """Open a wall, or close a passage."""
        opened, other = self.graph.open, self.graph.neighbour(cell, side)
        opened[cell] ^= 1 << side
        opened[other] ^= 1 << self.graph.opposite(cell, side)
