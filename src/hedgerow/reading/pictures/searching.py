"""Decides by its look alone what is wall in a picture. Whether a path exists plays no part."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from hedgerow.reading.pictures import cells, ends, finding, mending, tones
from hedgerow.reading.pictures.tones import Tones
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

_MOST_DOORS = 8  # with more gaps than this, there is no outer wall
_MOSTLY_BOXES = 0.5  # of the enclosed floor
_THIN_WALLS = 0.37  # of a maze's area; as a rival's floor, they would be only lines
_LEAST_FLOOR = 0.25  # of a maze's area
_SAME_MAZE = 0.5  # the least share of one reading's extent that a rival reading has
_LINES = 0.6  # of one reading's corridors; a rival's that are narrower are its walls
_HALF_TONES = (50, 170)  # darkness that is neither floor nor wall
_MOSTLY_SOFT = 0.3  # the share of half tones that a photograph of things has, and a maze has not

_BLANK = Message("this picture is blank, or too faint to read")
_UNKNOWN = Message(
    "no maze found in this picture; if it shows one, its layout is not one that Hedgerow knows"
)
_NO_OUTER_WALL = Message(
    "no maze found in this picture: it shows no outer wall, or one that is full of gaps or cut off"
)


class Seen(NamedTuple):
    """A maze as one reading of a picture's tones shows it."""

    tones: Tones
    found: finding.Found


def search(picture: Image) -> Seen:
    """The maze in a picture, with dark walls or light ones."""
    readings = map(_best_of, tones.readings(picture))
    best = next(readings, _BLANK)
    is_settled = isinstance(best, Seen) and _is_walled_in(best) and _has_thin_walls(best.found)
    if not is_settled:
        rival = next(readings, _BLANK)
        if isinstance(rival, Seen) and _is_walled_in(rival) and _is_truer(rival.found, best):
            return rival
    if isinstance(best, Message):
        raise MazeError(best)
    return best


def _is_walled_in(sight: Seen | Message) -> bool:
    return isinstance(sight, Seen) and sight.found.inside.is_walled_in


def _has_ends(seen: Seen) -> bool:
    return bool(ends.choose(seen.found, seen.tones.marks).basis)


def _best_of(readings: Iterable[Tones]) -> Seen | Message:
    """The first reading with a whole outer wall; or else any maze; or why there is none.

    An outer wall with no door may be the desk round a sheet, so two doors outrank it.
    """
    sights: list[Seen | Message] = []
    closed = None
    for reading in readings:
        sights.append(sight := _see(reading))
        if isinstance(sight, Seen) and sight.found.inside.is_walled_in:
            doors = len(sight.found.inside.doors)
            if doors == 2 or (not closed and (doors or _has_ends(sight))):
                return sight
            closed = closed or sight
    return closed or next((sight for sight in sights if isinstance(sight, Seen)), sights[0])


def _see(reading: Tones) -> Seen | Message:
    """The maze that one reading of the tones shows, or the reason that it shows none."""
    found = finding.find(reading.walls)
    if not found:
        return _UNKNOWN
    found = mending.mended(found, reading)
    if found.inside.sealed >= _MOSTLY_BOXES:
        return cells.BOXES
    if not finding.is_maze_like(found):
        return _UNKNOWN
    seen, doors = Seen(reading, found), len(found.inside.doors)
    is_open = doors > _MOST_DOORS or (reading.light_walls and not found.inside.is_walled_in)
    if is_open and not _has_ends(seen):
        return _NO_OUTER_WALL
    palest, darkest = _HALF_TONES
    is_soft = np.mean((reading.darkness > palest) & (reading.darkness < darkest)) > _MOSTLY_SOFT
    return _UNKNOWN if is_soft and not (doors or reading.marks) else seen


def _has_thin_walls(found: finding.Found) -> bool:
    enclosed = np.count_nonzero(~found.inside.outside)
    return bool(np.count_nonzero(found.walls) < _THIN_WALLS * enclosed * found.step**2)


def _is_truer(rival: finding.Found, likelier: Seen | Message) -> bool:
    """Whether the likelier reading has taken a maze's walls for corridors.

    Then it shows no maze; or its outer wall is full of gaps, or is only the ground round the maze.
    """
    lead_out = len(rival.inside.doors) == 2  # only then are thin lines paths
    if isinstance(likelier, Message):
        floor = rival.inside.floor.sum() * rival.step**2
        return lead_out or bool(floor > _LEAST_FLOOR * _floor_span(rival))
    found = likelier.found
    if rival.corridor * rival.step < _LINES * found.corridor * found.step:
        return lead_out and not found.inside.is_walled_in
    has_more_gaps = found.inside.gaps > max(rival.inside.gaps, 2) or found.inside.is_ragged
    share = _floor_span(rival) / _floor_span(found)
    return share > _SAME_MAZE and (share < 1 or has_more_gaps)


def _floor_span(found: finding.Found) -> float:
    """The area that the floor spans, without the stubs that reach out to its doors."""
    area = float(found.step**2)
    for floor in (found.inside.floor, found.inside.floor.T):
        rows = floor[floor.any(axis=1)]
        area *= float(np.median(rows.shape[1] - rows.argmax(axis=1) - rows[:, ::-1].argmax(axis=1)))
    return area
