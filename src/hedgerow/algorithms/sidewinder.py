"""Sidewinder."""

import cython
from cython.cimports.hedgerow.engine.carver import EAST, NORTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import JOIN

from hedgerow.algorithms.spec import Algorithm
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import BLUE, DONE, Tone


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


_TOP = "Carve the top row into one corridor."
_HEADS = "Toss a coin. Heads: carve east, making the run longer."
_TAILS = "Toss a coin. Tails: end the run, and carve north from a random cell of it."
_ROW_ENDS = "The row ends, so end the run, and carve north from a random cell of it."
_IN_RUN = Tone(BLUE, "The run")


def narrate(story: Storyboard, events: Events) -> None:
    first = here = width = story.grid.width
    for kind, cell, other in events:
        story.open(cell, other)
        if cell < width:
            story.step(_TOP, cell, (cell, other))
            continue
        story.paint(here, _IN_RUN)
        if kind == JOIN:
            story.step(_TAILS if (here + 1) % width else _ROW_ENDS, here, (cell, other))
            for member in range(first, here + 1):
                story.paint(member, DONE)
            first = here + 1
        else:
            story.paint(other, _IN_RUN)
            story.step(_HEADS, here, (cell, other))
        here += 1


ALGORITHM = Algorithm(
    name="sidewinder",
    title="Sidewinder",
    kernel=Sidewinder,
    texture="One corridor along the top, and no dead end on the way up to it.",
    steps=(_TOP, (_HEADS, _TAILS), _ROW_ENDS),
    narrate=narrate,
    needs_rectangle=True,
)
