"""Fills in a share of the dead ends, each back to its junction."""

import cython
from cython.cimports.hedgerow.engine.basics import PRUNING, bytes_of, lowest_bit
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import FILL
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.engine.adjacency import Adjacency
from hedgerow.support.arrays import Bools


@cython.final
@cython.cclass
class Pruning(Kernel):
    millionths: cython.longlong
    kept_cells: object
    kept: cython.p_uchar

    def __init__(self, share: float, kept: Bools) -> None:
        self.purpose, self.millionths = PRUNING, round(share * 1_000_000)
        self.kept_cells, self.kept = kept, bytes_of(kept, len(kept))

    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        tips = carver.work
        count: cython.int = 0
        cell: cython.int
        for cell in range(carver.size):
            pulse("Filling dead ends", cell, carver.size)
            tips[count] = cell
            count += self.is_tip(carver, cell)
        carver.shuffle(tips, count)
        for index in range((count * self.millionths + 500_000) // 1_000_000):
            cell = tips[index]
            if self.is_all_there_is(carver, cell):
                break
            while self.is_tip(carver, cell):
                other = carver.unlink(cell, lowest_bit(carver.open[cell]))
                carver.note(FILL, cell, other)
                cell = other
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_tip(self, carver: Carver, cell: cython.int) -> cython.bint:
        return carver.count(carver.open[cell]) == 1 and not self.kept[cell]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def is_all_there_is(self, carver: Carver, cell: cython.int) -> cython.int:
        """Whether a tip's corridor meets no junction, so that filling it would leave no maze."""
        onwards: cython.int = carver.open[cell]
        steps: cython.int = 0
        while carver.count(onwards) == 1:
            side = lowest_bit(onwards)
            back = carver.opposite(cell, side)
            cell = carver.neighbour(cell, side)
            onwards = carver.open[cell] & ~(1 << back)
            if onwards and self.kept[cell]:
                return False
            steps += 1
            pulse("Filling dead ends", steps, carver.size)
        return not onwards
