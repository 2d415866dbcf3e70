"""Where a journey across a grid may begin and end. Recipes depend on it, so it is in integers."""

from typing import NamedTuple

import numpy as np

from hedgerow.engine.search import MAY_FINISH, MAY_START
from hedgerow.grids.grid import Grid, remembered
from hedgerow.grids.sides import E, N, S, W
from hedgerow.grids.topology import LinkKind
from hedgerow.support.arrays import Bools, Bytes, Ints

Heading = tuple[int, int]
RIGHT, DOWN = (1, 0), (0, 1)
FIFTHS_OF_A_LINE = 4  # of its share of the height, in which a journey through words begins or ends


class Journey(NamedTuple):
    ends: Bytes  # for each cell, MAY_START and MAY_FINISH
    heading: Heading


@remembered
def across(grid: Grid) -> Journey:
    ends = np.zeros(grid.size, np.uint8)
    wide, high = grid.geometry.extent
    if grid.has(LinkKind.SEAM):  # there are no doors in it, so the journey runs down
        wide = 0
    if grid.mask is None and grid.has_columns:
        exits, roles = (array.reshape(grid.shape) for array in (grid.topology.exits, ends))
        exits, roles, sides = (exits.T, roles.T, (W, E)) if wide > high else (exits, roles, (N, S))
        for edge, role in ((0, MAY_START), (-1, MAY_FINISH)):
            has_door = exits[edge] >> sides[edge] & 1
            roles[edge, has_door == 1 if has_door.any() else slice(None)] |= role
        return Journey(ends, RIGHT if wide > high else DOWN)
    cells = np.flatnonzero(
        grid.topology.exits if grid.topology.exits.any() else grid.topology.members
    )
    points = grid.geometry.whole_centres(cells).astype(np.int64)
    if grid.has_outline and wide:
        heading = (int(np.sign(grid.text_lines)), 0) if grid.text_lines else longest_way(points)
    else:
        heading = RIGHT if wide > high else DOWN
    along, sideways = points @ heading, points @ (-heading[1], heading[0])
    lines = abs(grid.text_lines or 1)
    depth = max(6 * sum(map(abs, heading)), min(np.ptp(along), np.ptp(sideways) // lines) // 16)
    for sign, role in ((1, MAY_START), (-1, MAY_FINISH)):
        is_near = _in_first_line(sign * points[:, 1], lines)
        is_near &= sign * along <= (sign * along[is_near]).min() + depth
        ends[cells[is_near]] |= role
    return Journey(ends, heading)


def longest_way(points: Ints) -> Heading:
    """A figure's longer axis, or a diagonal if the figure clearly lies along that."""
    wide, high, falling, rising = (
        int(np.ptp(points @ heading)) for heading in (RIGHT, DOWN, (1, 1), (1, -1))
    )
    slant = max(falling, rising)  # in units of 1/√2
    if 10 * slant > 17 * max(wide, high) and 4 * slant > 5 * min(falling, rising):
        return (1, 1) if falling > rising else (1, -1)
    return RIGHT if wide > high else DOWN


def _in_first_line(depths: Ints, lines: int) -> Bools:
    """Which points are in the first line of words.

    Of several lines it gets four fifths of its share, as the next one's tall letters reach up.
    """
    fifths = 5 if lines == 1 else FIFTHS_OF_A_LINE
    is_in: Bools = 5 * lines * (depths - depths.min()) <= fifths * np.ptp(depths)
    return is_in
