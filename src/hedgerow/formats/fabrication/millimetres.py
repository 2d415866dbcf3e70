"""Real sizes, for plotters, lasers and 3D printers."""

from hedgerow.drawing import style
from hedgerow.grids import Grid
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, number

SCALE = (
    number("cell_mm", "Millimetres from one wall to the next; 8 by default.", 0.2, 1000),
    number("width_mm", "The whole width in millimetres, in place of cell_mm.", 1, 100_000),
)
WALL = number(
    "wall_mm", "Wall thickness in millimetres; a quarter of a cell by default.", 0.05, 500
)

_CELL_MM, _WALL_SHARE = 8.0, 0.25


def cell_size(grid: Grid, options: Values, spare_cells: float, spare_mm: float = 0) -> float:
    """The spares are what the whole width holds besides the cells."""
    cell, width = options["cell_mm"], options["width_mm"]
    if cell and width:
        raise MazeError("give either cell_mm or width_mm, not both", "width_mm")
    if width:
        cell = (width - spare_mm) / (grid.geometry.extent[0] + spare_cells)
        if cell < 0.2:
            raise MazeError(f"{width:g} mm is too narrow for a {grid}", "width_mm")
    return float(cell or _CELL_MM)


def cell_and_wall(grid: Grid, options: Values, rim: float = 0) -> tuple[float, float]:
    """`rim` is how far, in cells, a base stands out from the walls."""
    wall = options["wall_mm"] or 0
    cell = cell_size(grid, options, 2 * rim + (0 if wall else _WALL_SHARE), wall)
    style.require_corridor(cell, wall, "wall_mm")
    return cell, wall or cell * _WALL_SHARE
