"""An answer as a walk on a maze, counted in cells or in tiles."""

from typing import Any

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.analysis.answers.said import MOVES, Moves, NoWay, Numbers, Said
from hedgerow.engine.regions import sides_within
from hedgerow.grids import GRIDS, Grid, sides, tiles
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import quoted
from hedgerow.support.options import choice

CELLS, TILES = "cells", "tiles"
UNIT = choice("unit", "What one move crosses: a cell, or one tile of the text.", (CELLS, TILES))
TILES_A_STEP = 2  # from one cell to the next
UNREADABLE = "is neither moves nor positions"

_STEPS = np.array(sides.MOVES[: len(MOVES)])
_SIDE_OF_MOVE = bytes.maketrans(MOVES.encode(), bytes(range(len(MOVES))))
_BYTES_A_CELL = 40  # for its four tiles


class UnreadableError(Exception):
    """An answer cannot be read. The text becomes the `fault` of its `Check`."""


def understood(grid: Grid, answer: Any) -> Said:
    """What an answer says. It may be text, or a list or an array of moves, positions or cells."""
    from hedgerow.analysis.answers import replies

    if isinstance(answer, bytes):
        answer = answer.decode(errors="replace")
    if isinstance(answer, list | tuple) and all(isinstance(one, str) for one in answer):
        answer = " ".join(answer)
    said = replies.final_answer(answer) if isinstance(answer, str) else _in_an_array(grid, answer)
    if said is None or (isinstance(said, Numbers) and len(said.values) % len(grid.axes)):
        raise UnreadableError(f"{quoted(answer)} {UNREADABLE}")
    if isinstance(said, Moves) and said.letters and not grid.has_tiles:
        raise UnreadableError(f"on a {grid}, an answer is positions and not moves")
    return said


def _in_an_array(grid: Grid, answer: Any) -> Numbers | None:
    try:
        places = np.asarray(answer)
    except ValueError:  # its items are of several shapes
        return None
    if places.dtype.kind not in "iu" or not places.size:
        return None
    places = places.astype(np.int64)
    if places.ndim == 1 and 0 <= places.min() <= places.max() < grid.size:  # cell numbers
        return Numbers(grid.positions(places).ravel(), has_rows_first=False)
    return Numbers(places.ravel(), None) if places.shape[1:] == (len(grid.axes),) else None


def places_on(plan: Plan, said: Moves | Numbers, rows_first: bool = False) -> Ints:
    """The positions that an answer visits, a row each. Moves begin at the plan's start."""
    if isinstance(said, Numbers):
        places = said.values.reshape(-1, len(plan.grid.axes)).copy()
        if rows_first if said.has_rows_first is None else said.has_rows_first:
            places[:, :2] = places[:, 1::-1]
        return places
    assert plan.start is not None
    start = np.array([plan.grid.position(plan.start)])
    taken = np.frombuffer(said.letters.encode().translate(_SIDE_OF_MOVE), np.uint8)
    return np.vstack((start, _STEPS[taken])).cumsum(axis=0) if said.letters else start


def places_of(plan: Plan, answer: Any) -> Ints:
    """The cells' positions that an answer visits. A plan with no start gets the suggested one."""
    said = understood(plan.grid, answer)
    if isinstance(said, NoWay):
        return np.empty((0, len(plan.grid.axes)), np.int64)
    return places_on(endpoints.complete(plan) if isinstance(said, Moves) else plan, said)


def in_tiles(plan: Plan) -> Plan:
    """The maze with a cell for each of its tiles, and with its ends and items on those."""
    with limits.memory_for(_BYTES_A_CELL * plan.grid.size, "making these tiles"):
        is_floor = tiles.solid(plan.without_doors()) == tiles.FLOOR
        grid = GRIDS["square"](*is_floor.shape[::-1])
        open_sides = sides_within(grid.topology.whole(), is_floor.ravel())

    def tile(cell: int | None) -> int:
        assert cell is not None
        x, y = plan.grid.position(cell)
        return grid.cell((2 * x + 1, 2 * y + 1))

    return Plan(
        grid,
        open_sides,
        tile(plan.start),
        tile(plan.finish),
        doors=tuple((tile(cell), side) for cell, side in plan.doors),
        goals=tuple(map(tile, plan.goals)),
        items=tuple(item._replace(cell=tile(item.cell)) for item in plan.items),
    )


def cells_along(places: Ints) -> Ints:
    """The cells that a walk over tiles passes. If it ends between two, it gets the further one."""
    if len(places) > 1 and (places[-1] % 2 == 0).any():
        places = np.vstack((places, 2 * places[-1] - places[-2]))
    cells: Ints = places[(places % 2 == 1).all(axis=1)] // 2
    return cells


def within_the_doors(plan: Plan, places: Ints, most_steps: int) -> Ints:
    """A walk without its steps in through the start's door, and out through the finish's."""
    if not plan.grid.has_tiles:
        return places
    for cell, side in plan.doors:
        for count in range(1, min(most_steps + 1, len(places))):
            way_out = plan.grid.position(cell) + np.arange(count + 1)[:, None] * _STEPS[side]
            if cell in (*plan.goals, plan.finish) and np.array_equal(places[-count - 1 :], way_out):
                places = places[:-count]
            if cell == plan.start and np.array_equal(places[: count + 1], way_out[::-1]):
                places = places[count:]
    return places
