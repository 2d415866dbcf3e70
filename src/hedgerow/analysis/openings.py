"""How much room a pencil or a ball has."""

import numpy as np

from hedgerow.grids import Grid


def narrowest_side(grid: Grid) -> float:
    """In cells: the least gap between two wall ends that a passage could have, with thin walls.

    No cell is counted as wider than 1, which is the circle within a triangle.
    """
    grid, least = grid.storey, 1.0
    cells = np.arange(min(3 * grid.width, grid.size) if grid.has_columns else grid.size)
    for side in grid.topology.clockwise:
        if len(own := cells[grid.topology.linked[cells] >> side & 1 == 1]):
            tails, _, heads = grid.side_points(own, side)
            least = min(least, float(np.hypot(*(heads - tails).T).min()))
    return least
