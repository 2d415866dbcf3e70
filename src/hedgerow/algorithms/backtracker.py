"""The backtracker: a depth-first walk."""

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE, DROP, PUSH, START

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import BLUE, DONE, Tone


@cython.cclass
class Backtracker(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        way_back = carver.work
        depth: cython.int = 0
        cell = carver.begin(carver.random_cell())
        while True:
            free = carver.unvisited(cell)
            if free:
                carver.note(PUSH, cell, cell)
                way_back[depth] = cell
                # With only this way on, there is nothing to come back for, unless someone watches.
                depth += (free & (free - 1) != 0) | carver.recording
                cell = carver.carve(cell, carver.pick(free))
            elif depth:
                depth -= 1
                carver.note(DROP, cell, way_back[depth])
                cell = way_back[depth]
            else:
                return carver.note(DROP, cell, cell)


_START = "Start in a random cell."
_CARVE = "Carve to a random unvisited neighbour, and remember the way back."
_BACK = "There was no unvisited neighbour, so step back along the way."
_ON_THE_WAY = Tone(BLUE, "The way back")


def narrate(story: Storyboard, events: Events) -> None:
    for kind, cell, other in events:
        if kind == START:
            story.paint(cell, DONE)
            story.step(_START, cell)
        elif kind == CARVE:
            story.paint(cell, _ON_THE_WAY)
            story.open(cell, other)
            story.step(_CARVE, other, (cell, other))
        elif kind == DROP and cell != other:
            story.paint(other, DONE)
            story.step(_BACK, other, (cell, other))


ALGORITHM = Algorithm(
    name="backtracker",
    title="Backtracker",
    kernel=Backtracker,
    texture="Very long corridors, few dead ends and a long solution.",
    steps=(_START, (_CARVE, _BACK)),
    narrate=narrate,
)
