"""Reads NumPy arrays of tiles, and the files that hold them."""

import io
from contextlib import suppress

import numpy as np

from hedgerow.formats import native
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import from_tiles, seams
from hedgerow.reading.text import ends
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError

MAGIC = b"\x93NUMPY"


def read(data: bytes) -> MazeData:
    file = io.BytesIO(data)
    try:
        array = np.load(file, allow_pickle=False)
    except Exception as error:  # the header's parser raises many kinds
        raise MazeError("this NumPy file is damaged: {fault}", fault=str(error)) from error
    with suppress(Exception):  # any other second array is its owner's affair
        plan = native.unpack(np.load(file, allow_pickle=False).tobytes()).plan
        if np.array_equal(t.level(plan), array):
            source = from_tiles.located(plan, array) if plan.grid.is_flat else None
            return MazeData(plan, None, source)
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
    if joined := seams.wrapped(plan, tiles, []):
        return joined
    maze = ends.settled(plan, is_directed=bool(np.isin(tiles, (t.START, t.FINISH)).any()))
    return maze._replace(source=from_tiles.located(maze.plan, tiles))
