"""The Aldous-Broder algorithm."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE, START, WALK

from hedgerow.algorithms.spec import Algorithm
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import DONE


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


_START = "Start in a random cell."
_CARVE = "Step to a random neighbour. It was unvisited, so carve the way in."
_PASS = "Step to a random neighbour. It was visited before, so carve nothing."


def narrate(story: Storyboard, events: Events) -> None:
    for kind, cell, other in events:
        if kind == START:
            story.paint(cell, DONE)
            story.step(_START, cell)
        elif kind == CARVE:
            story.open(cell, other)
            story.step(_CARVE, other, (cell, other))
        else:
            story.step(_PASS, other, (cell, other))


ALGORITHM = Algorithm(
    name="aldous-broder",
    title="Aldous-Broder",
    kernel=AldousBroder,
    texture="No bias at all, like Wilson's, but slow to finish.",
    steps=(_START, (_CARVE, _PASS)),
    narrate=narrate,
    walks_at_random=True,
)
