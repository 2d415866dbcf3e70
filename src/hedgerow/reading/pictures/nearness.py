"""How far each pixel is from the nearest of some, to within 8%. SciPy's exact way takes ten times
as long, and reading one picture needs this a dozen times."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import ints_of

from hedgerow.support.arrays import Array

STRAIGHT = cython.declare(cython.int, 70)
DIAGONAL = cython.declare(cython.int, 99)


def nearest(labels: Array) -> tuple[Array, Array]:
    """The distance to the nearest pixel whose label is not 0, and that label."""
    owners = np.pad(np.ascontiguousarray(labels, np.int32), 1)
    gaps = np.where(owners, np.int32(0), np.int32(2**30))
    width: cython.int = owners.shape[1]
    size: cython.int = owners.size
    owner, gap = ints_of(owners, size), ints_of(gaps, size)
    row: cython.int
    with cython.nogil:
        for row in range(1, size // width - 1):
            first = row * width + 1
            sweep(gap + first, owner + first, width - 2, 1, width)
        for row in range(size // width - 1, 1, -1):
            last = row * width - 2
            sweep(gap + last, owner + last, width - 2, -1, -width)
    return gaps[1:-1, 1:-1].astype(np.float32) / STRAIGHT, owners[1:-1, 1:-1]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sweep(
    gap: cython.p_int, owner: cython.p_int, count: cython.int, along: cython.int, down: cython.int
) -> cython.void:
    """Each pixel of a row takes the best of the four neighbours that came before it."""
    for _ in range(count):
        best: cython.int = gap[0]
        source: cython.int = 0
        if gap[-along] + STRAIGHT < best:
            best, source = gap[-along] + STRAIGHT, -along
        if gap[-down] + STRAIGHT < best:
            best, source = gap[-down] + STRAIGHT, -down
        if gap[-down - 1] + DIAGONAL < best:
            best, source = gap[-down - 1] + DIAGONAL, -down - 1
        if gap[-down + 1] + DIAGONAL < best:
            best, source = gap[-down + 1] + DIAGONAL, -down + 1
        gap[0], owner[0] = best, owner[source]
        gap, owner = gap + along, owner + along
