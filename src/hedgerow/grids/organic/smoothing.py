"""Smooths a layout's edges of pixels. `tails` and `heads` give each edge's corners in `points`."""

import numpy as np

from hedgerow.grids.organic.layout import Runs
from hedgerow.support.arrays import Bools, Floats, Ints

_SHARPEST_BEND = 0.8  # the sum of two arms' directions, where one wall runs on through both
_MOST_ARMS = 4  # of a junction
_LEAST_PITCH = 12  # pixels


def outline(runs: Runs, points: Floats, tails: Ints, heads: Ints, pitch: int) -> Floats:
    """The points with the outline and its holes smoothed."""
    is_outer = (runs.beyond < 0).repeat(runs.counts)
    return _blurred(points, *_beside(len(points), tails, heads, is_outer), pitch)


def all_walls(runs: Runs, points: Floats, tails: Ints, heads: Ints, pitch: int) -> Floats:
    """The points with every wall smoothed. The straightest wall at a junction runs through it."""
    is_first = runs.beyond < runs.cells  # of the two cells that share a run
    before, after = _beside(len(points), tails, heads, is_first.repeat(runs.counts))
    firsts, counts = runs.firsts[is_first], runs.counts[is_first]
    lasts, reach = firsts + counts - 1, np.minimum(counts - 1, pitch // 2)

    # Each end of a run is an arm of its junction.
    junctions = np.append(tails[firsts], heads[lasts])
    nearest = np.append(heads[firsts], tails[lasts])
    further = np.append(heads[firsts + reach], tails[lasts - reach])
    is_outer = np.tile(runs.beyond[is_first] < 0, 2)
    one, other = _straightest(junctions, points[further] - points[junctions], is_outer).T
    before[junctions] = after[junctions] = junctions
    before[junctions[one]], after[junctions[one]] = nearest[one], nearest[other]
    return _blurred(points, before, after, max(pitch, _LEAST_PITCH) ** 2 // _LEAST_PITCH)


def _beside(count: int, tails: Ints, heads: Ints, is_used: Bools) -> tuple[Ints, Ints]:
    """The point before each and the one after it, along the edges in use; or else itself."""
    before, after = np.arange(count), np.arange(count)
    before[heads[is_used]], after[tails[is_used]] = tails[is_used], heads[is_used]
    return before, after


def _straightest(junctions: Ints, ways: Floats, is_outer: Bools) -> Ints:
    """The pair of arms that make one wall, at each junction that has one, as the outline has."""
    order = np.argsort(junctions, kind="stable")
    pairs = np.vstack(
        [np.column_stack((order[:-gap], order[gap:])) for gap in range(1, _MOST_ARMS)]
    )
    pairs = pairs[junctions[pairs[:, 0]] == junctions[pairs[:, 1]]]
    directions = np.exp(1j * np.arctan2(*ways.T))
    bends = np.where(is_outer[pairs].all(axis=1), -1, np.abs(directions[pairs].sum(axis=1)))
    ranked = np.lexsort((bends.round(6), junctions[pairs[:, 0]]))
    best = ranked[np.unique(junctions[pairs[ranked, 0]], return_index=True)[1]]
    straight: Ints = pairs[best[bends[best] < _SHARPEST_BEND]]
    return straight


def _blurred(points: Floats, before: Ints, after: Ints, times: int) -> Floats:
    """Blur lines along themselves, and give back what blurring shrinks."""
    moving = np.flatnonzero(before != np.arange(len(points)))
    before, after = before[moving], after[moving]

    def blurred(values: Floats) -> Floats:
        values = values.astype(np.float64, order="C")
        pairs = values.view(np.complex128)[:, 0]  # one index a point is several times as quick
        for _ in range(times):
            pairs[moving] = (pairs[before] + 2 * pairs[moving] + pairs[after]) * (1 / 4)
        return values

    once = blurred(points)
    return once + blurred(points - once) / 2
