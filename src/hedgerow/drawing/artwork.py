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
from hedgerow.support.arrays import Array, Bytes, Floats
from hedgerow.support.colours import LUMA, lightness
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, choice

if TYPE_CHECKING:
    from PIL.Image import Image

ART = choice(
    "art",
    "Draw an illustration in color, in gray, or as lines to color in.",
    ("color", "gray", "lines"),
).shown("Draw the illustration in")

_LONGEST_SIDE = 1400  # pixels
_LUMA = np.array(LUMA, np.float32)
_STRENGTH, _DARKEST_FLOOR = 0.6, 182  # of the art's colours under the floor; and out of 255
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
    picture = _as_png(grid, grid.art, plan.doors, look.get("art") or "color", has_light_walls)
    return [Layer("art", corners, look["wall_color"], filled=True, picture=picture)]


@lru_cache(maxsize=4)  # a puzzle and its answer share it
def _as_png(
    grid: Grid, art: Art, doors: tuple[Door, ...], manner: str, has_light_walls: bool
) -> bytes:
    from PIL import Image, ImageOps

    picture = images.open_picture(art.picture).convert("RGBA")
    picture = ImageOps.contain(picture, (_LONGEST_SIDE,) * 2)
    cell = picture.width / grid.geometry.extent[0]
    on_paper = images.on_white(picture)
    full, alpha = np.asarray(on_paper, np.float32), np.asarray(picture.getchannel("A"))
    floor, lines = _paled(on_paper, cell), _lines(on_paper, alpha, cell)
    if manner == "gray":
        full, floor = (np.dstack([one @ _LUMA] * 3) for one in (full, floor))
    elif manner == "lines":
        paper = np.full_like(full, 255)
        floor = _mixed(paper, np.float32(_FAINT_INK), lines)
        full = _mixed(paper, np.float32(_INK), (full.max(axis=2) < _SOLID) * np.uint8(255))
    if has_light_walls:
        floor = floor * _DIMMED
    around = _mixed(full, np.float32(_INK), lines)
    under = _under_the_maze(grid, doors, picture.size, cell)
    colours = _mixed(around, floor, under).astype(np.uint8)
    shown = np.maximum(alpha, np.minimum(lines, 255 - under))
    return images.as_small_png(Image.fromarray(np.dstack((colours, shown))))


def _mixed(one: Array, other: Array | np.float32, shares: Bytes) -> Floats:
    mixed: Floats = one + (other - one) * (shares[..., None] / np.float32(255))
    return mixed


def _paled(picture: "Image", cell: float) -> Floats:
    """The picture's colours, light enough for walls to stand out, and with no thin dark stroke."""
    from scipy import ndimage

    span = round(_THICKEST_STROKE * cell) | 1
    depth = 255 - ndimage.grey_closing(np.asarray(picture), (span, span, 1)).astype(np.float32)
    darkness = (depth @ _LUMA)[..., None]
    paled: Floats = 255 - depth * np.minimum(_STRENGTH, (255 - _DARKEST_FLOOR) / (darkness + 1))
    return paled


def _lines(picture: "Image", alpha: Bytes, cell: float) -> Bytes:
    """How much each pixel lies on the figure's outline, or on a clear edge between two colours."""
    from scipy import ndimage

    channels = np.dstack((np.asarray(picture), alpha))
    steps = ndimage.morphological_gradient(channels, (3, 3, 1)).max(axis=2)
    edges = (steps > _EDGE).astype(np.float32)
    width = max(_LINE * cell, 1.5)
    cover = ndimage.gaussian_filter(edges, width / 3) * width
    lines: Bytes = (255 * (2 * cover - 1 / 2).clip(0, 1)).astype(np.uint8)
    return lines


def _under_the_maze(
    grid: Grid, doors: tuple[Door, ...], size: tuple[int, int], cell: float
) -> Bytes:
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
    return np.asarray(under)
