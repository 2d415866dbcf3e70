"""Squares."""

from hedgerow.grids.lattice import E, Lattice, N, S, W
from hedgerow.support.arrays import Array


class Square(Lattice):
    name = "square"
    degree = 4
    clockwise = (N, E, S, W)
    tiles = ({N: (0, 0), E: (1, 0), S: (1, 1), W: (0, 1)},)
    stride = (1, 1)
    unit = (1.0, 1.0)

    def kinds(self, x: Array, y: Array) -> Array:
        return x * 0
