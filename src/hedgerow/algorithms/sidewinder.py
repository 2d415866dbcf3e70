"""Sidewinder."""

import cython
from cython.cimports.hedgerow.engine.carver import EAST, NORTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import JOIN

from hedgerow.algorithms.spec import Algorithm


@cython.cclass
class Sidewinder(Kernel):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        width = carver.width
        dice = carver.new_dice()
        cell: cython.int
        for cell in range(width - 1):
            carver.link_if(1, cell, EAST)
        for y in range(1, carver.height):
            first, last = y * width, (y + 1) * width - 1
            for cell in range(y * width, last + 1):
                if cell < last and carver.toss(cython.address(dice), 1):
                    carver.link_if(1, cell, EAST)
                else:
                    chosen = first + carver.below(cell - first + 1)
                    carver.note(JOIN, chosen, carver.link(chosen, NORTH))
                    first = cell + 1
        return 0


ALGORITHM = Algorithm(
    name="sidewinder",
    title="Sidewinder",
    kernel=Sidewinder,
    texture="One corridor along the top, and no dead end on the way up to it.",
    steps={
        "Carve the top row into one corridor. In each other row, toss a coin at every cell.": "",
        "Heads: carve east, making the run longer.": "carve",
        "Tails: end the run, and carve north from a random cell of it.": "join",
    },
    needs_rectangle=True,
)
