"""Finds the maze among a picture's walls: what is inside it, and where its doors are.

The outside is wherever a disc that is wider than a corridor can roll. Doors are where it meets the
corridors.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures.nearness import nearest
from hedgerow.reading.pictures.tones import pooled
from hedgerow.support.arrays import TOUCHING, Bools, Floats, Ints

Point = tuple[int, int]  # a row and a column

_CORRIDOR = 12  # samples across one are enough
_DISC_RADII = (0.9, 1.4, 2.2)  # in corridors; the first that finds a closed outline counts
_FEWEST_CELLS = 7
_WIDEST_DOOR = 3.5  # corridors
_SAMPLES_TO_TRY = 2_500_000  # in all, at leaving walls out


class Inside(NamedTuple):
    floor: Bools  # of the corridors that count
    room: Floats  # from each sample to the nearest wall
    doors: list[Point]
    outside: Bools
    gap: float  # the room that a way must have: less is a slip of the pen
    is_ragged: bool  # a door is so wide that a wall must be missing
    sealed: float  # the share of the enclosed floor that is in small, closed boxes


class Found(NamedTuple):
    inside: Inside
    corridor: float  # its width, in samples
    step: int  # pixels in a sample
    origin: Point  # the pixel at the first sample's top left
    walls: Bools  # the maze's own pixels
    figures: list[Point]  # small things in the corridors, such as letters


def find(walls: Bools, second_looks: int = 2) -> Found | None:
    labels, count = ndimage.label(walls, TOUCHING)
    boxes = ndimage.find_objects(labels)
    if not count:
        return None
    sizes = np.array([0, *(max(side.stop - side.start for side in box) for box in boxes)])
    edges = np.bincount(labels[1:][walls[1:] != walls[:-1]], minlength=count + 1)
    edges += np.bincount(labels[:, 1:][walls[:, 1:] != walls[:, :-1]], minlength=count + 1)
    edges[0] = 0
    if second_looks and (frame := _frame(labels, boxes, edges)):
        unframed = find(walls & (labels != frame), second_looks - 1)
        if unframed and _fault(unframed.inside) <= 4 and is_maze_like(unframed):
            return unframed
    corridor = _usual_run((edges > 0.15 * edges.max())[labels])
    if not corridor:
        return None
    step = max(round(corridor / _CORRIDOR), 1)
    lost = 1 if step > 1 else 0  # pooling thickens the walls by a sample
    corridor = max(corridor / step - lost, 1)
    margin = round(_DISC_RADII[-1] * corridor) + 3
    small = np.pad(pooled(labels, step), margin)
    is_long = sizes > 1.8 * corridor * step
    parts = _parts_of_the_maze(small, is_long, corridor)
    if not parts:
        return None
    near = parts
    parts, inside = _without_companions(small, parts, corridor, edges)
    if (
        second_looks
        and len(parts) < len(near)
        and not 0.8 < _usual_run(_among(labels, parts)) / (corridor + lost) / step < 1.25
    ):
        return find(walls & ~_among(labels, list(set(near) - set(parts))), 0)
    islands, figures = _islands(small, parts, inside, sizes / step, corridor)
    if islands:
        parts = parts + islands
        inside = _inside(_among(small, parts), corridor)
    origin = -margin * step
    return Found(inside, corridor, step, (origin, origin), _among(labels, parts), figures)


def _frame(labels: Ints, boxes: list[tuple[slice, ...]], lengths: Ints) -> int | None:
    """The label of a frame: a closed ring with little else to it, round more wall than it is."""
    spans = np.array([[side.stop - side.start for side in box] for box in boxes])
    ring = int(spans.prod(axis=1).argmax()) + 1
    if lengths[ring] > 6.5 * spans[ring - 1].sum():
        return None
    own = labels[boxes[ring - 1]]
    step = max(own.shape) // 300 + 1
    within = ndimage.binary_fill_holes(pooled(own == ring, step))
    inner = np.setdiff1d(pooled(own, step)[within], (0, ring))
    return ring if within.mean() > 0.6 and lengths[inner].sum() > 0.5 * lengths[ring] else None


def _usual_run(walls: Bools) -> float:
    """The width of a corridor: the short end of the runs of floor from wall to wall."""
    runs = []
    for turned in (walls, walls.T):
        rows, columns = np.nonzero(np.diff(sample := turned[:: len(turned) // 400 + 1]))
        is_floor = (rows[1:] == rows[:-1]) & sample[rows[:-1], columns[:-1]]
        runs.append(np.diff(columns)[is_floor])
    lengths = np.sort(np.concatenate(runs))
    if len(lengths) < 4:
        return 0
    weights = np.sqrt(lengths).cumsum()  # so that lettering and grain count for little
    return float(lengths[weights.searchsorted(0.25 * weights[-1])])


def _parts_of_the_maze(labels: Ints, is_long: Bools, corridor: float) -> list[int]:
    """The long wall with the most corridor beside it, and those that face it; greatest first."""
    if not (long := is_long[labels]).any():
        return []
    room, owners = nearest(labels * long)
    is_middle = (room >= ndimage.maximum_filter(room, 3) - 0.6) & (room > 0.25 * corridor)
    is_middle &= room < 1.1 * corridor
    scores = np.bincount(owners[is_middle], minlength=len(is_long))
    pairs = [
        np.column_stack((one[facing], other[facing]))
        for one, other, near in (
            (owners[1:], owners[:-1], room[1:]),
            (owners[:, 1:], owners[:, :-1], room[:, 1:]),
        )
        if (facing := (one != other) & (near < 1.1 * corridor)).any()
    ]
    parts = {int(scores.argmax())} - {0}
    faced = np.unique(np.concatenate(pairs), axis=0) if pairs else np.empty((0, 2), int)
    while more := set(faced[np.isin(faced, list(parts)).any(axis=1)].flat) - parts:
        parts |= more
    return sorted(parts, key=lambda part: -scores[part])


def _without_companions(
    labels: Ints, parts: list[int], corridor: float, lengths: Ints
) -> tuple[list[int], Inside]:
    """The parts without a frame, a banner or a drawing beside the maze; and what is inside them.

    Such a companion makes false corridors, and spoils the doors.
    """
    inside, boxes = _inside(_among(labels, parts), corridor), ndimage.find_objects(labels)

    def is_companion(part: int, rest: list[int]) -> bool:
        """Whether a part goes round the rest, or is tiny, or is small and beside them."""
        edges = np.array(
            [[(-side.start, side.stop) for side in boxes[one - 1]] for one in (part, *rest)]
        )
        sides_beyond = (edges[0] > edges[1:].max(axis=0)).sum()
        goes_round = sides_beyond >= 3 and lengths[part] < 2 * lengths[rest].sum()
        shared = np.minimum(edges[0], edges[1:].max(axis=0)).sum(axis=1).clip(0).prod()
        most = 0.5 if shared < 0.5 * edges[0].sum(axis=1).prod() else 0.12
        return bool(goes_round or lengths[part] < most * lengths[rest].sum())

    fewest_tries = 1 if _fault(inside) > 2 else 0
    tries = min(max(_SAMPLES_TO_TRY // labels.size, fewest_tries), 12)
    for _ in range(len(parts) - 1):
        rim = set(np.unique(labels[ndimage.maximum_filter(inside.outside, 5)]).tolist())
        for part in (one for one in parts[::-1] if one in rim):
            if tries == 0:
                continue
            rest = [one for one in parts if one != part]
            if not is_companion(part, rest):
                continue
            tries -= 1
            without = _inside(_among(labels, rest), corridor)
            kept = without.floor.sum() / max(inside.floor.sum(), 1)
            is_better = _fault(without) < _fault(inside) and kept > 0.1
            is_same = _fault(without) == _fault(inside) and 0.9 < kept < (
                1.2 if lengths[part] < 0.12 * lengths[rest].sum() else 1.02
            )
            moved = np.abs(np.subtract(without.doors, inside.doors)) if is_same else np.zeros(0)
            if is_better or (is_same and moved.max(initial=0) < corridor):
                parts, inside = rest, without
                break
        else:
            break
    return parts, inside


def _fault(inside: Inside) -> int:
    """How unlike a maze's the doors are: 0 for two, then one, none, more, and a ragged wall."""
    doors = len(inside.doors)
    fault = 2 - doors if doors <= 2 else doors
    return fault + 100 if inside.is_ragged else fault


def _inside(walls: Bools, corridor: float) -> Inside:
    def fault(inside: Inside) -> float:
        """The fault, and more for two close doors: a disc that rolls into a wide one finds two."""
        is_close = len(inside.doors) == 2 and math.dist(*inside.doors) < _WIDEST_DOOR * corridor
        return _fault(inside) + 2.5 if is_close else _fault(inside)

    room = nearest(walls)[0]
    tried = []
    for radius in np.multiply(_DISC_RADII, corridor):
        wide, _ = ndimage.label(room > radius)
        outside = (nearest(wide == wide[0, 0])[0] <= radius + 0.5) & ~walls
        tried.append(_corridors(room, outside, corridor))
        if fault(tried[-1]) <= 2:
            break
    return min(tried, key=fault)


def _corridors(room: Floats, outside: Bools, corridor: float) -> Inside:
    enclosed = (room > 0) & ~outside
    for gap in (0.15 * corridor, 0.08 * corridor, 0):
        labels, _ = ndimage.label(enclosed & (room > gap))
        areas = np.bincount(labels.reshape(-1))
        areas[0] = 0
        if gap < 1 or areas.max() > 0.93 * areas.sum():
            break
    is_open = (areas > 0.12 * areas.max()) & (areas > corridor * (corridor - 2 * gap) * 1.5)
    floor = is_open[labels]
    sealed = areas[areas < 4 * corridor**2].sum() / max(areas.sum(), 1)
    meeting = floor & ndimage.maximum_filter(outside, 3) & (room > 0.12 * corridor)
    spots, _ = ndimage.label(ndimage.maximum_filter(meeting, round(0.5 * corridor) | 1), TOUCHING)
    doors, is_ragged = [], False
    for index, box in enumerate(ndimage.find_objects(spots)[:60], 1):
        widest = np.where((spots[box] == index) & meeting[box], room[box], 0)
        y, x = np.argwhere(widest == widest.max())[0].tolist()
        is_ragged |= max(widest.shape) > (_WIDEST_DOOR + 0.5) * corridor
        doors.append((box[0].start + y, box[1].start + x))
    return Inside(floor, room, doors, outside, gap, is_ragged, float(sealed))


def _islands(
    labels: Ints, parts: list[int], inside: Inside, sizes: Floats, corridor: float
) -> tuple[list[int], list[Point]]:
    """The short walls within the maze; and apart from them, a letter or two. Arrows at doors go."""
    beyond = inside.outside.copy()
    for y, x in inside.doors:
        reach = round(0.6 * corridor)
        beyond[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = True
    within = set(np.unique(labels).tolist()) - set(np.unique(labels[beyond]).tolist()) - {0, *parts}
    figures = [one for one in within if 0.25 * corridor < sizes[one] < 0.95 * corridor]
    if len(figures) > 2 or len(within) > 6:
        return sorted(within), []
    middles = (np.argwhere(labels == one).mean(axis=0).round().tolist() for one in sorted(figures))
    return sorted(within - set(figures)), [(int(y), int(x)) for y, x in middles]


def is_maze_like(found: Found) -> bool:
    """Whether what was found is mostly corridors of about one width, and has enough of them."""
    inside, corridor = found.inside, found.corridor
    middles = inside.room[inside.floor & (inside.room >= ndimage.maximum_filter(inside.room, 3))]
    enclosed = (inside.room > inside.gap) & ~inside.outside
    is_most = inside.floor.sum() > 0.4 * enclosed.sum()
    is_long = inside.floor.sum() > _FEWEST_CELLS * corridor * (corridor - 2 * inside.gap)
    return bool(is_most and is_long and np.mean(middles < 1.3 * corridor) > 0.6)


def _among(labels: Ints, chosen: list[int]) -> Bools:
    is_chosen = np.zeros(max([labels.max(), *chosen]) + 1, bool)
    is_chosen[chosen] = True
    return is_chosen[labels]
