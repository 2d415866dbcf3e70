"""The ways in which a picture's tones could be walls, floor and marks, in any light."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from hedgerow.reading.pictures.grid_lines import without_grid_lines
from hedgerow.reading.pictures.hues import hues_of
from hedgerow.support.arrays import TOUCHING, Array, Bools, Bytes, rim
from hedgerow.support.darkness import in_any_light

_WORKING_PIXELS = 3_200_000
_SPARSELY = np.s_[::4, ::4]  # enough pixels for a statistic
_ONE_CHANNEL = 2.5  # how much more a channel varies than grey does, where walls differ only in hue
# Darkness, out of 255:
_PLAIN_FLOOR, _WALL, _PLAIN_WALL = 60, 80, 200
_GRAIN = 5  # pixels
# The light:
_PAPER = 90  # the percentile of brightness
_WHITE_ENOUGH = 0.55  # the least ratio between the channels of paper under a coloured lamp
# Colours:
_FAINTEST_MARK = 40  # the spread between its channels, and its distance from other colours
_MIXES = (-0.3, 1.5)  # from the floor's tint at 0 to the walls' at 1, with a JPEG's overshoot
_MOST_MARKS, _SMALLEST_MARK = 200, 9  # a count, and pixels
_DOT, _LARGEST_MARK = 0.03, 0.25  # of the picture's side
_SOLID = 0.2  # the share of its square that a mark fills, and a stroke does not
_LEAST_STROKES = 0.02  # of all the ink; less is no drawn path
_PAINTED_WALLS = (0.03, 3)  # their ink, as a share of the dark walls'
_FEWEST_JOINS, _SCRAPS_JOINED = 8, 0.25  # a drawn path joins fewer scraps of wall than these


class Mark(NamedTuple):
    hue: int
    box: tuple[slice, ...]
    area: int


class Tones(NamedTuple):
    darkness: Bytes  # 255 is wall, and the marks are left out
    walls: Bools
    marks: list[Mark]
    hues: Bytes
    step: int  # the picture's pixels in one of these
    light_walls: bool


def readings(picture: Image.Image) -> Iterator[Iterator[Tones]]:
    """The ways to see a picture with dark walls, and those with light ones; the likelier first."""
    step = int(np.ceil(np.sqrt(picture.width * picture.height / _WORKING_PIXELS)))
    small = (picture if picture.mode in ("L", "RGB") else picture.convert("RGB")).reduce(step)
    colours, grey = np.asarray(small.convert("RGB")), np.asarray(small.convert("L"))
    sample = colours[_SPARSELY].reshape(-1, 3)
    if sample.std(axis=0).max() > _ONE_CHANNEL * grey[_SPARSELY].std():  # as blue on black
        grey = colours[..., sample.std(axis=0).argmax()]
    colours = _balanced(colours)
    # Walls are mostly the lesser tone in the middle of a picture.
    inner = tuple(slice(length // 4, length - length // 4) for length in grey.shape)
    middle = grey[inner][_SPARSELY]
    likeliest = bool(np.median(middle) < np.percentile(middle, (1, 99)).mean())
    for light_walls in (likeliest, not likeliest):
        if (darkness := in_any_light(255 - grey if light_walls else grey)) is None:
            return
        yield _choices(darkness, colours, step, light_walls)


def _choices(darkness: Bytes, colours: Bytes, step: int, light_walls: bool) -> Iterator[Tones]:
    """What may be wall, the likeliest first. A drawn path or a desk may not be."""
    hues = hues_of(colours, _FAINTEST_MARK)
    darkness, line_width = without_grid_lines(darkness, _WALL)
    rare = _stands_out(colours, hues, darkness)
    if line_width:
        rare = ndimage.grey_opening(rare, (line_width, line_width))
    marks, spots, strokes = _coloured(hues, rare, darkness >= _WALL)

    def seen(kept: Bytes) -> Tones:
        return Tones(kept, kept >= _WALL, marks, np.where(spots, hues, 0), step, light_walls)

    if _joins_walls(rare & ~spots, (darkness >= _WALL) & ~rare):
        yield seen(np.where(spots, 0, np.where(rare, 255, darkness)))
        return
    if strokes.any():
        yield seen(np.where(spots | strokes, 0, darkness))
    yield seen(kept := np.where(spots, 0, darkness))
    if (desk := _touching_the_edge(kept >= _WALL)).any():
        yield seen(np.where(desk, 0, kept))


def _touching_the_edge(ink: Bools) -> Bools:
    """The ink that runs out of the picture, with its grain, as the desk round a sheet does."""
    labels, _ = ndimage.label(ndimage.maximum_filter(ink, _GRAIN))
    touching: Bools = np.isin(labels, rim(labels)) & (labels > 0)
    return touching


def _joins_walls(painted: Bools, dark: Bools) -> bool:
    """Whether a colour is wall too, as the dark walls are only scraps without it."""
    least, most = _PAINTED_WALLS
    if not least < np.count_nonzero(painted) / (np.count_nonzero(dark) + 1) < most:
        return False
    joined = ndimage.maximum_filter(painted, 3) | dark
    scraps, wholes = (ndimage.label(one, TOUCHING)[1] for one in (dark, joined))
    return bool(scraps - wholes > max(_FEWEST_JOINS, _SCRAPS_JOINED * scraps))


def _balanced(colours: Bytes) -> Bytes:
    """The colours with the tint of the paper, or of its light, taken out."""
    paper = np.percentile(colours[_SPARSELY], _PAPER, axis=(0, 1))
    if not _WHITE_ENOUGH * paper.max() <= paper.min() < paper.max():
        return colours
    balanced: Bytes = (colours * (paper.min() / paper).astype(np.float32)).astype(np.uint8)
    return balanced


def _stands_out(colours: Bytes, hues: Bytes, darkness: Bytes) -> Bools:
    """The coloured pixels that are neither the walls' colour nor the floor's, nor a mix of them."""

    def tints(some: Array) -> Array:
        tint: Array = some - some.mean(axis=-1, keepdims=True, dtype=np.float32)
        return tint

    found: Bools = hues > 0
    sample, tone = colours[::3, ::3], darkness[::3, ::3]
    plain = tone > _PLAIN_WALL, tone < _PLAIN_FLOOR
    if not all(part.any() for part in (found, *plain)):
        return found
    wall, floor = (np.median(tints(sample[part]), axis=0) for part in plain)
    own, axis = tints(colours[found]) - floor, wall - floor
    along = (own @ axis / max(axis @ axis, 1)).clip(*_MIXES)
    found[found] = np.ptp(own - along[:, None] * axis, axis=1) > _FAINTEST_MARK
    return found


def _coloured(hues: Bytes, rare: Bools, dark: Bools) -> tuple[list[Mark], Bools, Bools]:
    """The marks, their pixels, and those of the long strokes that may be a drawn path."""
    if not rare.any():
        return [], rare, rare
    labels, _ = ndimage.label(ndimage.maximum_filter(rare, 3), TOUCHING)
    areas, boxes = np.bincount(labels[rare]), ndimage.find_objects(labels)
    marks: list[Mark] = []
    is_spot = np.zeros(len(boxes) + 1, bool)
    for label in np.argsort(-areas, stable=True)[:_MOST_MARKS].tolist():
        if label and areas[label] >= _SMALLEST_MARK:
            box = boxes[label - 1]
            size = max(labels[box].shape)
            is_solid = areas[label] > _SOLID * (size - 2) ** 2 or size < _DOT * max(hues.shape)
            if size < _LARGEST_MARK * max(hues.shape) and is_solid:
                own = hues[box][(labels[box] == label) & rare[box]]
                marks.append(Mark(int(np.bincount(own).argmax()), box, len(own)))
                is_spot[label] = True
    spots = is_spot[labels] & rare
    strokes = rare & ~spots & dark
    if strokes.sum() <= _LEAST_STROKES * dark.sum():
        strokes[:] = False
    return marks, _with_fringes(spots, dark), strokes


def _with_fringes(spots: Bools, dark: Bools) -> Bools:
    """The marks with the dark specks on their rims, where their colour blends into the floor's."""
    if not spots.any():
        return spots
    labels, _ = ndimage.label(dark & ~spots, TOUCHING)
    reaches_out = np.zeros(labels.max() + 1, bool)
    reaches_out[labels[~ndimage.maximum_filter(spots, _GRAIN)]] = True
    whole: Bools = spots | ~reaches_out[labels]
    return whole
