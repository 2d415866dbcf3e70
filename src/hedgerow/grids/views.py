"""A grid as it lies when it is turned or mirrored, which is what fingerprints compare."""

from functools import lru_cache

import numpy as np

from hedgerow.engine.fingerprints import scrambled
from hedgerow.grids.grid import Grid
from hedgerow.support.arrays import Array

_STEPS_A_CELL = 16  # to which a centre is rounded
_OFF_THE_EDGES = 0.318 * (1 + 1j)  # keeps coordinates away from the edges at which they round


@lru_cache(maxsize=64)
def view_keys(grid: Grid) -> Array:
    """Name each cell by where it lands when the grid is turned or mirrored about its centre.

    Only the views with the lowest signature are kept. They are the same for any two grids of one
    shape, so 4x5 and 5x4 mazes are compared too.
    """
    points = grid.geometry.centres(np.arange(grid.size)) @ (1, 1j)
    points -= points[grid.topology.members].mean()
    views: list[Array] = []
    lowest = None
    for mirrored in (points, points.conj()):
        for twelfth in range(12):
            turned = mirrored * np.exp(1j * np.pi * twelfth / 6) * _STEPS_A_CELL + _OFF_THE_EDGES
            x, y = np.floor(turned.real).astype(np.int64), np.floor(turned.imag).astype(np.int64)
            keys = scrambled((x << 32) + y)
            signature = keys[grid.topology.members].sum()
            if lowest is None or signature < lowest:
                lowest, views = signature, []
            if signature == lowest:
                views.append(keys)
    return np.column_stack(views)
