"""The places in a map that a game wants to know of, in pixels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import rooms
from hedgerow.formats.text import csv_tiles
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import LinkKind
from hedgerow.support.options import Values


class Marker(NamedTuple):
    """A named point, with the facts that become its properties."""

    name: str
    x: int
    y: int
    facts: dict[str, int | str]


def by_layer(maze: MazeData, options: Values) -> dict[str, list[Marker]]:
    plan, grid, areas = maze.plan, maze.plan.grid, maze.room_areas()
    corridor, wall = (options[option.name] * options["tile_size"] for option in csv_tiles.WIDTHS)

    def between(name: str, cell: int, other: int, **facts: int | str) -> Marker:
        """A marker halfway between the middles of two cells."""
        (x1, y1, *floor), (x2, y2, *_) = grid.position(cell), grid.position(other)
        x, y = (wall + (both * (corridor + wall) + corridor) // 2 for both in (x1 + x2, y1 + y2))
        return Marker(name, x, y, facts | dict(zip(grid.axes[2:], floor, strict=True)))

    def of_rooms() -> Iterator[Marker]:
        for number, (first, columns, rows) in enumerate(areas):
            width, height = (cells * (corridor + wall) - wall for cells in (columns, rows))
            last = first + (rows - 1) * grid.width + columns - 1
            yield between("room", first, last, room=number, room_width=width, room_height=height)

    layers = {}
    if areas:
        ways = rooms.doorways(plan, areas)
        sides = grid.topology.sides_to(ways[:, 1], ways[:, 2])
        is_stair = grid.topology.sides_of(LinkKind.STAIR)[ways[:, 1]] >> sides & 1 == 1
        doors = ways[~is_stair].tolist()
        layers["rooms"] = list(of_rooms())
        layers["doors"] = [between("door", *pair, room=number) for number, *pair in doors]
    tips = np.flatnonzero(np.bitwise_count(plan.open_sides) == 1).tolist()
    taken = {plan.start, plan.finish, *(item.cell for item in plan.items)}
    layers["dead_ends"] = [between("dead_end", tip, tip) for tip in tips if tip not in taken]
    if plan.items:
        layers["items"] = [between(kind, at, at, label=label) for kind, at, label in plan.items]
    ends = [("start", plan.start), ("finish", plan.finish)]
    for lower, upper in grid.stairs(plan.open_sides).tolist():
        ends += [("stairs-up", lower), ("stairs-down", upper)]
    layers["endpoints"] = [between(name, cell, cell) for name, cell in ends if cell is not None]
    return layers
