"""NumPy arrays of tiles, where 1 is a wall.

Tiles cannot show a start, a finish or a seam, so a maze with any follows in a second array, packed.
`numpy.load` reads only the first.
"""

import io

import numpy as np

from hedgerow.formats import native
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.grids.tiles import DOORS
from hedgerow.support.options import Values


def write(maze: MazeData, options: Values) -> bytes:
    file = io.BytesIO()
    np.save(file, t.level(maze.plan))
    if (maze.plan.start, maze.plan.finish) != (None, None) or not maze.plan.grid.is_flat:
        np.save(file, np.frombuffer(native.pack(MazeData(maze.plan)), np.uint8))
    return file.getvalue()


FORMATS = (
    Format(
        "npy",
        "NumPy array",
        "npy",
        "application/octet-stream",
        write,
        (DOORS,),
        "floors of square cells",
    ),
)
