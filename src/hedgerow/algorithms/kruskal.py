"""Kruskal's algorithm."""

import cython
from cython.cimports.hedgerow.engine.basics import lowest_bit, prefetch
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.hedgerow.engine.sets import parent_or_self, unite

from hedgerow.algorithms.spec import Algorithm
from hedgerow.grids import Grid

LOOK_AHEAD = cython.declare(cython.int, 16)  # walls, so that their cells are cached in time


@cython.cclass
class Kruskal(Kernel):
    def work_ints(self, grid: Grid) -> int:
        return grid.size + grid.cell_count * grid.degree // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        sets, walls = carver.work, carver.work + carver.size
        count: cython.int = 0
        cell: cython.int
        for cell in range(carver.size):
            pulse("Listing walls", cell, carver.size)
            sets[cell] = -1
            sides: cython.int = carver.sides[cell]
            while sides:
                walls[count] = 8 * cell + lowest_bit(sides)
                count += carver.neighbour(cell, lowest_bit(sides)) > cell
                sides &= sides - 1
        carver.shuffle(walls, count)
        for index in range(count):
            coming = walls[min(index + LOOK_AHEAD, count - 1)]
            cell, other = coming >> 3, carver.neighbour(coming >> 3, coming & 7)
            prefetch(sets + cell)
            prefetch(sets + other)
            prefetch(carver.open + cell)
            prefetch(carver.open + other)
            coming = walls[min(index + LOOK_AHEAD // 2, count - 1)]
            prefetch(sets + parent_or_self(sets, coming >> 3))
            prefetch(sets + parent_or_self(sets, carver.neighbour(coming >> 3, coming & 7)))
            cell, side = walls[index] >> 3, walls[index] & 7
            carver.link_if(unite(sets, cell, carver.neighbour(cell, side)), cell, side)
        return 0


ALGORITHM = Algorithm(
    name="kruskal",
    title="Kruskal",
    kernel=Kruskal,
    texture="Even all over, with many short dead ends.",
    steps={
        "Give each cell a set of its own, and take the walls in random order.": "",
        "If a wall parts two sets, remove it and merge them.": "carve",
        "If both its sides are in one set, keep it.": "keep",
    },
    begins="sets",
)
