"""A maze with some of its walls changed, and all else kept."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import pairs, spelled
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError


def edited(maze: MazeData, opened: Iterable[Any], closed: Iterable[Any]) -> MazeData:
    """The maze with passages between the `opened` pairs of cells, and walls between the others."""
    maze.require_cells()
    grid = maze.plan.grid
    to_open = pairs.sides_between(grid, opened, "open")
    to_close = pairs.sides_between(grid, closed, "close")
    in_both = grid.topology.pairs(to_open & to_close)
    if len(in_both):
        here, there = map(spelled, grid.positions(in_both[0]))
        raise MazeError(
            "the wall between {here} and {there} is both to be opened and to be closed",
            "close",
            here=here,
            there=there,
        )
    return with_open_sides(maze, (maze.plan.open_sides | to_open) & ~to_close)


def with_open_sides(maze: MazeData, open_sides: Bytes) -> MazeData:
    """The maze with other passages. No recipe gives it, and no algorithm carved it."""
    plan = maze.plan
    plan.grid.require_possible(open_sides)
    is_tile_map = plan.is_tile_map and np.array_equal(open_sides, plan.open_sides)
    changed = replace(
        plan, open_sides=open_sides, route=None, is_connected=False, is_tile_map=is_tile_map
    )
    notes = () if maze.own else maze.notes
    return maze._replace(
        plan=changed, recipe=None, own=None, notes=notes, kept_rooms=maze.room_areas()
    )
