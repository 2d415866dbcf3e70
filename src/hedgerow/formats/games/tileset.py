"""The picture of a Tiled map's tiles, which users paint over."""

import io
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from hedgerow.formats.spec import Companion
from hedgerow.support import files, images
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

if TYPE_CHECKING:
    from PIL.Image import Image

# Each tile's face and edge colours: floor, wall, solution.
_TILES = (("#efe6d2", "#e2d7be"), ("#2f6b3f", "#265a34"), ("#74b9f5", "#74b9f5"))
COUNT = len(_TILES)
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def name(stem: str) -> str:
    return f"{_NOT_IN_XML.sub('_', stem)}-tiles.png"


def _stock(size: int) -> "Image":
    from PIL import Image, ImageDraw

    picture = Image.new("RGB", (COUNT * size, size))
    for index, (face, edge) in enumerate(_TILES):
        box = (index * size, 0, (index + 1) * size - 1, size - 1)
        ImageDraw.Draw(picture).rectangle(box, face, edge)
    return picture


def _write(options: Values) -> bytes:
    file = io.BytesIO()
    _stock(options["tile_size"]).save(file, "PNG")
    return file.getvalue()


def _is_painted(path: Path, options: Values) -> bool:
    """Only a picture that is plainly the stock one may be replaced."""
    try:
        picture = images.open_picture(io.BytesIO(files.read_bytes(path)))
    except MazeError:
        return os.path.lexists(path)
    size = picture.height
    if picture.width != COUNT * size:
        return True
    if picture.convert("RGBA").tobytes() == _stock(size).convert("RGBA").tobytes():
        return False
    if size != options["tile_size"]:
        raise MazeError(
            f"{path} has been painted, with tiles of {size} pixels; "
            f"give a tile_size of {size}, or move that picture away",
            "tile_size",
        )
    return True


COMPANION = Companion(name, _write, _is_painted)
