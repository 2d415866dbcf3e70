"""Growing Tree."""

import math

import cython
from cython.cimports.hedgerow.engine.aged_list import (
    AgedList,
    append,
    is_empty,
    new_aged_list,
    newest_place,
    oldest_place,
    random_place,
    remove,
)
from cython.cimports.hedgerow.engine.basics import lowest_bit
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import DROP, PICK, PUSH

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.support.options import Option, parse_shares

POLICIES = ("newest", "oldest", "random")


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

    def work_ints(self, grid: Adjacency) -> int:
        return grid.cell_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        memory = new_aged_list(carver.work)
        listed = cython.address(memory)
        enlist(carver, listed, carver.begin(carver.random_cell()))
        if self.oldest == self.total:
            return grow_oldest(carver, listed)
        while not is_empty(listed):
            place = self.pick(carver, listed)
            cell = listed.cells[place]
            carver.note(PICK, cell, cell)
            free = carver.unvisited(cell)
            if free:
                enlist(carver, listed, carver.carve(cell, carver.pick(free)))
            else:
                remove(listed, place)
                carver.note(DROP, cell, cell)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pick(self, carver: Carver, listed: cython.pointer[AgedList]) -> cython.int:
        lot = carver.below(self.total) if self.total > 1 else 0
        if lot < self.newest:
            return newest_place(listed)
        if lot < self.newest + self.oldest:
            return oldest_place(listed)
        return random_place(listed, carver)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def enlist(carver: Carver, listed: cython.pointer[AgedList], cell: cython.int) -> cython.int:
    append(listed, cell)
    return carver.note(PUSH, cell, cell)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def grow_oldest(carver: Carver, listed: cython.pointer[AgedList]) -> cython.int:
    """The oldest cell is picked until it is used up, so one look at its neighbours will do."""
    for place in range(carver.cell_count):
        cell = listed.cells[place]
        free = carver.unvisited(cell)
        carver.note(PICK, cell, cell)
        while free:
            side = carver.pick(free) if free & (free - 1) else lowest_bit(free)
            enlist(carver, listed, carver.carve(cell, side))
            free &= ~(1 << side)
        carver.note(DROP, cell, cell)
    return 0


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
        )
        .typed("str | Mapping[str, float]")
        .shown("Which cell grows next"),
    ),
)
