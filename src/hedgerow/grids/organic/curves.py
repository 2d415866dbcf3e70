"""The geometry of a layout: its edges of pixels, smoothed."""

import numpy as np

from hedgerow.grids.geometry import FIXED, FIXED_TWIN, Geometry, Segments
from hedgerow.grids.organic.layout import OUTSIDE, Layout
from hedgerow.support.arrays import Floats, Ints, places_within

SPACING = 1.4  # from cell to cell, so that a passage is no narrower than a hexagon's
_PIXELS_A_SEGMENT = 3
_WIDEST_DOOR = 0.8  # of the pitch, in steps from pixel to pixel


class Curves(Geometry):
    is_regular = False

    def __init__(self, layout: Layout, pitch: int, shape: tuple[int, int]) -> None:
        edges, across = layout.edges, shape[1] + 2
        self._extent = shape[1] * SPACING / pitch, shape[0] * SPACING / pitch
        corners, numbers = np.unique(edges[:, :2], return_inverse=True)
        tails, heads = numbers.reshape(-1, 2).T
        points = np.column_stack((corners % across, corners // across)).astype(float)
        sides, is_kept = _simplified(layout, points, tails, heads, pitch)
        is_outer = edges[:, 3] < 0
        points = _smoothed(points, tails[is_outer], heads[is_outer], pitch)
        self._points = (points - 1) * SPACING / pitch
        seeds = np.column_stack((layout.seeds % across, layout.seeds // across))
        self._centres: Floats = (seeds - 0.5) * SPACING / pitch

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


def _simplified(
    layout: Layout, points: Floats, tails: Ints, heads: Ints, pitch: int
) -> tuple[Ints, Ints]:
    """Each pixel edge's side, and whether a segment begins with it. A straight run is just one."""
    runs = layout.runs
    run, place = np.arange(len(runs.counts)).repeat(runs.counts), places_within(runs.counts)
    is_twin = (runs.beyond >= 0) & (runs.beyond < runs.cells)
    sides = np.where(layout.sides < 0, np.where(is_twin, FIXED_TWIN, FIXED), layout.sides)[run]
    # A door is only the middle of a long stretch of outline.
    is_door = (layout.sides >= 0) & (runs.beyond == OUTSIDE)
    sides[
        is_door[run] & (np.abs(place + 0.5 - runs.counts[run] / 2) > _WIDEST_DOOR * pitch / 2)
    ] = FIXED
    first, last = points[tails[runs.firsts]], points[heads[runs.firsts + runs.counts - 1]]
    chord, offset = (last - first)[run], points[tails] - first[run]
    strays = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
    is_straight = np.maximum.reduceat(strays, runs.firsts) < (2 + pitch / 12) * np.sqrt(runs.spans)
    is_straight &= runs.beyond >= 0
    # Both cells must keep the same corners of a run that they share.
    along = np.where(is_twin[run], runs.counts[run] - place, place)
    is_kept = (place == 0) | (~is_straight[run] & (along % _PIXELS_A_SEGMENT == 0))
    return sides, is_kept | (np.diff(sides, prepend=-1) != 0)


def _smoothed(points: Floats, tails: Ints, heads: Ints, times: int) -> Floats:
    """Blur the outline along itself, and give back what blurring shrinks."""
    before, after = np.arange(len(points)), np.arange(len(points))
    before[heads], after[tails] = tails, heads

    def blurred(values: Floats) -> Floats:
        values = values.copy()
        for _ in range(times):
            values[tails] = (values[before[tails]] + 2 * values[tails] + values[after[tails]]) / 4
        return values

    once = blurred(points)
    return once + blurred(points - once) / 2
