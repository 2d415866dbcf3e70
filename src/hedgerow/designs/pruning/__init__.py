"""Pruned mazes, in which some dead ends are filled in."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from hedgerow.carving import Carving
from hedgerow.designs.pruning.filling import Pruning
from hedgerow.designs.spec import Design, Replay
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.options import Values, number

PRUNE = number(
    "prune", "The share of dead ends to fill in; the rest stays connected.", 0, 1, 0.0
).shown("Dead ends filled in")


@dataclass(frozen=True)
class Pruned(Design):
    """An ordinary maze less a share of its dead ends. Its rooms and its endpoints are spared."""

    share: float

    needs_ends: ClassVar[bool] = False
    keeps_the_grid: ClassVar[bool] = False

    @classmethod
    def asked_by(cls, values: Values) -> str | None:
        return "prune" if values["prune"] else None

    @classmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        return cls(values["prune"])

    def options(self) -> Values:
        return {"prune": self.share}

    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        """The filled cells leave the grid, as those outside an outline do."""
        plan, events = self._filled(carving, seed, ends, event_limit)
        if plan.open_sides.any():
            plan = replace(plan, grid=plan.grid.masked(plan.open_sides != 0))
        return plan, events

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        plan, events = self._filled(carving, seed, ends, event_limit)
        return Replay(plan, carving.algorithm, carving.tuning, events)

    def _filled(
        self, carving: Carving, seed: int, ends: Values, event_limit: int
    ) -> tuple[Plan, Ints]:
        """The pruned maze, still on the whole grid."""
        plan, events = carving.carve(seed, ends, event_limit)
        spared = carving.cells_in_rooms(seed)
        spared[[cell for cell in (plan.start, plan.finish) if cell is not None]] = True
        kernels = carving.in_sequence([Pruning(self.share, spared)], event_limit, plan.open_sides)
        plan = replace(plan, open_sides=kernels.make(seed))
        return plan, np.concatenate((events, kernels.carver.events()))
