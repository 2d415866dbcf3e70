"""Which cells a figure divides into, and which of them are neighbours.

It is all decided on pixels, in integers. Recipes depend on every number here.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.engine.regions import label_regions
from hedgerow.grids.organic import pebbles, rings
from hedgerow.grids.square import Square
from hedgerow.grids.topology import Topology
from hedgerow.support import limits
from hedgerow.support.arrays import Bools, Bytes, Ints, places_within

OUTSIDE, HOLE = -1, -2
_RELAXATIONS = 4
_SMALLEST_HOLE = 12  # pixels
_MOST_NEIGHBOURS = 7  # which leaves a side for a door


class Paving(NamedTuple):
    """A way to fill a figure with cells."""

    # From a figure and a corridor's width to each pixel's cell, and each cell's middle pixel.
    divide: Callable[[Bools, int], tuple[Ints, Ints]]
    share: int  # hundredths of the pitch that a corridor takes; longer cells are narrower
    narrowest: int  # hundredths of a corridor: a shorter side is never a passage
    smallest: int  # hundredths of a corridor squared: a smaller cell joins a neighbour
    spacing: float  # a corridor in a drawing, so that a passage is no narrower than a hexagon's
    bridge: float  # the width of a bridge between two parts, in narrowest passages
    flows: bool  # walls run on smoothly from cell to cell

    def corridor(self, pitch: int) -> int:
        """A corridor's width in pixels."""
        return pitch * self.share // 100


def _as_pebbles(figure: Bools, pitch: int) -> tuple[Ints, Ints]:
    seeds = pebbles.scatter(figure, pitch * 5 // 6)
    for _ in range(_RELAXATIONS):
        seeds = pebbles.recentred(pebbles.flood(figure, seeds, pitch), seeds, pitch)
    return pebbles.flood(figure, seeds, pitch), seeds


PEBBLES = Paving(
    _as_pebbles, share=100, narrowest=45, smallest=40, spacing=1.4, bridge=1.04, flows=False
)
RINGS = Paving(
    rings.divide, share=67, narrowest=66, smallest=60, spacing=1.15, bridge=1.8, flows=True
)


class Runs(NamedTuple):
    """The stretches of each cell's edge from one junction to the next."""

    firsts: Ints  # in the traced rows
    counts: Ints
    cells: Ints
    beyond: Ints
    twins: Ints  # the same stretch as the cell beyond has it, or -1
    spans: Ints  # from end to end, squared


class Layout(NamedTuple):
    edges: Ints  # as `pebbles.trace` has them
    runs: Runs
    sides: Ints  # of each run: a passage's or a door's, or -1
    seeds: Ints  # each cell's middle pixel, in the order of the cells
    topology: Topology


def pitch_for(width: int, height: int) -> int:
    """Pixels from cell to cell."""
    return min(max(520 // max(width, height), 12), 40)


def lay_out(figure: Bools, pitch: int, paving: Paving) -> Layout:
    """Divide a figure into cells. Pixels and corners are numbered with a margin of one pixel."""
    figure, is_hole = _one_piece(np.pad(figure, 1))
    corridor = paving.corridor(pitch)
    labels, seeds = paving.divide(figure, corridor)
    labels[is_hole] = HOLE
    heads: Ints = np.arange(len(seeds))
    while True:
        labels, seeds = _renumbered(labels, seeds, heads, pitch)
        runs = _runs(edges := pebbles.trace(labels), figure.shape[1])
        sides = _sides(runs, paving.narrowest * corridor)
        topology = _topology(runs, sides, len(seeds))
        heads = _mergers(runs, np.bincount(labels[figure]), topology, paving.smallest * corridor**2)
        if (heads == np.arange(len(seeds))).all():
            return Layout(edges, runs, sides, seeds, topology)


def _one_piece(figure: Bools) -> tuple[Bools, Bools]:
    """The figure's largest part, and its holes. Pinholes are filled."""
    with limits.lifted(limits.CELLS):  # pixels are not a maze's cells
        pixels = Square(*figure.shape[::-1]).topology.whole()
    parts = label_regions(pixels, figure.ravel())[0].reshape(figure.shape)
    figure = parts == np.bincount(parts[figure]).argmax()
    gaps = label_regions(pixels, ~figure.ravel())[0].reshape(figure.shape) + 1
    figure = (np.bincount(gaps.ravel()) < _SMALLEST_HOLE)[gaps] | figure
    return figure, ~figure & (gaps != gaps[0, 0])


def _renumbered(labels: Ints, seeds: Ints, heads: Ints, pitch: int) -> tuple[Ints, Ints]:
    """The labels and seeds, once each cell is part of its head and heads are numbered by rows."""
    kept = np.flatnonzero(heads == np.arange(len(heads)))
    y, x = np.divmod(seeds[kept], labels.shape[1])
    kept = kept[np.lexsort((y, x, (y - 1) // pitch))]
    numbers = np.empty(len(heads), np.int32)
    numbers[kept] = np.arange(len(kept))
    return np.append(numbers[heads], np.array([HOLE, OUTSIDE], np.int32))[labels], seeds[kept]


def _runs(edges: Ints, width: int) -> Runs:
    firsts = np.flatnonzero(edges[:, 4])
    counts = np.diff(firsts, append=len(edges))
    tails, heads = edges[firsts, 0].astype(np.int64), edges[firsts + counts - 1, 1].astype(np.int64)
    spans = (tails % width - heads % width) ** 2 + (tails // width - heads // width) ** 2
    # An edge of a pixel has one name from both its sides, and a run has its lowest.
    is_upright = np.abs(edges[:, 0] - edges[:, 1]) > 1
    names = 2 * np.minimum(edges[:, 0], edges[:, 1]) + np.where(is_upright, 1, 0)
    order = np.argsort(lowest := np.minimum.reduceat(names, firsts), kind="stable")
    is_pair = np.flatnonzero(np.diff(lowest[order]) == 0)
    twins = np.full(len(firsts), -1)
    twins[order[is_pair]], twins[order[is_pair + 1]] = order[is_pair + 1], order[is_pair]
    return Runs(firsts, counts, edges[firsts, 2], edges[firsts, 3], twins, spans)


def _ranks(groups: Ints, merits: Ints, ties: Ints) -> Ints:
    """The rank of each item within its group, with 0 the best."""
    order = np.lexsort((ties, -merits, groups))
    ranks = np.empty(len(order), int)
    ranks[order] = places_within(np.unique(groups, return_counts=True)[1])
    return ranks


def _sides(runs: Runs, narrowest: int) -> Ints:
    """The side of each run. Two cells get one passage and a cell one door, at the widest run.

    `narrowest` is in hundredths of a pixel.
    """
    each = np.arange(len(runs.cells))
    names, is_inner = np.minimum(each, runs.twins % (len(each) + 1)), runs.beyond >= 0
    pairs = runs.cells.astype(np.int64) * (len(each) + 2) + runs.beyond + 2
    is_best = _ranks(pairs, np.where(is_inner, runs.spans, runs.counts), names) == 0
    is_passage = is_best & is_inner & (runs.spans * 100**2 >= narrowest**2)
    is_passage &= _ranks(runs.cells, np.where(is_passage, runs.spans, 0), names) < _MOST_NEIGHBOURS
    is_passage &= is_passage[runs.twins]
    is_door = is_best & (runs.beyond == OUTSIDE) & (runs.counts * 100 >= 3 * narrowest // 2)
    used = np.flatnonzero(is_passage | is_door)
    sides = np.full(len(each), -1)
    sides[used] = _ranks(runs.cells[used], -used, used)
    return sides


def _topology(runs: Runs, sides: Ints, count: int) -> Topology:
    steps, opposites = np.zeros((count, 8), np.int32), np.zeros((count, 8), np.uint8)
    has_side = np.zeros((count, 8), bool)
    has_side[runs.cells[sides >= 0], sides[sides >= 0]] = True
    inner = np.flatnonzero((sides >= 0) & (runs.beyond >= 0))
    steps[runs.cells[inner], sides[inner]] = runs.beyond[inner] - runs.cells[inner]
    opposites[runs.cells[inner], sides[inner]] = sides[runs.twins[inner]]
    faces: Bytes = np.packbits(has_side, bitorder="little")
    links = Links(steps, opposites, np.arange(count, dtype=np.int32), 0)
    linked = np.packbits(steps != 0, bitorder="little")
    return Topology((1, count), 8, tuple(range(8)), links, linked, faces.copy)


def _mergers(runs: Runs, areas: Ints, topology: Topology, smallest: int) -> Ints:
    """The cell that each should be part of: a small one, or one that is cut off, joins another."""
    regions = label_regions(topology.graph(), topology.members)[0]
    inner = np.flatnonzero(runs.beyond >= 0)
    cells, beyond, lengths = runs.cells[inner], runs.beyond[inner], runs.counts[inner]
    is_small = (areas * 100 < smallest)[cells]
    groups = cells
    if not is_small.any():
        is_small = (regions[cells] != regions[beyond]) & (
            regions[cells] != np.bincount(regions).argmax()
        )
        groups = regions[cells]
    is_chosen = is_small & (_ranks(groups, np.where(is_small, lengths, 0), inner) == 0)
    heads, is_taken = np.arange(len(areas)), np.zeros(len(areas), bool)
    for pair in np.column_stack((cells, beyond))[is_chosen].tolist():
        if not is_taken[pair].any():  # one merger at a time keeps cells from growing too much
            smaller, larger = sorted(pair, key=areas.__getitem__)
            heads[smaller], is_taken[pair] = larger, True
    return heads
