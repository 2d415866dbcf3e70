"""A portrait's walls, which swell where its photograph is dark."""

from functools import lru_cache

import numpy as np

from hedgerow.drawing import parts, style
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.weighted_walls import shores, swelling
from hedgerow.grids import Grid
from hedgerow.grids.art import Art
from hedgerow.grids.plan import Plan
from hedgerow.support import bit_codes, images, limits
from hedgerow.support.arrays import Floats
from hedgerow.support.colours import lightness
from hedgerow.support.options import Values

_OPENING = 0.28  # of a lane, which every passage keeps clear
_PIXELS_A_LANE = 3  # of the tones
_UNDER_A_SOLUTION = 0.45  # the strength of the swellings' colour
_ARC_TOLERANCE = 0.02  # lanes
_BYTES_A_SQUARE_LANE = 8000


def layers(plan: Plan, look: Values, wall: float) -> list[Layer]:
    """What a portrait adds to walls that are `wall` cells thick.

    `look` may have the "opening", in cells, that a pen needs.
    """
    grid = plan.grid
    colour, floor = look["wall_color"], style.floor_of(look).replace("none", "#ffffff")
    is_negative = lightness(colour) > lightness(floor)
    opening = max(look.get("opening", 0) / grid.lane, _OPENING)
    outline = _outline(
        grid, grid.art, plan.openings().tobytes(), wall / grid.lane, opening, is_negative
    )
    if look["solution"]:
        colour = _mixed(floor, colour, _UNDER_A_SOLUTION)
        return [Layer("weights", outline, colour, filled=True, rule="nonzero")]
    return [Layer("walls.weights", outline, colour, filled=True, rule="nonzero")]


@lru_cache(maxsize=1)  # a puzzle and its answer share it
def _outline(
    grid: Grid, art: Art, openings: bytes, thinnest: float, opening: float, is_negative: bool
) -> Paths:
    size = np.array(grid.geometry.extent) / grid.lane
    walls = parts.walls(grid, np.frombuffer(openings, np.uint8)).placed(1 / grid.lane)
    if not len(walls.points):
        return walls
    with limits.memory_for(int(_BYTES_A_SQUARE_LANE * size.prod()), "drawing this maze"):
        tones = _tones(art, size)
        darkness = tones if is_negative else 1 - tones
        inks = thinnest + max(1 - opening - thinnest, 0) * darkness
        shore = shores.of_walls(walls.flattened(_ARC_TOLERANCE), size, opening)
        outline = swelling.outline(shore, inks, _slits(grid, inks.shape), size, thinnest)
    return outline.placed(grid.lane)


def _tones(art: Art, size: Floats) -> Floats:
    """The art's tones, from 0 for black to 1."""
    pixels = np.ceil(size * _PIXELS_A_LANE).astype(int).tolist()
    tones: Floats = np.asarray(images.open_picture(art.picture).convert("L").resize(pixels)) / 255
    return tones


def _slits(grid: Grid, shape: tuple[int, ...]) -> Floats:
    """The share of each pixel that lies in a slit of the outline, and so is inked already."""
    from PIL import Image

    code = grid.outline_code() if grid.takes_any_outline else None
    if not code:
        return np.zeros(shape)
    slits = Image.fromarray((~bit_codes.decode(code)).astype(np.float32))
    return np.asarray(slits.resize((shape[1], shape[0]), Image.Resampling.BOX))


def _mixed(one: str, other: str, share: float) -> str:
    first, second = (np.array(list(bytes.fromhex(colour[1:]))) for colour in (one, other))
    return "#" + bytes(np.rint(first + share * (second - first)).astype(np.uint8)).hex()
