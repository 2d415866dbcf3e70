"""Where a maze that was found in a picture starts and finishes."""

import math
from enum import Enum
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hedgerow.reading.pictures import hues
from hedgerow.reading.pictures.finding import Found, Point
from hedgerow.reading.pictures.tones import Mark
from hedgerow.support.messages import later

_MOST_MARKS = 20


class Basis(Enum):
    """What a maze's ends were chosen by. Each value is the template of a note that says so."""

    MARKS = later("Its own ends are its marks.")
    DOORS = later("Its own ends are its two doors.")
    DOOR_AND_MARK = later("Its own ends are its door and its mark.")
    DOOR_AND_CENTRE = later("Its own ends are its door and its centre.")


class Ends(NamedTuple):
    start: Point | None
    finish: Point | None
    basis: Basis | None = None
    are_joined: bool = False


def choose(found: Found, marks: list[Mark]) -> Ends:
    """The ends: two marks; or else two doors; or else one door, and a mark or the centre."""
    doors = found.inside.doors
    near = [(mark, at) for mark in marks[:_MOST_MARKS] if (at := _beside(found, mark))]
    # The largest come first. Two parts of one drawing are one mark.
    places: list[tuple[int, Point]] = []
    for mark, at in near:
        is_new = all(math.dist(at, other) > found.corridor for _, other in places)
        if is_new and mark.area > 0.03 * near[0][0].area:
            places.append((mark.hue, at))
    # Two doors outrank things to collect, and a drawing that merely stands near one of them.
    at_doors = sum(
        any(math.dist(at, door) < 1.2 * found.corridor for door in doors) for _, at in places
    )
    is_alike = len({hue for hue, _ in places}) == 1
    if len(doors) == 2 > at_doors and (is_alike or any(at in doors for _, at in places)):
        places = []
    start, finish = hues.start_and_finish(places)
    if not places and len(found.figures) == 2 - len(doors) > 0:
        figures = (_floor_at(found, at, 0.7 * found.corridor) for at in found.figures)
        start, finish = chain(doors, figures)
    basis = Basis.MARKS
    if not (start and finish and start != finish):
        if len(doors) == 2:
            start, finish, basis = doors[0], doors[1], Basis.DOORS
        elif (
            len(doors) == 1
            and (marked := start or finish)
            and math.dist(marked, doors[0]) > 2 * found.corridor
        ):
            start, finish, basis = start or doors[0], finish or doors[0], Basis.DOOR_AND_MARK
        elif len(doors) == 1:
            start, finish, basis = doors[0], _centre(found), Basis.DOOR_AND_CENTRE
    if not start or not finish:
        return Ends(start, finish)
    regions, _ = ndimage.label(found.inside.floor)
    return Ends(start, finish, basis, regions[start] == regions[finish])


def _nearest(found: Found, point: Point) -> Point:
    floor = np.argwhere(found.inside.floor)
    y, x = floor[np.hypot(*(floor - point).T).argmin()].tolist()
    return y, x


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
    corners = (
        np.array([(side.start, side.stop) for side in mark.box]).T - found.origin
    ) / found.step
    y, x = corners.mean(axis=0).astype(int).tolist()
    if not found.inside.outside[y, x]:
        is_in_outline = (
            found.inside.room[y, x] > 0 or mark.area > (found.corridor * found.step) ** 2
        )
        radius = np.ptp(corners, axis=0).min() / 2 if is_in_outline else 0
        return _floor_at(found, (y, x), max(0.7 * found.corridor, radius + 0.3 * found.corridor))
    gaps = [np.hypot(*(np.clip(door, *corners) - door)) for door in found.inside.doors]
    return found.inside.doors[np.argmin(gaps)] if gaps and min(gaps) < 2 * found.corridor else None


def _centre(found: Found) -> Point | None:
    """A room near the middle, or else the floor at the very middle."""
    inside = found.inside
    enclosed = np.argwhere((inside.room > 0) & ~inside.outside)
    middle = enclosed.mean(axis=0)
    gaps = np.hypot(*(enclosed - middle).T)
    near = enclosed[gaps <= max(0.2 * gaps.max(), gaps.min())]
    y, x = near[inside.room[tuple(near.T)].argmax()].tolist()
    if inside.room[y, x] > 0.8 * found.corridor:
        return (y, x) if inside.floor[y, x] else None
    return _nearest(found, tuple(middle.round().astype(int).tolist()))
