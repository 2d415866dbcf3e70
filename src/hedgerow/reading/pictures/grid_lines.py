"""Takes out the thin lines that games and visualisers draw between their square tiles."""

import numpy as np
from scipy import ndimage

from hedgerow.support.arrays import Bools, Bytes

_FEWEST_TILES, _SMALLEST_TILE = 20, 6  # a count, and pixels
_SOLID = 0.9  # the share of its square that a tile fills
_LINES_A_TILE = 4  # a line is less wide than this part of a tile
_LEAST_WALL_LEFT = 0.5  # of the ink; with less, the lines themselves are the picture


def without_grid_lines(darkness: Bytes, wall: int) -> tuple[Bytes, int]:
    """The darkness with no pale line through its walls, and no dark one across its floor.

    With it comes the greatest width of those lines, which is 0 if there were none.
    """
    walls = darkness >= wall
    if width := _widest_line(walls):
        return ndimage.grey_closing(darkness, (width, width)), width
    if width := _widest_line(~walls):
        opened: Bytes = ndimage.grey_opening(darkness, (width, width))
        if np.count_nonzero(opened >= wall) > _LEAST_WALL_LEFT * np.count_nonzero(walls):
            return opened, width
    return darkness, 0


def _widest_line(tone: Bools) -> int:
    """How wide a line between tiles may be, if a tone falls into many equal squares; or else 0."""
    labels, _ = ndimage.label(tone)
    sides = np.sqrt(np.bincount(labels[tone], minlength=1)).round().astype(int)
    counts = np.bincount(sides[sides >= _SMALLEST_TILE], minlength=1)
    if counts.max() < _FEWEST_TILES:
        return 0
    side, boxes = int(counts.argmax()), ndimage.find_objects(labels)
    spans = [max(labels[boxes[label - 1]].shape) for label in np.flatnonzero(sides == side)]
    are_squares = side**2 > _SOLID * np.median(spans) ** 2
    return side // _LINES_A_TILE | 1 if are_squares else 0
