"""The Aldous-Broder algorithm."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import WALK

from hedgerow.algorithms.spec import Algorithm


@cython.cclass
class AldousBroder(Kernel):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        cell = carver.begin(carver.random_cell())
        dice = carver.new_dice()
        unvisited = carver.cell_count - 1
        while unvisited:
            side = carver.roll(cython.address(dice), cell)
            other = carver.neighbour(cell, side)
            if carver.fresh[other]:
                carver.carve(cell, side)
                unvisited -= 1
            elif carver.recording or dice.left == 0:  # noting every idle step slows the walk
                carver.note(WALK, cell, other)
            cell = other
        return 0


ALGORITHM = Algorithm(
    name="aldous-broder",
    title="Aldous-Broder",
    kernel=AldousBroder,
    texture="No bias at all, like Wilson's, but slow to finish.",
    steps={
        "Start in a random cell.": "start",
        "Step to a random neighbour, visited or not.": "walk",
        "On entering a cell for the first time, carve the way in.": "carve",
    },
    walks_at_random=True,
)
