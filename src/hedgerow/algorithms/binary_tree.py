"""The binary tree algorithm."""

import cython
from cython.cimports.hedgerow.engine.carver import EAST, NORTH, SOUTH, WEST, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE

from hedgerow.algorithms.spec import Algorithm
from hedgerow.story.board import Events, Storyboard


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


_TOP = "A cell of the top row has no north, so carve east."
_HEADS = "Toss a coin for the next cell. Heads: carve east."
_TAILS = "Toss a coin for the next cell. Tails: carve north."
_RIGHT = "The last cell of a row has no east, so carve north."


def narrate(story: Storyboard, events: Events) -> None:
    width = story.grid.width
    for _, cell, other in events:
        story.open(cell, other)
        if other > cell:
            line = _TOP if cell < width else _HEADS
        else:
            line = _TAILS if (cell + 1) % width else _RIGHT
        story.step(line, cell, (cell, other))


ALGORITHM = Algorithm(
    name="binary-tree",
    title="Binary tree",
    kernel=BinaryTree,
    texture="A strong diagonal grain, with corridors along the top and the right.",
    steps=(_TOP, (_HEADS, _TAILS), _RIGHT),
    narrate=narrate,
    needs_rectangle=True,
)
