"""Recursive division, with a stack of chambers in place of recursion."""

import cython
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CHAMBER, WALL
from cython.cimports.libc.string import memcpy

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency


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
            upright: cython.bint = width + cython.cast(cython.int, carver.bits() & 1) > height
            span, length = (width if upright else height), (height if upright else width)
            across, along = (1 if upright else row), (row if upright else 1)
            near = 1 + carver.below(span - 1)
            gap = carver.below(length)
            for index in range(length - 1):
                cell: cython.int = corner + (near - 1) * across + (index + (index >= gap)) * along
                carver.note(WALL, cell, carver.unlink(cell, EAST if upright else SOUTH))
            far = span - near
            top = push(
                top, corner + near * across, far if upright else width, height if upright else far
            )
            top = push(top, corner, near if upright else width, height if upright else near)
        return 0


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


ALGORITHM = Algorithm(
    name="recursive-division",
    title="Recursive division",
    kernel=RecursiveDivision,
    texture="Long straight walls, and boxes within boxes.",
    steps={
        "Take a chamber that is wider than a corridor; at first, the whole field.": "chamber",
        "Split its longer side with a wall in a random place, leaving one random gap.": "wall",
    },
    needs_rectangle=True,
    begins="open",
)
