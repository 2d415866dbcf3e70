"""A maze's rooms, and their doors."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from hedgerow.engine.regions import label_regions
from hedgerow.grids import Grid, Position
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import S
from hedgerow.support.arrays import Bools, Ints

Area = tuple[int, int, int]  # its first cell, the cells in a row, and the rows


@dataclass(frozen=True)
class Room:
    """A room of a maze, as `Maze.rooms` lists them.

    `x` and `y` are those of its top left cell. Each door is a pair of positions: the room's cell
    and the one beyond it.

    >>> import hedgerow
    >>> (room,) = hedgerow.generate(9, rooms=1, room_size=3, seed=1).rooms
    >>> room.width, room.height, len(room.cells)
    (3, 3, 9)
    >>> inside, beyond = room.doors[0]
    >>> inside in room.cells, beyond in room.cells
    (True, False)
    """

    x: int
    y: int
    width: int
    height: int
    floor: int
    cells: tuple[Position, ...] = field(repr=False)
    doors: tuple[tuple[Position, Position], ...]


def areas_in(grid: Grid, is_in_a_room: Bools) -> tuple[Area, ...]:
    """The area of each room. No two rooms touch, so each is a region of these cells."""
    labels, count = label_regions(grid.topology.graph(), is_in_a_room)
    cells = np.flatnonzero(is_in_a_room)
    corners = cells[np.unique(labels[cells], return_index=True)[1]]
    rows = grid.row_starts.searchsorted(cells, "right")
    is_on_top = rows == grid.row_starts.searchsorted(corners, "right")[labels[cells]]
    widths, sizes = (
        np.bincount(labels[some], minlength=count) for some in (cells[is_on_top], cells)
    )
    return tuple(zip(corners.tolist(), widths.tolist(), (sizes // widths).tolist(), strict=True))


def cells_of(grid: Grid, area: Area) -> Ints:
    """The cells of an area, row by row. Each row begins south of the last one's first cell."""
    corner, width, height = area
    firsts = [np.array([corner])]
    while len(firsts) < height:
        firsts.append(grid.topology.neighbours(firsts[-1], S))
    return np.ravel(np.array(firsts) + np.arange(width))


def doorways(plan: Plan, areas: Sequence[Area]) -> Ints:
    """A row for each door: the room's place among the areas, its cell, and the cell beyond."""
    owners = np.full(plan.grid.size, -1)
    for place, area in enumerate(areas):
        owners[cells_of(plan.grid, area)] = place
    cells, found = np.flatnonzero(owners >= 0), []
    for side in plan.grid.topology.clockwise:
        here = cells[plan.open_sides[cells] >> side & 1 == 1]
        there = plan.grid.topology.neighbours(here, side)
        found.append(np.column_stack((owners[here], here, there))[owners[there] != owners[here]])
    rows: Ints = np.unique(np.concatenate(found), axis=0)
    return rows


def described(plan: Plan, areas: Sequence[Area]) -> tuple[Room, ...]:
    def positions(cells: Ints) -> tuple[Position, ...]:
        return tuple(map(tuple, plan.grid.positions(cells).tolist()))

    if not areas:
        return ()
    doors = doorways(plan, areas)
    shares = np.split(doors, doors[:, 0].searchsorted(np.arange(1, len(areas))))
    rooms = []
    for area, own in zip(areas, shares, strict=True):
        cells = positions(cells_of(plan.grid, area))
        x, y, *above = cells[0]
        floor = above[0] if above else 0
        pairs = tuple(zip(positions(own[:, 1]), positions(own[:, 2]), strict=True))
        rooms.append(Room(x, y, area[1], area[2], floor, cells, pairs))
    return tuple(rooms)
