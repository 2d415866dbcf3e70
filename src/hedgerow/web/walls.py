"""The walls of a maze that was edited on the page, as the `walls` parameter carries them.

Its code has a bit for every place where a wall can stand, set where that is open. The other
parameters give the maze that was edited, and so its grid, ends, rooms, items and art.
"""

import base64
from dataclasses import replace

import numpy as np

from hedgerow.generation.editing import with_open_sides
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option

_URL_SAFE = b"-_"


def _bits_of(code: str) -> Bytes:
    packed = base64.b64decode(code + "=" * (-len(code) % 4), _URL_SAFE, validate=True)
    return np.unpackbits(np.frombuffer(packed, np.uint8))


WALLS = Option(
    "walls",
    "The walls as they were edited on the page, in place of the maze's own.",
    "a code from the page's link",
    _bits_of,
)
ENDS_CHOSEN_IN = replace(
    WALLS,
    name="ends_chosen_in",
    help="The edited walls in which the ends were chosen, so that later edits do not move them.",
)
OPTIONS = (WALLS, ENDS_CHOSEN_IN)
NAMES = tuple(option.name for option in OPTIONS)


def places(grid: Grid) -> Ints:
    """A row for each bit of a code: a cell, its side, the cell beyond, and that one's side.

    Stored links depend on this order: by side, and then by the lower of the two cells.
    """
    topology, found = grid.topology, []
    for side in sorted(topology.clockwise):
        cells = np.flatnonzero(topology.sides >> side & 1)
        others = topology.neighbours(cells, side)
        backs = np.broadcast_to(topology.opposites(cells, side), cells.shape)
        rows = np.column_stack((cells, np.full(len(cells), side), others, backs))
        found.append(rows[cells < others])
    return np.concatenate(found)


def with_walls(maze: MazeData, code: str, option: Option = WALLS) -> MazeData:
    """The maze with a code's walls in place of its own."""
    grid, bits = maze.plan.grid, option.parse(code)
    rows = places(grid)
    if len(bits) != len(rows) + -len(rows) % 8:
        raise MazeError(
            "the edited walls in this link do not fit its maze; it may have been cut short",
            option.name,
        )
    cells, sides, others, backs = rows[bits[: len(rows)] == 1].T
    open_sides = np.zeros(grid.size, np.uint8)
    np.bitwise_or.at(open_sides, cells, (1 << sides).astype(np.uint8))
    np.bitwise_or.at(open_sides, others, (1 << backs).astype(np.uint8))
    return with_open_sides(maze, open_sides)
