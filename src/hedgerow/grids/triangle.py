"""Triangles that point up and down in turn. The middle one of the top row points up."""

import math

from hedgerow.grids.lattice import Lattice
from hedgerow.grids.sides import E, N, S, W
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError


class Triangle(Lattice):
    name = "triangle"
    clockwise = (N, E, S, W)
    cells_across = 2
    tiles = ({E: (1, 0), S: (2, 1), W: (0, 1)}, {N: (0, 0), E: (2, 0), W: (1, 1)})
    stride = (1, 1)
    unit = (math.sqrt(3) / 2, 1.5)

    def __init__(self, width: int, height: int, mask: Bools | None = None) -> None:
        if width == 1 and height > 2:
            raise MazeError("a column of triangles falls apart; use a width of 2 or more", "width")
        super().__init__(width, height, mask)

    def kinds(self, x: Array, y: Array) -> Array:
        kinds: Array = (x + y + (self.width - 1) // 2) & 1
        return kinds

    def mirror_span(self) -> tuple[float, float]:
        return 0, (self.width + self.width % 2) * self.unit[0]
