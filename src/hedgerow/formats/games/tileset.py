"""The picture of a Tiled map's tiles, which users paint over."""

import io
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
_ALL = np.arange(256)
_JOINS, _PLACES = np.unique(
    _ALL & (0x55 | _ALL << 1 & (_ALL >> 1 | _ALL << 7)), return_inverse=True
)
ROWS = 1 - -len(_JOINS) // COLUMNS
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def name(stem: str) -> str:
    return f"{_NOT_IN_XML.sub('_', stem)}-tiles.png"


def joined(walls: Bools) -> Bytes:
    """The id of the tile that joins each wall to those round it, and 0 for floor."""
    (height, width), padded = walls.shape, np.pad(walls, 1).view(np.uint8)
    around = np.zeros(walls.shape, np.uint8)
    for bit, (x, y) in enumerate(_AROUND):
        around |= padded[1 + y : 1 + y + height, 1 + x : 1 + x + width] << bit
    ids: Bytes = (_PLACES + COLUMNS + 1).astype(np.uint8)[around] * walls
    return ids


def _wall(joins: int, size: int) -> "Image":
    """Seen from a little in front, so a wall with floor below it shows its face."""
    from PIL import Image, ImageDraw

    tile, line = Image.new("RGB", (size, size), _TOP), max(size // 16, 1)
    gaps = [gap for bit, gap in enumerate(_AROUND) if not joins >> bit & 1]
    face = size * 5 // 16
    for colour, reach, below in (
        (_LIT, 2 * line, face + line),
        (_FRONT, 0, face),
        (_EDGE, line, line),
    ):
        for x, y in gaps:
            if colour != _FRONT or (x, y) == (0, 1):
                left, top = x * size - reach, y * size - (below if (x, y) == (0, 1) else reach)
                box = (left, top, (x + 1) * size + reach - 1, (y + 1) * size + reach - 1)
                ImageDraw.Draw(tile).rectangle(box, colour)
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
    """Only a picture that is plainly the stock one may be replaced. One row has no joined walls."""
    try:
        picture = images.open_picture(io.BytesIO(files.read_bytes(path)))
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
            f"{path} has been painted, with tiles of {size} pixels; "
            f"give a tile_size of {size}, or move that picture away",
            "tile_size",
        )
    return {"tile_rows": rows}


COMPANION = Companion(name, _write, _as_painted)
