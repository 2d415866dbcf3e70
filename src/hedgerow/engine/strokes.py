"""Joins wall segments into long strokes, and orders strokes for a pen."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import address, bytes_of, ints_of
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.support.arrays import Array

NO_WAY_ON = cython.declare(cython.int, 360)  # more than any turn, in degrees


def join_segments(ends: Array, headings: Array, corner_count: cython.int) -> tuple[Array, Array]:
    """Cover every segment once with the fewest strokes, going straight on where there is a choice.

    Segment s has ends 2s and 2s + 1. `ends` gives the corner of each, and `headings` the direction,
    in degrees, of leaving from it. Returns the ends left from, in order, and which begin a stroke.
    """
    count: cython.int = len(ends)
    corner, heading = ints_of(ends, count), ints_of(headings, count)
    firsts, nexts = np.full(corner_count, -1, np.int32), np.empty(count, np.int32)
    odd_corners, used_segments = np.zeros(corner_count, np.uint8), np.zeros(count // 2, np.uint8)
    ordered, beginnings = np.empty(count // 2, np.int32), np.zeros(count // 2, bool)
    first, following = ints_of(firsts, corner_count), ints_of(nexts, count)
    odd, used = bytes_of(odd_corners, corner_count), bytes_of(used_segments, count // 2)
    order, begins = ints_of(ordered, count // 2), bytes_of(beginnings, count // 2)
    done: cython.int = 0
    end: cython.int
    origin: cython.int
    with cython.nogil:
        for end in range(count):
            following[end], first[corner[end]] = first[corner[end]], end
            odd[corner[end]] ^= 1
        # Strokes from odd corners first; only closed rings are then left.
        for rings in range(2):
            for origin in range(count):
                if used[origin >> 1] or not (rings or odd[corner[origin]]):
                    continue
                begins[done] = True
                odd[corner[origin]] ^= 1
                end = origin
                while end >= 0:
                    order[done], used[end >> 1] = end, True
                    done += 1
                    pulse("Drawing", done, count // 2)
                    here, direction, least_turn = corner[end ^ 1], heading[end], NO_WAY_ON
                    option, end = first[here], -1
                    while option >= 0:
                        turn = abs((heading[option] - direction + 540) % 360 - 180)
                        if not used[option >> 1] and turn < least_turn:
                            end, least_turn = option, turn
                        option = following[option]
                odd[here] ^= 1
    return ordered, beginnings


def nearest_first(tips: Array) -> Array:
    """An order with little pen-up travel: always the nearest tip of a stroke not yet drawn.

    Stroke s has tips 2s and 2s + 1, in units near one cell. Returns the tips to start from.
    """
    count: cython.int = len(tips)
    points = np.ascontiguousarray(tips - tips.min(axis=0), np.float64) / 3
    columns: cython.int = int(points[:, 0].max()) + 1
    rows: cython.int = int(points[:, 1].max()) + 1
    firsts, nexts = np.full(rows * columns, -1, np.int32), np.empty(count, np.int32)
    ordered, drawn_strokes = np.empty(count // 2, np.int32), np.zeros(count // 2, np.uint8)
    point = cython.cast(cython.p_double, address(points, 8, 2 * count))
    first, following = ints_of(firsts, rows * columns), ints_of(nexts, count)
    order, drawn = ints_of(ordered, count // 2), bytes_of(drawn_strokes, count // 2)
    tip: cython.int
    for tip in range(count):
        bucket: cython.int = int(point[2 * tip + 1]) * columns + int(point[2 * tip])
        following[tip], first[bucket] = first[bucket], tip
    looks: cython.longlong = 0
    x: cython.double = 0
    y: cython.double = 0
    for index in range(count // 2):
        column: cython.int = int(x)
        row: cython.int = int(y)
        best: cython.int = -1
        least: cython.double = 1e30
        ring: cython.int = 0
        while best < 0 or (ring - 1) * (ring - 1) < least:
            for down in range(max(row - ring, 0), min(row + ring + 1, rows)):
                across: cython.int = column - ring
                while across <= column + ring:
                    tip = first[down * columns + across] if 0 <= across < columns else -1
                    while tip >= 0:
                        dx, dy = point[2 * tip] - x, point[2 * tip + 1] - y
                        if not drawn[tip >> 1] and dx * dx + dy * dy < least:
                            best, least = tip, dx * dx + dy * dy
                        tip = following[tip]
                    across += 1 if abs(down - row) == ring else 2 * ring
            ring += 1
            looks += 1
            pulse("Ordering strokes", looks, 4 * count)
        order[index], drawn[best >> 1] = best, True
        x, y = point[2 * (best ^ 1)], point[2 * (best ^ 1) + 1]
    return ordered
