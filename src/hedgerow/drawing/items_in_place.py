"""Sets a task's items in their cells, as large as they can be without touching a wall."""

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import items, parts, style
from hedgerow.drawing.clearance import Clearance
from hedgerow.drawing.corridors import Fill, Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.grids.items import HAZARD, LOCK, of_kind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats, Ints
from hedgerow.support.options import Values

# As shares of the usual room in a corridor, where cells are irregular:
_LARGEST, _SMALLEST = 1.25, 0.6
_GROUND = 0.48  # the radius of the disc under an item, as a share of its size
_TINT = 0.4  # of an item's colour
_RIM = 0.04  # cells across the line round that disc, which sets it off from art


def fills(plan: Plan, look: Values) -> list[Fill]:
    """A tint over each lock's and hazard's cell, where a pencil might slip past the item itself."""
    barriers = of_kind(plan.items, LOCK, HAZARD)
    if not barriers or _has_even_cells(plan.grid) or look.get("lines_only"):
        return []
    tints = [_paler(items.colour_of(item, look)) for item in barriers]
    colours = list(dict.fromkeys(tints))
    bands = np.full(plan.grid.size, -1)
    bands[[item.cell for item in barriers]] = list(map(colours.index, tints))
    return [(bands, colours, "floor.barred")]


def _paler(colour: str) -> str:
    channels = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
    return "#" + bytes((255 - _TINT * (255 - channels)).astype(np.uint8)).hex()


def layers(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """The maze's items. Each stands on a plain disc if art, shades or the solution lie under it."""
    if not plan.items:
        return []
    cells = np.array([item.cell for item in plan.items])
    centres, sizes = _places(plan, cells, corridors)
    drawn = []
    has_ground = np.full(len(cells), plan.grid.is_illustrated or bool(look["shade"]))
    if look["solution"]:
        has_ground |= np.isin(cells, endpoints.solution(plan))
    if has_ground.any():
        discs = map(parts.disc, centres[has_ground], _GROUND * sizes[has_ground])
        floor = corridors.floor_colour
        colour = style.paper_of(look) if floor == "none" else floor
        grounds = Paths.together(list(discs))
        drawn.append(Layer("label-ground.items", grounds, colour, filled=True))
        if plan.grid.is_illustrated:
            drawn.append(Layer("label-ground.rims", grounds, look["wall_color"], _RIM))
    for item, centre, size in zip(plan.items, centres, sizes.tolist(), strict=True):
        drawn += items.layers(item, look, centre, size)
    return drawn


def _places(plan: Plan, cells: Ints, corridors: Walled) -> tuple[Floats, Floats]:
    """The middle and the diameter of a free disc in each cell."""
    centres, room = corridors.places(cells), corridors.room
    if _has_even_cells(plan.grid):
        return centres, np.full(len(cells), room)
    centres, radii = Clearance(plan, corridors).roomiest_near(centres, _LARGEST * room / 2)
    return centres, np.maximum(2 * radii, _SMALLEST * room)


def _has_even_cells(grid: Grid) -> bool:
    """Whether a disc of the usual room fills every cell, and fits in each."""
    return grid.geometry.is_regular and not grid.is_round
