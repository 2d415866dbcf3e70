"""A stencil is a two-tone picture of where the maze goes. This lays one over a grid."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.engine.regions import bridge_regions, label_regions
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Floats, Ints
from hedgerow.support.errors import MazeError, too_fine
from hedgerow.support.messages import Message

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_NEAR_A_LINE = 2  # cells; no point is further than this from a cell's centre
_POINTS_A_CELL = 8  # at which a line is sampled
_OFF_CENTRE = 0.501  # into a pixel, so that no line runs exactly between two rows of cells


def trim(stencil: Bools) -> Bools:
    """Cut off the empty margins."""
    rows, columns = np.flatnonzero(stencil.any(axis=1)), np.flatnonzero(stencil.any(axis=0))
    if not len(rows):
        raise empty()
    return stencil[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def empty() -> MazeError:
    return MazeError("the {@mask} is empty: nothing in it stands out from its background", "mask")


def shrink(stencil: Bools, longest_side: int) -> Bools:
    step = -(-max(stencil.shape) // longest_side)
    return stencil[step // 2 :: step, step // 2 :: step] if min(stencil.shape) >= step else stencil


def cells_under(stencil: Bools, grid: Grid) -> Bools:
    """The cells that the stencil mostly covers when it is stretched over the grid."""
    rows, columns = stencil.shape
    with limits.memory_for(8 * stencil.size, "laying out this mask"):
        sums = np.zeros((rows + 1, columns + 1), np.int32)
        np.cumsum(stencil.cumsum(axis=1, dtype=np.int32), axis=0, out=sums[1:, 1:])
    centres = grid.geometry.centres(np.arange(grid.size))

    def window(axis: int, pixels: int) -> tuple[Array, Array]:
        """The first pixel under each cell along an axis, and the one after its last."""
        scale = pixels / grid.geometry.extent[axis]
        wide = min(max(round(scale), 1), pixels)
        first = (centres[:, axis] * scale - wide / 2 + 0.500001).astype(np.int32)
        first = first.clip(0, pixels - wide)
        return first, first + wide

    (left, right), (top, bottom) = window(0, columns), window(1, rows)
    ink = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    covered: Bools = 2 * ink >= (right - left) * (bottom - top)
    if not covered.any() or 2 * ink[covered].sum() < ink.sum():
        fault = Message(
            "the {@mask} is too fine for a {grid}: most of it is thinner than a cell", grid=grid
        )
        raise too_fine(fault, "mask", grid.width)
    return covered


def cells_along(lines: Sequence[Ints], shape: tuple[int, ...], grid: Grid) -> Bools:
    """An unbroken run of cells along each line, whose points are on a stencil of this shape."""
    from PIL import Image, ImageDraw
    from scipy.spatial import KDTree

    cells = np.zeros(grid.size, bool)
    scale = np.divide(shape[::-1], grid.geometry.extent)  # pixels a cell
    centres = grid.geometry.centres(np.arange(grid.size))
    # A large grid has too many cells to search them all.
    strips = Image.new("1", (shape[1], shape[0]))
    for line in lines:
        width = math.ceil(2 * _NEAR_A_LINE * scale.max()) + 2
        draw_line(ImageDraw.Draw(strips), line, width)
    x, y = (centres * scale).astype(int).clip(0, np.subtract(strips.size, 1)).T
    near = np.flatnonzero(np.asarray(strips)[y, x])
    tree = KDTree(centres[near])
    for line in lines:
        run = np.zeros(grid.size, bool)
        run[near[tree.query(_points_along((line + _OFF_CENTRE) / scale))[1]]] = True
        is_long = len(line) > 2  # if it were mended with the rest, it might be cut short
        cells |= connected(grid, run, None) if is_long else run
    return cells


def _points_along(line: Floats) -> Floats:
    reached = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    places = np.linspace(0, reached[-1], math.ceil(reached[-1] * _POINTS_A_CELL) + 1)
    return np.column_stack([np.interp(places, reached, axis) for axis in line.T])


def draw_line(canvas: "ImageDraw", points: Array, width: int) -> None:
    """Draw a line with round ends and corners."""
    canvas.line(points.ravel().tolist(), 1, width)
    for x, y in points.tolist():
        canvas.circle((x, y), (width - 1) / 2, 1)


def connected(grid: Grid, mask: Bools, islands: str | None) -> Bools:
    """The cells of a mask with bridges between its parts, or else only its largest part."""
    whole = grid.topology.whole()
    mask = np.ascontiguousarray(mask).reshape(-1)
    labels, count = label_regions(whole, mask)
    if count > 1 and islands == "largest":
        mask = labels == np.bincount(labels[mask]).argmax()
    elif count > 1:
        mask = bridge_regions(whole, labels, count)
    return mask
