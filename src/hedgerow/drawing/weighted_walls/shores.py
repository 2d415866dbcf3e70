"""Loops of points round a maze's walls, and how far from each the wall may swell.

The spine runs midway between walls, through every passage, so ink that keeps away from it closes
none. Lengths are in lanes, and points are complex numbers.
"""

from typing import NamedTuple

import numpy as np

from hedgerow.drawing.paths import Paths
from hedgerow.grids.organic import pebbles
from hedgerow.support.arrays import Array, Bools, Floats, Ints, places_within

_PIXELS = 8  # in a lane, on the map of the walls
_MARGIN = 1  # round that map
_LOOP_DISTANCE = 0.13  # from the walls: over a pixel, and far from the middle of any passage
_NARROWEST_GAP = 0.38  # walls that are nearer to each other have a nook between them, not a way
_FURTHEST_REACH = 0.6  # from a wall, even in a wide place
_STEPS_OUTWARDS = 2
_LEAST_CORNER = 0.6  # the sine of an angle


class Loops(NamedTuple):
    """The order of points that lie on closed loops."""

    begins: Bools
    before: Ints
    after: Ints

    @classmethod
    def beginning_at(cls, begins: Bools) -> "Loops":
        each, firsts = np.arange(len(begins)), np.flatnonzero(begins)
        lasts = np.append(firsts[1:], len(begins)) - 1
        before, after = each - 1, each + 1
        before[firsts], after[lasts] = lasts, firsts
        return cls(begins, before, after)

    def blurred(self, values: Array, times: int) -> Array:
        for _ in range(times):
            values = (values[self.before] + 2 * values + values[self.after]) / 4
        return values


class Spine(NamedTuple):
    nearest: Array  # a map of its nearest point
    clearance: float  # on each side of it

    def offsets(self, points: Array) -> Array:
        """The shortest way from the spine to each point."""
        rows, columns = _on_the_map(points).astype(int)
        width = self.nearest.shape[1]
        pixels = (rows * width + columns) + np.array((0, 1, width, width + 1))[:, None]
        offsets = points.astype(np.complex64) - self.nearest.take(pixels, mode="clip")
        shortest: Array = offsets[np.abs(offsets).argmin(axis=0), np.arange(len(points))]
        return shortest

    def cleared(self, points: Array) -> Array:
        """The points, with those that are too near moved away."""
        offsets = self.offsets(points)
        moved: Array = points + offsets * (self.clearance / np.abs(offsets).clip(1e-6) - 1).clip(0)
        return moved


class Shore(NamedTuple):
    """Points on the walls, in loops that run round both sides of each."""

    loops: Loops
    feet: Array
    ways: Array  # straight out from the wall, and 1 long
    room: Floats  # how far the wall may swell that way
    corners: Ints  # the points after which a loop turns onto another wall
    spine: Spine


class _Lines(NamedTuple):
    tails: Array
    chords: Array

    def nearest(self, points: Array, lines: Ints) -> Array:
        """For each point, the nearest one on its line."""
        tails, chords = self.tails[lines], self.chords[lines]
        feet: Array = tails + chords * ((points - tails) / chords).real.clip(0, 1)
        return feet


def of_walls(walls: Paths, size: Floats, opening: float) -> Shore:
    """The shore of straight walls within `size`, where every passage must keep `opening` clear."""
    ends, heads = (walls.points @ (1, 1j)).astype(np.complex64), np.flatnonzero(~walls.begins)
    heads = heads[ends[heads] != ends[heads - 1]]
    lines = _Lines(ends[heads - 1], ends[heads] - ends[heads - 1])
    owners = _nearest_lines(lines, size)
    rows, columns = (np.arange(length, dtype=np.float32) for length in owners.shape)
    centres = (columns + 1j * rows[:, None]) / _PIXELS - _MARGIN * (1 + 1j)
    all_feet = lines.nearest(centres, owners)
    to_wall = np.abs(centres - all_feet)
    spine = _spine(centres, all_feet, opening)

    inside, outside, loops = _round(to_wall < _LOOP_DISTANCE)
    points = (centres.flat[inside] + centres.flat[outside]) / 2
    feet = _feet(points, lines, owners, inside)
    ways = np.exp(1j * np.angle(points - feet))
    room = np.zeros(len(feet))
    for _ in range(_STEPS_OUTWARDS):  # each as far as is sure to be free
        free = np.abs(spine.offsets(feet + ways * room)) - spine.clearance
        room = (room + free).clip(0, _FURTHEST_REACH)
    turns = (ways[loops.after] * ways.conj()).imag
    return Shore(loops, feet, ways, room, np.flatnonzero(turns < -_LEAST_CORNER), spine)


def _nearest_lines(lines: _Lines, size: Floats) -> Ints:
    """A map with the line that passes nearest each pixel, give or take a pixel."""
    from scipy.ndimage import distance_transform_edt

    counts = (np.abs(lines.chords) * 2 * _PIXELS).astype(int) + 2
    each = np.arange(len(counts)).repeat(counts)
    dots = lines.tails[each] + lines.chords[each] * places_within(counts) / (counts[each] - 1)
    owners = np.full(np.ceil((size[::-1] + 2 * _MARGIN) * _PIXELS).astype(int), -1, np.int32)
    owners[tuple(np.rint(_on_the_map(dots)).astype(int))] = each
    places = distance_transform_edt(owners < 0, return_distances=False, return_indices=True)
    nearest: Ints = owners[tuple(np.asarray(places))]
    return nearest


def _feet(points: Array, lines: _Lines, owners: Ints, pixels: Ints) -> Array:
    """The nearest point of a wall, from the lines that the map has at a pixel and round it."""
    own, width = owners.flat[pixels], owners.shape[1]
    others = [owners.flat[pixels + step] for step in (1, -1, width, -width)]
    feet = lines.nearest(points, own)
    for other in (*others, own - 1, (own + 1) % len(lines.tails)):
        found = lines.nearest(points, other)
        feet = np.where(np.abs(found - points) < np.abs(feet - points), found, feet)
    return feet


def _spine(centres: Array, feet: Array, opening: float) -> Spine:
    """The places between two pixels where the nearest point leaps from one wall to another."""
    from scipy.ndimage import distance_transform_edt

    points, width = np.full(feet.size, np.nan, np.complex64), feet.shape[1]
    for step in (1, width):
        leaps = np.abs(feet.ravel()[step:] - feet.ravel()[:-step]) > _NARROWEST_GAP
        here = np.flatnonzero(leaps)
        here = here[here % width < width - 1]
        there = here + step
        one, other, start = feet.flat[here], feet.flat[there], centres.flat[here]
        way, facing = centres.flat[there] - start, (other - one).conj()
        shares = (((one + other) / 2 - start) * facing).real / (way * facing).real.clip(1e-6)
        points[np.where(shares < 1 / 2, here, there)] = start + way * shares.clip(0, 1)
    is_off = np.isnan(points).reshape(feet.shape)
    places = distance_transform_edt(is_off, return_distances=False, return_indices=True)
    nearest = points.reshape(feet.shape)[tuple(np.asarray(places))]
    return Spine(np.nan_to_num(nearest, nan=-_MARGIN), opening / 2)


def _round(area: Bools) -> tuple[Ints, Ints, Loops]:
    """The pixels just inside an area and just outside it, in order round it."""
    width = area.shape[1]
    tails, heads = pebbles.trace(area.astype(np.int32) - 1)[:, :2].T
    steps = heads - tails
    # A corner has the number of the pixel below it and to its right.
    ways = [steps == 1, steps == width, steps == -1]
    inside = tails - np.select(ways, [0, 1, width + 1], width)
    outside = tails - np.select(ways, [width, 0, 1], width + 1)
    begins = tails != np.append(-1, heads[:-1])
    is_new = begins | (outside != np.roll(outside, 1))
    return inside[is_new], outside[is_new], Loops.beginning_at(begins[is_new])


def _on_the_map(points: Array) -> Floats:
    """The rows and columns of points."""
    places: Floats = (np.array((points.imag, points.real)) + _MARGIN) * _PIXELS
    return places
