"""Lines and outlines as pixels, a few at a time. Pixels are numbered row by row."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hedgerow.drawing.layered_drawing import Cap
from hedgerow.drawing.paths import Paths
from hedgerow.support.arrays import Array, Bytes, Floats, Ints, places_within

Pixels = Ints | slice

FULL = 7  # a pixel's cover runs from 0 to this
AT_ONCE = 2**16  # pixels, which bounds the memory of a step and keeps it in the cache

_TOLERANCE = 0.15  # pixels between an arc and the straight lines that stand for it
_SNAP = 64  # points lie on this part of a pixel, so that two cells agree on the side they share
# What a line adds to a pixel's tally, for each cover. Each outweighs several of the one before.
_WEIGHTS = np.array([0, *(8**cover for cover in range(FULL))], np.int32)


class Lines(NamedTuple):
    """Straight lines in pixels, each with the number of what it belongs to."""

    ends: Array  # a row a line: x and y of its tail, and of its head
    owners: Ints

    def only(self, keep: Array) -> "Lines":
        return Lines(self.ends[keep], self.owners[keep])

    def joined(self, other: "Lines") -> "Lines":
        return Lines(np.vstack((self.ends, other.ends)), np.append(self.owners, other.owners))


NO_LINES = Lines(np.empty((0, 4), np.float32), np.empty(0, int))


class Stroke(NamedTuple):
    """The pixels under some lines, line after line."""

    pixels: Ints
    covers: Bytes
    counts: Ints  # how many pixels each line has

    @classmethod
    def together(cls, batches: Iterable["Stroke"]) -> "Stroke":
        empty = cls(np.empty(0, np.int32), np.empty(0, np.uint8), np.empty(0, int))
        return cls(*map(np.concatenate, zip(empty, *batches, strict=True)))


class Canvas(NamedTuple):
    """The size of a picture in pixels, and where a drawing lies in it."""

    width: int
    height: int
    scale: float  # pixels a cell
    margin: float  # pixels

    @property
    def size(self) -> int:
        return self.width * self.height

    def placed(self, points: Floats) -> Floats:
        return points * self.scale + self.margin

    def lines(self, paths: Paths, owners: Ints) -> Lines:
        """The paths as straight lines. `owners` has a number for each path."""
        if paths.bends.any():
            paths = paths.flattened(_TOLERANCE / self.scale)
        points = (np.rint(self.placed(paths.points) * _SNAP) / _SNAP).astype(np.float32)
        heads = np.flatnonzero(~paths.begins)
        ends = np.hstack((points.take(heads - 1, axis=0), points.take(heads, axis=0)))
        return Lines(ends, owners[np.cumsum(paths.begins)[heads] - 1])

    def stroke(self, ends: Array, width: float, cap: Cap) -> Iterator[Stroke]:
        """The pixels under lines `width` cells wide, a batch of lines at a time."""
        radius = width * self.scale / 2
        longest = float(np.abs(ends[:, 2:] - ends[:, :2]).max(initial=0))
        count = math.ceil(AT_ONCE / ((longest + 2 * radius + 1) * (2 * radius + 1)))
        for first in range(0, len(ends), count):
            yield self._stroke(ends[first : first + count], radius, cap)

    def convex(self, corners: Floats) -> tuple[Ints, Bytes]:
        """The pixels in a convex outline, and their cover. It is closed, and runs anticlockwise."""
        points = self.placed(corners) @ (1, 1j)
        x = np.arange(max(int(points.real.min()), 0), min(int(points.real.max()) + 1, self.width))
        y = np.arange(max(int(points.imag.min()), 0), min(int(points.imag.max()) + 1, self.height))
        centres = (x + 1j * y[:, None]).ravel() + (0.5 + 0.5j)
        sides = (points[1:] - points[:-1])[:, None]
        outside = ((centres - points[:-1, None]) * (np.abs(sides) / sides)).imag.max(axis=0)
        return (x + self.width * y[:, None]).ravel(), _in_steps(_ramp(0.5 - outside))

    def _stroke(self, ends: Array, radius: float, cap: Cap) -> Stroke:
        """Go along each line's longer axis, u, and measure a few pixels across it, on v."""
        is_steep = np.abs(ends[:, 3] - ends[:, 1]) > np.abs(ends[:, 2] - ends[:, 0])
        u0, v0, u1, v1 = np.where(is_steep[:, None], ends[:, [1, 0, 3, 2]], ends).T
        du, dv = u1 - u0, v1 - v0
        du[du == 0] = 1 / _SNAP  # a dot
        slope, length = dv / du, np.sqrt(du * du + dv * dv)
        reach = (radius + 0.5) * (length / np.abs(du))
        firsts = np.floor(np.minimum(u0, u1) - reach + 0.5) + 0.5
        counts = np.ceil(np.maximum(u0, u1) + reach - firsts).astype(int)
        facts = np.array((firsts, (u0 + u1) / 2, (v0 + v1) / 2, slope, reach, du / length, length))
        firsts, mid_u, mid_v, slope, reach, cosine, length = facts.repeat(counts, axis=1)
        u = firsts + places_within(counts).astype(np.float32)
        off_u = u - mid_u
        band = np.arange(math.ceil(2 * reach.max()), dtype=np.float32)[:, None]
        v = np.floor(mid_v + slope * off_u - reach + 0.5) + 0.5 + band
        off_v = v - mid_v
        beyond = np.abs((off_u + slope * off_v) * cosine) - length / 2
        beside = np.abs((off_v - slope * off_u) * cosine)
        covers = _in_steps(_cover(beyond, beside, radius, cap))
        is_steep, u, v = is_steep.repeat(counts), u.astype(np.int32), v.astype(np.int32)
        pixels = np.where(is_steep, u * self.width + v, v * self.width + u)
        found = np.flatnonzero(covers.T > 0)
        totals = found.searchsorted(np.append(0, counts.cumsum()) * len(band))
        return Stroke(pixels.T.take(found), covers.T.take(found), np.diff(totals))


def _cover(beyond: Array, beside: Array, radius: float, cap: Cap) -> Array:
    """How much of a pixel a line covers, from how far it lies beyond its ends and beside it."""
    most = min(2 * radius, 1)
    if cap == "round":
        beyond = np.maximum(beyond, 0)
        return _ramp(radius + 0.5 - np.sqrt(beyond * beyond + beside * beside), most)
    overhang = radius if cap == "square" else 0
    cover: Array = _ramp(radius + 0.5 - beside, most) * _ramp(overhang + 0.5 - beyond)
    return cover


def _ramp(shares: Array, most: float = 1) -> Array:
    ramp: Array = np.minimum(np.maximum(shares, 0), most)
    return ramp


def _in_steps(shares: Array) -> Bytes:
    covers: Bytes = (shares * FULL + 0.5).astype(np.uint8)
    return covers


class Stencil:
    """How much of each pixel lies under a changing set of lines.

    Each pixel keeps a tally of the lines over it, so that one can be taken away without drawing
    its neighbours again.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._tallies = np.zeros(canvas.size, np.int32)
        self.covers = np.zeros(canvas.size, np.uint8)

    def change(self, stroke: Stroke, signs: Ints) -> Ints:
        """Add the lines whose sign is 1, and take away those with -1. Returns their pixels."""
        pixels = stroke.pixels.astype(np.intp)
        weights = _WEIGHTS.take(stroke.covers) * signs.astype(np.int32).repeat(stroke.counts)
        np.add.at(self._tallies, pixels, weights)
        self.covers[pixels] = _WEIGHTS[1:].searchsorted(self._tallies.take(pixels), "right")
        return pixels


def spans(firsts: Ints, counts: Ints) -> Ints:
    """Runs of `counts` numbers from each of `firsts`, joined. There must be at least one run."""
    ends = counts.cumsum()
    numbers: Ints = (firsts + counts - ends).repeat(counts) + np.arange(ends[-1])
    return numbers


class Areas:
    """The pixels within `count` closed outlines, kept as runs along the rows."""

    def __init__(self, canvas: Canvas, outlines: Lines, count: int) -> None:
        is_downward = outlines.ends[:, 3] > outlines.ends[:, 1]
        x0, y0, x1, y1 = np.where(
            is_downward[:, None], outlines.ends, outlines.ends[:, [2, 3, 0, 1]]
        ).T
        tops = np.ceil(y0 - 0.5).astype(int)
        counts = np.ceil(y1 - 0.5).astype(int) - tops
        slopes = (x1 - x0) / np.maximum(y1 - y0, 1 / _SNAP)
        down = places_within(counts)
        x = (x0 + (tops + 0.5 - y0) * slopes).repeat(counts) + down * slopes.repeat(counts)
        crossings = (tops.repeat(counts) + down) * canvas.width + np.ceil(x - 0.5).astype(int)
        # In order of owner and then of pixel, crossings go into an area and out of it by turns.
        keys = np.sort(outlines.owners.repeat(counts) * canvas.size + crossings)
        owners, self._firsts = np.divmod(keys[::2], canvas.size)
        self._lengths = keys[1::2] - keys[::2]
        self._run_counts = np.bincount(owners, minlength=count)
        self._first_runs = self._run_counts.cumsum() - self._run_counts
        self.sizes = np.bincount(owners, self._lengths, count).astype(int)  # in pixels
        self._at_once = math.ceil(AT_ONCE / self.sizes.max(initial=1))

    def span(self, owners: Ints) -> tuple[int, int]:
        """The first pixel of some areas, and the one after their last."""
        owners = owners[self.sizes[owners] > 0]
        if not len(owners):
            return 0, 0
        first_runs = self._first_runs[owners]
        last_runs = first_runs + self._run_counts[owners] - 1
        ends = self._firsts[last_runs] + self._lengths[last_runs]
        return int(self._firsts[first_runs].min()), int(ends.max())

    def pixels(self, owners: Ints) -> Iterator[tuple[Ints, Ints]]:
        """The pixels of some areas in batches, each with the areas that it holds, in order."""
        owners = owners[self.sizes[owners] > 0]
        for first in range(0, len(owners), self._at_once):
            batch = owners[first : first + self._at_once]
            runs = spans(self._first_runs[batch], self._run_counts[batch])
            yield spans(self._firsts[runs], self._lengths[runs]), batch
