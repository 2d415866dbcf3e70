"""Opens a share of the dead ends."""

import cython
from cython.cimports.hedgerow.engine.basics import LOOPS
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import OPEN_LOOP
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.engine.adjacency import Adjacency


@cython.cclass
class Loops(Kernel):
    millionths: cython.longlong

    def __init__(self, share: float) -> None:
        self.purpose = LOOPS
        self.millionths = round(share * 1_000_000)

    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        dead_ends = carver.work
        count: cython.int = 0
        cell: cython.int
        for cell in range(carver.size):
            pulse("Opening loops", cell, carver.size)
            dead_ends[count] = cell
            count += carver.count(carver.open[cell]) == 1
        carver.shuffle(dead_ends, count)
        wanted: cython.longlong = (count * self.millionths + 500_000) // 1_000_000
        for index in range(count):
            pulse("Opening loops", index, count)
            cell = dead_ends[index]
            walls = carver.sides[cell] & ~carver.open[cell]
            if wanted > 0 and walls and carver.count(carver.open[cell]) == 1:
                other = carver.link(cell, carver.pick(walls))
                carver.note(OPEN_LOOP, cell, other)
                wanted -= 2 if carver.count(carver.open[other]) == 2 else 1
        return 0
