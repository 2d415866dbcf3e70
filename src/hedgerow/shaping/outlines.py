"""Built-in outlines, as polygons.

They use only arithmetic and square roots, which every platform rounds alike, so an outline picks
the same cells everywhere.
"""

from collections.abc import Callable
from math import sqrt

import numpy as np

from hedgerow.grids import Grid
from hedgerow.support.arrays import Array, Bools, Floats


def _circle() -> tuple[Array, Array]:
    """Sines and cosines once round, from the tangent of the half angle."""
    tangent = np.arange(-128, 128) / 128
    sine, cosine = 2 * tangent / (1 + tangent * tangent), 2 / (1 + tangent * tangent) - 1
    return np.append(sine, -sine), np.append(cosine, -cosine)


def _heart() -> tuple[Array, Array]:
    """A heart. Each half is two Bézier curves, from the cleft over the lobe and down to the tip."""
    t = np.arange(32)[:, None] / 32
    s = 1 - t
    weights = (s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t)
    curves = (((0, 24), (9, -9), (50, -4), (50, 28)), ((50, 28), (50, 55), (17, 70), (0, 92)))
    half = [sum(w * point for w, point in zip(weights, curve, strict=True)) for curve in curves]
    x, y = np.vstack([*half, (0, 92)]).T
    return np.append(x, -x[::-1]), np.append(y, y[::-1])


def _star() -> tuple[Array, Array]:
    cos36, cos72 = (sqrt(5) + 1) / 4, (sqrt(5) - 1) / 4
    sin36, sin72 = sqrt(1 - cos36 * cos36), sqrt(1 - cos72 * cos72)
    x, y = np.array([0, sin36, sin72, sin72, sin36]), np.array([-1, -cos36, -cos72, cos72, cos36])
    radii = np.tile([1, 0.52], 5)
    return np.append(x, -x) * radii, np.append(y, -y) * radii


def _corners(*points: tuple[float, float]) -> Callable[[], tuple[Array, Array]]:
    return lambda: (np.array(points)[:, 0], np.array(points)[:, 1])


_RISE = sqrt(3)
_MOST_OVERHANG = 1.04  # times the grid's height, for an outline that keeps its proportion
OUTLINES: dict[str, Callable[[], tuple[Array, Array]]] = {
    "circle": _circle,
    "hexagon": _corners((-1, -_RISE), (1, -_RISE), (2, 0), (1, _RISE), (-1, _RISE), (-2, 0)),
    "triangle": _corners((0, 0), (1, _RISE), (-1, _RISE)),
    "diamond": _corners((0, -1), (1, 0), (0, 1), (-1, 0)),
    "heart": _heart,
    "star": _star,
}


def proportion(name: str) -> float:
    x, y = OUTLINES[name]()
    return float(np.ptp(y) / np.ptp(x))


def cells_inside(name: str, grid: Grid) -> Bools:
    """The cells of a grid of rows that an outline covers."""
    x, y = _laid_over(name, grid)
    inside = _filled(x, y, grid)
    if grid.topology.degree != 4:  # in staggered rows, a narrow cleft can close over a cell
        inside = ~grid.masked(inside).topology.outside()
    if grid.topology.degree == 3:
        inside = _without_teeth(inside, grid, np.column_stack((x, y)))
    return inside


def _laid_over(name: str, grid: Grid) -> tuple[Array, Array]:
    """The corners of an outline, stretched over a grid."""
    x, y = (axis - (axis.min() + axis.max()) / 2 for axis in OUTLINES[name]())
    first, last = grid.geometry.mirror_span()
    across, down = (last - first) / np.ptp(x), grid.geometry.extent[1] / np.ptp(y)
    if grid.height == grid.height_for(grid.width, proportion(name)):
        # Unstretched, straight edges follow the grid's lines without a kink.
        across = down = min(across, _MOST_OVERHANG * down)
    return (first + last) / 2 + x * across, grid.geometry.extent[1] / 2 + y * down


def _filled(x: Array, y: Array, grid: Grid) -> Bools:
    """The cells inside a polygon, from where its edges cross each row."""
    first, last = grid.geometry.mirror_span()
    rows, columns = grid.shape
    firsts = np.arange(rows) * columns
    left = grid.geometry.centres(firsts)
    right = grid.geometry.centres(firsts + min(1, columns - 1))
    pitch = float(right[0, 0] - left[0, 0]) or 1.0
    levels: Floats = (left[:, 1] + right[:, 1]) / 2
    next_x, next_y = np.roll(x, -1), np.roll(y, -1)
    row, edge = np.nonzero((y <= levels[:, None]) != (next_y <= levels[:, None]))
    share = (levels[row] - y[edge]) / (next_y - y)[edge]
    crossing = (x[edge] + share * (next_x - x)[edge]).clip(first + 1e-3, last - 1e-3)
    # A centre that lies on the outline is inside, on the left and on the right alike.
    nudge = np.where(2 * crossing < first + last, -1e-6, 1e-6)
    column = np.ceil((crossing - left[row, 0]) / pitch + nudge).clip(0, columns).astype(int)
    runs = np.diff(np.sort(firsts[row] + column), prepend=0, append=grid.size)
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs)


def _without_teeth(inside: Bools, grid: Grid, polygon: Floats) -> Bools:
    """The cells, less triangles that hang on by one side and make an edge a saw. Tips stay."""
    teeth = np.flatnonzero(np.bitwise_count(grid.masked(inside).topology.sides) == 1)
    before, after = (np.roll(polygon, step, axis=0) - polygon for step in (1, -1))
    tips = polygon[(before * after).sum(axis=1) > -1e-9]  # corners of a right angle or sharper
    gaps = grid.geometry.centres(teeth)[:, None] - tips
    teeth = teeth[((gaps * gaps).sum(axis=2) > 2).all(axis=1)]
    if 3 * len(teeth) < inside.sum():
        inside[teeth] = False
    return inside
