"""Kruskal's algorithm."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.sets import part_all, unite
from cython.cimports.hedgerow.engine.walls import (
    cell_beyond,
    cell_of,
    fetch_ahead,
    list_inner_walls,
    side_of,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency


@cython.cclass
class Kruskal(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.size + grid.most_passages

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        sets, walls = carver.work, carver.work + carver.size
        part_all(sets, carver.size)
        count = list_inner_walls(carver, walls)
        carver.shuffle(walls, count)
        for index in range(count):
            fetch_ahead(carver, sets, walls + index, count - index)
            wall = walls[index]
            parted_two_sets = unite(sets, cell_of(wall), cell_beyond(carver, wall))
            carver.link_if(parted_two_sets, cell_of(wall), side_of(wall))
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
