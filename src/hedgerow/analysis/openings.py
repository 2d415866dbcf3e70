"""How much room a pencil or a ball has. Lengths are in cells, between walls with no thickness."""

from bisect import bisect_left

import numpy as np

from hedgerow.grids import Grid
from hedgerow.support.arrays import Bytes, Floats

_MOST_CELLS_MEASURED = 50_000  # beyond the first rows of a lattice, all are alike


def narrowest_side(grid: Grid, sides: Bytes | None = None) -> float:
    """The least gap between the ends of two walls at these sides; by default, at any passage."""
    storey = grid.storey
    measured = storey.size
    if grid.has_columns:
        measured = min(measured, 3 * grid.width + _MOST_CELLS_MEASURED)
    cells = np.arange(measured)
    sides = storey.topology.linked if sides is None else sides
    least = _widest(storey)
    for side in storey.topology.clockwise:
        own = cells[(sides[cells] & storey.topology.faces()[cells]) >> side & 1 == 1]
        if len(own):
            tails, _, heads = storey.side_points(own, side)
            gaps = np.hypot(*(heads - tails).T)
            # Past the ends of an arc, walls that run towards its centre come nearer still.
            radii = storey.geometry.bends(*storey.geometry.side_corners(own, side))
            gaps *= np.sqrt(1 - (gaps / np.where(radii == 0, np.inf, 2 * radii)) ** 2)
            least = min(least, float(gaps.min()))
    return least


def _widest(grid: Grid) -> float:
    """The room between a corner and the wall that faces it: a triangle's height, or else 1."""
    return 1.5 if grid.topology.degree == 3 else 1.0


def narrowest_neck(wall_points: Floats, places: Floats) -> float:
    """The widest disc that can go from each place to all the others, among closely set points.

    A disc passes from one Delaunay triangle to the next if it is narrower than the edge between.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import Delaunay

    mesh = Delaunay(wall_points)
    here, corners = np.nonzero(mesh.neighbors > np.arange(len(mesh.neighbors))[:, None])
    tails, heads = (wall_points[mesh.simplices[here, (corners + step) % 3]] for step in (1, 2))
    gates, there = np.hypot(*(heads - tails).T), mesh.neighbors[here, corners]
    homes, widths = mesh.find_simplex(places), np.unique(gates)

    def is_cut_off(width: float) -> bool:
        pairs = here[gates >= width], there[gates >= width]
        ways = coo_array((np.ones(len(pairs[0])), pairs), shape=(len(mesh.neighbors),) * 2)
        return bool(np.ptp(connected_components(ways, directed=False)[1][homes]))

    first_too_wide = bisect_left(widths, True, key=is_cut_off)
    return float(widths[max(first_too_wide - 1, 0)])
