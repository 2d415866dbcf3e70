"""The geometry of a layout: its edges of pixels, smoothed."""

import numpy as np

from hedgerow.grids.geometry import FIXED, FIXED_TWIN, Geometry, Segments
from hedgerow.grids.organic import smoothing
from hedgerow.grids.organic.layout import OUTSIDE, Layout, Paving, Runs
from hedgerow.support.arrays import Bools, Floats, Ints, places_within

_PIXELS_A_SEGMENT = 3
# How far a wall strays from a straight line, and is still drawn as one:
_NO_BEND, _PIXEL_STEPS = 0.2, 2  # pixels
_PEBBLES_BULGE = 1 / 12  # of the pitch
# Of the pitch:
_WIDEST_DOOR = 0.8  # in steps from pixel to pixel
_LONG_SIDE, _OPENING = 1.15, 0.82  # where walls flow, a long side opens only so far
_END_TO_END = 1.5  # cells whose middles are further apart than this across a wall are in one lane


class Curves(Geometry):
    is_regular = False

    def __init__(self, layout: Layout, pitch: int, shape: tuple[int, int], paving: Paving) -> None:
        edges, across = layout.edges, shape[1] + 2
        self._extent = shape[1] * paving.spacing / pitch, shape[0] * paving.spacing / pitch
        corners, numbers = np.unique(edges[:, :2], return_inverse=True)
        tails, heads = numbers.reshape(-1, 2).T
        points = np.column_stack((corners % across, corners // across)).astype(float)
        seeds = np.column_stack((layout.seeds % across, layout.seeds // across))
        self.has_long_cells = paving.flows
        if paving.flows:
            sides = _sides_of_edges(layout, _openings(layout.runs, points[tails], seeds, pitch))
            points = smoothing.all_walls(layout.runs, points, tails, heads, pitch)
            is_kept = _simplified(layout.runs, points[tails], points[heads], sides, _NO_BEND)
        else:
            is_door = layout.runs.beyond == OUTSIDE
            sides = _sides_of_edges(layout, np.where(is_door, _WIDEST_DOOR * pitch, np.inf))
            slack = _PIXEL_STEPS + pitch * _PEBBLES_BULGE
            is_kept = _simplified(layout.runs, points[tails], points[heads], sides, slack)
            points = smoothing.outline(layout.runs, points, tails, heads, pitch)
        self._points = (points - 1) * paving.spacing / pitch
        self._centres: Floats = (seeds - 0.5) * paving.spacing / pitch

        firsts = np.flatnonzero(is_kept)
        lasts = np.append(firsts[1:], len(edges)) - 1
        order = np.argsort(edges[firsts, 2], kind="stable")
        firsts, lasts = firsts[order], lasts[order]
        self._all = Segments(tails[firsts], heads[lasts], edges[firsts, 2], sides[firsts])
        self._firsts = self._all.owners.searchsorted(np.arange(len(seeds) + 1))

        # Each side's first, middle and last segment.
        of_sides = np.flatnonzero(self._all.sides < FIXED)
        slots = self._all.owners[of_sides] * 8 + self._all.sides[of_sides]
        slots, begins, counts = np.unique(slots, return_index=True, return_counts=True)
        self._ends = np.zeros((4, len(seeds) * 8), int)
        self._ends[:, slots] = (
            self._all.tails[of_sides[begins]],
            self._all.heads[of_sides[begins] + counts - 1],
            self._all.tails[of_sides[begins] + counts // 2],
            self._all.heads[of_sides[begins] + (counts - 1) // 2],
        )

    @property
    def extent(self) -> tuple[float, float]:
        return self._extent

    @property
    def corner_count(self) -> int:
        return len(self._points)

    def centres(self, cells: Ints) -> Floats:
        return self._centres[cells]

    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        return self._ends[0, cells * 8 + side], self._ends[1, cells * 8 + side]

    def side_points(self, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
        tails, heads, *middle = self._points[self._ends[:, cells * 8 + side]]
        return tails, (middle[0] + middle[1]) / 2, heads

    def segments(self, cells: Ints, wanted: Ints, clockwise: tuple[int, ...]) -> Segments:
        counts = np.diff(self._firsts)[cells]
        owners = np.arange(len(cells)).repeat(counts)
        places = self._firsts[cells][owners] + places_within(counts)
        is_wanted = wanted[owners] >> self._all.sides[places] & 1 == 1
        found = Segments(*(column[places[is_wanted]] for column in self._all))
        return found._replace(owners=owners[is_wanted])

    def corner_points(self, corners: Ints) -> Floats:
        return self._points[corners]


def _openings(runs: Runs, tails: Floats, seeds: Ints, pitch: int) -> Floats:
    """How many edges of each run open, among long cells. A cross wall opens whole."""
    chords = (tails[runs.firsts + runs.counts - 1] - tails[runs.firsts]) @ (1, 1j)
    ways = (seeds[runs.beyond.clip(0)] - seeds[runs.cells]) @ (1, 1j)
    gaps = np.abs((ways * chords.conj()).imag) / np.abs(chords).clip(1)
    is_cross = (runs.beyond >= 0) & (gaps > _END_TO_END * pitch)
    is_cross &= is_cross[runs.twins]
    lengths = np.maximum(np.sqrt(runs.spans), runs.counts / np.sqrt(2)) / pitch
    return np.where(is_cross | (lengths <= _LONG_SIDE), np.inf, runs.counts * _OPENING / lengths)


def _sides_of_edges(layout: Layout, widths: Floats) -> Ints:
    """The side of each pixel's edge. Only `widths` edges of a run are its side; the rest are fixed.

    That part is the middle for a door. For a passage it is one end, which leaves no stub of wall.
    """
    runs = layout.runs
    run, place = np.arange(len(runs.counts)).repeat(runs.counts), places_within(runs.counts)
    is_twin = ((runs.beyond >= 0) & (runs.beyond < runs.cells))[run]
    # Both cells measure a run that they share from the same end.
    along = np.where(is_twin, runs.counts[run] - place - 0.5, place + 0.5)
    from_the_middle = 2 * np.abs(along - runs.counts[run] / 2)
    is_open = np.where((runs.beyond == OUTSIDE)[run], from_the_middle, along) <= widths[run]
    sides = layout.sides[run]
    return np.where(is_open & (sides >= 0), sides, np.where(is_twin, FIXED_TWIN, FIXED))


def _simplified(runs: Runs, tails: Floats, heads: Floats, sides: Ints, slack: float) -> Bools:
    """Whether a segment begins with each edge. A run that is straight within `slack` is one."""
    run, place = np.arange(len(runs.counts)).repeat(runs.counts), places_within(runs.counts)
    is_twin = (runs.beyond >= 0) & (runs.beyond < runs.cells)
    first, last = tails[runs.firsts], heads[runs.firsts + runs.counts - 1]
    chord, offset = (last - first)[run], tails - first[run]
    strays = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
    is_straight = np.maximum.reduceat(strays, runs.firsts) < slack * np.sqrt(runs.spans)
    is_straight &= runs.beyond >= 0
    # Both cells must keep the same corners of a run that they share.
    along = np.where(is_twin[run], runs.counts[run] - place, place)
    is_kept: Bools = (place == 0) | (~is_straight[run] & (along % _PIXELS_A_SEGMENT == 0))
    is_kept |= np.diff(sides, prepend=-1) != 0
    return is_kept
