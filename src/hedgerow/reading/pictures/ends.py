"""Where a maze that was found in a picture starts and finishes. Each end needs evidence."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures import hues
from hedgerow.reading.pictures.enclosing import Point
from hedgerow.reading.pictures.finding import Found
from hedgerow.reading.pictures.tones import Mark
from hedgerow.support.languages import tr
from hedgerow.support.messages import later

_MOST_MARKS = 20
_SPECK = 0.03  # of the largest mark's area
# In corridors:
_AT_A_DOOR = 1.2  # a mark in the maze that is this near a door marks that door
_BESIDE_A_DOOR = 2  # as does one outside the maze
_UNDER_A_MARK, _BEYOND_A_MARK = 0.7, 0.3  # how far its floor is from its middle, or from its edge
_SMALLEST_ROOM = 0.8  # a radius; where corridors cross there is less
_WIDE_DOOR = 1.2  # a curved wall that the picture's edge cuts leaves a wider gap than this
_ALONG_THE_EDGE = 0.3  # and runs along the edge for this far on each side

_THE_MIDDLE = 0.2  # of the maze's radius
_ROOMIER = 1.2  # how much wider a goal is than any other place
_ROUND = 0.93  # the share of its circle that a round maze fills
_STRAIGHT_SIDE = 0.5  # the share of the picture's edge that a straight outer wall lies along

_MARKS = later("Its own ends are its marks.")
_DOORS = later("Its own ends are its two doors.")
_DOOR_AND_MARK = later("Its own ends are its door and its mark.")
_DOOR_AND_CENTRE = later("Its own ends are its door and its centre.")


class Ends(NamedTuple):
    start: Point | None
    finish: Point | None
    basis: str | None = None  # the template of a note that says what settled both
    marks: tuple[Point, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        return (tr(self.basis),) if self.basis else ()


def choose(found: Found, marks: list[Mark]) -> Ends:
    """The ends: two marks; or else two doors; or else one door, and a mark or a central goal."""
    places, corridor = _places(found, marks), found.corridor
    figures = [
        at for one in found.figures if (at := _floor_at(found, one, _UNDER_A_MARK * corridor))
    ]
    if len(figures) == 2 and math.dist(*figures) < _BESIDE_A_DOOR * corridor:
        del figures[1]  # two letters of one word
    marked = (*(at for _, at in places), *figures)
    is_sure = not (found.inside.is_ragged or found.inside.dead_ends > 1 or _is_cut_off(found))
    doors = found.inside.doors if is_sure else []
    if len(doors) == 2 and math.dist(*doors) < _BESIDE_A_DOOR * corridor:
        doors = []  # one door with something in it, or two side by side
    # Two doors outrank things to collect, and a drawing that merely stands near one of them.
    reach = _AT_A_DOOR * corridor
    at_doors = [at for _, at in places if any(math.dist(at, door) < reach for door in doors)]
    is_alike = len({hue for hue, _ in places}) == 1
    if len(doors) == 2 > len(at_doors) and (is_alike or any(at in doors for at in at_doors)):
        places = []
    start, finish = hues.start_and_finish(places)
    if not places and len(figures) == 2 - len(doors) > 0:
        start, finish = doors + figures
    if start and finish and start != finish:
        return Ends(start, finish, _MARKS, marked)
    if len(doors) == 2:
        return Ends(doors[0], doors[1], _DOORS, marked)
    if len(doors) == 1:
        if (mark := start or finish) and math.dist(mark, doors[0]) > _BESIDE_A_DOOR * corridor:
            return Ends(start or doors[0], finish or doors[0], _DOOR_AND_MARK, marked)
        goal = _central_goal(found)
        return Ends(doors[0], goal, goal and _DOOR_AND_CENTRE, marked)
    return Ends(start, None if finish == start else finish, None, marked)


def _places(found: Found, marks: list[Mark]) -> list[tuple[int, Point]]:
    """Each mark's hue and floor, the largest first. Two parts of one drawing are one mark."""
    near = [(mark, at) for mark in marks[:_MOST_MARKS] if (at := _beside(found, mark))]
    places: list[tuple[int, Point]] = []
    for mark, at in near:
        is_new = all(math.dist(at, other) > found.corridor for _, other in places)
        if is_new and mark.area > _SPECK * near[0][0].area:
            places.append((mark.hue, at))
    return places


def _is_cut_off(found: Found) -> bool:
    """Whether a door may be only where a curved outer wall passes out of the picture."""
    walls, corridor = found.walls, found.corridor * found.step
    for turned in (walls, walls[::-1], walls.T, walls.T[::-1]):
        edge = turned[:2].any(axis=0)
        runs = np.diff(np.flatnonzero(np.diff(edge, prepend=False, append=False)))
        is_broken = len(runs) == 3 and runs.min() > _ALONG_THE_EDGE * corridor  # wall, gap, wall
        if is_broken and edge.mean() < _STRAIGHT_SIDE and runs[1] > _WIDE_DOOR * corridor:
            return True
    return False


def _floor_at(found: Found, point: Point, reach: float) -> Point | None:
    """The point if it is floor, or else the middle of the largest piece of floor within reach.

    A drawing with an outline may lap over a wall, and touch the corridor beyond it a little.
    """
    if found.inside.floor[point]:
        return point
    rows, columns = map(np.arange, found.inside.floor.shape)
    is_near = np.hypot(rows[:, None] - point[0], columns - point[1]) <= reach
    labels, count = ndimage.label(found.inside.floor & is_near)
    if not count:
        return None
    widest = labels == np.bincount(labels[labels > 0]).argmax()
    y, x = np.argwhere(widest)[found.inside.room[widest].argmax()].tolist()
    return y, x


def _beside(found: Found, mark: Mark) -> Point | None:
    """The floor under a mark, or the door that it stands at."""
    inside, corridor = found.inside, found.corridor
    pixels = np.array([(side.start, side.stop) for side in mark.box]).T
    corners = (pixels - found.origin) / found.step
    y, x = corners.mean(axis=0).astype(int).tolist()
    is_large = mark.area > (corridor * found.step) ** 2
    if inside.ways[y, x] and not is_large:
        return y, x  # even if it is sealed in
    if not inside.outside[y, x]:
        is_in_outline = inside.room[y, x] > 0 or is_large
        radius = np.ptp(corners, axis=0).min() / 2 if is_in_outline else 0
        reach = max(_UNDER_A_MARK * corridor, radius + _BEYOND_A_MARK * corridor)
        return _floor_at(found, (y, x), reach)
    gaps = [np.hypot(*(np.clip(door, *corners) - door)) for door in inside.doors]
    return inside.doors[np.argmin(gaps)] if gaps and min(gaps) < _BESIDE_A_DOOR * corridor else None


def _central_goal(found: Found) -> Point | None:
    """The maze's one room, if that is in its middle; or the very centre of a round maze."""
    inside = found.inside
    enclosed, floor = np.argwhere(~inside.outside), np.argwhere(inside.floor)
    middle, rooms = enclosed.mean(axis=0), inside.room[inside.floor]
    radius, gaps = np.hypot(*(enclosed - middle).T).max(), np.hypot(*(floor - middle).T)
    widest = np.where(gaps <= max(_THE_MIDDLE * radius, gaps.min()), rooms, 0).argmax()
    is_elsewhere = np.hypot(*(floor - floor[widest]).T) > 2 * rooms[widest]
    is_elsewhere &= np.hypot(*(floor - inside.doors[0]).T) > _BESIDE_A_DOOR * found.corridor
    least = max(_SMALLEST_ROOM * found.corridor, _ROOMIER * rooms[is_elsewhere].max(initial=0))
    if rooms[widest] > least:
        y, x = floor[widest].tolist()
        return y, x
    if len(enclosed) > _ROUND * np.pi * radius**2:
        return _floor_at(found, tuple(middle.round().astype(int).tolist()), found.corridor / 2)
    return None
