"""A maze with no grid, as a plan of samples whose passages keep to the middle of its corridors."""

import numpy as np
from scipy import ndimage

from hedgerow.grids import Square
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import MOVES, OPPOSITES, E, N, S, W
from hedgerow.reading.pictures.finding import Inside
from hedgerow.support.arrays import Array, Bools


def trace(inside: Inside) -> Plan:
    """Flood the floor from the middle of the corridors outwards, a sample at a time.

    Each joins the samples that came before it: one of each group round it that is not joined there
    already. So the ways are the same as the floor's, and every one climbs to the middle and stays.
    """
    floor = _with_its_verges(inside)
    heights = np.where(floor, inside.room + ndimage.gaussian_filter(inside.room, 1.5) / 100, -1)
    ranks = np.empty(floor.shape, np.int32)
    ranks.flat[np.argsort(heights, axis=None, kind="stable")] = np.arange(floor.size)

    def beside(across: int, down: int) -> Array:
        return np.roll(ranks, (-down, -across), axis=(0, 1))  # the margin has no floor

    highest = np.max([beside(*MOVES[side]) for side in (N, E, S, W)], axis=0)
    open_sides = np.zeros(floor.shape, np.uint8)
    for side in (N, E, S, W):
        (x, y), ahead = MOVES[side], beside(*MOVES[side])
        # In a gap too narrow to pass, a sample joins one side only.
        joins = floor & (ahead > ranks) & (inside.floor | (ahead == highest))
        for turn in (1, -1):
            joins &= (beside(turn * y, turn * x) < ahead) | (
                beside(x + turn * y, y + turn * x) < ranks
            )
        open_sides |= joins.view(np.uint8) << side
        open_sides |= np.roll(joins, (y, x), axis=(0, 1)).view(np.uint8) << OPPOSITES[side]
    members = inside.floor | (open_sides > 0)
    return Plan(Square(floor.shape[1], floor.shape[0], members), open_sides.reshape(-1))


def _with_its_verges(inside: Inside) -> Bools:
    verge = (inside.room > 0) & (inside.room <= inside.gap) & ~inside.outside
    steps = int(inside.gap) + 1
    floor: Bools = ndimage.binary_dilation(inside.floor, iterations=steps, mask=verge)
    return floor
