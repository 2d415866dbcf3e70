"""What a random walk costs on a grid, which a long, narrow outline makes far more than its size."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.libc.string import memcpy

from hedgerow.engine.search import Search
from hedgerow.grids import Grid
from hedgerow.support import limits

_USUAL_STEPS_A_CELL = 200


@cython.cclass
class OnlyMaze(Kernel):
    """A kernel that opens every side, as every algorithm does where the cells form a tree."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        memcpy(carver.open, carver.sides, carver.size)
        return 0


def is_tree(grid: Grid) -> bool:
    return int(np.bitwise_count(grid.topology.sides).sum()) == 2 * (grid.cell_count - 1)


def require_crossable(grid: Grid) -> None:
    """Refuse a grid that a random walk would take too long to cross.

    A walk there and back takes about the cells times the grid's electrical resistance. The cells at
    each distance from one end act as resistors side by side.
    """
    if grid.cell_count**2 <= limits.WALKED_STEPS.most:
        return
    search = Search(grid.topology.graph())
    end = int(search.distances_from(int(grid.topology.members.argmax())).argmax())
    widths = np.bincount(search.distances_from(end)[grid.topology.members])
    resistance = int((2**20 // widths).sum()) // 2**20
    if resistance > _USUAL_STEPS_A_CELL:
        limits.WALKED_STEPS.check(grid.cell_count * resistance, "algorithm")
