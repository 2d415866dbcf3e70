"""A stencil is a two-tone picture of where the maze goes. This lays one over a grid."""

import base64
import zlib
from typing import Any

import numpy as np

from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError
from hedgerow.support.options import as_int, fields

_PREFIX = "bits"
_URL_SAFE = b"-."


def is_code(value: Any) -> bool:
    return isinstance(value, str) and value.startswith((f"{_PREFIX}:", f"{_PREFIX}~"))


def encode(stencil: Bools) -> str:
    """`bits:WIDTH:HEIGHT:DATA`, for recipes and links. Rows are stored as changes, to be short."""
    changes = np.diff(stencil, axis=0, prepend=False)
    data = base64.b64encode(zlib.compress(np.packbits(changes).tobytes()), _URL_SAFE)
    # The last character is never a full stop, which chat programs would cut from a link.
    return f"{_PREFIX}:{stencil.shape[1]}:{stencil.shape[0]}:{data.decode().rstrip('=')}z"


def decode(code: str) -> Bools:
    try:
        _, columns, rows, data = fields(code)
        shape = as_int(rows, 1), as_int(columns, 1)
        count = as_int(shape[0] * shape[1], 1, limits.CELLS.in_force)
        inflater = zlib.decompressobj()
        packed = inflater.decompress(base64.b64decode(data[:-1] + "==", _URL_SAFE), count // 8 + 2)
        if not inflater.eof or len(packed) != (count + 7) // 8:
            raise ValueError
    except (ValueError, zlib.error) as error:
        raise MazeError("the mask's code is damaged, cut short or too large", "mask") from error
    changes = np.unpackbits(np.frombuffer(packed, np.uint8), count=count).view(bool)
    return np.logical_xor.accumulate(changes.reshape(shape), axis=0)


def trim(stencil: Bools) -> Bools:
    """Cut off the empty margins."""
    rows, columns = np.flatnonzero(stencil.any(axis=1)), np.flatnonzero(stencil.any(axis=0))
    if not len(rows):
        raise MazeError("the mask is empty: nothing in it stands out from its background", "mask")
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
        scale = pixels / grid.geometry.extent[axis]
        wide = min(max(round(scale), 1), pixels)
        first = (centres[:, axis] * scale - wide / 2 + 0.500001).astype(np.int32)
        first = first.clip(0, pixels - wide)
        return first, first + wide

    (left, right), (top, bottom) = window(0, columns), window(1, rows)
    ink = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    covered: Bools = 2 * ink >= (right - left) * (bottom - top)
    if not covered.any() or 2 * ink[covered].sum() < ink.sum():
        raise MazeError(
            f"the mask is too fine for a {grid}: most of it is thinner than a cell; "
            "make the maze larger",
            "mask",
        )
    return covered
