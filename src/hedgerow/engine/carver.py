"""The one object that algorithms speak to. Its inline methods are in the .pxd."""

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hedgerow.engine.basics import ints_of
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.libc.string import memset

from hedgerow.support import progress
from hedgerow.support.errors import MazeError

PULSE = cython.declare(cython.int, 4_000_000)


class Carver(Graph):
    def __init__(self, grid: object, work_ints: int, event_limit: int = 0) -> None:
        Graph.__init__(self, grid, np.zeros(grid.size, np.uint8))
        self.fresh = self.new_flags()
        self.marks = self.new_flags()
        self.work = self.new_ints(work_ints)
        self.recording = event_limit > 0
        self.countdown = 0 if self.recording else PULSE
        self.log_limit = event_limit
        self.log = np.empty((event_limit + 1, 3), np.int32)
        self.logged = ints_of(self.log, 3 * event_limit)

    def events(self) -> object:
        """Rows of (kind, cell, other cell)."""
        return self.log[: self.log_length].copy()

    def begin(self, cell: cython.int) -> cython.int:
        """Make `cell` the only visited cell."""
        memset(self.fresh, 0xFF, self.size)
        self.fresh[cell] = 0
        self.note(START, cell, cell)
        return cell

    def attend(self, kind: cython.int, cell: cython.int, other: cython.int) -> cython.int:
        if self.log_length < self.log_limit:
            entry = self.logged + 3 * self.log_length
            entry[0], entry[1], entry[2] = kind, cell, other
            self.log_length += 1
            self.countdown = 0
            return 0
        self.countdown = PULSE
        with cython.gil:
            if self.recording:
                raise MazeError(
                    f"this maze takes more than {self.log_limit:,} steps, too many to record; "
                    "try a smaller one"
                )
            PyErr_CheckSignals()
            progress.report("Carving", self._share_carved())
        return 0

    def _share_carved(self) -> float:
        stride = self.size // 4096 | 1
        carved = np.count_nonzero(self.open_sides[::stride])
        return carved / max(np.count_nonzero(self.grid.sides[::stride]), 1)


class Kernel:
    """One pass over a maze: an algorithm, or shaping after it.

    A kernel holds only its options. The carver owns all working memory, so that threads can share
    a kernel.
    """

    def work_ints(self, grid: object) -> int:
        """How much of `carver.work` a run may use."""
        return 0

    def rehearse(self, carver: Carver) -> cython.int:
        """Raise, before anything is carved, any refusal that the run would end in."""
        return 0

    def run(self, carver: Carver) -> cython.int:
        return 0
