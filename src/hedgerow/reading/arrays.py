"""Reads NumPy arrays of tiles, and the files that hold them."""

import io
from contextlib import suppress

import numpy as np

from hedgerow.formats import native
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import floors, from_tiles, seams
from hedgerow.reading.pictures import scanning
from hedgerow.reading.text import ends, symbols, tile_text
from hedgerow.reading.text.sheet import SEVERAL_TABLES
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError

MAGIC = b"\x93NUMPY"
_CHANNELS = (3, 4)  # of RGB and RGBA
_WHITE = 255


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
    """The maze in an array of tiles, of floors of tiles, of other symbols, or of RGB pixels."""
    if array.ndim > 2:
        array = array.squeeze()  # a batch of one, or a single channel
    if array.ndim not in (2, 3) or not array.size or array.dtype.kind not in "biufU":
        raise MazeError(
            "expected a 2-D array of tiles, not {dtype} of shape {shape}",
            dtype=str(array.dtype),
            shape=str(array.shape),
        )
    if array.ndim == 3:
        return _read_layers(array)
    if array.dtype.kind == "U":
        return tile_text.read(symbols.of_values(array.tolist()), None)
    if not np.isin(array, range(t.PATH + 1)).all():
        raise MazeError("a tile is 0 (floor), 1 (wall), 2 (start), 3 (finish) or 4 (path)")
    tiles = np.ascontiguousarray(array, np.uint8)
    plan = from_tiles.read_tiles(tiles)
    if joined := seams.wrapped(plan, tiles, []):
        return joined
    maze = ends.settled(plan, is_directed=bool(np.isin(tiles, (t.START, t.FINISH)).any()))
    return maze._replace(source=from_tiles.located(maze.plan, tiles))


def _read_layers(array: Array) -> MazeData:
    """The maze in a 3-D array. Only stairs tell floors from a batch of mazes."""
    is_stair = np.isin(array, floors.STAIRS)
    if is_stair.any() and (is_stair | np.isin(array, (t.FLOOR, t.WALL))).all():
        return ends.settled(floors.read(array.astype(np.uint8)), is_directed=False)
    if array.shape[2] in _CHANNELS and array.dtype.kind in "uif":
        from PIL import Image

        # Floats run from 0 to 1, and whole numbers that are so small are tiles.
        levels = array * _WHITE if array.dtype.kind == "f" and array.max() <= 1 else array
        if levels.min() >= 0 and t.STAIR_DOWN < levels.max() <= _WHITE:
            return scanning.read(Image.fromarray(levels.astype(np.uint8)))
    raise MazeError(SEVERAL_TABLES)
