"""The registry of grids, and the options that choose one."""

from collections.abc import Mapping

from hedgerow.grids.grid import Admit, Grid, Position
from hedgerow.grids.hexagonal import Hexagonal
from hedgerow.grids.octagon import Octagonal
from hedgerow.grids.polar import Polar
from hedgerow.grids.square import Square
from hedgerow.grids.triangle import Triangle
from hedgerow.support import limits
from hedgerow.support.options import choice, whole

__all__ = ["GRIDS", "Admit", "Grid", "Position", "Square"]

_ALL: tuple[type[Grid], ...] = (Square, Hexagonal, Triangle, Polar, Octagonal)
GRIDS = {grid.name: grid for grid in _ALL}

WIDTH = whole("width", "Cells across, or rings on the polar grid.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
HEIGHT = whole("height", "Cells down; by default, the width.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
GRID = choice("grid", "The shape of the cells.", GRIDS, "square").shown("Cells", "size", half=True)


def from_parameters(given: Mapping[str, object]) -> Grid:
    """The unmasked grid with these `Grid.parameters`, which are not yet checked."""
    name, width, height = (option.parse(given[option.name]) for option in (GRID, WIDTH, HEIGHT))
    return GRIDS[name](width, height)
