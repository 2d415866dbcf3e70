"""Finds the maze among a picture's ink, apart from its frame, its title and any drawings."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures.enclosing import DISC_RADII, Inside, Point, inside_of
from hedgerow.reading.pictures.nearness import nearest
from hedgerow.support.arrays import TOUCHING, Bools, Floats, Ints
from hedgerow.support.darkness import pooled
from hedgerow.support.frames import without_frame

_CORRIDOR = 12  # samples across one are enough
_THICKEST_FRAME = 0.1  # of the picture's shorter side
_ROWS_TO_MEASURE = 400
_SHORT_RUNS = 0.25  # the quantile of the runs of floor that goes across a corridor, not along one
_MAIN_WALL = 0.15  # of the longest; lettering is shorter
# In corridors:
_LONG_WALL = 1.8
_MIDDLE_ROOM = (0.25, 1.1)  # from a corridor's middle to its wall
_WIDEST_WAY = 1  # the room beyond which floor is a hall
_NARROWEST_MAZE = 2  # a window's title bar is narrower
_LETTER = (0.25, 0.95)  # its size
_DOORWAY = 0.6  # ink that is this near a door is an arrow, and no wall
_TINY, _SMALL = 0.12, 0.5  # a companion's length, of the other walls': among them, and beside them
_LEAST_FLOOR_KEPT = 0.1  # without a companion that spoils the doors
_BITE = 0.2  # cells; what leaves a larger one in the maze was a part of it
_SAMPLES_TO_TRY, _MOST_TRIES = 2_500_000, 12  # in all, at leaving companions out
_ANGLES = np.radians(np.arange(0, 360, 3))
_ALL_ROUND = np.array((np.cos(_ANGLES), np.sin(_ANGLES)))  # the directions of a hull's sides
_MOST_ISLANDS_WITH_LETTERS = 6
_FEWEST_CELLS = 7
_STRETCHES = 2  # of floor, in a maze that is blocked
_MOSTLY_OPEN, _MOSTLY_NARROW = 0.65, 0.75  # shares of a maze's floor


class Found(NamedTuple):
    inside: Inside
    corridor: float  # its width, in samples
    step: int  # pixels in a sample
    origin: Point  # the pixel at the first sample's top left
    walls: Bools  # the maze's own pixels
    figures: list[Point]  # small things in the corridors, such as letters


def find(ink: Bools) -> Found | None:
    unframed = without_frame(ink, _THICKEST_FRAME)
    if not np.array_equal(unframed, ink):  # unless that was its outer wall
        found = _among_companions(unframed)
        if found and found.inside.fault <= 2 and is_maze_like(found):
            return found
    return _among_companions(ink)


def _among_companions(ink: Bools) -> Found | None:
    labels, count = ndimage.label(ink, TOUCHING)
    boxes = ndimage.find_objects(labels)
    sizes = np.array([0, *(max(side.stop - side.start for side in box) for box in boxes)])
    lengths = np.bincount(labels[1:][ink[1:] != ink[:-1]], minlength=count + 1)
    lengths += np.bincount(labels[:, 1:][ink[:, 1:] != ink[:, :-1]], minlength=count + 1)
    lengths[0] = 0
    pixels = _usual_run((lengths > _MAIN_WALL * lengths.max())[labels])
    if not pixels:
        return None
    step = max(round(pixels / _CORRIDOR), 1)
    corridor = pixels if step == 1 else pixels / step - 1  # pooling thickens walls by a sample
    margin = round(DISC_RADII[-1] * corridor) + 3
    small = np.pad(pooled(labels, step), margin)
    near = _parts_of_the_maze(small, sizes > _LONG_WALL * corridor * step, corridor)
    if not near:
        return None
    parts, inside = _without_companions(small, near, corridor, lengths)
    islands, figures = _islands(small, parts, inside, sizes / step, corridor)
    if islands:
        parts = parts + islands
        inside = inside_of(_among(small, parts), corridor)
    origin = -margin * step
    return Found(inside, corridor, step, (origin, origin), _among(labels, parts), figures)


def _usual_run(walls: Bools) -> float:
    """The width of a corridor: the short end of the runs of floor from wall to wall."""
    runs = []
    for turned in (walls, walls.T):
        sample = turned[:: len(turned) // _ROWS_TO_MEASURE + 1]
        rows, columns = np.nonzero(np.diff(sample))
        is_floor = (rows[1:] == rows[:-1]) & sample[rows[:-1], columns[:-1]]
        runs.append(np.diff(columns)[is_floor])
    lengths = np.sort(np.concatenate(runs))
    if not len(lengths):
        return 0
    weights = np.sqrt(lengths).cumsum()  # so that lettering and grain count for little
    return float(lengths[weights.searchsorted(_SHORT_RUNS * weights[-1])])


def _parts_of_the_maze(labels: Ints, is_long: Bools, corridor: float) -> list[int]:
    """The long wall with the most corridor beside it, and those that face it; greatest first."""
    if not (long := is_long[labels]).any():
        return []
    room, owners = nearest(labels * long)
    least, most = np.multiply(_MIDDLE_ROOM, corridor)
    is_ridge = room >= ndimage.maximum_filter(room, 3) - 1 / 2
    scores = np.bincount(owners[is_ridge & (room > least) & (room < most)], minlength=len(is_long))
    pairs = []
    for owner, gap in ((owners, room), (owners.T, room.T)):
        facing = (owner[1:] != owner[:-1]) & (gap[1:] < most)
        pairs.append(np.column_stack((owner[1:][facing], owner[:-1][facing])))
    faced = np.unique(np.concatenate(pairs), axis=0)
    parts = {int(scores.argmax())} - {0}
    while more := set(faced[np.isin(faced, list(parts)).any(axis=1)].flat) - parts:
        parts |= more
    return sorted(parts, key=lambda part: -scores[part])


def _without_companions(
    labels: Ints, parts: list[int], corridor: float, lengths: Ints
) -> tuple[list[int], Inside]:
    """The parts without a banner or a drawing beside the maze; and what is inside them.

    Such a companion makes false corridors, and spoils the doors.
    """
    inside, boxes = inside_of(_among(labels, parts), corridor), ndimage.find_objects(labels)

    def may_be_companion(part: int, rest: list[int]) -> bool:
        own, *others = ([(-side.start, side.stop) for side in boxes[p - 1]] for p in (part, *rest))
        theirs = np.max(others, axis=0)
        shared = np.minimum(own, theirs).sum(axis=1).clip(0).prod() / np.sum(own, axis=1).prod()
        most = _SMALL if shared < 1 / 2 else _TINY
        return bool(lengths[part] < most * lengths[rest].sum())

    def is_no_worse(without: Inside) -> bool:
        kept = without.floor.sum() / max(inside.floor.sum(), 1)
        if kept < _LEAST_FLOOR_KEPT or _bite(inside, without) > _BITE * corridor**2:
            return False
        if without.fault != inside.fault:
            return without.fault < inside.fault
        moved = np.abs(np.subtract(without.doors, inside.doors)).max(initial=0)
        return bool(moved < corridor)

    tries = min(max(_SAMPLES_TO_TRY // labels.size, 1 if inside.fault > 2 else 0), _MOST_TRIES)
    refused: set[int] = set()
    for _ in range(tries):
        rim = set(np.unique(labels[ndimage.maximum_filter(inside.outside, 5)]).tolist()) - refused
        rests = {
            part: [one for one in parts if one != part] for part in parts[:0:-1] if part in rim
        }
        part = next((part for part in rests if may_be_companion(part, rests[part])), None)
        if part is None:
            break
        without = inside_of(_among(labels, rests[part]), corridor)
        if is_no_worse(without):
            parts, inside, refused = rests[part], without, set()
        else:
            refused.add(part)
    return parts, inside


def _bite(before: Inside, after: Inside) -> int:
    """How much of what was enclosed is now outside, and yet within the floor's convex hull."""
    rows = np.flatnonzero(after.floor.any(axis=1))
    firsts, lasts = after.floor[rows].argmax(axis=1), after.floor[rows, ::-1].argmax(axis=1)
    rim = np.column_stack((np.tile(rows, 2), np.append(firsts, after.floor.shape[1] - 1 - lasts)))
    lost = np.argwhere(after.outside & ~before.outside)
    return int(np.all(lost @ _ALL_ROUND < (rim @ _ALL_ROUND).max(axis=0), axis=1).sum())


def _islands(
    labels: Ints, parts: list[int], inside: Inside, sizes: Floats, corridor: float
) -> tuple[list[int], list[Point]]:
    """The short walls within the maze; and apart from them, a letter or two. Arrows at doors go."""
    beyond, reach = inside.outside.copy(), round(_DOORWAY * corridor)
    for y, x in inside.doors:
        beyond[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = True
    within = set(np.unique(labels).tolist()) - set(np.unique(labels[beyond]).tolist()) - {0, *parts}
    figures = [one for one in within if _LETTER[0] < sizes[one] / corridor < _LETTER[1]]
    if len(figures) > 2 or len(within) > _MOST_ISLANDS_WITH_LETTERS:
        return sorted(within), []
    middles = (np.argwhere(labels == one).mean(axis=0).round().tolist() for one in sorted(figures))
    return sorted(within - set(figures)), [(int(y), int(x)) for y, x in middles]


def is_maze_like(found: Found) -> bool:
    """Whether what was found is mostly corridors of about one width, and has enough of them."""
    inside, corridor = found.inside, found.corridor
    enclosed = (inside.room > inside.gap) & ~inside.outside
    stretches = np.bincount(ndimage.label(inside.floor)[0].reshape(-1))[1:]
    is_most = np.sort(stretches)[-_STRETCHES:].sum() > _MOSTLY_OPEN * enclosed.sum()
    is_long = inside.floor.sum() > _FEWEST_CELLS * corridor * (corridor - 2 * inside.gap)
    is_narrow = inside.room[inside.floor] < _WIDEST_WAY * corridor
    breadth = min(inside.floor.any(axis=axis).sum() for axis in (0, 1))
    is_broad = breadth > _NARROWEST_MAZE * corridor
    return bool(is_most and is_long and is_broad and is_narrow.mean() > _MOSTLY_NARROW)


def _among(labels: Ints, chosen: list[int]) -> Bools:
    is_chosen = np.zeros(max([labels.max(), *chosen]) + 1, bool)
    is_chosen[chosen] = True
    return is_chosen[labels]
