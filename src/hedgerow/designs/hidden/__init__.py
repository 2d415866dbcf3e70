"""Hidden pictures, which the solution draws."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.carving import Carving
from hedgerow.designs.hidden import picture, route
from hedgerow.designs.hidden.picture import OPTIONS, REVEAL, REVEAL_MASK
from hedgerow.designs.narration import solution_first
from hedgerow.designs.spec import Design, Replay
from hedgerow.engine.log import Event
from hedgerow.grids import Grid, pairs
from hedgerow.grids.plan import Plan
from hedgerow.support import bit_codes, limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import blaming
from hedgerow.support.messages import later
from hedgerow.support.options import Values

__all__ = ["OPTIONS", "REVEAL", "REVEAL_MASK", "HiddenPicture"]

_LAYING = later("Lay the solution, winding through the picture.")
_CARVING = later("Carve the rest, never closing a loop.")


@dataclass(frozen=True)
class HiddenPicture(Design):
    """A solution that winds through a picture, with an ordinary maze carved round it."""

    code: str  # of the cells that the picture covers
    given_as: str = field(compare=False)  # the option that refusals name

    reveals: ClassVar[bool] = True

    @classmethod
    def asked_by(cls, values: Values) -> str | None:
        return picture.asked_for(values)

    @classmethod
    def size_for(cls, values: Values) -> Values:
        return picture.size_for(values)

    @classmethod
    def admit(cls, values: Values, grid: Grid) -> None:
        limits.REVEALING_CELLS.check(grid.size, cls.asked_by(values))

    @classmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        cells = picture.cells_of(values, grid).reshape(grid.shape)
        return cls(bit_codes.encode(cells), picture.asked_for(values) or REVEAL_MASK.name)

    def options(self) -> Values:
        return {"reveal_mask": self.code}

    def usual_ends(self, grid: Grid) -> Values:
        return route.usual_ends(grid, self._cells())

    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        grid, cells = carving.grid, self._cells()
        rule = route.rule_for(grid, cells, ends)
        with blaming(self.given_as, in_place_of=REVEAL_MASK.name):
            path = route.solution(grid, cells, rule, seed)
        steps = np.column_stack((path[:-1], path[1:]))
        laid = pairs.open_sides(grid, steps)
        kernels = carving.kernels(event_limit, laid)
        plan = replace(endpoints.place(Plan(grid, kernels.make(seed)), rule), reveals=True)
        # The algorithm also goes along the solution, and up to walls that it may not open.
        rest = kernels.carver.events()
        rest = rest[np.isin(rest[:, 0], (Event.CARVE, Event.JOIN))]
        sides = grid.topology.sides_to(rest[:, 1], rest[:, 2])
        rest = rest[(plan.open_sides & ~laid)[rest[:, 1]] >> sides & 1 == 1]
        return plan, np.vstack((np.insert(steps, 0, Event.CARVE, axis=1), rest))

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        plan, events = self.build(carving, seed, ends, event_limit)
        return solution_first(plan, events, carving.algorithm, _LAYING, _CARVING)

    def _cells(self) -> Bools:
        return bit_codes.decode(self.code).reshape(-1)
