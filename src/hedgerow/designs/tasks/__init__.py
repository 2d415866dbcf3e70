"""Puzzles with a task: keys and locks, treasures, hazards, or several starts."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from hedgerow.carving import Carving
from hedgerow.designs.spec import Design, Replay
from hedgerow.designs.tasks import hazards, keys, parting, starts, treasures
from hedgerow.designs.tasks.placing import Luck, NoRoomError, before_the_finish
from hedgerow.engine.log import Event
from hedgerow.engine.sequence import derive_seeds
from hedgerow.grids import Grid
from hedgerow.grids.items import HAZARD, KEY, MOST, START, TREASURE
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Option, Values, as_int, whole

# A carving with no room for the task is followed by others: up to so many, with so many cells.
# The first half of them must suit it well, and the rest need only keep its guarantees.
_MOST_TRIES, _FEWEST_TRIES, _CELLS_TRIED = 200, 16, 200_000
_TRIES_AT_THE_USUAL_FINISH = 4
_LEAST_BEFORE_THE_FINISH = 85  # hundredths of the cells


class NoRoomForTaskError(MazeError):
    """The refusal of a task that a larger maze might hold."""


def _count(name: str, kind: str, help: str) -> Option:
    return whole(name, help, 0, MOST[kind], 0).shown(None, "task", half=True)


def _as_starts(value: Any) -> int:
    if (count := as_int(value, 0, MOST[START])) == 1:
        raise ValueError
    return count


OPTIONS = (
    _count("keys", KEY, "Add keys, each of which must be fetched before its lock."),
    _count("treasures", TREASURE, "Add treasures, all to be collected before the finish."),
    _count("hazards", HAZARD, "Add further routes, each with a hazard; one route is safe."),
    replace(
        _count("starts", START, "Give several starts, of which only one reaches the finish."),
        convert=_as_starts,
        expects=Message("a whole number from {least:,} to {most:,}", least=2, most=MOST[START]),
    ),
)
NAMES = tuple(option.name for option in OPTIONS)


@dataclass(frozen=True)
class Task(Design):
    """An ordinary maze with items on it. Hazards and starts change a few of its walls."""

    keys: int
    treasures: int
    hazards: int
    starts: int

    has_items: ClassVar[bool] = True

    @classmethod
    def asked_by(cls, values: Values) -> str | None:
        return next((name for name in NAMES if values.get(name)), None)

    @classmethod
    def admit(cls, values: Values, grid: Grid) -> None:
        limits.TASK_CELLS.check(grid.size, cls.asked_by(values))

    @classmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        return cls(*(values[name] for name in NAMES))

    def options(self) -> Values:
        return {name: count for name, count in vars(self).items() if count}

    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        tries = min(max(_CELLS_TRIED // carving.grid.cell_count, _FEWEST_TRIES), _MOST_TRIES)
        luck = Luck(seed)
        for tried, carving_seed in enumerate([seed, *derive_seeds(seed, 0, tries).tolist()]):
            plain, events = carving.carve(carving_seed, ends, event_limit)
            try:
                plan = self._placed(plain, ends, tried, tried < tries // 2, luck)
            except NoRoomError:
                continue
            return plan, np.concatenate((events, _changes(plain, plan))) if event_limit else events
        raise NoRoomForTaskError(
            "this maze is too small or too narrow for {task}; give fewer, or a larger {@width}",
            next(iter(self.options())),
            task=[Mention(name, count) for name, count in self.options().items()],
        )

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        plan, events = self.build(carving, seed, ends, event_limit)
        return Replay(plan, carving.algorithm, carving.tuning, events)

    def _placed(self, plan: Plan, ends: Values, tried: int, is_choosy: bool, luck: Luck) -> Plan:
        if self.starts:
            share = parting.FAIR_SHARE if is_choosy else parting.SHARE_AT_A_PINCH
            plan, rule = starts.with_a_finish(plan, ends, tried < _TRIES_AT_THE_USUAL_FINISH, luck)
            return starts.place(plan, self.starts, rule, share, luck)
        if self.hazards:
            return hazards.place(plan, self.hazards, luck)
        if is_choosy:
            _require_most_before_the_finish(plan)
        if self.keys:
            plan = keys.place(plan, self.keys, luck)
        return treasures.place(plan, self.treasures, luck) if self.treasures else plan


def _require_most_before_the_finish(plan: Plan) -> None:
    """Pass over a carving with much beyond its finish, where nothing may be put to be fetched."""
    reached = np.count_nonzero(before_the_finish(plan))
    if 100 * reached < _LEAST_BEFORE_THE_FINISH * plan.grid.cell_count:
        raise NoRoomError


def _changes(plain: Plan, plan: Plan) -> Ints:
    """The events of the walls that a task built, and then of those that it opened."""
    pairs = plan.grid.topology.pairs
    built = np.insert(pairs(plain.open_sides & ~plan.open_sides), 0, Event.CLOSE_BORDER, axis=1)
    removed = np.insert(pairs(plan.open_sides & ~plain.open_sides), 0, Event.OPEN_ROUTE, axis=1)
    return np.concatenate((built, removed)).astype(np.int32)
