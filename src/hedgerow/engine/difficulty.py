"""The difficulty model: simulated solvers who head for the finish. See docs/difficulty.md."""

import cython
from cython.cimports.hedgerow.engine.basics import SOLVERS, draw_below, ints_of, stream
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.places import dot, gap, side_towards
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.libc.string import memcpy

from hedgerow.support.arrays import Ints

GLANCE = cython.declare(cython.int, 2)  # straight stretches of a dead end that are seen, not walked
FURTHEST_SEEN = cython.declare(cython.int, 20 * 20)  # in one step: eighths of a cell, squared
STRAY_ONE_IN = cython.declare(cython.int, 3)
# Costs, in hundredths of a point.
DECISION = cython.declare(cython.int, 150)
WASTED_STEP = cython.declare(cython.int, 40)
USEFUL_STEP = cython.declare(cython.int, 1)


class DifficultyModel:
    def __init__(self, graph: Graph, places: Ints) -> None:
        self.graph, self.places = graph, places
        self.place = ints_of(self.places, 2 * graph.size)
        self.stack = graph.new_ints(graph.size)
        self.promising, self.untried = graph.new_flags(), graph.new_flags()

    def difficulty(self, start: cython.int, finish: cython.int) -> float:
        with cython.nogil:
            hundredths = self.effort(start, finish)
        return hundredths / 100.0

    def effort(self, start: cython.int, finish: cython.int) -> cython.Py_ssize_t:
        """The mean cost from the easier end, over several solvers; over fewer in a huge maze."""
        solvers = max(1, min(24, 2_000_000 // self.graph.cell_count))
        self.glance(start, finish)
        least: cython.longlong = -1
        for _ in range(2):
            self.state = stream(0, SOLVERS)
            total: cython.longlong = 0
            for _ in range(solvers):
                total += self.attempt(start, finish)
            least = total if least < 0 else min(least, total)
            start, finish = finish, start
        return least // solvers

    def glance(self, start: cython.int, finish: cython.int) -> cython.int:
        """Rule out the last few straight stretches of every dead end."""
        cell: cython.int
        for cell in range(self.graph.size):
            self.promising[cell] = 0xFF
        for _ in range(GLANCE):
            tips: cython.int = 0
            for cell in range(self.graph.size):
                ways = self.graph.flagged(self.promising, cell) & self.graph.open[cell]
                pulse("Measuring", cell, self.graph.size)
                self.stack[tips] = cell
                tips += self.graph.count(ways) == 1 and self.promising[cell] != 0
            for tip in range(tips):
                self.look_down(self.stack[tip], start, finish)
        return 0

    def look_down(self, tip: cython.int, start: cython.int, finish: cython.int) -> cython.int:
        """Rule out a dead end, back to a fork or to a step over 35° off its last one.

        A straight row of triangles zigzags, so there it is 65°.
        """
        slack = 4 if self.graph.degree == 3 else 1
        cell, second = tip, tip
        while cell != start and cell != finish:
            ways = self.graph.flagged(self.promising, cell) & self.graph.open[cell]
            if self.graph.count(ways) != 1:
                break
            other = self.graph.neighbour(cell, self.graph.nth(ways, 0))
            second = other if cell == tip else second
            if gap(self.place, cell, other) > FURTHEST_SEEN:  # a seam or a stair
                break
            along = dot(self.place, tip, second, cell, other)
            lengths = gap(self.place, tip, second) * gap(self.place, cell, other)
            if along <= 0 or 3 * slack * along * along < 2 * lengths:
                break
            self.promising[cell], cell = 0, other
        return 0

    def attempt(self, start: cython.int, finish: cython.int) -> cython.Py_ssize_t:
        """The cost of one depth-first walk from start to finish."""
        memcpy(self.untried, self.promising, self.graph.size)
        cost: cython.longlong = 0
        depth: cython.int = 0
        cell = start
        while cell != finish:
            self.looks += 1  # over all attempts, as each may be short
            pulse("Measuring", self.looks, 2 * self.graph.size)
            self.untried[cell] = 0
            ways = self.graph.flagged(self.untried, cell) & self.graph.open[cell]
            choices = self.graph.count(ways)
            if choices == 0:
                if depth == 0:
                    break
                depth -= 1
                cell = self.stack[depth]
                cost += WASTED_STEP
                continue
            side = self.graph.nth(ways, 0)
            if choices > 1:
                cost += DECISION
                if draw_below(cython.address(self.state), STRAY_ONE_IN):
                    side = side_towards(self.graph, self.place, cell, ways, finish)
                else:
                    side = self.graph.nth(ways, draw_below(cython.address(self.state), choices))
            self.stack[depth] = cell
            depth += 1
            cell = self.graph.neighbour(cell, side)
        return cost + depth * USEFUL_STEP
