"""Octagons and small squares in turn, like a chessboard. The top left cell is an octagon."""

import numpy as np

from hedgerow.grids.mesh import Mesh
from hedgerow.grids.sides import NE, NW, SE, SW, E, N, S, W
from hedgerow.support.arrays import Ints

# From a cell's centre. 12 to 5 is within 1% of a regular octagon.
_OCTAGON = ((-5, -12), (5, -12), (12, -5), (12, 5), (5, 12), (-5, 12), (-12, 5), (-12, -5))
_SQUARE = ((-5, -5), (5, -5), (5, -5), (5, 5), (5, 5), (-5, 5), (-5, 5), (-5, -5))


class Octagonal(Mesh):
    name = "octagon"
    clockwise = (N, NE, E, SE, S, SW, W, NW)
    unit = 0.1

    def faces(self) -> Ints:
        at = self.positions(np.arange(self.size, dtype=np.int32))
        corners: Ints = np.array([_OCTAGON, _SQUARE], np.int32)[at.sum(axis=1) % 2]
        return corners + (17 * at + 12)[:, None]
