"""Prim's algorithm, in its form with a frontier of cells."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import FRONTIER
from cython.cimports.libc.string import memcpy

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency


@cython.cclass
class Prim(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        frontier, distant = carver.work, carver.marks
        length: cython.int = 0
        cell = carver.begin(carver.random_cell())
        memcpy(distant, carver.fresh, carver.size)
        while True:
            newly_near = carver.flagged(distant, cell)
            for index in range(carver.count(newly_near)):
                other = carver.neighbour(cell, carver.nth(newly_near, index))
                frontier[length], distant[other] = other, 0
                length += 1
                carver.note(FRONTIER, other, other)
            if length == 0:
                return 0
            chosen = carver.below(length)
            length -= 1
            cell, frontier[chosen] = frontier[chosen], frontier[length]
            carver.join(cell, carver.pick(carver.visited(cell)))


ALGORITHM = Algorithm(
    name="prim",
    title="Prim",
    kernel=Prim,
    texture="Many short dead ends, radiating from the first cell.",
    steps={
        "Start in a random cell.": "start",
        "Add its unvisited neighbours to the frontier.": "frontier",
        "Take a random frontier cell and join it to a random visited neighbour.": "join",
    },
)
