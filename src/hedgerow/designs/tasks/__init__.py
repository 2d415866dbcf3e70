"""Puzzles with a task: keys and locks, treasures, hazards, or several starts."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from hedgerow.carving import Carving
from hedgerow.designs.spec import Design, Replay
from hedgerow.grids import Grid
from hedgerow.grids.items import HAZARD, KEY, MOST, START, TREASURE
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Option, Values, as_int, whole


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
        from hedgerow.designs.tasks import trying

        if built := trying.first_with_room(self, carving, seed, ends, event_limit):
            return built
        raise NoRoomForTaskError(
            "this maze is too small or too narrow for {task}; give fewer, or a larger {@width}",
            next(iter(self.options())),
            task=[Mention(name, count) for name, count in self.options().items()],
        )

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        plan, events = self.build(carving, seed, ends, event_limit)
        return Replay(plan, carving.algorithm, carving.tuning, events)
