"""A square maze as (2h + 1) × (2w + 1) tiles: cells, the walls between them, and posts."""

import math

import numpy as np

from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import E, N, S, W
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Ints
from hedgerow.support.errors import MazeError

FLOOR, WALL, START, FINISH, PATH, OUTSIDE = range(6)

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
    """A maze as WALL and FLOOR. Everything outside a mask is wall, and rooms have no posts."""
    has_loops = plan.passage_count >= plan.grid.cell_count
    tiles: Bytes = from_openings(plan.grid, plan.openings(), has_loops)[0]
    return tiles


def from_openings(grid: Grid, openings: Bytes, may_have_rooms: bool) -> Bytes:
    """The tiles of one or many mazes on a grid, stacked."""
    require_square(grid)
    openings = openings.reshape(-1, *grid.shape)
    with limits.memory_for(8 * openings.size, "making these tiles"):
        tiles = np.ones((len(openings), 2 * grid.height + 1, 2 * grid.width + 1), np.uint8)
        tiles[CELLS] = ~grid.topology.members.reshape(grid.shape)
        for side, beside in BESIDE.items():
            tiles[beside] &= ~(openings >> side)
        if may_have_rooms:
            _clear_rooms(tiles)
    return tiles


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


def along(plan: Plan, path: Ints) -> tuple[Ints, Ints]:
    """The rows and columns of the tiles on a path."""
    stops = np.repeat(plan.grid.positions(path), 2, axis=0)
    x, y = (stops[:-1] + stops[1:] + 1).T
    return y, x


def mark(tiles: Bytes, plan: Plan, path: Ints | None) -> Bytes:
    """Put the path, the start and the finish on the tiles."""
    if path is not None:
        tiles[along(plan, path)] = PATH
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
