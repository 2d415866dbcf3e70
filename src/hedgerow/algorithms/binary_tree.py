"""The binary tree algorithm."""

import cython
from cython.cimports.hedgerow.engine.carver import EAST, NORTH, SOUTH, WEST, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE

from hedgerow.algorithms.spec import Algorithm


@cython.cclass
class BinaryTree(Kernel):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        width, cells = carver.width, carver.open
        dice = carver.new_dice()
        cell: cython.int
        for cell in range(width - 1):
            carver.link_if(1, cell, EAST)
        for y in range(1, carver.height):
            last = (y + 1) * width - 1
            from_west: cython.int = 0
            for cell in range(y * width, last + 1):
                east: cython.int = carver.toss(cython.address(dice), 1) & (cell < last)
                # A whole byte at a time: this loop is too short to hide `link`.
                cells[cell] = from_west << WEST | east << EAST | (1 - east) << NORTH
                cells[cell - width] |= (1 - east) << SOUTH
                carver.note(CARVE, cell, cell + 1 if east else cell - width)
                from_west = east
        return 0


ALGORITHM = Algorithm(
    name="binary-tree",
    title="Binary tree",
    kernel=BinaryTree,
    texture="A strong diagonal grain, with corridors along the top and the right.",
    steps={
        "Take each cell in turn.": "",
        "Toss a coin to carve north or east. At the edge, take the way that exists.": "carve",
    },
    needs_rectangle=True,
)
