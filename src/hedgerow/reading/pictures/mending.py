"""Second looks at a maze whose doors are not what they seem: hidden, or only faint wall."""

import math

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures.finding import Found, find
from hedgerow.reading.pictures.tones import Tones
from hedgerow.support.arrays import TOUCHING, Bools, Bytes, Ints

_LEAST_FLOOR, _MOST_FLOOR = 0.85, 1.4  # the shares of its floor that a maze has at a second look
_FAINTEST_WALL = 24  # how much darker than its sides
_WIDEST_LINE = 5  # pixels, or else half a corridor
_FAINT_LINE = 0.5  # the corridors' length of faint ink in a door that may be a wall
_DOOR_ROW = 2.5  # corridors; a row with more floor than this is not only a door's
_FULL_ROW, _EMPTY_ROW = 0.35, 0.23  # the shares of floor in a row of corridors, and of outer wall
_EVEN_STUB = 1.25  # how much wider a door may be further in
_STUB_DEPTHS = (0.25, 6)  # corridors


def mended(found: Found, reading: Tones) -> Found:
    """The maze with no door that is a faint wall, and with those that a surround hides."""
    again = _again(found, _with_faint_lines(found, reading))
    if again and _has_only_lost_a_door(found, again):
        return again
    doors = len(found.inside.doors)
    if doors < 2:
        again = _again(found, _opened(found, reading.walls))
        if again and doors < len(again.inside.doors) <= 2:
            return again
    if doors == 0:
        again = _again(found, _filled(found, reading.walls))
        if again and len(again.inside.doors) in (1, 2):
            return again
    return found


def _again(found: Found, walls: Bools | None) -> Found | None:
    """What other walls show, if it is the same maze."""
    again = None if walls is None else find(walls)
    return again if again and _area(again) > _LEAST_FLOOR * _area(found) else None


def _area(found: Found) -> int:
    return int(((found.inside.room > 0) & ~found.inside.outside).sum()) * found.step**2


def _pieces(found: Found) -> int:
    return int(ndimage.label(found.inside.ways)[1])


def _door_pixels(found: Found) -> list[Ints]:
    return [
        found.step * np.array(door, int) + np.array(found.origin) for door in found.inside.doors
    ]


def _has_only_lost_a_door(found: Found, again: Found) -> bool:
    if _pieces(again) > _pieces(found) or _area(again) > _MOST_FLOOR * _area(found):
        return False  # the faint lines are squared paper's, or the edge of the sheet
    reach = 2 * found.corridor * found.step
    kept = _door_pixels(again)
    return any(all(math.dist(door, one) > reach for one in kept) for door in _door_pixels(found))


def _with_faint_lines(found: Found, reading: Tones) -> Bools | None:
    """The walls and the faint lines too, if one of those lies in a door."""
    corridor = round(found.corridor * found.step)
    for y, x in _door_pixels(found):
        near = np.s_[max(y - corridor, 0) : y + corridor, max(x - corridor, 0) : x + corridor]
        in_door = _faint_lines(reading.darkness[near], reading.walls[near], corridor)
        if in_door.sum() > _FAINT_LINE * corridor:
            return reading.walls | _faint_lines(reading.darkness, reading.walls, corridor)
    return None


def _faint_lines(darkness: Bytes, walls: Bools, corridor: int) -> Bools:
    """What runs on from a wall, and is darker than both its sides, as a shadow is not."""
    widest = max(corridor // 2, _WIDEST_LINE)
    ridges = ndimage.white_tophat(ndimage.uniform_filter(darkness, 2), (widest, widest))
    joined = ndimage.binary_propagation(walls, TOUCHING > 0, (ridges >= _FAINTEST_WALL) | walls)
    beyond_the_blur = joined & ~ndimage.maximum_filter(walls, 3)
    lines: Bools = joined & ndimage.maximum_filter(beyond_the_blur, 3) & ~walls
    return lines


def _filled(found: Found, walls: Bools) -> Bools | None:
    """The walls filled in, if they seem drawn in outline, round a floor of their own."""
    spaces, _ = ndimage.label(np.pad(~walls, 1, constant_values=True))
    filled: Bools = spaces[1:-1, 1:-1] != spaces[0, 0]
    box = ndimage.find_objects(found.walls.view(np.uint8))[0]
    return filled if filled[box].mean() < 1 / 2 else None


def _opened(found: Found, walls: Bools) -> Bools | None:
    """The walls, cut out of a dark surround so that their doors open; or None if none would.

    Where such a surround runs into the outer wall, a door is a stub that reaches further out.
    """
    floor = found.inside.floor
    if not floor.any():
        return None
    rows, columns = ndimage.find_objects(floor.view(np.uint8))[0]
    turns = [np.rot90(floor[rows, columns], turn) for turn in range(4)]  # top, right, bottom, left
    stubs = [_stub(side.sum(axis=1), side.shape[1], found.corridor) for side in turns]
    if not any(stubs):
        return None
    out = [(int(found.inside.gap) + (0 if stub else max(stubs))) * found.step for stub in stubs]
    top, bottom = (found.origin[0] + place * found.step for place in (rows.start, rows.stop))
    left, right = (found.origin[1] + place * found.step for place in (columns.start, columns.stop))
    box = np.s_[max(top - out[0], 0) : bottom + out[2], max(left - out[3], 0) : right + out[1]]
    opened = np.zeros_like(walls)
    opened[box] = walls[box]
    return opened


def _stub(floor_by_row: Ints, length: int, corridor: float) -> int:
    """How far a door's width of floor runs in, before a whole row of corridors begins."""
    depth = int((floor_by_row > _DOOR_ROW * corridor).argmax())
    before, after = floor_by_row[max(depth - 2, 0)], floor_by_row[depth : depth + 3].max()
    is_sudden = before < _EMPTY_ROW * length and after > _FULL_ROW * length
    shallowest, deepest = np.multiply(_STUB_DEPTHS, corridor)
    if not is_sudden or not shallowest < depth < deepest:
        return 0
    # The edge of a round maze widens, and a door does not.
    outer, inner = floor_by_row[depth // 4], floor_by_row[3 * depth // 4]
    return depth if inner <= _EVEN_STUB * outer + 1 else 0
