"""Chooses an illustrated maze's start and finish where its art leaves a way in and a way out."""

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.engine.search import FAR, MAY_FINISH, MAY_START
from hedgerow.grids import Grid, journey
from hedgerow.grids.plan import Plan
from hedgerow.support import images
from hedgerow.support.arrays import Ints
from hedgerow.support.colours import HALF_CLEAR
from hedgerow.support.options import Values

_AHEAD = np.linspace(0.5, 2.5, 6)  # cells before a door, where its arrow and its icon stand
_BESIDE = (-0.4, 0, 0.4)
_NEARLY_CLEAR = 1  # of those points may be covered, beyond the clearest door's
_FEWEST_DOORS = 6  # to choose among
_NEAR_AN_END = 3  # the first and last such part of the doors' span hold the start and the finish


def ends_for(plan: Plan) -> Values:
    """A start and a finish on opposite sides with clear doors, and the longest way between them."""
    grid = plan.grid
    rim = np.flatnonzero(grid.topology.exits)
    if len(rim) < 2:
        return {}
    covered = _covered(grid, rim)
    most = max(covered.min() + _NEARLY_CLEAR, np.sort(covered)[:_FEWEST_DOORS].max())
    clear = rim[covered <= most]
    points = grid.geometry.whole_centres(clear).astype(np.int64)
    along = points @ journey.longest_way(points)
    roles = np.zeros(grid.size, np.uint8)
    roles[clear[along <= along.min() + np.ptp(along) // _NEAR_AN_END]] |= MAY_START
    roles[clear[along >= along.max() - np.ptp(along) // _NEAR_AN_END]] |= MAY_FINISH
    placed = endpoints.place(plan.bare(), endpoints.Rule(FAR, FAR, roles))
    assert placed.start is not None and placed.finish is not None
    return {"start": grid.position(placed.start), "finish": grid.position(placed.finish)}


def _covered(grid: Grid, cells: Ints) -> Ints:
    """For each cell on the rim, how many points before its door lie on the art."""
    assert grid.art
    picture = images.open_picture(grid.art.picture).convert("RGBA")
    is_art = np.pad(np.asarray(picture.getchannel("A")) > HALF_CLEAR, 1)
    sides = np.array([endpoints.outward_side(grid, cell, True, None) for cell in cells.tolist()])
    covered = np.zeros(len(cells), int)
    for side in np.unique(sides).tolist():
        tails, middles, heads = (
            one @ (1, 1j) for one in grid.side_points(cells[sides == side], side)
        )
        out = np.exp(1j * np.angle(tails - heads)) * 1j
        places = (
            middles[:, None] + out[:, None] * (_AHEAD[:, None] + 1j * np.array(_BESIDE)).ravel()
        )
        places *= picture.width / grid.geometry.extent[0]
        x = (places.real + 1).astype(int).clip(0, picture.width + 1)
        y = (places.imag + 1).astype(int).clip(0, picture.height + 1)
        covered[sides == side] = is_art[y, x].sum(axis=1)
    return covered
