"""A path that winds through nearly every cell of a picture. Recipes depend on every draw here.

It begins as a thin line through each part. The cells round any corner of the grid form a ring, and
where the path follows a ring one way round it may go the other way instead. Such changes swell it
to fill the picture, and then stir it, so that no grain shows how it grew.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import (
    WINDING,
    bytes_of,
    draw_below,
    ints_of,
    stream,
)
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.grids import Grid
from hedgerow.support.arrays import Ints

OFF = cython.declare(cython.int, -1)
OBSTACLE = -100  # the worth of a cell to keep out of
BARRED = cython.declare(cython.int, OBSTACLE)
LARGEST_RING = cython.declare(cython.int, 8)
# It cools in stages: in each, a change for the worse is half as likely as in the last.
STAGES = cython.declare(cython.int, 7)
MOST_STIRS = cython.declare(cython.int, 100)  # of each cell in a stage
STIRS_IN_ALL = cython.declare(cython.int, 6_000_000)


@cython.final
@cython.cclass
class Winding:
    graph: Graph
    memory: tuple[object, ...]
    worth: cython.p_int  # of each cell to the path; above 0 in the picture
    turns: cython.p_uchar  # the next side clockwise from each, and then anticlockwise
    following: cython.p_int  # each cell's next on the path, or OFF; the last has itself
    came_from: cython.p_int
    waiting: cython.p_int
    ring: cython.p_int
    first: cython.int
    last: cython.int
    height: cython.int  # of `waiting`, as a stack
    state: cython.ulonglong

    def __init__(self, grid: Grid, worth: Ints, start: int, seed: cython.ulonglong) -> None:
        self.graph = grid.topology.graph()
        self.memory = worth, grid.topology.turns(), np.full(grid.size, OFF, np.int32)
        self.worth, self.turns = ints_of(worth, grid.size), bytes_of(self.memory[1], 16)
        self.following = ints_of(self.memory[2], grid.size)
        self.came_from, self.ring = (
            self.graph.new_ints(grid.size),
            self.graph.new_ints(LARGEST_RING),
        )
        self.waiting = self.graph.new_ints(2 * grid.size)
        self.first = self.last = start
        self.following[self.last] = self.last
        self.state = stream(seed, WINDING)

    def lead_to(self, goal: cython.int, finish: cython.int) -> bool:
        """Go on by the fewest cells off the picture, if a way is left that spares the finish."""
        graph: Graph = self.graph
        cell: cython.int
        for cell in range(graph.size):
            self.came_from[cell] = self.following[cell]
        now, later = self.waiting, self.waiting + graph.size
        now[0] = self.last
        count: cython.int = 1
        while count:
            head: cython.int = 0
            postponed: cython.int = 0
            while head < count:
                cell, head = now[head], head + 1
                pulse("Winding", head, graph.size)
                if cell == goal:
                    self.following[cell] = cell
                    while cell != self.last:
                        self.following[self.came_from[cell]] = cell
                        cell = self.came_from[cell]
                    self.last = goal
                    return True
                for index in range(graph.count(graph.sides[cell])):
                    other = graph.neighbour(cell, graph.nth(graph.sides[cell], index))
                    if self.came_from[other] != OFF or other == finish != goal:
                        continue
                    self.came_from[other] = cell
                    if self.worth[other] > 0:
                        now[count], count = other, count + 1
                    elif self.worth[other] != BARRED or other == goal:
                        later[postponed], postponed = other, postponed + 1
            now, later, count = later, now, postponed
        return False

    def fill(self) -> Ints:
        """The path's cells, once it has filled the picture."""
        size = self.graph.size
        cell: cython.int
        stirs = min(max(STIRS_IN_ALL // size, 4), MOST_STIRS)
        turns = (STAGES + 1) * stirs
        with cython.nogil:
            for turn in range(turns):
                odds: cython.int = 2 << turn // stirs if 2 <= turn < STAGES * stirs else 0
                for cell in range(size):
                    pulse("Winding", turn * size + cell, turns * size)
                    self.reroute(cell, draw_below(cython.address(self.state), 2), odds)
                    while self.height:
                        self.swell()
        cells = np.empty(size, np.int32)
        path = ints_of(cells, size)
        length: cython.int = 1
        path[0] = self.first
        while path[length - 1] != self.last:
            path[length], length = self.following[path[length - 1]], length + 1
        return cells[:length].copy()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def swell(self) -> cython.int:
        """Try one of the newest stretches, on both its sides."""
        place = self.height - 1 - draw_below(cython.address(self.state), min(self.height, 3))
        self.height -= 1
        cell, self.waiting[place] = self.waiting[place], self.waiting[self.height]
        way = draw_below(cython.address(self.state), 2)
        return self.reroute(cell, way, 0) or self.reroute(cell, 1 - way, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reroute(self, first: cython.int, way: cython.int, odds: cython.int) -> cython.int:
        """Go the other way round the ring beside the step from `first`.

        A loss is taken one time in `odds`, if there are any, but never one that leaves the picture.
        """
        if self.following[first] == OFF or first == self.last:
            return False
        count = self.find_ring(first, way)
        shared: cython.int = 1
        while shared + 1 < count and self.following[self.ring[shared]] == self.ring[shared + 1]:
            shared += 1
        gain: cython.int = 0
        strays: cython.bint = False
        for index in range(1, count):
            worth = self.worth[self.ring[index]]
            if index > shared and self.following[self.ring[index]] != OFF:
                return False
            gain += worth if index > shared else -worth if index < shared else 0
            strays |= index > shared and worth < 0
        if count < 3 or (
            gain < 0 and (strays or not odds or draw_below(cython.address(self.state), odds))
        ):
            return False
        for index in range(1, shared):
            self.following[self.ring[index]] = OFF
        for index in range(shared + 1, count + 1):
            cell = self.ring[index % count]
            self.following[cell] = self.ring[index - 1]
            if gain > 0 and not odds and self.height < 2 * self.graph.size:
                self.waiting[self.height], self.height = cell, self.height + 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_ring(self, first: cython.int, way: cython.int) -> cython.int:
        """List its cells, and return how many; or 0, at the outline."""
        cell, side = first, self.graph.side_to(first, self.following[first])
        for count in range(1, LARGEST_RING + 1):
            self.ring[count - 1] = cell
            cell, side = self.graph.neighbour(cell, side), self.graph.opposite(cell, side)
            for index in range(count):
                if self.ring[index] == cell:
                    return count if index == 0 else 0
            side = self.turns[8 * way + side]
            while not self.graph.sides[cell] >> side & 1:
                side = self.turns[8 * way + side]
        return 0
