"""Eller's algorithm."""

from collections import Counter
from collections.abc import Iterator

import cython
from cython.cimports.hedgerow.engine.basics import CARVING, stream
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE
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
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import ARROW, KEPT, UNVISITED
from hedgerow.story.sets import ShownSets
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


_ROW = "Begin a row: each cell with no passage from above gets a set of its own."
_JOIN = "Neighbours in two sets toss a coin. Heads: join them."
_PART = "Neighbours in two sets toss a coin. Tails: keep the wall."
_ONE_SET = "Neighbours in one set keep their wall, or there would be a loop."
_DOWN = "Toss a coin for a cell. Heads: carve down."
_STAY = "Toss a coin for a cell. Tails: keep the wall below."
_MUST_GO = "This is its set’s last chance to go on, so carve down."
_LAST_ROW = "In the last row, neighbours in two sets must join."


def narrate(story: Storyboard, events: Events) -> None:
    walls, width = list(events), story.grid.width
    sets = ShownSets(story, [(cell, other) for kind, cell, other in walls if kind == CARVE])

    def settle(line: str, kind: int, cell: int, other: int) -> None:
        if kind == CARVE:
            sets.join(cell, other)
        story.step(line, between=(cell, other), mark=ARROW if kind == CARVE else KEPT)

    for y in range(story.grid.height):
        row = range(y * width, (y + 1) * width)
        own = walls[y * (2 * width - 1) : (y + 1) * (2 * width - 1)]
        if newcomers := [cell for cell in row if story.has_tone(cell, UNVISITED)]:
            sets.show(newcomers)
            story.step(_ROW)
        for kind, cell, other in own[: width - 1]:
            if kind == CARVE:
                line = _LAST_ROW if y == story.grid.height - 1 else _JOIN
            else:
                line = _ONE_SET if sets.head(cell) == sets.head(other) else _PART
            settle(line, kind, cell, other)
        chances = Counter(map(sets.head, row))
        for kind, cell, other in own[width - 1 :]:
            if kind == CARVE:
                line = _MUST_GO if chances[sets.head(cell)] == 1 else _DOWN
            else:
                line = _STAY
                chances[sets.head(cell)] -= 1
            settle(line, kind, cell, other)


ALGORITHM = Algorithm(
    name="eller",
    title="Eller",
    kernel=Eller,
    texture="Fairly even. It needs only one row in memory, so it can go on without end.",
    steps=(_ROW, (_JOIN, _PART, _ONE_SET), (_DOWN, _STAY, _MUST_GO), _LAST_ROW),
    narrate=narrate,
    needs_rectangle=True,
)
