"""Reads the arrow that stands at a door."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hedgerow.support.arrays import TOUCHING, Bools, Floats, Ints

if TYPE_CHECKING:
    from PIL.Image import Image

IN, OUT = 1, -1
_INK = 70  # the least difference from the floor, out of 255, in one channel
_USUAL_REACH, _REACH = 0.03, (2.5, 12)  # from door to arrow: of the picture, and in corridors
_WINDOW = 3  # reaches on each side of a door, so that a long arrow is seen whole
_PIXELS_TO_REACH = 100  # a longer reach is scaled down to this
_SLANTS = np.radians(sorted(range(-45, 46, 5), key=abs))
_STRAIGHT_ON = np.radians(18)  # at a greater slant, any letter's corner looks like a tip
_DEEPEST = 1.2  # corridors that an arrow reaches into the maze
_SHORTEST_HEAD = 5  # pixels
_SHARPEST_HEAD = 2  # its length, of its width
_WOBBLE = 0.14  # how far a head's edges may stray from two straight lines, of its width
_BLUNTEST_TIP = 0.3  # of the head's width
_LEAST_BARB = 0.17  # of the head's width, on each side of the shaft
_BLUNTEST_TRIANGLE = 0.45  # its length, of its width
_BARBS = 0.3  # of the head's length; a rounded head takes this long to narrow to its shaft
_LETTERS = 2.5  # the most that those of a word differ in ink; and lie apart, in heights
_MOST_STRAYS = 0.04  # the share of a plain shape's pixels that are of another colour


class Door(NamedTuple):
    cell: int
    point: Floats  # x and y, in the picture
    inwards: Floats  # a direction, of length 1


def way_at(picture: "Image", door: Door, corridor: float) -> int | None:
    """IN or OUT, as an arrow at the door points; or None if it has none."""
    reach = np.clip(_USUAL_REACH * max(picture.size), *np.multiply(_REACH, corridor))
    first = (door.point - _WINDOW * reach).clip(0).astype(int)
    last = np.minimum(door.point + _WINDOW * reach, picture.size).astype(int)
    step = int(reach // _PIXELS_TO_REACH) + 1
    colours = np.asarray(picture.crop((*first, *last)).convert("RGB").reduce(step), np.int16)
    floor = np.median(colours.reshape(-1, 3), axis=0).astype(np.int16)
    ink = np.abs(colours - floor).max(axis=2) > _INK
    places = np.argwhere(ink)[:, ::-1] + (first - door.point) / step
    corridor, reach = corridor / step, reach / step
    along, across = _turned(places, door.inwards)
    in_line = (np.abs(across) < corridor / 3) & (along > -reach) & (along < corridor / 3)
    if not in_line.any():
        return None
    from scipy import ndimage

    labels = ndimage.label(ink, TOUCHING)[0]
    # The nearest thing in line with the door; a word beyond it is not looked at.
    is_own = labels == labels[ink][in_line][np.abs(along[in_line]).argmin()]
    is_a_wall = along[is_own[ink]].max() > _DEEPEST * corridor
    letters = _letters_beside(labels[ink], is_own[ink], places)
    if is_a_wall or letters > 1:
        return None
    # A letter A or a wedge of cheese is a triangle too, but has holes or several colours.
    body = colours[ndimage.binary_erosion(ndimage.binary_fill_holes(is_own))]
    strays = np.abs(body - np.median(body, axis=0)).max(axis=1) > _INK if len(body) else [False]
    is_plain = bool(np.mean(strays) < _MOST_STRAYS) and not letters
    for slant in _SLANTS:
        axis = np.array(_turned(door.inwards, np.array((np.cos(slant), np.sin(slant)))))
        may_lack_a_shaft = is_plain and abs(slant) < _STRAIGHT_ON
        for way in (IN, OUT):
            if _is_an_arrow(*_turned(places[is_own[ink]], way * axis), may_lack_a_shaft):
                return way
    return None


def _letters_beside(labels: Ints, is_own: Bools, places: Floats) -> int:
    """How many more things of about a shape's size stand level with it, close by."""
    areas = np.bincount(labels)[1:]
    x, y = (np.bincount(labels, axis)[1:] / areas for axis in (places - places[is_own].mean(0)).T)
    height = np.ptp(places[is_own, 1]) + 1
    is_alike = (areas > is_own.sum() / _LETTERS) & (areas < is_own.sum() * _LETTERS)
    return int(np.sum(is_alike & (abs(y) < height / 3) & (abs(x) < _LETTERS * height))) - 1


def _turned(places: Floats, axis: Floats) -> tuple[Floats, Floats]:
    """How far places lie along an axis, and to its side."""
    return places @ axis, places @ (-axis[1], axis[0])


def _is_an_arrow(along: Floats, across: Floats, may_lack_a_shaft: bool) -> bool:
    """Whether a shape widens evenly from a tip in front, and then ends or narrows to a shaft."""
    slices = (along.max() - along).round().astype(int)
    lefts, rights = np.full(slices.max() + 1, np.inf), np.full(slices.max() + 1, -np.inf)
    np.minimum.at(lefts, slices, across - 1 / 2)
    np.maximum.at(rights, slices, across + 1 / 2)
    widths = (rights - lefts).clip(0)
    base = int(widths.argmax())
    width, head = widths[base], np.flatnonzero(widths[: base + 1])
    if base > _SHARPEST_HEAD * width:
        return False
    if len(head) < _SHORTEST_HEAD or widths[0] > _BLUNTEST_TIP * width + 1:
        return False
    middle = (lefts[base] + rights[base]) / 2
    straight = np.linspace(widths[0], width, base + 1)[head] / 2
    strays = np.maximum(
        np.abs(middle - straight - lefts[head]), np.abs(middle + straight - rights[head])
    )
    if strays.max() > _WOBBLE * width + 1 / 2:
        return False
    behind = base + round(_BARBS * base) + 2
    if len(widths) - behind < _SHORTEST_HEAD:
        return bool(may_lack_a_shaft and base > _BLUNTEST_TRIANGLE * width)
    barbs = lefts[behind] - lefts[base], rights[base] - rights[behind]
    has_a_shaft = len(widths) > width and widths[behind] < 2 * widths[behind + 2]
    return bool(has_a_shaft and min(barbs) > _LEAST_BARB * width)
