"""The places in a map that a game wants to know of, in pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import rooms
from hedgerow.formats.text import csv_tiles
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.sides import MOVES
from hedgerow.support.options import Values


class Marker(NamedTuple):
    """A named point, with the facts that become its properties."""

    name: str
    x: int
    y: int
    facts: dict[str, int | str]


def floor_stride(grid: Grid, options: Values) -> int:
    """The pixels from one floor to the next. They lie side by side, two corridors apart."""
    corridor, wall = _widths(options)
    return grid.width * (corridor + wall) + wall + 2 * corridor


def _widths(options: Values) -> tuple[int, int]:
    corridor, wall = (options[option.name] * options["tile_size"] for option in csv_tiles.WIDTHS)
    return corridor, wall


def by_layer(maze: MazeData, options: Values) -> dict[str, list[Marker]]:
    plan, grid, areas = maze.plan, maze.plan.grid, maze.room_areas()
    (corridor, wall), stride = _widths(options), floor_stride(grid, options)

    def towards(name: str, cell: int, step: Sequence[int], **facts: int | str) -> Marker:
        """A marker halfway from the middle of a cell to that of the one a `step` away."""
        x, y, *floor = grid.position(cell)
        both = 2 * x + step[0], 2 * y + step[1]
        x, y = (wall + (twice * (corridor + wall) + corridor) // 2 for twice in both)
        facts |= dict(zip(grid.axes[2:], floor, strict=True))
        return Marker(name, x + stride * (cell // grid.storey.size), y, facts)

    def at(name: str, cell: int, **facts: int | str) -> Marker:
        return towards(name, cell, (0, 0), **facts)

    def of_rooms() -> Iterator[Marker]:
        for number, (first, columns, rows) in enumerate(areas):
            width, height = (cells * (corridor + wall) - wall for cells in (columns, rows))
            span = columns - 1, rows - 1
            yield towards("room", first, span, room=number, room_width=width, room_height=height)

    layers = {}
    if areas:
        ways = rooms.doorways(plan, areas)
        sides = grid.topology.sides_to(ways[:, 1], ways[:, 2])
        is_stair = grid.topology.sides_of(LinkKind.STAIR)[ways[:, 1]] >> sides & 1 == 1
        doors = np.column_stack((ways[:, :2], sides))[~is_stair].tolist()
        layers["rooms"] = list(of_rooms())
        layers["doors"] = [
            towards("door", cell, MOVES[side], room=room) for room, cell, side in doors
        ]
    tips = np.flatnonzero(np.bitwise_count(plan.open_sides) == 1).tolist()
    taken = {plan.start, plan.finish, *(item.cell for item in plan.items)}
    layers["dead_ends"] = [at("dead_end", tip) for tip in tips if tip not in taken]
    if plan.items:
        layers["items"] = [at(kind, cell, label=label) for kind, cell, label in plan.items]
    ends = [("start", plan.start), ("finish", plan.finish)]
    layers["endpoints"] = [at(name, cell) for name, cell in ends if cell is not None]
    for lower, upper in grid.stairs(plan.open_sides).tolist():
        up, down = at("stairs-up", lower), at("stairs-down", upper)
        for here, there in ((up, down), (down, up)):
            here.facts.update(to_x=there.x, to_y=there.y)
        layers["endpoints"] += [up, down]
    return layers
