"""Eller's algorithm."""

from collections.abc import Iterator

import cython
from cython.cimports.hedgerow.engine.basics import CARVING, stream
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel
from cython.cimports.hedgerow.engine.row_sets import (
    has_company,
    is_apart_from_next,
    leave_set_if,
    merge_with_next_if,
    part_row,
    row_sets_in,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.grids import Square
from hedgerow.support.arrays import Array


@cython.cclass
class Eller(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return 2 * grid.shape[1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        part_row(row_sets_in(carver.work, carver.width), carver.width)
        return carve_rows(carver, carver.height, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def carve_rows(carver: Carver, rows: cython.int, to_the_end: cython.bint) -> cython.int:
    width = carver.width
    sets = row_sets_in(carver.work, width)
    x: cython.int
    for y in range(rows):
        dice = carver.new_dice()
        last_row: cython.int = to_the_end and y == rows - 1
        for x in range(width - 1):
            heads = carver.toss(cython.address(dice), 1)
            joins = is_apart_from_next(sets, x) & (heads | last_row)
            merge_with_next_if(joins, sets, x)
            carver.link_if(joins, y * width + x, EAST)
        if last_row:
            break
        for x in range(width):
            stops = has_company(sets, x) & carver.toss(cython.address(dice), 1)
            leave_set_if(stops, sets, x)  # so the last of a set goes down
            carver.link_if(1 - stops, y * width + x, SOUTH)
    return 0


def stream_blocks(width: int, height: int, seed: cython.ulonglong) -> Iterator[Array]:
    """The same maze as the kernel's, in blocks of rows whose size does not grow with `height`."""
    block: cython.int = max(1, 2**16 // width)
    carver: Carver = Carver(Square(width, block + 1).topology.adjacency, 2 * width)
    window = carver.open_sides.reshape(block + 1, width)
    carver.state = stream(seed, CARVING)
    part_row(row_sets_in(carver.work, width), width)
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
