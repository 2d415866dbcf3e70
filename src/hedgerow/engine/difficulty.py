"""The difficulty model: simulated solvers who head for the finish. See docs/difficulty.md."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import SOLVERS, draw_below, ints_of, stream
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.libc.string import memcpy

from hedgerow.support.arrays import Floats

GLANCE = cython.declare(cython.int, 3)  # cells of a dead end that a solver sees without walking
STRAY_ONE_IN = cython.declare(cython.int, 3)
# Costs, in hundredths of a point.
DECISION = cython.declare(cython.int, 100)
WASTED_STEP = cython.declare(cython.int, 25)
USEFUL_STEP = cython.declare(cython.int, 1)


class DifficultyModel:
    def __init__(self, graph: Graph, centres: Floats) -> None:
        self.graph = graph
        # Whole numbers, so that every platform breaks ties the same way.
        self.places = np.rint(centres * 8).astype(np.int32)
        self.place = ints_of(self.places, 2 * graph.size)
        self.stack = graph.new_ints(graph.size)
        self.promising, self.untried = graph.new_flags(), graph.new_flags()

    def difficulty(self, start: cython.int, finish: cython.int) -> float:
        with cython.nogil:
            hundredths = self.effort(start, finish)
        return hundredths / 100.0

    def effort(self, start: cython.int, finish: cython.int) -> cython.Py_ssize_t:
        """The mean cost over several solvers, and over fewer in a huge maze."""
        solvers = max(1, min(32, 8_000_000 // self.graph.cell_count))
        self.state = stream(0, SOLVERS)
        self.glance(start, finish)
        total: cython.longlong = 0
        for _ in range(solvers):
            total += self.attempt(start, finish)
        return total // solvers

    def glance(self, start: cython.int, finish: cython.int) -> cython.int:
        """Rule out the last few cells of every dead end."""
        cell: cython.int
        for cell in range(self.graph.size):
            self.promising[cell] = 0xFF
        for _ in range(GLANCE):
            tips: cython.int = 0
            for cell in range(self.graph.size):
                ways = self.graph.flagged(self.promising, cell) & self.graph.open[cell]
                pulse("Measuring", cell, self.graph.size)
                self.stack[tips] = cell
                tips += self.graph.count(ways) <= 1 and cell != start and cell != finish
            for tip in range(tips):
                self.promising[self.stack[tip]] = 0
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
                    side = self.heading(cell, ways, finish)
                else:
                    side = self.graph.nth(ways, draw_below(cython.address(self.state), choices))
            self.stack[depth] = cell
            depth += 1
            cell = self.graph.neighbour(cell, side)
        return cost + depth * USEFUL_STEP

    def heading(self, cell: cython.int, sides: cython.int, finish: cython.int) -> cython.int:
        """The side whose neighbour is nearest the finish as the crow flies."""
        best: cython.int = 0
        nearest: cython.longlong = -1
        for index in range(self.graph.count(sides)):
            side = self.graph.nth(sides, index)
            other = self.graph.neighbour(cell, side)
            across: cython.longlong = self.place[2 * other] - self.place[2 * finish]
            down: cython.longlong = self.place[2 * other + 1] - self.place[2 * finish + 1]
            if nearest < 0 or across * across + down * down < nearest:
                best, nearest = side, across * across + down * down
        return best
