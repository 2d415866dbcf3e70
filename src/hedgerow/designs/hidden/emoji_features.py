"""An emoji as a hidden picture, with its eyes and other inner features as holes.

Lengths are in cells, since one path must have room to go into each part and out again.
"""

from functools import lru_cache

import numpy as np

from hedgerow.shaping import lettering
from hedgerow.shaping.stencil import trim
from hedgerow.support.arrays import Bools, Floats

USUAL_SIDE = 56  # the most that leaves room for a pencil on A4
LEAST_SIDE = 38  # under this, features run together
_FINEST_SIDE = 80  # at this, every line of the font is kept

_PIXELS_A_CELL = 6
_MARGIN = 3
_RIM = 2.8  # what is kept of the figure round its holes
_MOST_IN_PATCHES = 0.22  # of a figure; one with more is kept as the font draws it
_MOST_PIECES = 8  # if it is in no more pieces than this
# Half the widths of things, as they are found and drawn with discs.
_GAP_IN_AN_OUTLINE = 0.6
_PATCH = 2.2  # solid ink, wider than any line, at the usual side
_LIMB, _THINNEST_PART = 1.3, 0.9


@lru_cache(maxsize=32)
def stencil(emoji: str, side: int) -> Bools:
    """The figure of an emoji whose longer side will be so many cells."""
    from scipy import ndimage

    side = min(side, _FINEST_SIDE)
    lines = lettering.line_art(emoji, side * _PIXELS_A_CELL)
    lines = np.pad(lines, _MARGIN * _PIXELS_A_CELL)
    enclosed = ndimage.binary_fill_holes(_grown(lines, _GAP_IN_AN_OUTLINE))
    figure = lines | _shrunk(enclosed, _GAP_IN_AN_OUTLINE)
    if _is_best_as_drawn(lines, figure, side):
        return trim(_with_thick_limbs(lines))
    holes = lines & _shrunk(figure, _RIM)
    return trim(_opened(_with_thick_limbs(figure) & ~holes, _THINNEST_PART))


def _is_best_as_drawn(lines: Bools, figure: Bools, side: int) -> bool:
    """Whether the route should follow the font's ink, and leave the light parts as its holes.

    As holes, a dog's ears or a hedgehog's spines would leave the figure hollow. But as ink, each
    of a strawberry's seeds would need a line to lead to it.
    """
    from scipy import ndimage

    patches = _opened(lines, _PATCH * side / USUAL_SIDE)
    is_dark = patches.sum() > _MOST_IN_PATCHES * figure.sum()
    return bool(is_dark and ndimage.label(lines)[1] <= _MOST_PIECES)


def _with_thick_limbs(figure: Bools) -> Bools:
    """The figure with its thin limbs, such as candles and whiskers, widened about their middles."""
    from scipy import ndimage

    depth = _depth(figure)
    is_middle = depth >= ndimage.maximum_filter(depth, 3) - 0.5 / _PIXELS_A_CELL
    return figure | _grown(is_middle & figure & ~_opened(figure, _LIMB), _LIMB)


def _depth(shape: Bools) -> Floats:
    from scipy import ndimage

    depth: Floats = np.asarray(ndimage.distance_transform_edt(shape)) / _PIXELS_A_CELL
    return depth


def _shrunk(shape: Bools, radius: float) -> Bools:
    return _depth(shape) > radius


def _grown(shape: Bools, radius: float) -> Bools:
    return ~_shrunk(~shape, radius) if shape.any() else shape


def _opened(shape: Bools, radius: float) -> Bools:
    """The parts of a shape that a disc can reach from within."""
    return _grown(_shrunk(shape, radius), radius)
