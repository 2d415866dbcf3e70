"""PNG: the line drawing rasterised or, for a square maze that is large or has tiny cells, tiles.

The maze's JSON rides along in a private chunk, so the file reads back whole on any grid and in any
colours. The chunk is marked unsafe to copy, which tells an editor to drop it.
"""

import io
import math
import zlib
from typing import TYPE_CHECKING

import numpy as np

from hedgerow import limits
from hedgerow.drawing import style
from hedgerow.drawing import tiles as t
from hedgerow.drawing.picture import Drawing, draw, shade_bands
from hedgerow.formats import native, svg
from hedgerow.formats.spec import Format, Job, Loaded
from hedgerow.grids import Square

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHUNK = b"hdGW"
_HEADER_END = 33  # the signature and the IHDR chunk
_SMALLEST_SMOOTH_CELL = 6
_MOST_SMOOTH_CELLS = 500_000


def rasterise(drawing: Drawing, scale: int) -> bytes:
    import resvg_py

    pixels = math.ceil(drawing.size[0] * scale) * math.ceil(drawing.size[1] * scale)
    limits.SMOOTH_PIXELS.check(pixels)
    with limits.memory_for(12 * pixels, "this picture"):
        return resvg_py.svg_to_bytes(svg_string=svg.render(drawing, scale), skip_system_fonts=True)


def write(job: Job) -> bytes:
    grid = job.plan.grid
    square = isinstance(grid, Square)
    cell, wall = style.pixel_sizes(grid, job.options, 2 if square else _SMALLEST_SMOOTH_CELL, 4096)
    if square and (cell < _SMALLEST_SMOOTH_CELL or grid.size > _MOST_SMOOTH_CELLS):
        file = io.BytesIO()
        _from_tiles(job, cell, max(round(wall), 1)).save(file, "PNG", compress_level=3)
        picture = file.getvalue()
    else:
        picture = rasterise(draw(job.plan, job.options, wall / cell), cell)
    chunk = _CHUNK + native.pack(job.plan, job.recipe)
    framed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return picture[:_HEADER_END] + framed + picture[_HEADER_END:]


def read_embedded(data: bytes) -> Loaded | None:
    """The maze in a PNG that Hedgerow wrote."""
    body = _HEADER_END + 8
    if not data.startswith(_SIGNATURE) or data[body - 4 : body] != _CHUNK:
        return None
    packed = data[body : body + int.from_bytes(data[_HEADER_END : body - 4])]
    return native.unpack(packed)


def _from_tiles(job: Job, cell: int, wall: int) -> "Image":
    from PIL import Image

    plan, look = job.plan, job.options
    tiles = t.outlined(plan)
    floor = look["background"] if look["floor_color"] in (None, "none") else look["floor_color"]
    colours = [floor, look["wall_color"]]  # two colours make a much smaller file
    if look["shade"] or plan.grid.mask is not None or (plan.start, plan.finish) != (None, None):
        colours += [look[f"{name}_color"] for name in ("start", "finish", "solution")]
        colours.append(look["background"])
    if look["shade"]:
        bands = shade_bands(plan).reshape(plan.grid.shape)
        shaded = np.where(bands < 0, t.FLOOR, bands + len(colours)).astype(np.uint8)
        for part in (t.CELLS, *t.BESIDE.values(), np.s_[:-1:2, :-1:2]):
            tiles[part] = np.where(tiles[part] == t.FLOOR, shaded, tiles[part])
        colours += style.shades()
    picture = Image.fromarray(t.widen(t.mark(tiles, plan, job.path()), cell - wall, wall))
    picture.putpalette(bytes.fromhex("".join(c.replace("none", "#ffffff")[1:] for c in colours)))
    if "none" in colours:
        picture.info["transparency"] = bytes(255 * (colour != "none") for colour in colours)
    return picture


FORMATS = (Format("png", "PNG picture", "png", "image/png", write, style.PICTURE),)
