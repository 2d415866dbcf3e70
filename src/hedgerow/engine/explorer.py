"""The one object that solvers speak to. Its inline methods are in the .pxd."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import ints_of
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.log import Log
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.libc.string import memset

from hedgerow.engine.adjacency import Adjacency
from hedgerow.support.arrays import Bytes, Ints


class Explorer(Graph):
    """A search in progress. Every cell that it has reached knows the way back to the start."""

    def __init__(
        self, adjacency: Adjacency, open_sides: Bytes, start: int, finish: int, event_limit: int
    ) -> None:
        Graph.__init__(self, adjacency, open_sides)
        self.start, self.finish = start, finish
        self.fresh, self.way_back = self.new_flags(), self.new_flags()
        memset(self.fresh, 0xFF, self.size)
        self.fresh[self.start] = 0
        if event_limit:
            self.log = Log(event_limit)

    def events(self) -> Ints:
        return self.log.events()

    def path(self) -> Ints:
        """The cells from the start to the finish; none, if that was not reached."""
        cells = np.empty(self.visited + 1, np.int32)
        if self.fresh[self.finish]:
            return cells[:0].copy()
        path = ints_of(cells, self.visited + 1)
        last: cython.int = 0
        path[0] = self.finish
        while path[last] != self.start:
            pulse("Exploring", last, self.visited)
            path[last + 1] = self.came_from(path[last])
            last += 1
        return cells[: last + 1][::-1].copy()


class Strategy:
    """One pass of a solver over one maze, with its own working memory."""

    def follow(self, explorer: Explorer) -> None:
        with cython.nogil:
            self.run(explorer)

    def run(self, explorer: Explorer) -> cython.int:
        return 0
