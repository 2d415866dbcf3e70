"""Tells the kinds of picture apart. Drawings are rendered, unless they hold a maze of our own."""

import io
import re
import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from hedgerow.formats.image import png, scan, svg
from hedgerow.formats.spec import HOLDS
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.support import fonts, images
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM.{0,14}\0", re.S
)
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].{0,4000}?)?<(\w+:)?svg\b", re.S)
_RENDERED_SIDE = 2000  # pixels, for a page, or for a drawing whose own size will not do
_PDFIUM = threading.Lock()  # it is not safe for threads


def reader_for(data: bytes) -> Callable[[bytes], MazeData] | None:
    if _PIXELS.match(data):
        return _read_pixels
    return _read_pdf if data.startswith(b"%PDF") else _read_svg if _SVG.match(data) else None


def _read_pixels(data: bytes) -> MazeData:
    return png.read_embedded(data) or scan.read(
        images.open_picture(io.BytesIO(data), last_frame=True)
    )


def _read_pdf(data: bytes) -> MazeData:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            page, pages = document[0], len(document)
            subject = document.get_metadata_value("Subject")
            picture = (
                page.render(scale=_RENDERED_SIDE / max(page.get_size())).to_pil().convert("RGB")
            )
    except (pypdfium2.PdfiumError, ValueError, IndexError) as error:
        raise MazeError(f"this PDF is damaged, or locked: {error}") from error
    if named := re.fullmatch(r"Hedgerow maze (\S+)", subject):
        made_by = svg.drawn_recipe(named[1])
        if not HOLDS["flat mazes"](made_by.grid):  # a picture's stairs and bridges cannot be read
            return make(made_by)
    maze = scan.read(picture)
    note = "Page 1 of {} is read, as a picture of {}x{} pixels.".format(pages, *picture.size)
    return maze._replace(notes=(note, *maze.notes))


def _read_svg(data: bytes) -> MazeData:
    if own := svg.read_embedded(data):
        return own
    maze = scan.read(picture := _rendered(data))
    note = "It is read as a picture of {}x{} pixels.".format(*picture.size)
    return maze._replace(notes=(note, *maze.notes))


def _rendered(data: bytes) -> "Image":
    from xml.etree import ElementTree

    import resvg_py

    try:
        root = ElementTree.fromstring(data.lstrip())
        for element in root.iter():  # or the renderer would read other files on this computer
            for name in [name for name in element.attrib if name.endswith("href")]:
                if not element.attrib[name].startswith(("#", "data:image/png", "data:image/jp")):
                    del element.attrib[name]
        text = ElementTree.tostring(root, "unicode")
        box = ["", "", *re.split(r"[\s,]+", root.get("viewBox", "").strip())]
        lengths = root.get("width", box[-2]), root.get("height", box[-1])
        own = [re.fullmatch(r"([\d.]+)(px)?", length) for length in lengths]
        longest = max(float(length[1]) if length else 1e9 for length in own)
        side = None if 300 <= longest <= 4000 else _RENDERED_SIDE
        drawing = resvg_py.svg_to_bytes(
            svg_string=text,
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=True,
            font_files=[str(fonts.REGULAR)],
            style_sheet="text, tspan { font-family: 'DejaVu Sans' !important }",
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise MazeError(f"this SVG is damaged: {error}") from error
    return images.open_picture(io.BytesIO(drawing))
