"""Mazes with no path from the start to the finish, which look like those that have one."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from hedgerow.carving import Carving
from hedgerow.designs.spec import Design, Replay
from hedgerow.designs.unsolvable.cutting import Cutter
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Bools, Bytes, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, flag

UNSOLVABLE = flag(
    "unsolvable", "Move one wall so that no path is left, as in a data set's rows."
).shown(None, None)
FEWEST_MOVES = 3  # the closed passage touches neither end
_FEWEST_CELLS = 16


@dataclass(frozen=True)
class Unsolvable(Design):
    """The seed's ordinary maze, with one wall moved onto its solution."""

    has_path: ClassVar[bool] = False

    @classmethod
    def asked_by(cls, values: Values) -> str | None:
        return "unsolvable" if values["unsolvable"] else None

    @classmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        require_room(grid)
        return cls()

    def options(self) -> Values:
        return {"unsolvable": 1}

    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        plan, events = carving.carve(seed, ends, event_limit)
        starts, finishes = np.array([[plan.start], [plan.finish]], np.int32)
        seeds = np.array([seed], np.uint64)
        cells, were_cut = cut(plan.grid, plan.open_sides, starts, finishes, seeds)
        if not were_cut[0]:
            raise MazeError(
                "this maze's path cannot be cut without it showing; try another {@seed}",
                "unsolvable",
            )
        return replace(plan, open_sides=cells, is_connected=False), events

    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        raise MazeError("the making of a maze with no path cannot be shown", "unsolvable")


def require_room(grid: Grid) -> None:
    if grid.cell_count < _FEWEST_CELLS:
        raise MazeError(
            "{@unsolvable} needs mazes of at least {fewest} cells",
            "unsolvable",
            fewest=_FEWEST_CELLS,
        )


def cut(
    grid: Grid, cells: Bytes, starts: Ints, finishes: Ints, seeds: Array
) -> tuple[Bytes, Bools]:
    """Copies of perfect mazes with their paths cut; and which of them could be cut."""
    cells = cells.copy()
    cutter = Cutter(grid.topology.graph(np.zeros(grid.size, np.uint8)))
    return cells, cutter.cut_all(cells, starts, finishes, seeds)
