"""An illustrated maze's art: in full round the maze and on its islands, and pale under it."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.grids.art import Art
from hedgerow.grids.plan import Door, Plan
from hedgerow.support import images
from hedgerow.support.colours import LUMA, lightness
from hedgerow.support.errors import MazeError
from hedgerow.support.morphology import closed, spread
from hedgerow.support.options import Values, choice

if TYPE_CHECKING:
    from PIL.Image import Image

ART = choice(
    "art",
    "Draw an illustration in color, in gray, or as lines to color in.",
    ("color", "gray", "lines"),
).shown("Draw the illustration in")

_LONGEST_SIDE, _FLOOR_SIDE = 1400, 700  # pixels; the floor has no fine detail
_THICKEST_LINE = 0.003  # of the longer side, however large the cells
_BLACK_INK_ALONE, _ANY_INKS = "#000000", "#1b1f24"  # a PDF has a black layer's picture in grey
_LUMA = np.array(LUMA, np.float32)
_STRENGTH, _DARKEST_FLOOR = 0.6, 182  # of the art's colours under the floor; and out of 255
_GREY_FLOOR = 0.75  # of the colours' contrast, as a pencil must show on it
_DIMMED = 0.35  # of the floor's brightness, under light walls
_INK, _FAINT_INK, _LIGHT_WALLS = 60, 205, 140  # out of 255; lines under the maze are faint
_EDGE = 30  # the step in a channel, out of 255, from which two colours get a line between them
_SOLID = 95  # what is darker than this stays black among lines, as an eye does
# In cells:
_LINE, _THICKEST_STROKE = 0.06, 0.3  # a line of the art; and one that could pass for a wall
_DOORWAY, _BEFORE_A_DOOR = 1.1, 0.6  # the width and the length of the way that is kept clear


def layers(plan: Plan, look: Values) -> list[Layer]:
    """The art's layer, if the maze has one and the format can show it."""
    grid = plan.grid
    if look.get("art") and not grid.is_illustrated:
        raise MazeError("{@art} applies only with {@picture}", "art")
    if not grid.is_illustrated or look.get("lines_only"):
        return []
    corners = Paths.line(np.array([(0, 0), grid.geometry.extent]))
    has_light_walls = 255 * lightness(look["wall_color"]) > _LIGHT_WALLS
    manner, side = look.get("art") or "color", look.get("art_pixels", _LONGEST_SIDE)
    doors = plan.doors if side == _LONGEST_SIDE else ()  # nobody enters a small answer
    picture = _as_png(grid, grid.art, doors, manner, has_light_walls, side)
    ink = _ANY_INKS if manner == "color" else _BLACK_INK_ALONE
    return [Layer("art", corners, ink, filled=True, picture=picture)]


@lru_cache(maxsize=64)  # a puzzle and its answer share it, and so do a book's puzzles of one scene
def _as_png(
    grid: Grid, art: Art, doors: tuple[Door, ...], manner: str, has_light_walls: bool, side: int
) -> bytes:
    from PIL import Image, ImageChops, ImageOps

    picture = images.open_picture(art.picture).convert("RGBA")
    if (times := max(picture.size) // side) > 1:
        picture = picture.reduce(times)
    elif max(picture.size) < _LONGEST_SIDE:
        picture = ImageOps.contain(picture, (_LONGEST_SIDE,) * 2)
    cell = picture.width / grid.geometry.extent[0]
    full, alpha = images.on_white(picture), picture.getchannel("A")
    lines = _lines(full, alpha, cell)
    if manner == "gray":
        full = full.convert("L")
    if manner == "color":
        floor = _paled(full, cell)
    elif manner == "gray":
        floor, full = images.in_grey(_paled(full, cell), _GREY_FLOOR), images.in_grey(full)
    else:
        floor = _inked(Image.new("L", full.size, "white"), _FAINT_INK, lines)
        is_solid = np.asarray(full).max(axis=2) < _SOLID
        full = Image.fromarray(np.where(is_solid, np.uint8(_INK), np.uint8(255)))
    if has_light_walls:
        floor = floor.point(lambda level: level * _DIMMED)
    under = _under_the_maze(grid, doors, picture.size, cell)
    whole = Image.composite(floor, _inked(full, _INK, lines), under)
    whole.putalpha(ImageChops.lighter(alpha, ImageChops.subtract(lines, under)))
    return images.as_small_png(whole) if manner == "color" else images.as_png(whole)


def _inked(picture: "Image", grey: int, shares: "Image") -> "Image":
    inked = picture.copy()
    inked.paste((grey,) * len(picture.getbands()), mask=shares)
    return inked


def _paled(picture: "Image", cell: float) -> "Image":
    """The picture's colours, light enough for walls to stand out, and with no thin dark stroke."""
    from PIL import Image

    times = max(max(picture.size) // _FLOOR_SIDE, 1)
    reach = round(_THICKEST_STROKE * cell / times) // 2
    depth = 255 - closed(np.asarray(picture.reduce(times)), reach).astype(np.float32)
    darkness = (depth @ _LUMA)[..., None] if picture.mode == "RGB" else depth
    paled = 255 - depth * np.minimum(_STRENGTH, (255 - _DARKEST_FLOOR) / (darkness + 1))
    return Image.fromarray(paled.astype(np.uint8)).resize(picture.size, Image.Resampling.BILINEAR)


def _lines(picture: "Image", alpha: "Image", cell: float) -> "Image":
    """How much each pixel lies on the figure's outline, or on a clear edge between two colours."""
    from PIL import Image, ImageFilter

    edges = np.zeros(alpha.size[::-1], bool)
    for channel in map(np.asarray, (*picture.split(), alpha)):
        edges |= spread(channel, 1, np.maximum) - spread(channel, 1, np.minimum) > _EDGE
    width = max(min(_LINE * cell, _THICKEST_LINE * max(alpha.size)), 1.5)
    cover = Image.fromarray(edges * np.uint8(255)).filter(ImageFilter.BoxBlur(width / 2))
    return cover.point(lambda level: 2 * width * level - 255 / 2)


def _under_the_maze(
    grid: Grid, doors: tuple[Door, ...], size: tuple[int, int], cell: float
) -> "Image":
    """How much each pixel lies under a cell, or in the way out of a door."""
    from PIL import Image, ImageDraw

    under = Image.new("L", size)
    pen = ImageDraw.Draw(under)
    outlines = parts.floors(grid, np.flatnonzero(grid.topology.members)).placed(cell).split()
    for outline in outlines:
        pen.polygon(outline.ravel().tolist(), 255, 255)
    for door in doors:
        middle, out = parts.doorway(grid, door)
        for along in np.linspace(0, _BEFORE_A_DOOR, 8):
            pen.circle(((middle + along * out) * cell).tolist(), _DOORWAY * cell / 2, 255)
    return under
