"""Hexagons standing on a point, with the odd rows shifted right by half a cell."""

import math

from hedgerow.grids.lattice import Lattice
from hedgerow.grids.sides import NE, NW, SE, SW, E, N, S, W
from hedgerow.support.arrays import Array


class Hexagonal(Lattice):
    name = "hex"
    can_wrap = True
    clockwise = (N, NE, E, SE, S, SW, W, NW)
    tiles = (
        {N: (1, 0), E: (2, 1), S: (2, 3), SW: (1, 4), W: (0, 3), NW: (0, 1)},
        {N: (1, 1), NE: (2, 0), E: (3, 1), SE: (3, 3), S: (2, 4), W: (1, 3)},
    )
    stride = (2, 3)
    unit = (0.5, math.sqrt(3) / 6)

    def kinds(self, x: Array, y: Array) -> Array:
        return y & 1

    def mirror_span(self) -> tuple[float, float]:
        left = self.height // 2 % 2 / 2  # of the middle row
        return left, left + self.width
