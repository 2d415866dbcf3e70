"""The line of a walk that doubles back. Each passing has a lane, and arrows show its direction."""

from itertools import pairwise

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.support.arrays import Array, Floats, Ints

# As shares of the room in a corridor:
_LINE_WIDTH, _WIDEST_LANE, _LANE_GAP = 0.13, 0.27, 0.42
_ARROW = np.array([0.17, -0.13 + 0.15j, -0.13 - 0.15j, 0.17])
# In cells:
_SHORT_OF_A_FORK, _BEND, _BETWEEN_ARROWS, _SHORTEST_WITH_AN_ARROW = 0.22, 0.25, 3.0, 0.3
_LONGEST_MITRE = 1.5  # lanes
_TINY = 1e-9


def doubles_back(path: Ints) -> bool:
    return len(np.unique(path)) < len(path)


def layers(grid: Grid, path: Ints, colour: str, room: float, is_inset: bool) -> list[Layer]:
    lanes = _lanes(grid, path) * room
    has_turned_back = path[:-2] == path[2:]
    changes = 1 + np.flatnonzero((lanes[1:] != lanes[:-1]) | has_turned_back)
    runs = [
        _beside(parts.trail(grid, path[first : last + 1], is_inset, bend=0), lanes[first])
        for first, last in pairwise([0, *changes.tolist(), len(lanes)])
    ]
    line = Paths.together(runs)
    line.begins[np.cumsum([len(run.points) for run in runs[:-1]], dtype=int)] = False
    return [
        Layer("solution", line.rounded(_BEND), colour, _LINE_WIDTH * room),
        Layer("solution.arrows", _arrows(line, room), colour, filled=True, rule="nonzero"),
    ]


def _lanes(grid: Grid, path: Ints) -> Floats:
    """How far each step keeps to its right, as a share of the room."""
    here, there = path[:-1].astype(np.int64), path[1:].astype(np.int64)
    passages = np.minimum(here, there) * grid.size + np.maximum(here, there)
    _, firsts, passage, counts = np.unique(
        passages, return_index=True, return_inverse=True, return_counts=True
    )
    order = np.argsort(passage, kind="stable")
    earlier = np.empty(len(here), int)  # passings of the same passage
    earlier[order] = np.arange(len(here)) - (counts.cumsum() - counts)[passage[order]]
    first, count = firsts[passage], counts[passage]
    last = order[counts.cumsum() - 1][passage]
    gap = np.minimum(_LANE_GAP, 2 * _WIDEST_LANE / np.maximum(count - 1, 1))
    direction = np.where(here == here[first], 1, -1)
    hands = _hands(grid, path, count, last)[first]
    lanes: Floats = ((count - 1) / 2 - earlier) * gap * direction * hands
    return lanes


def _hands(grid: Grid, path: Ints, count: Ints, last: Ints) -> Ints:
    """For each step, 1 to keep right on first passing, or -1 to keep left.

    A walk goes up a side branch on the side that it came from, so as not to cross itself.
    """
    points = grid.geometry.centres(path) @ (1, 1j)
    steps = np.arange(len(count))
    before, after = points[(steps - 1).clip(0)], points[(last + 2).clip(max=len(count))]
    is_right = ((before - after) * np.diff(points).conj()).imag >= 0
    begins_a_branch = np.diff(count, prepend=0) != 0
    return np.where(is_right, 1, -1)[np.maximum.accumulate(steps * begins_a_branch)]


def _beside(line: Paths, lane: float) -> Paths:
    """The line moved to its right, and stopped short at both ends so that the next can join it."""
    line = line.flattened(0.02)
    points = line.points @ (1, 1j)
    stretches = np.where(line.begins[1:], 0, np.diff(points))
    ahead = _units(stretches)
    before, after = np.append(0, ahead), np.append(ahead, 0)
    along = _units(before + after)
    narrowing = (along * np.where(before == 0, after, before).conj()).real
    points += 1j * along * lane / np.maximum(narrowing, 1 / _LONGEST_MITRE)
    if len(stretches):
        points[0] += ahead[0] * min(_SHORT_OF_A_FORK, abs(stretches[0]) / 3)
        points[-1] -= ahead[-1] * min(_SHORT_OF_A_FORK, abs(stretches[-1]) / 3)
    return Paths(np.column_stack((points.real, points.imag)), line.bends, line.begins)


def _arrows(line: Paths, room: float) -> Paths:
    """Arrowheads every few cells, each in the middle of a straight stretch or along a long one."""
    points = line.points @ (1, 1j)
    stretches = np.where(line.begins[1:], 0, np.diff(points))
    lengths = np.abs(stretches)
    reached = lengths.cumsum()
    marks = np.arange(_BETWEEN_ARROWS / 2, reached[-1], _BETWEEN_ARROWS)
    owners = reached.searchsorted(marks)
    margins = np.minimum(lengths[owners] / 2, 2 * _BEND)
    to_go = (reached[owners] - marks).clip(margins, lengths[owners] - margins)
    ahead = _units(stretches[owners])
    corners = (points[owners + 1] - ahead * to_go)[:, None] + ahead[:, None] * _ARROW * room
    corners = corners[lengths[owners] >= min(_SHORTEST_WITH_AN_ARROW, np.median(lengths))].ravel()
    begins = np.arange(len(corners)) % len(_ARROW) == 0
    return Paths(np.column_stack((corners.real, corners.imag)), np.zeros(len(corners)), begins)


def _units(vectors: Array) -> Array:
    units: Array = vectors / np.maximum(np.abs(vectors), _TINY)
    return units
