"""The picture of a Tiled map's tiles, which users paint over."""

import io
import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.formats.spec import Companion
from hedgerow.support import files, images
from hedgerow.support.arrays import Bools, Bytes
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

if TYPE_CHECKING:
    from PIL.Image import Image

# Each plain tile's face and edge colours: floor, wall, solution. They are the picture's first row.
_TILES = (("#efe6d2", "#e2d7be"), ("#2f6b3f", "#265a34"), ("#74b9f5", "#74b9f5"))
COLUMNS = len(_TILES)
_TOP, _LIT, _FRONT, _EDGE = "#3f8450", "#6cb276", "#27593a", "#173826"

# Clockwise from north. A corner counts only between two walls, which leaves 47 kinds of wall.
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_SOUTH = (0, 1)
_SIDES = 0b01010101  # a bit for each of those places, less the corners
_ALL = np.arange(256)
_BETWEEN_TWO_WALLS = (_ALL << 1) & (_ALL >> 1 | _ALL << 7)
_JOINS, _PLACES = np.unique(_ALL & (_SIDES | _BETWEEN_TWO_WALLS), return_inverse=True)
ROWS = 1 + math.ceil(len(_JOINS) / COLUMNS)
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def name(stem: str) -> str:
    return f"{_NOT_IN_XML.sub('_', stem)}-tiles.png"


def joined(walls: Bools) -> Bytes:
    """The id of the tile that joins each wall to those round it, and 0 for floor."""
    (height, width), padded = walls.shape, np.pad(walls, 1).view(np.uint8)
    around = np.zeros(walls.shape, np.uint8)
    for bit, (x, y) in enumerate(_AROUND):
        around |= padded[1 + y : 1 + y + height, 1 + x : 1 + x + width] << bit
    ids: Bytes = (_PLACES + COLUMNS + 1).astype(np.uint8)[around]
    ids *= walls  # on a large map, this takes a quarter less time in all than np.where
    return ids


def _wall(joins: int, size: int) -> "Image":
    """A wall's tile, seen from a little in front: with floor below it, it shows its face."""
    from PIL import Image, ImageDraw

    tile, line = Image.new("RGB", (size, size), _TOP), max(size // 16, 1)
    gaps = [gap for bit, gap in enumerate(_AROUND) if not joins >> bit & 1]
    face = size * 5 // 16

    def border(gap: tuple[int, int], colour: str, reach: int, reach_from_south: int) -> None:
        """Paint the neighbouring square at a gap, grown so that it reaches into this tile."""
        left, top = gap[0] * size, gap[1] * size
        upwards = reach_from_south if gap == _SOUTH else reach
        box = (left - reach, top - upwards, left + size + reach - 1, top + size + reach - 1)
        ImageDraw.Draw(tile).rectangle(box, colour)

    for gap in gaps:
        border(gap, _LIT, 2 * line, face + line)
    if _SOUTH in gaps:
        border(_SOUTH, _FRONT, 0, face)
    for gap in gaps:
        border(gap, _EDGE, line, line)
    return tile


def _stock(size: int, rows: int = ROWS) -> "Image":
    from PIL import Image, ImageDraw

    picture = Image.new("RGB", (COLUMNS * size, rows * size), _TOP)
    for index, (face, edge) in enumerate(_TILES):
        box = (index * size, 0, (index + 1) * size - 1, size - 1)
        ImageDraw.Draw(picture).rectangle(box, face, edge)
    for index, joins in enumerate(_JOINS.tolist() if rows > 1 else (), COLUMNS):
        picture.paste(_wall(joins, size), (index % COLUMNS * size, index // COLUMNS * size))
    return picture


def _write(options: Values) -> bytes:
    file = io.BytesIO()
    _stock(options["tile_size"]).save(file, "PNG")
    return file.getvalue()


def _as_painted(path: Path, options: Values) -> Values | None:
    """How many rows of tiles a user's own picture has, or None if it is plainly the stock one.

    A picture of an unknown layout counts as one row, which has no joined walls.
    """
    try:
        picture = images.open_picture(files.read_bytes(path))
    except MazeError:
        return {"tile_rows": 1} if os.path.lexists(path) else None
    size = max(picture.width // COLUMNS, 1)
    rows = picture.height // size
    if picture.size not in ((COLUMNS * size, size), (COLUMNS * size, ROWS * size)):
        return {"tile_rows": 1}
    if picture.convert("RGBA").tobytes() == _stock(size, rows).convert("RGBA").tobytes():
        return None
    if size != options["tile_size"]:
        raise MazeError(
            "{path} has been painted, with tiles of {size} pixels; "
            "give a {@tile_size} of {size}, or move that picture away",
            "tile_size",
            path=path,
            size=size,
        )
    return {"tile_rows": rows}


COMPANION = Companion(name, _write, _as_painted)
