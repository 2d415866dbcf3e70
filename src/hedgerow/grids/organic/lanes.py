"""Lays lanes along curves, and gives each pixel to the nearest. Recipes depend on all of it.

A point is a row of x and y, in 256ths of a pixel.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, ints_of
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.support.arrays import Bools, Ints

FINE = 256  # steps in a pixel
STEP = cython.declare(cython.int, FINE)
HAIRPIN = cython.declare(cython.int, 62)  # hundredths: a chord shorter than this of its arc is one


def kept_apart(points: Ints, places: Ints, shape: tuple[int, ...], apart: cython.int) -> Bools:
    """The points that keep `apart` from those kept before them, other than along their own curve.

    A row of `places` has a point's curve, its distance along that, and the curve's whole length.
    """
    height: cython.int = shape[0]
    width: cython.int = shape[1]
    count: cython.int = len(points)
    kept, occupants = np.zeros(count, bool), np.full(shape, -1, np.int32)
    point, place = ints_of(points, 2 * count), ints_of(places, 3 * count)
    is_kept, occupant = bytes_of(kept, count), ints_of(occupants, height * width)
    reach: cython.int = apart // STEP + 1
    index: cython.int
    for index in range(count):
        pulse("Laying out cells", index, count)
        x, y = point[2 * index] // STEP, point[2 * index + 1] // STEP
        has_room: cython.bint = True
        for row in range(max(y - reach, 0), min(y + reach + 1, height)):
            for column in range(max(x - reach, 0), min(x + reach + 1, width)):
                other = occupant[row * width + column]
                if other >= 0 and crowds(point, place, index, other, apart):
                    has_room = False
        if has_room:
            is_kept[index], occupant[y * width + x] = True, index
    return kept


@cython.cfunc
@cython.exceptval(check=False)
def crowds(
    point: cython.p_int, place: cython.p_int, one: cython.int, other: cython.int, apart: cython.int
) -> cython.bint:
    gap = squared(point[2 * one] - point[2 * other], point[2 * one + 1] - point[2 * other + 1])
    if gap >= squared(apart, 0):
        return False
    if place[3 * one] != place[3 * other]:
        return True
    arc: cython.longlong = abs(place[3 * one + 1] - place[3 * other + 1])
    arc = min(arc, place[3 * one + 2] - arc)
    return gap < squared(arc * HAIRPIN // 100, 0)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def squared(across: cython.longlong, down: cython.longlong) -> cython.longlong:
    return across * across + down * down


def nearest(points: Ints, cells: Ints, shape: tuple[int, ...], reach: cython.int) -> Ints:
    """For each pixel, the cell of the nearest point within `reach` pixels, or else -1."""
    height: cython.int = shape[0]
    width: cython.int = shape[1]
    count: cython.int = len(points)
    labels = np.full(shape, -1, np.int32)
    gaps = np.full(shape, (reach * FINE) ** 2, np.int32)
    point, cell = ints_of(points, 2 * count), ints_of(cells, count)
    label, least = ints_of(labels, height * width), ints_of(gaps, height * width)
    index: cython.int
    for index in range(count):
        pulse("Laying out cells", index, count)
        x, y = point[2 * index], point[2 * index + 1]
        for row in range(max(y // STEP - reach, 0), min(y // STEP + reach + 1, height)):
            for column in range(max(x // STEP - reach, 0), min(x // STEP + reach + 1, width)):
                gap = squared(column * STEP + STEP // 2 - x, row * STEP + STEP // 2 - y)
                pixel = row * width + column
                if gap < least[pixel]:
                    least[pixel], label[pixel] = cython.cast(cython.int, gap), cell[index]
    return labels
