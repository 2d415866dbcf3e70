"""The evenly spaced lines on which the edges of a picture's ink could lie."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hedgerow.support.arrays import Array, Bools, Ints

# In pixels:
_NARROWEST_BLURRED_CORRIDOR = 4.5
_LEAST_BLUR, _USUAL_BLUR = 1.2, 3
_NARROWEST_CORRIDOR, _SMALLEST_MAZE = 0.9, 5
_SMALLEST_BLURRED_TILE = 4
_BLUR_IN_A_LENGTH = 0.3

_BLUR_SHARES = (1 / 7, 1 / 4)  # of a corridor: what its walls' blur takes at least, and at most
_SLACK = 1 / 8  # of a corridor; an edge that is further from a line is not on it
_TILE_SLACK = (1 / 12, 1 / 5)  # of a tile: beyond a pixel, and at most
_NEARLY_SQUARE, _MOST_STRETCH = 0.1, 0.5
_FEWEST_TO_MISCOUNT, _MOST_CELLS_OFF = 4, 0.2  # cells, along a bare corridor
_GUESSES, _EDGES_TO_TEST, _ROWS_TO_MEASURE = 3, 64, 512
_NEARLY_ALL = 0.9
_SOLID_WALL = 0.3  # the least share of ink along an outer wall
_THINNEST, _SAME_THICKNESS = 4, 1.5  # a percentile of the walls, and a ratio


class Ruling(NamedTuple):
    """Lines of walls along one axis, in pixels. The outer two may be thicker than the rest."""

    cells: int
    inside: float  # where the first wall ends
    pitch: float
    wall: float
    length: int
    bare: float  # the longest stretch in which no wall begins or ends

    def cuts(self) -> Ints:
        """The boundaries of walls and corridors in turn, with room in each wall for blur."""
        corridor = self.pitch - self.wall
        is_blurred = corridor >= _NARROWEST_BLURRED_CORRIDOR
        least, most = np.multiply(_BLUR_SHARES, corridor)
        blur = max(_LEAST_BLUR, np.clip(_USUAL_BLUR, least, most)) if is_blurred else 0.0
        firsts = self.inside + self.pitch * np.arange(self.cells)
        inner = np.column_stack((firsts + blur, firsts + corridor - blur)).round().astype(int)
        return np.concatenate(([0], inner.reshape(-1), [self.length]))


def lattices(walls: Bools) -> list[tuple[Ruling, Ruling]]:
    """Rulings down and across that might fit: square cells first, and then the largest."""
    downs, acrosses = _rulings(walls.T), _rulings(walls)
    if not downs or not acrosses:
        return []

    def partner(one: Ruling, others: list[Ruling]) -> Ruling:
        return min(others, key=lambda other: _stretch((one, other)))

    guesses = {*acrosses[:_GUESSES], *(partner(down, acrosses) for down in downs[:_GUESSES])}
    pairs = [(partner(across, downs), across) for across in guesses]
    likely = [
        pair
        for pair in pairs
        if _stretch(pair) < _MOST_STRETCH
        and _is_counted_surely(
            max(one.bare for one in pair), [one.pitch for one in pair], min(walls.shape)
        )
    ]
    likely.sort(
        key=lambda pair: (_stretch(pair) > _NEARLY_SQUARE, pair[0].cells * pair[1].cells, pair)
    )
    return likely


def _is_counted_surely(bare: float, pitches: Sequence[float], breadth: int) -> bool:
    """Whether a stretch of `bare` pixels with no edge in it has a certain number of cells.

    Only the cells' being square tells that number, so the two pitches must agree closely.
    """
    down, across = pitches
    cells, is_exact = bare / min(pitches), down == across == round(down)
    doubt = abs(math.log(down / across)) + _BLUR_IN_A_LENGTH / breadth
    return is_exact or cells < _FEWEST_TO_MISCOUNT or cells * doubt < _MOST_CELLS_OFF


def _stretch(pair: tuple[Ruling, Ruling]) -> float:
    """How far from square the cells are: about 0.1 for 10%."""
    return abs(math.log(pair[0].pitch / pair[1].pitch))


def equal_tiles(walls: Bools, *marks: Bools) -> tuple[Ints, Ints] | None:
    """The boundaries, down and across, of the largest square tiles that all edges lie on."""
    edges = [
        np.flatnonzero(sum(np.add(*_edges(one.T if down else one)) for one in (walls, *marks)))
        for down in (True, False)
    ]
    if min(map(len, edges)) < 4:
        return None
    shorter, bare = min(walls.shape), max(np.diff(at).max() for at in edges)
    for count in (
        *range(3, shorter // _SMALLEST_BLURRED_TILE + 1),
        *(shorter // size for size in (3, 2, 1)),
    ):
        counts = [max(round(length * count / shorter), 1) for length in walls.shape]
        sizes = np.divide(walls.shape, counts)
        beyond, most = np.multiply(_TILE_SLACK, sizes[0])
        slack = 0 if sizes[0] < _SMALLEST_BLURRED_TILE else min(1 + beyond, most)
        misses = (_misses(at, size).max() for at, size in zip(edges, sizes, strict=True))
        fits = count >= 3 and all(miss <= slack for miss in misses)
        if fits and _is_counted_surely(bare, sizes.tolist(), shorter):
            rows, columns = (
                np.linspace(0, length, tiles + 1).round().astype(int)
                for length, tiles in zip(walls.shape, counts, strict=True)
            )
            return rows, columns
    return None


def _rulings(walls: Bools) -> list[Ruling]:
    """Every spacing of upright walls that the edges agree with, the widest first."""
    length = walls.shape[1]
    if length < _SMALLEST_MAZE:
        return []
    sample = walls[:: len(walls) // _ROWS_TO_MEASURE | 1]
    runs = np.diff(np.flatnonzero(np.diff(np.pad(sample, ((0, 0), (1, 1))))))[::2]
    outer = [_outer_wall(turned) for turned in (sample, sample[:, ::-1])]
    # A wall that is all doors shows no thickness of its own.
    left, right = (min(outer) if one > min(outer) + 2 else one for one in outer)
    right, wall = length - right, _thinnest(runs)
    if not left < right:
        return []
    span = right - left + wall
    counts = np.arange(2, int(span / (wall + _NARROWEST_CORRIDOR)) + 1)
    pitches = span / counts
    corridors = pitches - wall
    blurred = corridors >= _NARROWEST_BLURRED_CORRIDOR
    slack = np.where(blurred, np.maximum(_LEAST_BLUR, _SLACK * corridors), 0)
    agreeing, total = np.zeros(len(counts)), 0.0
    stops = [left, right]
    for edges, origin in zip(_edges(walls), (right, left), strict=True):
        places = np.flatnonzero(edges)
        places = places[(places > left + 1) & (places < right - 1)]
        stops += places.tolist()
        for place in places[np.argsort(edges[places], kind="stable")[-_EDGES_TO_TEST:]].tolist():
            agreeing[_misses(place - origin, pitches) <= slack] += edges[place]
            total += edges[place]
    fitting = counts[(agreeing >= _NEARLY_ALL * total) & (blurred | (pitches % 1 == 0))]
    bare = float(np.diff(np.sort(stops)).max())
    return [Ruling(count, left, span / count, wall, length, bare) for count in fitting.tolist()]


def _edges(walls: Bools) -> tuple[Ints, Ints]:
    """How often ink begins, and how often it ends, at each boundary between columns."""
    begins = np.count_nonzero(walls[:, 1:] > walls[:, :-1], axis=0)
    ends = np.count_nonzero(walls[:, 1:] < walls[:, :-1], axis=0)
    first, last = np.count_nonzero(walls[:, 0]), np.count_nonzero(walls[:, -1])
    return np.concatenate(([first], begins, [0])), np.concatenate(([0], ends, [last]))


def _outer_wall(walls: Bools) -> float:
    """The thickness of the left wall, whose first column may be blurred."""
    ends = walls[:, 1:].argmin(axis=1)
    thickness = _thinnest(np.where(ends > 0, ends + 1, walls[:, 0] & ~walls[:, 1]))
    is_solid = thickness < math.inf and walls[:, : round(thickness)].mean() > _SOLID_WALL
    return thickness if is_solid else math.inf


def _thinnest(lengths: Ints) -> float:
    """The shortest common length above 0, as a mean where blur makes it vary."""
    lengths = lengths[lengths > 0]
    if not len(lengths):
        return math.inf
    near = lengths[
        lengths <= _SAME_THICKNESS * np.percentile(lengths, _THINNEST, method="lower") + 1
    ]
    counts = np.bincount(near)
    return int(counts.argmax()) if counts.max() > _NEARLY_ALL * len(near) else float(near.mean())


def _misses(places: Array | float, pitch: Array | float) -> Array:
    misses: Array = np.abs((places + pitch / 2) % pitch - pitch / 2)
    return misses
