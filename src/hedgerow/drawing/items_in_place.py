"""Sets a task's items in their cells, as large as they can be without touching a wall."""

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import items, parts, style
from hedgerow.drawing.clearance import Clearance
from hedgerow.drawing.corridors import Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats, Ints
from hedgerow.support.options import Values

# As shares of the usual room in a corridor, where cells are irregular:
_LARGEST, _SMALLEST = 1.25, 0.6
_GROUND = 0.48  # the radius of the disc under an item, as a share of its size


def layers(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """The maze's items. Each stands on a plain disc if art or the solution lies under it."""
    if not plan.items:
        return []
    cells = np.array([item.cell for item in plan.items])
    centres, sizes = _places(plan, cells, corridors)
    drawn = []
    has_ground = np.full(len(cells), plan.grid.is_illustrated)
    if look["solution"]:
        has_ground |= np.isin(cells, endpoints.solution(plan))
    if has_ground.any():
        discs = map(parts.disc, centres[has_ground], _GROUND * sizes[has_ground])
        floor = corridors.floor_colour
        colour = style.paper_of(look) if floor == "none" else floor
        drawn.append(Layer("label-ground.items", Paths.together(list(discs)), colour, filled=True))
    for item, centre, size in zip(plan.items, centres, sizes.tolist(), strict=True):
        drawn += items.layers(item, look, centre, size)
    return drawn


def _places(plan: Plan, cells: Ints, corridors: Walled) -> tuple[Floats, Floats]:
    """The middle and the diameter of a free disc in each cell."""
    centres, room = corridors.places(cells), corridors.room
    if plan.grid.geometry.is_regular:
        return centres, np.full(len(cells), room)
    centres, radii = Clearance(plan, corridors).roomiest_near(centres, _LARGEST * room / 2)
    return centres, np.maximum(2 * radii, _SMALLEST * room)
