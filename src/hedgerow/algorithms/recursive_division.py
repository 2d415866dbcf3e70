"""Recursive division, with a stack of chambers in place of recursion."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import cython
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CHAMBER, WALL
from cython.cimports.libc.string import memcpy

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import BLUE, BUILT, DONE, YELLOW, Tone


@cython.cclass
class RecursiveDivision(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return 3 * (sum(grid.shape) + 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        memcpy(carver.open, carver.sides, carver.size)
        row = carver.width
        top = push(carver.work, 0, carver.width, carver.height)
        while top != carver.work:
            top -= 3
            corner, width, height = top[0], top[1], top[2]
            carver.note(CHAMBER, corner, corner + (height - 1) * row + width - 1)
            upright: cython.int = width + cython.cast(cython.int, carver.bits() & 1) > height
            span, length = either(upright, width, height), either(upright, height, width)
            across, along = either(upright, 1, row), either(upright, row, 1)
            near = 1 + carver.below(span - 1)
            gap = carver.below(length)
            for index in range(length - 1):
                cell: cython.int = corner + (near - 1) * across + (index + (index >= gap)) * along
                carver.note(WALL, cell, carver.unlink(cell, either(upright, EAST, SOUTH)))
            far, beyond = span - near, corner + near * across
            top = push(top, beyond, either(upright, far, width), either(upright, height, far))
            top = push(top, corner, either(upright, near, width), either(upright, height, near))
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def either(first: cython.int, one: cython.int, other: cython.int) -> cython.int:
    """`one if first else other`, with no branch for a coin toss to mislead."""
    return other ^ ((one ^ other) & -first)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def push(
    top: cython.p_int, corner: cython.int, width: cython.int, height: cython.int
) -> cython.p_int:
    """Stack a chamber, unless it is a corridor already."""
    top[0], top[1], top[2] = corner, width, height
    return top + 3 * ((width > 1) & (height > 1))


_OPEN = "Begin with no inner walls."
_TAKE = "Take a chamber that is wider than a corridor."
_BUILD = "Split its longer side with a wall in a random place, leaving one random gap."
_IN_CHAMBER = Tone(BLUE, "The chamber")
_AT_GAP = Tone(YELLOW, "Either side of the gap")


def narrate(story: Storyboard, events: Events) -> None:
    width = story.grid.width
    story.open_all()
    story.begin_here(_OPEN)
    rows: list[Sequence[int]] = []
    for kind, alike in groupby(events, itemgetter(0)):
        pairs = [(cell, other) for _, cell, other in alike]
        first, last = pairs[0]
        if kind == CHAMBER:
            across = (last - first) % width + 1
            rows = [range(left, left + across) for left in range(first, last + 1, width)]
            _paint(story, rows, _IN_CHAMBER)
            story.step(_TAKE)
            continue
        if last == first + 1:
            line = {row[(first - row[0]) % width] for row in rows}
        else:
            line = set(rows[(first - rows[0][0]) // width])
        (gap,) = line - {cell for cell, _ in pairs}
        for pair in pairs:
            story.close(*pair)
            flash = {gap: _AT_GAP, gap + last - first: _AT_GAP}
            story.step(_BUILD, between=pair, mark=BUILT, flash=flash)
        _paint(story, rows, DONE)


def _paint(story: Storyboard, rows: list[Sequence[int]], tone: Tone) -> None:
    for row in rows:
        for cell in row:
            story.paint(cell, tone)


ALGORITHM = Algorithm(
    name="recursive-division",
    title="Recursive division",
    kernel=RecursiveDivision,
    texture="Long straight walls, and boxes within boxes.",
    steps=(_OPEN, _TAKE, _BUILD),
    narrate=narrate,
    needs_rectangle=True,
)
