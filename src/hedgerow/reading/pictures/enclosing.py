"""What some walls enclose, and where their doors are.

The outside is wherever a disc that is wider than a corridor can roll. Doors are where it meets the
corridors.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures.nearness import nearest
from hedgerow.support.arrays import TOUCHING, Bools, Floats

Point = tuple[int, int]  # a row and a column

# In corridors:
DISC_RADII = (0.9, 1.4, 2.2)  # the first that finds a closed outline counts
_WIDEST_DOOR = 4  # where a gap is wider, a wall is missing
_TWO_DOORS_APART = 3.5  # two that are nearer are one, which the disc has rolled into
_ONE_DOOR = 0.5  # gaps that are nearer are one
_NARROWEST_DOOR = 0.12  # of room
_SLIPS = (0.15, 0.08, 0)  # a gap with less room is a slip of the pen, unless corridors are as tight
# In cells:
_BOX = 4  # less floor than this, by itself, is a closed box
_SMALLEST_WAY = 1.5  # and less than this is a nook in the outline

_POCKET = 0.12  # of the largest stretch of floor; a smaller one is sealed off from the maze
_NEARLY_ALL = 0.99  # of the floor; with more in pockets, tight corridors were taken for slips
_MOST_GAPS = 4  # in a whole outer wall; a maze's corridors, taken for its walls, have more
_MOST_DOORS = 60  # to look at
_RAGGED, _SPLIT_DOOR = 100, 3  # faults


class Inside(NamedTuple):
    floor: Bools  # of the corridors that count
    ways: Bools  # that floor, and the pockets that are sealed off from it
    room: Floats  # from each sample to the nearest wall
    doors: list[Point]
    in_gaps: Bools  # where the ways meet the outside
    dead_ends: int  # gaps in the outer wall that lead only into pockets
    outside: Bools
    gap: float  # the room that a way must have: less is a slip of the pen
    is_ragged: bool  # a door is so wide that a wall must be missing
    sealed: float  # the share of the enclosed floor that is in small, closed boxes

    @property
    def gaps(self) -> int:
        return len(self.doors) + self.dead_ends

    @property
    def is_walled_in(self) -> bool:
        return self.gaps <= _MOST_GAPS and not self.is_ragged

    @property
    def fault(self) -> int:
        """How unlike a maze's the doors are: 0 for two, then one, none, more, and a ragged wall."""
        doors = len(self.doors)
        fault = 2 - doors if doors <= 2 else doors
        return fault + _RAGGED if self.is_ragged else fault


def inside_of(walls: Bools, corridor: float) -> Inside:
    def fault(inside: Inside) -> int:
        is_split = len(inside.doors) == 2 and math.dist(*inside.doors) < _TWO_DOORS_APART * corridor
        return inside.fault + _SPLIT_DOOR if is_split else inside.fault

    room = nearest(walls)[0]
    tried = []
    for radius in np.multiply(DISC_RADII, corridor):
        wide, _ = ndimage.label(room > radius)
        outside = (nearest(wide == wide[0, 0])[0] <= radius + 1 / 2) & ~walls
        tried.append(_corridors(room, outside, corridor))
        if fault(tried[-1]) <= 2:
            break
    return min(tried, key=fault)


def _corridors(room: Floats, outside: Bools, corridor: float) -> Inside:
    enclosed = (room > 0) & ~outside
    beside_outside = ndimage.maximum_filter(outside, 3) & (room > _NARROWEST_DOOR * corridor)
    for gap in np.multiply(_SLIPS, corridor):
        labels, _ = ndimage.label(enclosed & (room > gap))
        areas = np.bincount(labels.reshape(-1))
        areas[0] = 0
        cell = corridor * (corridor - 2 * gap)
        is_open = areas > max(_POCKET * areas.max(), _SMALLEST_WAY * cell)
        if gap < 1 or areas[is_open].sum() > _NEARLY_ALL * areas.sum():
            break
    is_way = areas > _SMALLEST_WAY * cell
    dead_ends = np.unique(labels[(is_way & ~is_open)[labels] & beside_outside])
    doors, is_ragged = _doors(is_open[labels] & beside_outside, room, corridor)
    is_box = areas < _BOX * corridor**2
    # A door counts though its way is soon blocked, unless it may be a nook beside a drawing.
    if 0 < len(dead_ends) <= 2 - len(doors) and not is_box[dead_ends].any():
        is_open[dead_ends], dead_ends = True, dead_ends[:0]
        doors, is_ragged = _doors(is_open[labels] & beside_outside, room, corridor)
    sealed = float(areas[is_box].sum() / max(areas.sum(), 1))
    floor, ways = is_open[labels], is_way[labels]
    in_gaps = ways & beside_outside
    return Inside(
        floor, ways, room, doors, in_gaps, len(dead_ends), outside, gap, is_ragged, sealed
    )


def _doors(meeting: Bools, room: Floats, corridor: float) -> tuple[list[Point], bool]:
    """The middle of each stretch where floor meets the outside, and whether one is too wide."""
    joined = ndimage.maximum_filter(meeting, round(_ONE_DOOR * corridor) | 1)
    spots, _ = ndimage.label(joined, TOUCHING)
    doors, is_ragged = [], False
    for index, box in enumerate(ndimage.find_objects(spots)[:_MOST_DOORS], 1):
        widest = np.where((spots[box] == index) & meeting[box], room[box], 0)
        y, x = np.argwhere(widest == widest.max())[0].tolist()
        is_ragged |= max(widest.shape) > _WIDEST_DOOR * corridor
        doors.append((box[0].start + y, box[1].start + x))
    return doors, is_ragged
