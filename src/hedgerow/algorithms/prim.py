"""Prim's algorithm, in its form with a frontier of cells."""

from itertools import groupby
from operator import itemgetter

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import FRONTIER, START
from cython.cimports.libc.string import memcpy

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import DONE, GREEN, YELLOW, Tone


@cython.cclass
class Prim(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        frontier, distant = carver.work, carver.marks
        length: cython.int = 0
        cell = carver.begin(carver.random_cell())
        memcpy(distant, carver.fresh, carver.size)
        while True:
            newly_near = carver.flagged(distant, cell)
            for index in range(carver.count(newly_near)):
                other = carver.neighbour(cell, carver.nth(newly_near, index))
                frontier[length], distant[other] = other, 0
                length += 1
                carver.note(FRONTIER, other, other)
            if length == 0:
                return 0
            chosen = carver.below(length)
            length -= 1
            cell, frontier[chosen] = frontier[chosen], frontier[length]
            carver.join(cell, carver.pick(carver.visited(cell)))


_START = "Start in a random cell."
_WIDEN = "Add the new cell’s unvisited neighbours to the frontier."
_TAKE = "Take a random cell of the frontier."
_JOIN = "Join it to a random visited neighbour."
_IN_FRONTIER = Tone(YELLOW, "The frontier")
_ADDED = Tone(GREEN, "Just added to it")


def narrate(story: Storyboard, events: Events) -> None:
    here = 0
    for kind, alike in groupby(events, itemgetter(0)):
        added = {}
        for _, cell, other in alike:
            if kind == START:
                story.paint(here := cell, DONE)
                story.step(_START, cell)
            elif kind == FRONTIER:
                story.paint(cell, _IN_FRONTIER)
                added[cell] = _ADDED
            else:
                story.step(_TAKE, cell)
                story.paint(here := cell, DONE)
                story.open(cell, other)
                story.step(_JOIN, cell, (cell, other))
        if added:
            story.step(_WIDEN, here, flash=added)


ALGORITHM = Algorithm(
    name="prim",
    title="Prim",
    kernel=Prim,
    texture="Many short dead ends, radiating from the first cell.",
    steps=(_START, _WIDEN, _TAKE, _JOIN),
    narrate=narrate,
)
