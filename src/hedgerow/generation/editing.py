"""A maze with some of its walls changed, and all else kept."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid, pairs, spelled
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError, quoted


def edited(maze: MazeData, opened: Iterable[Any], closed: Iterable[Any]) -> MazeData:
    """The maze with passages between the `opened` pairs of cells, and walls between the others."""
    maze.require_cells()
    grid = maze.plan.grid
    to_open = _sides_of(grid, opened, "open")
    to_close = _sides_of(grid, closed, "close")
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


def _sides_of(grid: Grid, walls: Any, option: str) -> Bytes:
    try:
        return pairs.sides_between(grid, walls, option)
    except MazeError as fault:
        fault.option = option
        if not _is_one_wall(grid, walls):
            raise
    raise MazeError(
        "{name} takes a list of pairs of cells; for one pair, put it in a list: {name}=[{pair}]",
        option,
        name=option,
        pair=quoted(walls),
    )


def _is_one_wall(grid: Grid, walls: Any) -> bool:
    try:
        pairs.sides_between(grid, [walls], "")
    except MazeError:
        return False
    return True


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
