"""Eller's algorithm.

The cells of a set form a ring, in order from left to right. Sets never cross, so two neighbours
share a set exactly when one follows the other in its ring: there are no labels to run out of.
"""

from collections.abc import Iterator

import cython
from cython.cimports.hedgerow.engine.basics import CARVING, stream
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel

from hedgerow.algorithms.spec import Algorithm
from hedgerow.grids import Grid, Square
from hedgerow.support.arrays import Array


@cython.cclass
class Eller(Kernel):
    def work_ints(self, grid: Grid) -> int:
        return 2 * grid.width

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        part_all(carver)
        return carve_rows(carver, carver.height, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def part_all(carver: Carver) -> cython.int:
    x: cython.int
    for x in range(carver.width):
        carver.work[x] = carver.work[carver.width + x] = x
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def carve_rows(carver: Carver, rows: cython.int, to_the_end: cython.bint) -> cython.int:
    width = carver.width
    after, before = carver.work, carver.work + width
    x: cython.int
    for y in range(rows):
        dice = carver.new_dice()
        last_row: cython.int = to_the_end and y == rows - 1
        for x in range(width - 1):
            # Splicing a ring at its own next cell changes nothing, which saves a branch.
            following = after[x]
            joins: cython.int = (following != x + 1) & (
                carver.toss(cython.address(dice), 1) | last_row
            )
            head = following + joins * (x + 1 - following)
            tail = before[head]
            after[tail], before[following] = following, tail
            after[x], before[head] = head, x
            carver.link_if(joins, y * width + x, EAST)
        if last_row:
            break
        for x in range(width):
            following, preceding = after[x], before[x]
            stops: cython.int = (following != x) & carver.toss(cython.address(dice), 1)
            after[x] = following + stops * (x - following)
            before[x] = preceding + stops * (x - preceding)
            after[preceding] = x + stops * (following - x)
            before[following] = x + stops * (preceding - x)
            carver.link_if(1 - stops, y * width + x, SOUTH)
    return 0


def stream_blocks(width: int, height: int, seed: cython.ulonglong) -> Iterator[Array]:
    """The same maze as the kernel's, in blocks of rows whose size does not grow with `height`."""
    block: cython.int = max(1, 2**16 // width)
    carver: Carver = Carver(Square(width, block + 1), 2 * width)
    window = carver.open_sides.reshape(block + 1, width)
    carver.state = stream(seed, CARVING)
    part_all(carver)
    for first in range(0, height, block):
        rows: cython.int = min(block, height - first)
        carve_rows(carver, rows, first + rows == height)
        yield window[:rows].copy()
        window[0] = window[rows]
        window[1:] = 0


ALGORITHM = Algorithm(
    name="eller",
    title="Eller",
    kernel=Eller,
    texture="Fairly even. It needs only one row in memory, so it can go on without end.",
    steps={
        "Work row by row. A cell with no passage from above starts a set of its own.": "",
        "At random, join neighbours in different sets, then carve down from cells.": "carve",
        "Leave the other walls; but each set goes down at least once, and the last row joins "
        "them all.": "keep",
    },
    needs_rectangle=True,
    begins="sets",
)
