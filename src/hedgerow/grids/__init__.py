"""The registry of grids."""

from hedgerow.grids.base import Admit, Grid
from hedgerow.grids.hexagonal import Hexagonal
from hedgerow.grids.polar import Polar
from hedgerow.grids.square import Square
from hedgerow.grids.triangle import Triangle

__all__ = ["GRIDS", "Admit", "Grid", "Square"]

_ALL: tuple[type[Grid], ...] = (Square, Hexagonal, Triangle, Polar)
GRIDS = {grid.name: grid for grid in _ALL}
