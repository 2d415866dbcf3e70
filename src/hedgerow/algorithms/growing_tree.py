"""Growing Tree.

A cell removed from the middle of the list leaves a gap, so that the order by age survives. Random
picks skip the gaps, and the list closes up when they become too many.
"""

import math

import cython
from cython.cimports.hedgerow.engine.basics import lowest_bit
from cython.cimports.hedgerow.engine.carver import DROP, PICK, PUSH, Carver, Kernel

from hedgerow.algorithms.spec import Algorithm
from hedgerow.grids import Grid
from hedgerow.support.options import Option, parse_shares

POLICIES = ("newest", "oldest", "random")
GAP = cython.declare(cython.int, -1)


@cython.final
@cython.cclass
class GrowingTree(Kernel):
    newest: cython.int
    oldest: cython.int
    total: cython.int

    def __init__(self, pick: str) -> None:
        weights = parse_shares(pick)
        common = math.gcd(*weights.values())
        self.newest = weights.get("newest", 0) // common
        self.oldest = weights.get("oldest", 0) // common
        self.total = sum(weights.values()) // common

    def work_ints(self, grid: Grid) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        listed = carver.work
        listed[0] = carver.begin(carver.random_cell())
        carver.note(PUSH, listed[0], listed[0])
        if self.oldest == self.total:
            return grow_oldest(carver)
        first: cython.int = 0
        end: cython.int = 1
        gaps: cython.int = 0
        while first < end:
            policy = carver.below(self.total) if self.total > 1 else 0
            if policy < self.newest:
                index = end - 1
            elif policy < self.newest + self.oldest:
                index = first
            else:
                if 4 * gaps > end - first:
                    end, gaps = close_up(listed, first, end), 0
                index = first + carver.below(end - first)
                while listed[index] == GAP:
                    index = first + carver.below(end - first)
            cell = listed[index]
            carver.note(PICK, cell, cell)
            free = carver.unvisited(cell)
            if free:
                listed[end] = carver.carve(cell, carver.pick(free))
                carver.note(PUSH, listed[end], listed[end])
                end += 1
                continue
            carver.note(DROP, cell, cell)
            if index == first:
                first += 1
                while gaps and listed[first] == GAP:
                    first, gaps = first + 1, gaps - 1
            elif index == end - 1:
                end -= 1
                while listed[end - 1] == GAP:
                    end, gaps = end - 1, gaps - 1
            else:
                listed[index], gaps = GAP, gaps + 1
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def grow_oldest(carver: Carver) -> cython.int:
    """The oldest cell is picked until it is used up, so one look at its neighbours will do."""
    listed = carver.work
    end: cython.int = 1
    for first in range(carver.cell_count):
        cell = listed[first]
        free = carver.unvisited(cell)
        carver.note(PICK, cell, cell)
        while free:
            side = carver.pick(free) if free & (free - 1) else lowest_bit(free)
            listed[end] = carver.carve(cell, side)
            carver.note(PUSH, listed[end], listed[end])
            end += 1
            free &= ~(1 << side)
        carver.note(DROP, cell, cell)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_up(listed: cython.p_int, first: cython.int, end: cython.int) -> cython.int:
    kept: cython.int = first
    for index in range(first, end):
        cell = listed[index]
        listed[kept] = cell
        kept += cell != GAP
    return kept


def _tidy_pick(value: object) -> str:
    weights = parse_shares(value)
    if not set(weights) <= set(POLICIES):
        raise ValueError
    used = [name for name in POLICIES if weights.get(name)]
    return used[0] if len(used) == 1 else ",".join([f"{name}:{weights[name]}" for name in used])


ALGORITHM = Algorithm(
    name="growing-tree",
    title="Growing Tree",
    kernel=GrowingTree,
    texture="Straight spokes (oldest), short dead ends (random), long corridors (newest) or a mix.",
    steps={
        "Put a random cell in a list.": "start",
        "Pick a listed cell: the newest, the oldest or a random one.": "pick",
        "If it has unvisited neighbours, carve to a random one and list that.": "carve push",
        "If it has none, take it off the list.": "drop",
    },
    options=(
        Option(
            "pick",
            "Which listed cell grows next: newest, oldest, random, or newest:90,random:10.",
            "newest, oldest, random, or weights (none negative, not all 0, each name once) "
            "such as newest:90,random:10",
            _tidy_pick,
            "oldest",
            {"type": "string", "x-weights": POLICIES},
        ),
    ),
)
