"""Wilson's algorithm.

A walk notes the side by which it last left each cell. Following those sides gives the walk with
its loops erased.
"""

from itertools import groupby
from operator import itemgetter

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import ERASE, START, TRAIL

from hedgerow.algorithms.spec import Algorithm
from hedgerow.story.board import LIVE, Events, Storyboard
from hedgerow.story.looks import BLUE, DONE, PINK, UNVISITED, Tone

ON_TRAIL = cython.declare(cython.uchar, 1)  # in `fresh`, and only while recording


@cython.cclass
class Wilson(Kernel):
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        left_by, fresh = carver.marks, carver.fresh
        # Any root and any order of walks give the same odds; a central root is found soonest.
        root = carver.height // 2 * carver.width + carver.width // 2
        carver.begin(root if carver.sides[root] else carver.random_cell())
        dice = carver.new_dice()
        origin: cython.int
        for origin in range(carver.size):
            if not fresh[origin] or not carver.sides[origin]:
                continue
            cell = origin
            while fresh[cell]:
                side = carver.roll(cython.address(dice), cell)
                left_by[cell] = side
                other = carver.neighbour(cell, side)
                carver.note(TRAIL, cell, other)
                if carver.recording:
                    record_any_loop(carver, cell, other)
                cell = other
            cell = origin
            while fresh[cell]:
                carver.join(cell, left_by[cell])
                cell = carver.neighbour(cell, left_by[cell])
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def record_any_loop(carver: Carver, cell: cython.int, other: cython.int) -> cython.int:
    carver.fresh[cell] = ON_TRAIL
    while carver.fresh[other] == ON_TRAIL:
        carver.fresh[other] = 0xFF
        cell, other = other, carver.neighbour(other, carver.marks[other])
        carver.note(ERASE, cell, other)
    return 0


_START = "Make one cell the maze."
_BEGIN = "Begin a walk at the first cell outside the maze."
_WALK = "Walk to a random neighbour, carving nothing."
_ERASE = "The walk met itself, so erase the loop."
_CARVE = "The walk reached the maze, so carve along what is left of it."
_WALKED = Tone(BLUE, "The walk")
_ERASED = Tone(PINK, "The erased loop")


def narrate(story: Storyboard, events: Events) -> None:
    story.thread_meanings = {LIVE: "Its order"}
    is_walking = False
    for kind, alike in groupby(events, itemgetter(0)):
        moves = [(cell, other) for _, cell, other in alike]
        first = moves[0][0]
        if kind == START:
            story.paint(first, DONE)
            story.step(_START, first)
        elif kind == TRAIL:
            if not is_walking:
                story.step(_BEGIN, first)
            for cell, other in moves:
                story.paint(cell, _WALKED)
                story.thread(cell, other)
                story.step(_WALK, other, (cell, other))
        elif kind == ERASE:
            for cell, other in moves:
                story.paint(cell, UNVISITED)
                story.thread(cell, other, None)
            story.step(_ERASE, first, flash={cell: _ERASED for cell, _ in moves[1:]})
        else:
            for cell, other in moves:
                story.paint(cell, DONE)
                story.thread(cell, other, None)
                story.open(cell, other)
                story.step(_CARVE, cell, (cell, other))
        is_walking = kind in (TRAIL, ERASE)


ALGORITHM = Algorithm(
    name="wilson",
    title="Wilson",
    kernel=Wilson,
    texture="No bias at all: every perfect maze is equally likely.",
    steps=(_START, _BEGIN, _WALK, _ERASE, _CARVE),
    narrate=narrate,
    walks_at_random=True,
)
