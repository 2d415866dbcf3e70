"""Tells the kinds of picture apart. Drawings are rendered, unless they hold a maze of our own."""

import io
import re
from collections.abc import Callable

from hedgerow.formats.image import png, svg
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.reading.pictures import scanning
from hedgerow.support import images
from hedgerow.support.languages import tr
from hedgerow.support.rendering import capped

_PIXELS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM.{0,14}\0", re.S
)
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].{0,4000}?)?<(\w+:)?svg\b", re.S)


def reader_for(data: bytes) -> Callable[[bytes], MazeData] | None:
    if _PIXELS.match(data):
        return _read_pixels
    if data.startswith(b"%PDF"):
        return _read_pdf
    return _read_svg if _SVG.match(data) else None


def _read_pixels(data: bytes) -> MazeData:
    return png.read_embedded(data) or scanning.read(
        images.open_picture(io.BytesIO(data), last_frame=True)
    )


def _read_pdf(data: bytes) -> MazeData:
    picture, facts = capped.render(data, "PDF")
    if named := re.fullmatch(r"Hedgerow maze (\S+)", facts["subject"]):
        made_by = svg.drawn_recipe(named[1])
        if not made_by.grid.is_flat:  # a picture's stairs and bridges cannot be read
            return make(made_by)
    maze = scanning.read(picture)
    size = f"{picture.width}x{picture.height}"
    note = tr(
        "Page 1 of {pages} is read, as a picture of {size} pixels.", pages=facts["pages"], size=size
    )
    return maze._replace(notes=(note, *maze.notes))


def _read_svg(data: bytes) -> MazeData:
    if own := svg.read_embedded(data):
        return own
    picture, _ = capped.render(data, "SVG")
    maze = scanning.read(picture)
    note = tr("It is read as a picture of {size} pixels.", size=f"{picture.width}x{picture.height}")
    return maze._replace(notes=(note, *maze.notes))
