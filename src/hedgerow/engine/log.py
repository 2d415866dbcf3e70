"""The record of what a kernel did."""

from enum import IntEnum

import cython
import numpy as np
from cython.cimports.hedgerow.engine import events
from cython.cimports.hedgerow.engine.basics import ints_of

from hedgerow.support.arrays import Array, Ints
from hedgerow.support.errors import MazeError


class Event(IntEnum):
    START = events.START
    CARVE = events.CARVE
    JOIN = events.JOIN
    WALL = events.WALL
    KEEP = events.KEEP
    HUNT = events.HUNT
    PUSH = events.PUSH
    PICK_NEWEST = events.PICK_NEWEST
    PICK_OLDEST = events.PICK_OLDEST
    PICK_RANDOM = events.PICK_RANDOM
    DROP = events.DROP
    FRONTIER = events.FRONTIER
    WALK = events.WALK
    TRAIL = events.TRAIL
    ERASE = events.ERASE
    CHAMBER = events.CHAMBER
    OPEN_ROOM = events.OPEN_ROOM
    OPEN_LOOP = events.OPEN_LOOP
    OPEN_CROSSING = events.OPEN_CROSSING
    CLOSE_DOORWAY = events.CLOSE_DOORWAY
    CLOSE_LOOP = events.CLOSE_LOOP
    VISIT = events.VISIT
    REVISIT = events.REVISIT
    BACK = events.BACK
    FILL = events.FILL
    OPEN_ROUTE = events.OPEN_ROUTE
    CLOSE_BORDER = events.CLOSE_BORDER


def too_many_steps(limit: int) -> MazeError:
    return MazeError(
        "this maze takes more than {limit:,} steps, too many to record; try a smaller one",
        limit=limit,
    )


class Log:
    def __init__(self, limit: int) -> None:
        self.limit, self.rows = limit, np.empty((limit + 1, 3), np.int32)
        self.entries = ints_of(self.rows, 3 * limit)

    def add(self, kind: cython.int, cell: cython.int, other: cython.int) -> cython.int:
        if self.length == self.limit:
            with cython.gil:
                raise too_many_steps(self.limit)
        entry = self.entries + 3 * self.length
        entry[0], entry[1], entry[2] = kind, cell, other
        self.length += 1
        return 0

    def events(self) -> Ints:
        """Rows of (kind, cell, other cell)."""
        recorded: Ints = self.rows[: self.length].copy()
        return recorded


def as_records(rows: Ints) -> Array:
    """Events as users get them."""
    kinds, cells, others = rows.T
    names = np.array([kind.name.lower().partition("_")[0] for kind in Event])
    fields = [("kind", names.dtype), ("cell", cells.dtype), ("other", cells.dtype)]
    return np.rec.fromarrays([names[kinds], cells, others], fields)
