"""How much the walls that a legend gives look like a maze's.

A maze may have no path, so nothing here asks which tiles are joined.
"""

import numpy as np

from hedgerow.grids.tiles import FLOOR, WALL
from hedgerow.support.arrays import Bytes

# Evidence, in points. A reading must lead by SURE, which an outer wall gives against any hint.
SURE = 2.5
OUTER_WALL = 8
HINT = 2
_LEAKY_WALL = 4.5  # an outer wall with more gaps than its ends need may be an open field's edge

_WHOLE_BORDER = 0.9  # of the border: an outer wall with its doors, and not an open field's edge
_MOST_OF_THE_BORDER = 0.75  # an outer wall with wide doors, or that of a small maze
_FLOOR_SHARES = (0.1, 0.45)  # within a border: up to one it is obstacles, from the other corridors
_CROWDED = 0.5  # of all tiles: with no outer wall, fewer than this are walls
_MOST_LONE = 0.5  # of the floor: if more has no floor beside it, there are no corridors


def likeness(tiles: Bytes) -> float:
    if has_outer_wall(tiles):
        border, inside = _border(tiles), tiles[1:-1, 1:-1]
        is_leaky = np.count_nonzero(border != WALL) > 2
        whole = _LEAKY_WALL if is_leaky else OUTER_WALL
        points = whole if (border != FLOOR).mean() >= _WHOLE_BORDER else HINT
        return float(np.interp((inside != WALL).mean(), _FLOOR_SHARES, (0, points)))
    for_corners = HINT if has_open_corners(tiles) else 0
    return for_corners - HINT if (tiles == WALL).mean() >= _CROWDED else for_corners


def _border(tiles: Bytes) -> Bytes:
    return np.concatenate((tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]))


def has_outer_wall(tiles: Bytes) -> bool:
    """Whether the border is mostly wall, with no mark in a corner, where it would be shut in."""
    corners = tiles[[0, 0, -1, -1], [0, -1, 0, -1]]
    is_walled = (_border(tiles) != FLOOR).mean() >= _MOST_OF_THE_BORDER
    return bool(min(tiles.shape) > 2 and is_walled and (corners <= WALL).all())


def has_open_corners(tiles: Bytes) -> bool:
    """Whether there is no mark, and the top left and bottom right tiles are floor."""
    return bool(tiles.max() <= WALL and tiles[0, 0] == tiles[-1, -1] == FLOOR)


def is_scattered(tiles: Bytes) -> bool:
    """Whether the tiles have no marks and no corridors, as in noughts and crosses."""
    floor = np.pad(tiles == FLOOR, 1)
    beside = floor[:-2, 1:-1] | floor[2:, 1:-1] | floor[1:-1, :-2] | floor[1:-1, 2:]
    lone = floor[1:-1, 1:-1] & ~beside
    return bool(tiles.max() <= WALL and lone.sum() > _MOST_LONE * floor.sum())
