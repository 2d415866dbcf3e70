"""Divides a figure into long cells that follow its outline. Recipes depend on every number here.

Curves run round the figure, a pitch apart. Each is cut into stretches, and a cell is what lies
nearest one stretch. So walls run midway between two curves, or squarely across one.
"""

from typing import NamedTuple

import numpy as np

from hedgerow.engine.regions import label_regions
from hedgerow.grids.organic import lanes, pebbles
from hedgerow.grids.organic.lanes import FINE
from hedgerow.grids.sides import E, N, S, W
from hedgerow.grids.square import Square
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Ints, places_within

# In hundredths of the pitch:
_CELL_LENGTH = 228
_APART = 56  # where two curves come nearer, only the first goes on
_SHORTEST_CURVE = 60  # a shorter scrap gets no cell
_SMOOTHING = 45  # how far along a curve its bumps are evened out

_SAMPLES_A_PITCH = 8
_COST_OF_A_BEND = 3  # against that of moving a cut
_SCATTER = 2654435761  # a prime, whose multiples leave unrelated remainders


class _Curves(NamedTuple):
    points: Ints  # as `lanes` has them
    firsts: Ints  # of each curve

    @property
    def counts(self) -> Ints:
        return np.diff(self.firsts, append=len(self.points))

    @property
    def owners(self) -> Ints:
        return np.arange(len(self.firsts)).repeat(self.counts)

    def round_by(self, steps: int) -> Ints:
        """The point that lies so many steps further round from each."""
        owners, counts = self.owners, self.counts
        return self.firsts[owners] + (places_within(counts) + steps) % counts[owners]


def divide(figure: Bools, pitch: int) -> tuple[Ints, Ints]:
    """Each pixel's cell, and each cell's middle pixel."""
    curves = _sampled(_smoothed(_levels(figure, pitch), pitch), pitch)
    points, cells, middles = _stretches(curves, figure.shape, pitch)
    labels = np.where(figure, lanes.nearest(points, cells, figure.shape, pitch), -1)
    x, y = (points[middles] // FINE).T
    return _completed(figure, labels, y * figure.shape[1] + x, pitch)


def _levels(figure: Bools, pitch: int) -> _Curves:
    """The closed curves that lie half a pitch inside the figure, and each pitch further in."""
    from scipy import ndimage

    depth = np.asarray(ndimage.distance_transform_edt(figure))
    depth = _whole_root(np.rint(depth * depth).astype(np.int64) * 4) - 1  # in half pixels
    levels = np.where(figure, (depth + pitch) // (2 * pitch), 0).astype(np.int32) - 1
    edges = pebbles.trace(levels)
    edges = edges[edges[:, 3] < edges[:, 2]]
    edges = edges[np.argsort(edges[:, 2], kind="stable")]
    firsts = np.flatnonzero(edges[:, 0] != np.append(-1, edges[:-1, 1]))
    y, x = np.divmod(edges[:, 0].astype(np.int64), figure.shape[1])
    return _Curves(np.column_stack((x, y)) * FINE, firsts)


def _whole_root(squares: Array) -> Ints:
    """Square roots, rounded down. Every platform's root is correctly rounded, so these agree."""
    return np.sqrt(squares).astype(np.int64)


def _smoothed(curves: _Curves, pitch: int) -> _Curves:
    points, stride = curves.points, max(_SMOOTHING * pitch // 200, 1)
    for steps in (1, 1, *range(1, stride + 1), *[stride] * 4):
        before, after = curves.round_by(-steps), curves.round_by(steps)
        points = (points[before] + 2 * points + points[after] + 2) // 4
    return curves._replace(points=points)


def _sampled(curves: _Curves, pitch: int) -> _Curves:
    is_sample = places_within(curves.counts) % max(pitch // _SAMPLES_A_PITCH, 1) == 0
    return _Curves(curves.points[is_sample], is_sample.cumsum()[curves.firsts] - 1)


def _stretches(curves: _Curves, shape: tuple[int, ...], pitch: int) -> tuple[Ints, Ints, Ints]:
    """The points that have room for a lane, the cell of each, and the middle one of each cell."""
    if not len(curves.points):
        return np.empty((0, 2), np.int32), np.empty(0, np.int32), np.empty(0, np.int32)
    points, owners, following = curves.points, curves.owners, curves.round_by(1)
    steps = _whole_root(np.square(points[following] - points).sum(axis=1))
    along = _along(steps, curves.firsts, owners)
    lengths = np.add.reduceat(steps, curves.firsts)
    places = np.column_stack((owners, along, lengths[owners])).astype(np.int32)
    is_kept = lanes.kept_apart(points.astype(np.int32), places, shape, _APART * pitch * FINE // 100)

    # A curve is read from its first gap, or else from a straight place, where a cell then ends.
    bends, each = _bends(curves), np.arange(len(points))
    scattered = each * _SCATTER % (pitch * FINE // 8)  # or the walls of all rings would line up
    origins = _least(np.where(is_kept, bends + scattered, -1), owners)
    order = np.lexsort((each, each < origins[owners], owners))
    begins = is_kept[order] & ~np.append(False, is_kept[order][:-1])
    begins[curves.firsts] = is_kept[origins]
    kept, begins = order[is_kept[order]], begins[is_kept[order]]
    return _cut(_Curves(points[kept], np.flatnonzero(begins)), steps[kept], bends[kept], pitch)


def _bends(curves: _Curves) -> Ints:
    """How sharply a curve turns at each point, as a length."""
    before, after = (curves.points[curves.round_by(way * _SAMPLES_A_PITCH // 2)] for way in (-1, 1))
    return _whole_root(np.square(before + after - 2 * curves.points).sum(axis=1))


def _least(costs: Ints, groups: Ints) -> Ints:
    """The first item with the least cost in each group."""
    order = np.lexsort((costs, groups))
    least: Ints = order[np.unique(groups[order], return_index=True)[1]]
    return least


def _along(steps: Ints, firsts: Ints, owners: Ints) -> Ints:
    before = steps.cumsum() - steps
    along: Ints = before - before[firsts][owners]
    return along


def _cut(pieces: _Curves, steps: Ints, bends: Ints, pitch: int) -> tuple[Ints, Ints, Ints]:
    """Cut pieces of curves into cells of about one length. A cut moves aside from a corner."""
    owners, usual = pieces.owners, _CELL_LENGTH * pitch * FINE // 100
    lengths = np.maximum(np.add.reduceat(steps, pieces.firsts), 1)
    counts = np.maximum((2 * lengths + usual) // (2 * usual), 1)
    along, length, count = _along(steps, pieces.firsts, owners), lengths[owners], counts[owners]
    nearest_cut = (2 * along * count + length) // (2 * length)
    shift = np.abs(along - nearest_cut * length // count)
    cuts = _least(shift + _COST_OF_A_BEND * bends, owners * (counts.max() + 1) + nearest_cut)
    begins = np.zeros(len(owners), bool)
    begins[cuts[nearest_cut[cuts] % count[cuts] > 0]] = begins[pieces.firsts] = True
    is_long = 100 * length >= _SHORTEST_CURVE * pitch * FINE
    _, firsts, cells, sizes = np.unique_all(begins.cumsum()[is_long])
    return pieces.points[is_long].astype(np.int32), cells.astype(np.int32), firsts + sizes // 2


def _completed(figure: Bools, labels: Ints, seeds: Ints, pitch: int) -> tuple[Ints, Ints]:
    """The cells, each in one piece, and pebbles in the parts that are too thin for a curve."""
    is_own = labels.flat[seeds] == np.arange(len(seeds))
    pieces = _pieces(labels)
    numbers = np.full(pieces.max() + 1, -1, np.int32)
    seeds = seeds[is_own]
    numbers[pieces.flat[seeds]] = np.arange(len(seeds))
    labels = numbers[pieces]
    rest = figure & (labels < 0)
    if rest.any():
        more = _seeds_in(rest, pitch)
        more = pebbles.recentred(pebbles.flood(rest, more, pitch), more, pitch)
        labels[rest] = pebbles.flood(rest, more, pitch)[rest] + len(seeds)
        seeds = np.append(seeds, more)
    return labels, seeds.astype(np.int32)


def _seeds_in(rest: Bools, pitch: int) -> Ints:
    """Seeds a pitch apart, with at least one in each separate part."""
    seeds, parts = pebbles.scatter(rest, pitch), _pieces(rest).ravel()
    pixels = np.flatnonzero(rest)
    names, firsts = np.unique(parts[pixels], return_index=True)
    return np.append(seeds, pixels[firsts[~np.isin(names, parts[seeds])]]).astype(np.int32)


def _pieces(labels: Array) -> Ints:
    """A number for each connected stretch of equal pixels."""
    sides = np.zeros(labels.shape, np.uint8)
    for turned, values, (back, forth) in ((sides, labels, (N, S)), (sides.T, labels.T, (W, E))):
        is_joined = (values[1:] == values[:-1]).view(np.uint8)
        turned[1:] |= is_joined << back
        turned[:-1] |= is_joined << forth
    with limits.lifted(limits.CELLS):  # pixels are not a maze's cells
        pixels = Square(*labels.shape[::-1]).topology
    return label_regions(pixels.graph(sides.ravel()), pixels.members)[0].reshape(labels.shape)
