"""Growing and shrinking the shapes in a picture. SciPy's filters take up to ten times as long."""

import math

import numpy as np

from hedgerow.support.arrays import Array, Bools


def spread(pixels: Array, reach: int, extreme: np.ufunc) -> Array:
    """The `extreme`, which is np.minimum or np.maximum, of the square round each pixel."""
    done = 0
    while done < reach:
        step = min(done + 1, reach - done)
        for axis in (0, 1):
            before = pixels.swapaxes(0, axis)
            after = before.copy(order="K")
            extreme(after[step:], before[:-step], out=after[step:])
            extreme(after[:-step], before[step:], out=after[:-step])
            pixels = after.swapaxes(0, axis)
        done += step
    return pixels


def closed(pixels: Array, reach: int) -> Array:
    """The picture without what is darker than all round it, and too thin for such a square."""
    return spread(spread(pixels, reach, np.maximum), reach, np.minimum)


def grown(shape: Bools, reach: float) -> Bools:
    """The pixels that are no further than `reach` from the shape."""
    whole, widened, widened_by = np.zeros_like(shape), shape.copy(), 0
    for rise in range(min(int(reach), len(shape) - 1), -1, -1):  # each pair of a disc's rows
        for _ in range(widened_by, widened_by := math.isqrt(int(reach**2) - rise**2)):
            widened[:, 1:] |= widened[:, :-1]
            widened[:, :-1] |= widened[:, 1:]
        whole[rise:] |= widened[: len(shape) - rise]
        whole[: len(shape) - rise] |= widened[rise:]
    return whole


def shrunk(shape: Bools, depth: float) -> Bools:
    """The pixels that are further than `depth` from all that is not the shape."""
    return ~grown(~np.pad(shape, 1), depth)[1:-1, 1:-1]
