"""Turns a kernel's events into what an animation shows: a list of small changes a step.

The state is two bytes a cell: `state[cell]` is its tone, and `state[size + cell]` its open sides.
Players only apply and undo changes, so none of them knows any algorithm.
"""

from array import array
from dataclasses import dataclass

import numpy as np

from hedgerow.engine.carver import Event
from hedgerow.generation import pipeline
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes, Ints

UNVISITED, DONE, ACTIVE, FRONTIER, ERASED, SCANNED, CURSOR, FIRST_SET = range(8)
_SETS = (
    *("#ffc9c9", "#ffd8a8", "#fff3a3", "#c0eb75", "#96f2d7", "#99e9f2"),
    *("#a5d8ff", "#d0bfff", "#f3c4fb", "#fcc2d7", "#b2f2bb"),
)
TONES = ("#b9c0c9", "#ffffff", "#8fd3ff", "#ffd166", "#f5a3a3", "#c8f0b4", "#f0542d", *_SETS)

LEGEND = {
    UNVISITED: "Not visited yet",
    CURSOR: "The cell at work",
    ACTIVE: "On the list or the trail",
    FRONTIER: "The frontier",
    ERASED: "An erased loop",
    SCANNED: "Being looked at",
    FIRST_SET: "Each set has a colour",
}

_OPENS = (Event.CARVE, Event.JOIN, Event.TRAIL, Event.OPEN)
_CLOSES = (Event.WALL, Event.ERASE, Event.CLOSE)
_SHAPING_STEP = {"Last, clear the rooms and open the loops.": "open close"}


@dataclass(frozen=True)
class Film:
    """Step 0 is the beginning, and the last step is the finished maze."""

    beginning: Bytes
    targets: Ints
    values: Bytes
    ends: Ints  # how many changes have been made by each step
    cursors: Ints  # the cell at work, or -1
    spans: Ints  # two opposite corners of the cells being scanned or divided, or -1
    lines: Ints  # which of the captions applies, or -1
    captions: list[str]


def shoot(recipe: Recipe) -> Film:
    grid = recipe.grid
    limits.ANIMATED_CELLS.check(grid.size, "width")
    kinds, cells, others = pipeline.record(recipe, limits.ANIMATED_EVENTS).T
    replay = _Replay(grid, recipe.algorithm.begins)
    beginning = np.array(replay.state, np.uint8)
    sides, backs = _side_bits(grid, cells, others), _side_bits(grid, others, cells)
    ends = np.zeros(len(kinds) + 2, np.int64)
    busy = np.flatnonzero(~np.isin(kinds, (Event.WALK, Event.PICK, Event.KEEP, Event.HUNT)))
    columns = (column[busy].tolist() for column in (kinds, cells, others, sides, backs))
    ends[busy + 1] = [replay.apply(*event) for event in zip(*columns, strict=True)]
    ends[-1] = replay.finish()

    steps = dict(recipe.algorithm.steps)
    if recipe.has_loops:
        steps |= _SHAPING_STEP
    line_of = np.full(len(Event), -1)
    for line, names in enumerate(steps.values()):
        line_of[[Event[name.upper()] for name in names.split()]] = line
    cursors = np.where(np.isin(kinds, (Event.JOIN, Event.WALL)), cells, others)
    cursors[kinds == Event.CHAMBER] = -1
    spans = _spans(recipe, kinds, cells, others)
    return Film(
        beginning,
        np.array(replay.targets, np.int32),
        np.array(replay.values, np.uint8),
        np.maximum.accumulate(ends),
        np.pad(cursors, 1, constant_values=-1),
        np.pad(spans, ((1, 1), (0, 0)), constant_values=-1),
        np.pad(line_of[kinds], 1, constant_values=((0, -1),)),
        list(steps),
    )


def _side_bits(grid: Grid, cells: Ints, others: Ints) -> Ints:
    """The side of each cell that faces the other, as a bit."""
    bits = np.zeros(len(cells), np.uint8)
    for side in grid.topology.clockwise:
        bits |= (grid.topology.sides[cells] & (1 << side)) * (
            grid.topology.neighbours(cells, side) == others
        )
    return bits


def _spans(recipe: Recipe, kinds: Ints, cells: Ints, others: Ints) -> Ints:
    spans = np.full((len(kinds), 2), -1)
    hunts = np.flatnonzero(kinds == Event.HUNT)
    x = recipe.grid.positions(cells[hunts])[:, 0]
    line_begins = x if recipe.tuning.get("scan") == "columns" else cells[hunts] - x
    spans[hunts] = np.column_stack((line_begins, cells[hunts]))
    dividing = np.isin(kinds, (Event.CHAMBER, Event.WALL))
    latest = np.maximum.accumulate(np.where(kinds == Event.CHAMBER, np.arange(len(kinds)), 0))
    spans[dividing] = np.column_stack((cells, others))[latest[dividing]]
    return spans


class _Replay:
    def __init__(self, grid: Grid, begins: str) -> None:
        self.size = grid.size
        self.state = bytearray(2 * grid.size)
        if begins == "open":
            self.state[:] = bytes([DONE]) * grid.size + grid.topology.sides.tobytes()
        self.sets = [[cell] for cell in range(grid.size)] if begins == "sets" else None
        self.erased: list[int] = []
        self.targets, self.values = array("i"), array("B")

    def apply(self, kind: int, cell: int, other: int, side: int, back: int) -> int:
        """Make an event's changes, and return how many there are so far."""
        here, there = self.size + cell, self.size + other
        if kind in _OPENS:
            self._set(here, self.state[here] | side)
            self._set(there, self.state[there] | back)
        elif kind in _CLOSES:
            self._set(here, self.state[here] & ~side)
            self._set(there, self.state[there] & ~back)
        if kind == Event.CARVE and self.sets:
            self._merge(self.sets, cell, other)
        elif kind in (Event.START, Event.CARVE):
            for reached in (cell, other):
                self._set(reached, self.state[reached] or DONE)
        elif kind in _TONE_OF:
            self._set(cell, _TONE_OF[kind])
        if kind == Event.ERASE:
            self.erased.append(cell)
        elif kind == Event.JOIN:  # the walk is over, so its erased loops fade
            while self.erased:
                if self.state[faded := self.erased.pop()] == ERASED:
                    self._set(faded, UNVISITED)
        return len(self.targets)

    def finish(self) -> int:
        for cell in range(self.size):
            self._set(cell, DONE)
        return len(self.targets)

    def _set(self, target: int, value: int) -> None:
        if self.state[target] != value:
            self.state[target] = value
            self.targets.append(target)
            self.values.append(value)

    def _merge(self, sets: list[list[int]], cell: int, other: int) -> None:
        smaller, larger = sorted((sets[cell], sets[other]), key=len)
        tone = FIRST_SET + larger[0] * 2654435761 % 2**32 * len(_SETS) // 2**32
        for member in (*smaller, larger[0]):
            sets[member] = larger
            self._set(member, tone)
        larger += smaller


_TONE_OF: dict[int, int] = {
    Event.JOIN: DONE,
    Event.DROP: DONE,
    Event.PUSH: ACTIVE,
    Event.TRAIL: ACTIVE,
    Event.FRONTIER: FRONTIER,
    Event.ERASE: ERASED,
}
