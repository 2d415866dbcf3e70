"""A two-tone picture as a short text, for recipes, links and JSON."""

import base64
import zlib
from typing import Any

import numpy as np

from hedgerow.support import limits
from hedgerow.support.arrays import Bools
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
        count = shape[0] * shape[1]
        _limit_on_pixels().check(count, "mask")
        inflater = zlib.decompressobj()
        packed = inflater.decompress(base64.b64decode(data[:-1] + "==", _URL_SAFE), count // 8 + 2)
        if not inflater.eof or len(packed) != (count + 7) // 8:
            raise ValueError
    except MazeError:
        raise
    except (ValueError, zlib.error) as error:
        raise MazeError("the mask's code is damaged or cut short", "mask") from error
    changes = np.unpackbits(np.frombuffer(packed, np.uint8), count=count).view(bool)
    return np.logical_xor.accumulate(changes.reshape(shape), axis=0)


def _limit_on_pixels() -> limits.Limit:
    """A code has a pixel for each cell of a maze, or else it is an organic grid's outline."""
    most = max(limits.CELLS.in_force, limits.OUTLINE_PIXELS)
    return limits.Limit(most, "pixels in this picture")
