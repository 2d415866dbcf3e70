"""Divides a figure's pixels among seeds, and follows the edges. Recipes depend on all of it.

A picture is an array of labels with a margin: below 0 is not the figure.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, draw_below, ints_of, scramble
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.support.arrays import Bools, Ints

FREE = cython.declare(cython.int, -3)
QUEUED = cython.declare(cython.int, -4)
DARTS_A_SEED = cython.declare(cython.int, 40)


def scatter(figure: Bools, apart: cython.int) -> Ints:
    """Random pixels of the figure, at least so far apart, until there is no room for another."""
    width: cython.int = figure.shape[1]
    size: cython.int = figure.size
    room, seeds = figure.copy(), np.empty(size, np.int32)
    is_free, seed = bytes_of(room, size), ints_of(seeds, size)
    darts: cython.int = size // (apart * apart) * DARTS_A_SEED
    state = scramble(size)
    count: cython.int = 0
    for turn in range(darts + size):
        pulse("Laying out cells", turn, darts + size)
        pixel: cython.int = (
            draw_below(cython.address(state), size) if turn < darts else turn - darts
        )
        if not is_free[pixel]:
            continue
        seed[count], count = pixel, count + 1
        x, y = pixel % width, pixel // width
        for row in range(max(y - apart, 0), min(y + apart, size // width)):
            for column in range(max(x - apart, 0), min(x + apart, width)):
                if (column - x) * (column - x) + (row - y) * (row - y) < apart * apart:
                    is_free[row * width + column] = False
    return seeds[:count].copy()


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def squared_gap(pixel: cython.int, other: cython.int, width: cython.int) -> cython.longlong:
    across: cython.longlong = pixel % width - other % width
    down: cython.longlong = pixel // width - other // width
    return across * across + down * down


def flood(figure: Bools, seeds: Ints, reach: cython.int) -> Ints:
    """Each pixel's seed: the nearest whose own pixels lead to it, so a cell is one piece."""
    width: cython.int = figure.shape[1]
    size: cython.int = figure.size
    last: cython.int = 4 * reach * reach
    labels = np.where(figure, np.int32(FREE), np.int32(-1))
    # The pixels that wait at each squared distance, as linked lists.
    firsts, links = np.full(last + 1, -1, np.int32), np.empty(size, np.int32)
    label, seed = ints_of(labels, size), ints_of(seeds, len(seeds))
    first, following = ints_of(firsts, last + 1), ints_of(links, size)
    index: cython.int
    for index in range(len(seeds)):
        label[seed[index]], following[seed[index]], first[0] = index, first[0], seed[index]
    done: cython.int = 0
    for level in range(last + 1):
        while first[level] >= 0:
            pixel = first[level]
            first[level], done = following[pixel], done + 1
            pulse("Laying out cells", done, size)
            best = label[pixel]
            for way in range(4 if best < 0 else 0):
                near = label[pixel + step(way, width)]
                if (
                    near >= 0
                    and near != best
                    and (
                        best < 0
                        or squared_gap(pixel, seed[near], width)
                        < squared_gap(pixel, seed[best], width)
                    )
                ):
                    best = near
            label[pixel] = best
            for way in range(4):
                other = pixel + step(way, width)
                if label[other] == FREE:
                    due = max(level, min(squared_gap(other, seed[best], width), last))
                    label[other], following[other], first[due] = QUEUED, first[due], other
    return labels


def recentred(labels: Ints, seeds: Ints, reach: cython.int) -> Ints:
    """Each cell's pixel nearest its middle. A thin tail beyond `reach` does not pull on that."""
    width: cython.int = labels.shape[1]
    size: cython.int = labels.size
    count: cython.int = len(seeds)
    sums, moved = np.zeros((count, 3), np.int32), seeds.copy()
    label, seed, total = ints_of(labels, size), ints_of(seeds, count), ints_of(sums, 3 * count)
    pixel: cython.int
    for pixel in range(size):
        cell = label[pixel]
        if cell >= 0 and squared_gap(pixel, seed[cell], width) <= reach * reach:
            total[3 * cell] += pixel % width - seed[cell] % width
            total[3 * cell + 1] += pixel // width - seed[cell] // width
            total[3 * cell + 2] += 1
    shifts = (2 * sums[:, :2] + sums[:, 2:]) // (2 * sums[:, 2:])
    middles = (seeds + shifts[:, 0] + shifts[:, 1] * width).astype(np.int32)
    middle, best = ints_of(middles, count), ints_of(moved, count)
    for pixel in range(size):
        cell = label[pixel]
        if (
            cell >= 0
            and best[cell] != middle[cell]
            and (
                squared_gap(pixel, middle[cell], width)
                < squared_gap(best[cell], middle[cell], width)
            )
        ):
            best[cell] = pixel
    return moved


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def step(way: cython.int, width: cython.int) -> cython.int:
    """North, east, south or west; any larger number comes round again."""
    return (width if way & 2 else -width) if way & 1 == 0 else (-1 if way & 2 else 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def corner_at(pixel: cython.int, way: cython.int, width: cython.int) -> cython.int:
    """Where that side begins, clockwise. A corner has the number of the pixel to its south-east."""
    return pixel + (way & 3 == 1 or way & 3 == 2) + width * (way & 2 != 0)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_junction(label: cython.p_int, corner: cython.int, width: cython.int) -> cython.bint:
    a, b, c, d = label[corner - width - 1], label[corner - width], label[corner], label[corner - 1]
    return cython.cast(cython.int, a != b) + (b != c) + (c != d) + (d != a) > 2


def trace(labels: Ints) -> Ints:
    """Each cell's edges, a pixel at a time and clockwise.

    A row is (tail corner, head corner, cell, what lies beyond, whether a run begins). A run goes
    from one junction to the next.
    """
    width: cython.int = labels.shape[1]
    size: cython.int = labels.size
    most = 2 * int(np.count_nonzero(np.diff(labels)) + np.count_nonzero(np.diff(labels.T)))
    rows, traced = np.empty((most + 1, 5), np.int32), np.zeros(size, np.uint8)
    label, row, seen = ints_of(labels, size), ints_of(rows, 5 * most), bytes_of(traced, size)
    count: cython.Py_ssize_t = 0
    first: cython.int
    for anywhere in range(2):  # then only rings with no junction are left
        for first in range(size):
            pulse("Laying out cells", first, size)
            cell = label[first]
            for first_way in range(4 if cell >= 0 else 0):
                pixel, way = first, first_way
                if label[pixel + step(way, width)] == cell or seen[pixel] >> way & 1:
                    continue
                if not anywhere and not is_junction(label, corner_at(pixel, way, width), width):
                    continue
                while not seen[pixel] >> way & 1:
                    seen[pixel] |= 1 << way
                    entry, count = row + 5 * count, count + 1
                    entry[0], entry[1] = (
                        corner_at(pixel, way, width),
                        corner_at(pixel, way + 1, width),
                    )
                    entry[2], entry[3] = cell, label[pixel + step(way, width)]
                    entry[4] = (pixel == first and way == first_way) or is_junction(
                        label, entry[0], width
                    )
                    ahead = pixel + step(way + 1, width)
                    if label[ahead] != cell:
                        way = (way + 1) & 3
                    elif label[ahead + step(way, width)] != cell:
                        pixel = ahead
                    else:
                        pixel, way = ahead + step(way, width), (way + 3) & 3
    return rows[:count]
