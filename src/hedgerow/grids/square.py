"""Squares."""

from hedgerow.grids.lattice import Lattice
from hedgerow.grids.sides import E, N, S, W
from hedgerow.support.arrays import Array


class Square(Lattice):
    name = "square"
    has_tiles = can_wrap = True
    clockwise = (N, E, S, W)
    tiles = ({N: (0, 0), E: (1, 0), S: (1, 1), W: (0, 1)},)
    stride = (1, 1)
    unit = (1.0, 1.0)

    def kinds(self, x: Array, y: Array) -> Array:
        return x * 0

    def mirror_span(self) -> tuple[float, float]:
        return 0, self.width
