"""A square maze as (2h + 1) × (2w + 1) tiles: cells, the walls between them, and posts."""

import math

import numpy as np

from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import MOVES, E, N, S, W
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.options import flag

DOORS = flag("doors", "Leave gaps in the outer wall at the start and the finish.", True)

FLOOR, WALL, START, FINISH, PATH, OUTSIDE = range(6)
STAIR_UP, STAIR_DOWN = 5, 6  # only in the arrays that users get, which have no OUTSIDE

CELLS = np.s_[..., 1::2, 1::2]
POSTS = np.s_[..., ::2, ::2]
# The tiles on each side of every cell.
BESIDE = {
    N: np.s_[..., :-1:2, 1::2],
    E: np.s_[..., 1::2, 2::2],
    S: np.s_[..., 2::2, 1::2],
    W: np.s_[..., 1::2, :-1:2],
}


def solid(plan: Plan) -> Bytes:
    """A flat maze as WALL and FLOOR. All outside a mask is wall, and rooms have no posts."""
    require_square(plan.grid)
    return level(plan)


def level(plan: Plan) -> Bytes:
    """The tiles of `solid`, for a maze that may also wrap or have floors."""
    has_loops = plan.passage_count >= plan.grid.cell_count
    tiles: Bytes = levels(plan.grid, plan.openings(), has_loops)[0]
    return tiles


def from_openings(grid: Grid, openings: Bytes, may_have_rooms: bool) -> Bytes:
    """The tiles of one or many flat mazes on a grid, stacked."""
    require_square(grid)
    return levels(grid, openings, may_have_rooms)


def levels(grid: Grid, openings: Bytes, may_have_rooms: bool) -> Bytes:
    """The tiles of one or many mazes: by maze, by floor if there are several, row and column."""
    if not grid.has_floors_of_tiles:
        raise MazeError(
            "tiles need square cells and no weave, and the maze is on a {grid}", grid=grid
        )
    shape = grid.storey.shape
    openings = openings.reshape(-1, *shape)
    with limits.memory_for(8 * openings.size, "making these tiles"):
        tiles = np.ones((len(openings), 2 * grid.height + 1, 2 * grid.width + 1), np.uint8)
        tiles[CELLS] = ~grid.storey.topology.members.reshape(shape)
        for side, beside in BESIDE.items():
            tiles[beside] &= ~(openings >> side)
        if may_have_rooms:
            _clear_rooms(tiles)
        if grid.floors == 1:
            return tiles
        by_floor = tiles.reshape(-1, grid.floors, *tiles.shape[1:])
        _mark_stairs(grid, openings.reshape(-1, grid.size), by_floor)
    return by_floor


def _mark_stairs(grid: Grid, openings: Bytes, tiles: Bytes) -> None:
    stair_sides = grid.topology.sides_of(LinkKind.STAIR)
    for pair in grid.stairs(stair_sides).tolist():
        is_open = openings[:, pair[0]] & stair_sides[pair[0]] != 0
        for (x, y, floor), code in zip(
            map(grid.position, pair), (STAIR_UP, STAIR_DOWN), strict=True
        ):
            tiles[is_open, floor, 2 * y + 1, 2 * x + 1] = code


def require_square(grid: Grid) -> None:
    if not grid.has_tiles:
        raise MazeError(
            "this needs square cells on one flat floor, and the maze is on a {grid}", grid=grid
        )


def outlined(plan: Plan) -> Bytes:
    """The tiles of `solid`, but with walls only beside the maze's cells; the rest is OUTSIDE."""
    tiles = solid(plan)
    if plan.grid.mask is not None:
        tiles[~around(plan.grid.mask.reshape(plan.grid.shape))] = OUTSIDE
    return tiles


def around(members: Bools) -> Bools:
    """The tiles of the given cells, and the eight around each."""
    rows, columns = members.shape
    near = np.zeros((2 * rows + 1, 2 * columns + 1), bool)
    for y, x in np.ndindex(3, 3):
        near[y : y + 2 * rows : 2, x : x + 2 * columns : 2] |= members
    return near


def arms(walls: Bools) -> Array:
    """The sides on which a wall tile touches each tile, as bits."""
    padded = np.pad(walls, [(0, 0)] * (walls.ndim - 2) + [(1, 1)] * 2).view(np.uint8)
    up, down = padded[..., :-2, 1:-1], padded[..., 2:, 1:-1]
    left, right = padded[..., 1:-1, :-2], padded[..., 1:-1, 2:]
    return up << N | right << E | down << S | left << W


def along(grid: Grid, path: Ints) -> tuple[Ints, Ints]:
    """The rows and columns of the tiles on a path. A step over a seam has a tile at each edge."""
    stops = 2 * grid.positions(path) + 1
    if grid.is_flat:
        between = (stops[:-1] + stops[1:]) // 2
    else:
        steps = np.array(MOVES)[grid.topology.sides_to(path[:-1], path[1:])]
        between = np.vstack((stops[:-1] + steps, stops[1:] - steps))
    x, y = np.vstack((stops, between)).T
    return y, x


def mark(tiles: Bytes, plan: Plan, path: Ints | None) -> Bytes:
    """Put the path, the start and the finish on the tiles."""
    if path is not None:
        tiles[along(plan.grid, path)] = PATH
    for cell, code in (
        *((goal, FINISH) for goal in (*plan.goals, plan.finish)),
        (plan.start, START),
    ):
        if cell is not None:
            tiles[CELLS][divmod(cell, plan.grid.width)] = code
    return tiles


def count(grid: Grid, corridor: int, wall: int) -> int:
    """How many tiles a maze has once it is widened."""
    return math.prod(cells * (corridor + wall) + wall for cells in grid.shape)


def widen(tiles: Array, corridor: int, wall: int) -> Array:
    """Repeat rows and columns, to make corridors and walls that many tiles wide."""
    if corridor == wall == 1:
        return tiles
    heights, widths = (np.resize([wall, corridor], length) for length in tiles.shape)
    with limits.memory_for(3 * int(heights.sum()) * int(widths.sum()), "widening the tiles"):
        return tiles.repeat(widths, axis=1).repeat(heights, axis=0)


def _clear_rooms(tiles: Bytes) -> None:
    """Remove free-standing posts that have others beside them; a lone one is a loop's pillar."""
    free = arms(tiles == WALL)[POSTS][:, 1:-1, 1:-1] == 0
    free &= ~free.all(axis=(1, 2), keepdims=True)  # with no post left, readers could see no cells
    tiles[POSTS][:, 1:-1, 1:-1][free & (arms(free) != 0)] = FLOOR
