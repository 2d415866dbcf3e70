"""Reads a 3-D array of tiles whose layers are the floors of one maze."""

import numpy as np

from hedgerow.grids import LinkKind, Square
from hedgerow.grids import tiles as t
from hedgerow.grids.plan import Plan, first_misfit
from hedgerow.grids.storeys import Storeys
from hedgerow.grids.wrapped import LEAST_CELLS_ROUND, Wrapped
from hedgerow.reading import from_tiles
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError

STAIRS = (t.STAIR_UP, t.STAIR_DOWN)


def read(tiles: Bytes) -> Plan:
    """The maze whose `to_array()` these tiles are. Two doors, if it has them, are its ends."""
    if tiles.shape[1] % 2 and tiles.shape[2] % 2 and min(tiles.shape[1:]) > 1:
        members = tiles[0][t.CELLS] != t.WALL
        flat = Square(members.shape[1], members.shape[0], members)
        wraps = ("cylinder", "torus") if min(flat.shape) >= LEAST_CELLS_ROUND else ()
        for storey in (flat, *(Wrapped(flat, wrap) for wrap in wraps)):
            if members.any() and (plan := _plan_on(Storeys(storey, len(tiles)), tiles)):
                return plan
    raise MazeError(
        "these floors are not laid out as to_array() gives them; open the maze's JSON or NPY file"
    )


def _plan_on(grid: Storeys, tiles: Bytes) -> Plan | None:
    """The plan on a grid that has exactly these tiles, if there is one."""
    openings, sides = from_tiles.openings(tiles).ravel(), grid.topology.sides
    has_stair = np.isin(tiles[t.CELLS], STAIRS).ravel()
    open_sides = openings & sides | grid.topology.sides_of(LinkKind.STAIR) * has_stair
    gaps = openings & ~sides
    if np.bitwise_count(gaps).sum() > 2 or first_misfit(grid, open_sides) is not None:
        return None
    doors = from_tiles.doors_in(gaps)
    start, finish = [cell for cell, _ in doors] if len(doors) == 2 else (None, None)
    plan = Plan(grid, open_sides, start, finish, doors)
    return plan if np.array_equal(t.level(plan), tiles) else None
