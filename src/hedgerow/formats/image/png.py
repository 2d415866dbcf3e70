"""PNG: the line drawing rasterised or, for a square maze that is large or has tiny cells, tiles.

The maze's JSON rides along in a private chunk, so the file reads back whole on any grid and in any
colours. The chunk is marked unsafe to copy, which tells an editor to drop it.
"""

import io
import math
import struct
import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import findings, icons, style
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.layers import pixel_size, shading
from hedgerow.drawing.teaching import instructions
from hedgerow.formats import native
from hedgerow.formats.image import overlay, svg
from hedgerow.formats.print import quiz_sheets
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids import tiles as t
from hedgerow.support import images, limits
from hedgerow.support.options import Values

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHUNK = b"hdGW"
HEADER_END = 33  # the signature and the IHDR chunk
_SMALLEST_SMOOTH_CELL = 6
_MOST_SMOOTH_CELLS = 500_000
_BYTES_A_PIXEL = 12  # while it is rasterised
_METRES_AN_INCH = 0.0254


def rasterise(drawing: Drawing, scale: float) -> bytes:
    import resvg_py

    pixels = math.ceil(drawing.size[0] * scale) * math.ceil(drawing.size[1] * scale)
    with limits.memory_for(_BYTES_A_PIXEL * pixels, "this picture"):
        drawing = replace(drawing, layers=[_shrunk(layer, scale) for layer in drawing.layers])
        return resvg_py.svg_to_bytes(svg_string=svg.render(drawing, scale), skip_system_fonts=True)


def _shrunk(layer: Layer, scale: float) -> Layer:
    """The layer with its picture no finer than it is shown, as resvg skips pixels to shrink one."""
    if not layer.picture:
        return layer
    from PIL import Image

    side = math.ceil(np.ptp(layer.paths.points, axis=0).max() * scale)
    picture = Image.open(io.BytesIO(layer.picture))
    if max(picture.size) <= side:
        return layer
    shrunk = picture.convert("RGBA")
    shrunk.thumbnail((side, side), Image.Resampling.LANCZOS)
    return replace(layer, picture=images.as_png(shrunk))


def _sizes(grid: Grid, look: Values) -> tuple[int, float, bool]:
    """The cell size, the wall width, and whether the picture is of plain tiles."""
    square = grid.has_tiles and not style.is_inset(grid, look) and not icons.size_on(grid, look)
    square = square and not (grid.art or look["quiz"] or look.get("task"))
    square = square and not instructions.text_for(None, look)
    square = square and not (look["route"] or (look["shade"] and look["solver"]))
    if not square:
        limits.DRAWN_CELLS.check(grid.size)
    smallest = 2 if square else _SMALLEST_SMOOTH_CELL
    cell, wall = style.pixel_sizes(grid, look, smallest, longest_side=4096)
    if square and (cell < _SMALLEST_SMOOTH_CELL or grid.size > _MOST_SMOOTH_CELLS):
        whole_wall = max(round(wall), 1)
        limits.TILES.check(t.count(grid, cell - whole_wall, whole_wall))
        return cell, whole_wall, True
    limits.SMOOTH_PIXELS.check(math.prod(pixel_size(grid, look, cell, wall)))
    return cell, wall, False


def write(maze: MazeData, options: Values) -> bytes:
    cell, wall, as_tiles = _sizes(maze.plan.grid, options)
    if as_tiles:
        file = io.BytesIO()
        _from_tiles(maze, options, cell, int(wall)).save(file, "PNG", compress_level=3)
        picture = file.getvalue()
    else:
        picture = rasterise(svg.worded(*findings.laid_on(maze.plan, options), cell, wall), cell)
    return _holding(picture, maze)


def write_on_original(maze: MazeData, options: Values) -> bytes:
    file = io.BytesIO()
    overlay.as_picture(*overlay.searched(maze, options)).save(file, "PNG", compress_level=1)
    return file.getvalue() if maze.is_traced else _holding(file.getvalue(), maze)


def for_print(drawing: Drawing, inches_a_cell: float, dpi: int, maze: MazeData) -> bytes:
    """A PNG with its resolution recorded, so that it opens at its real size."""
    dots_a_metre = round(dpi / _METRES_AN_INCH).to_bytes(4)
    picture = rasterise(drawing, inches_a_cell * dpi)
    return _holding(_with(picture, b"pHYs" + 2 * dots_a_metre + b"\1"), maze)


def _holding(picture: bytes, maze: MazeData) -> bytes:
    return _with(picture, _CHUNK + native.pack(maze))


def _with(picture: bytes, chunk: bytes) -> bytes:
    return picture[:HEADER_END] + framed(chunk) + picture[HEADER_END:]


def framed(chunk: bytes) -> bytes:
    """A chunk's name and data, with its length before and its checksum after."""
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def of_lines(compressed: bytes, width: int, height: int) -> bytes:
    """An RGB picture. For tiny ones by the million, Pillow's setting up is most of the time."""
    header = struct.pack(">4sIIBB3x", b"IHDR", width, height, 8, 2)
    return _SIGNATURE + b"".join(map(framed, (header, b"IDAT" + compressed, b"IEND")))


def read_embedded(data: bytes) -> MazeData | None:
    """The maze in a PNG that Hedgerow wrote."""
    place = HEADER_END if data.startswith(_SIGNATURE) else len(data)
    while place < len(data) and (kind := data[place + 4 : place + 8]).isalpha() and kind != b"IEND":
        end = place + 8 + int.from_bytes(data[place : place + 4])
        if kind == _CHUNK:
            return native.unpack(data[place + 8 : end])
        place = end + 4
    return None


def _from_tiles(maze: MazeData, options: Values, cell: int, wall: int) -> "Image":
    from PIL import Image

    plan, look = findings.laid_on(maze.plan, options)
    fill, path = shading(plan, look), endpoints.solution(plan) if look["solution"] else None
    tiles = t.outlined(plan)
    colours = [style.floor_of(look), look["wall_color"]]  # two colours make a much smaller file
    if fill or plan.grid.mask is not None or (plan.start, plan.finish) != (None, None):
        colours += [look[f"{name}_color"] for name in ("start", "finish", "solution")]
        colours.append(look["background"])
    if fill:
        bands, shades = fill[0].reshape(plan.grid.shape), fill[1]
        shaded = np.where(bands < 0, t.FLOOR, bands + len(colours)).astype(np.uint8)
        for part in (t.CELLS, *t.BESIDE.values(), np.s_[:-1:2, :-1:2]):
            tiles[part] = np.where(tiles[part] == t.FLOOR, shaded, tiles[part])
        colours += shades
    picture = Image.fromarray(t.widen(t.mark(tiles, plan, path), cell - wall, wall))
    picture.putpalette(bytes.fromhex("".join(c.replace("none", "#ffffff")[1:] for c in colours)))
    if "none" in colours:
        picture.info["transparency"] = bytes(0 if colour == "none" else 255 for colour in colours)
    return picture


FORMATS = (
    Format(
        "png",
        "PNG picture",
        "png",
        "image/png",
        write,
        svg.OPTIONS,
        write_on_original=write_on_original,
        check=_sizes,
        keeps_items=True,
        sized=quiz_sheets.sized,
        is_a_puzzle=True,
    ),
)
