"""A stencil is a two-tone picture of where the maze goes. This lays one over a grid."""

import numpy as np

from hedgerow.engine.regions import bridge_regions, label_regions
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError, too_fine
from hedgerow.support.messages import Message


def trim(stencil: Bools) -> Bools:
    """Cut off the empty margins."""
    rows, columns = np.flatnonzero(stencil.any(axis=1)), np.flatnonzero(stencil.any(axis=0))
    if not len(rows):
        raise MazeError(
            "the {@mask} is empty: nothing in it stands out from its background", "mask"
        )
    return stencil[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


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
