"""The backtracker: a depth-first walk."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import DROP, PUSH

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency


@cython.cclass
class Backtracker(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        way_back = carver.work
        depth: cython.int = 0
        cell = carver.begin(carver.random_cell())
        while True:
            free = carver.unvisited(cell)
            if free:
                carver.note(PUSH, cell, cell)
                way_back[depth] = cell
                depth += 1
                cell = carver.carve(cell, carver.pick(free))
            elif depth:
                depth -= 1
                carver.note(DROP, cell, way_back[depth])
                cell = way_back[depth]
            else:
                return carver.note(DROP, cell, cell)


ALGORITHM = Algorithm(
    name="backtracker",
    title="Backtracker",
    kernel=Backtracker,
    texture="Very long corridors, few dead ends and a long solution.",
    steps={
        "Start in a random cell.": "start",
        "Carve to a random unvisited neighbour, and remember the way.": "push carve",
        "When there is none, step back along the way.": "drop",
    },
)
