"""The registry of grids, and the options that choose one."""

from collections.abc import Mapping

from hedgerow.grids.grid import Admit, Grid, Position, spelled
from hedgerow.grids.hexagonal import Hexagonal
from hedgerow.grids.octagon import Octagonal
from hedgerow.grids.organic import Organic
from hedgerow.grids.polar import Polar
from hedgerow.grids.square import Square
from hedgerow.grids.storeys import Storeys
from hedgerow.grids.triangle import Triangle
from hedgerow.grids.woven import Woven
from hedgerow.grids.wrapped import WRAPS, Wrapped
from hedgerow.support import limits
from hedgerow.support.options import Values, choice, number, parse_options, take, whole

__all__ = ["GRIDS", "Admit", "Grid", "Position", "Square", "spelled"]

_ALL: tuple[type[Grid], ...] = (Square, Hexagonal, Triangle, Polar, Octagonal, Organic)
GRIDS = {grid.name: grid for grid in _ALL}

WIDTH = whole("width", "Cells across, or rings on the polar grid.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
HEIGHT = whole("height", "Cells down; by default, the width.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
GRID = choice("grid", "The shape of the cells.", GRIDS, "square").shown("Cells", "size", half=True)

WAYS = (
    number(
        "weave", "How much passages cross over and under each other, from 0 to 1.", 0, 1, 0.0
    ).shown("Over and under", "ways"),
    choice("wrap", "Join left to right (cylinder), and top to bottom too (torus).", WRAPS).shown(
        None, "ways", True, "None"
    ),
    whole("floors", "Floors, joined by stairs.", 1, 100, 1).shown(None, "ways", True),
)


def extended(grid: Grid, ways: Values) -> Grid:
    """With the seams, underpasses and stairs that those options ask for."""
    grid = Wrapped(grid, ways["wrap"]) if ways["wrap"] else grid
    grid = Woven(grid) if ways["weave"] else grid
    return Storeys(grid, ways["floors"]) if ways["floors"] > 1 else grid


def from_parameters(given: Mapping[str, object]) -> Grid:
    """The unmasked grid with these `Grid.parameters`, which are not yet checked."""
    name, width, height = (option.parse(given[option.name]) for option in (GRID, WIDTH, HEIGHT))
    outline: Values = {"outline": str(given["outline"])} if given.get("outline") else {}
    ways = take({**given, "weave": int(bool(given.get("weave")))}, WAYS)
    return extended(GRIDS[name](width, height, **outline), parse_options(WAYS, ways, "a grid"))
