"""NumPy arrays of tiles, where 1 is a wall.

Tiles cannot show a start and a finish, so a maze that has them follows in a second array, packed.
`numpy.load` reads only the first.
"""

import io
from contextlib import suppress

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.formats import from_tiles, native
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

MAGIC = b"\x93NUMPY"


def write(maze: MazeData, options: Values) -> bytes:
    file = io.BytesIO()
    np.save(file, t.solid(maze.plan))
    if (maze.plan.start, maze.plan.finish) != (None, None):
        np.save(file, np.frombuffer(native.pack(MazeData(maze.plan)), np.uint8))
    return file.getvalue()


def read(data: bytes) -> MazeData:
    file = io.BytesIO(data)
    try:
        array = np.load(file, allow_pickle=False)
    except Exception as error:  # the header's parser raises many kinds
        raise MazeError("this NumPy file is damaged: {fault}", fault=str(error)) from error
    with suppress(Exception):  # any other second array is its owner's affair
        plan = native.unpack(np.load(file, allow_pickle=False).tobytes()).plan
        if np.array_equal(t.solid(plan), array):
            return MazeData(plan, None, from_tiles.located(plan, array))
    return read_array(array)


def read_array(array: Array) -> MazeData:
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise MazeError(
            "expected a 2-D array of tiles, not {dtype} of shape {shape}",
            dtype=str(array.dtype),
            shape=str(array.shape),
        )
    if not np.isin(array, range(t.PATH + 1)).all():
        raise MazeError("a tile is 0 (floor), 1 (wall), 2 (start), 3 (finish) or 4 (path)")
    tiles = np.ascontiguousarray(array, np.uint8)
    plan = from_tiles.read_tiles(tiles)
    return MazeData(plan, None, from_tiles.located(plan, tiles))


FORMATS = (
    Format("npy", "NumPy array", "npy", "application/octet-stream", write, (), "square cells"),
)
