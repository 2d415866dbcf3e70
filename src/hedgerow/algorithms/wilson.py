"""Wilson's algorithm.

A walk notes the side by which it last left each cell. Following those sides gives the walk with
its loops erased.
"""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import ERASE, TRAIL

from hedgerow.algorithms.spec import Algorithm

ON_TRAIL = cython.declare(cython.uchar, 1)  # in `fresh`, and only while recording


@cython.cclass
class Wilson(Kernel):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        left_by, fresh = carver.marks, carver.fresh
        # Any root and any order of walks give the same odds; a central root is found soonest.
        root = carver.height // 2 * carver.width + carver.width // 2
        carver.begin(root if carver.sides[root] else carver.random_cell())
        dice = carver.new_dice()
        origin: cython.int
        for origin in range(carver.size):
            if not fresh[origin] or not carver.sides[origin]:
                continue
            cell = origin
            while fresh[cell]:
                side = carver.roll(cython.address(dice), cell)
                left_by[cell] = side
                other = carver.neighbour(cell, side)
                carver.note(TRAIL, cell, other)
                if carver.recording:
                    record_any_loop(carver, cell, other)
                cell = other
            cell = origin
            while fresh[cell]:
                carver.join(cell, left_by[cell])
                cell = carver.neighbour(cell, left_by[cell])
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def record_any_loop(carver: Carver, cell: cython.int, other: cython.int) -> cython.int:
    carver.fresh[cell] = ON_TRAIL
    while carver.fresh[other] == ON_TRAIL:
        carver.fresh[other] = 0xFF
        cell, other = other, carver.neighbour(other, carver.marks[other])
        carver.note(ERASE, cell, other)
    return 0


ALGORITHM = Algorithm(
    name="wilson",
    title="Wilson",
    kernel=Wilson,
    texture="No bias at all: every perfect maze is equally likely.",
    steps={
        "Make one cell the maze.": "start",
        "From a cell outside the maze, walk at random.": "trail",
        "When the walk crosses itself, erase the loop.": "erase",
        "When it reaches the maze, carve what is left of it.": "join",
    },
    walks_at_random=True,
)
