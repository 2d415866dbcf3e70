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
from cython.cimports.hedgerow.engine.events import (
    CARVE,
    DROP,
    PICK_NEWEST,
    PICK_OLDEST,
    PICK_RANDOM,
    PUSH,
    START,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import NOTHING, Events, Storyboard
from hedgerow.story.looks import DONE, GREEN, PINK, Tone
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
        rule: cython.int
        newest, oldest, total = self.newest, self.oldest, self.total  # to keep them in registers
        while not is_empty(listed):
            lot = carver.below(total) if total > 1 else 0
            if lot < newest:
                rule, place = PICK_NEWEST, newest_place(listed)
            elif lot < newest + oldest:
                rule, place = PICK_OLDEST, oldest_place(listed)
            else:
                rule, place = PICK_RANDOM, random_place(listed, carver)
            cell = listed.cells[place]
            carver.note(rule, cell, cell)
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
        carver.note(PICK_OLDEST, cell, cell)
        while free:
            side = carver.pick(free) if free & (free - 1) else lowest_bit(free)
            enlist(carver, listed, carver.carve(cell, side))
            free &= ~(1 << side)
            if carver.recording:
                carver.note(PICK_OLDEST, cell, cell)
        carver.note(DROP, cell, cell)
    return 0


_START = "Put a random cell in a list."
_PICKS = {
    PICK_NEWEST: "Pick the newest cell on the list.",
    PICK_OLDEST: "Pick the oldest cell on the list.",
    PICK_RANDOM: "Pick a random cell on the list.",
}
_CARVE = "The picked cell has unvisited neighbours: carve to a random one, and list that."
_DROP = "The picked cell has no unvisited neighbour: take it off the list."
_AGES = [
    Tone(colour, "On the list, from oldest to newest")
    for colour in ("#5c8df6", "#619ff8", "#6bb1fa", "#7bc2fb", "#8fd2fb", "#a5e0fb", "#bdedfb")
]
_LISTED = Tone(GREEN, "Just listed")
_DROPPED = Tone(PINK, "Just taken off the list")


def narrate(story: Storyboard, events: Events, pick: str) -> None:
    story.shade_by_age(_AGES)
    story.number_meaning = "The order in which cells were listed"
    listed = 0
    for kind, cell, other in events:
        if kind in (START, CARVE):
            listed += 1
            story.paint(other, _AGES[0])
            story.number(other, listed)
        if kind == START:
            story.step(_START, flash={cell: _LISTED})
        elif kind in _PICKS:
            story.step(_PICKS[kind], cell)
        elif kind == CARVE:
            story.open(cell, other)
            story.step(_CARVE, cell, (cell, other), flash={other: _LISTED})
        elif kind == DROP:
            story.paint(cell, DONE)
            story.number(cell, NOTHING)
            story.step(_DROP, flash={cell: _DROPPED})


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
    steps=(_START, tuple(_PICKS.values()), (_CARVE, _DROP)),
    narrate=narrate,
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
