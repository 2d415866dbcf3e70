"""Tiles as comma-separated numbers: 0 floor, 1 wall, 2 start, 3 finish, 4 the solution."""

import numpy as np

from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.spec import Format, asked_solution
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids import tiles as t
from hedgerow.grids.tiles import DOORS
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes
from hedgerow.support.options import Values, whole

WIDTHS = (
    whole("corridor_tiles", "The width of a corridor, in tiles.", 1, 64, 1),
    whole("wall_tiles", "The thickness of a wall, in tiles.", 1, 64, 1),
)


def widened(tiles: Bytes, options: Values) -> Bytes:
    return t.widen(tiles, options["corridor_tiles"], options["wall_tiles"])


def tile_count(grid: Grid, options: Values) -> int:
    return t.count(grid, options["corridor_tiles"], options["wall_tiles"])


def _check(grid: Grid, options: Values) -> None:
    limits.TILES.check(tile_count(grid, options))


def write(maze: MazeData, options: Values) -> bytes:
    tiles = widened(t.mark(t.level(maze.plan), maze.plan, asked_solution(maze, options)), options)
    text = np.full((len(tiles), 2 * tiles.shape[1]), ord(","), np.uint8)
    text[:, ::2], text[:, -1] = tiles + ord("0"), ord("\n")
    return text.tobytes()


FORMATS = (
    Format(
        "csv",
        "CSV tiles",
        "csv",
        "text/csv",
        write,
        (SOLUTION, DOORS, *WIDTHS),
        "one floor of square cells",
        check=_check,
    ),
)
