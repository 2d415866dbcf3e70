"""Expert mazes, which are built to mislead."""

from dataclasses import dataclass
from typing import Self

from hedgerow.carving import Carving
from hedgerow.designs.narration import solution_first
from hedgerow.designs.spec import Design, Replay
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.messages import later
from hedgerow.support.options import Values

EXPERT = "expert"  # the value of `difficulty` that asks for one

_LAYING = later("Lay the solution: the most misleading of the many that were tried.")
_GROWING = later("Grow decoys from it in turns, leaning towards the further end.")


@dataclass(frozen=True)
class Expert(Design):
    """The most misleading of many solutions, with decoys grown from it."""

    @classmethod
    def asked_by(cls, values: Values) -> str | None:
        return "difficulty" if values["difficulty"] == EXPERT else None

    @classmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        return cls()

    def options(self) -> Values:
        return {"difficulty": EXPERT}

    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        from hedgerow.designs.expert import climbing

        # Every candidate needs the same crossings, or one's solution would not fit another.
        return climbing.best_maze(carving._replace(crossings_seed=seed), seed, ends, event_limit)

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        plan, events = self.build(carving, seed, ends, event_limit)
        return solution_first(plan, events, carving.algorithm, _LAYING, _GROWING)
