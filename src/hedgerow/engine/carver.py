"""The one object that algorithms speak to. Its inline methods are in the .pxd."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine import events
from cython.cimports.hedgerow.engine.basics import bytes_of, lowest_bit
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.log import Log
from cython.cimports.hedgerow.engine.pulse import heed, pulse
from cython.cimports.hedgerow.engine.sets import absorb, find_root, part_all, unite
from cython.cimports.libc.string import memcpy, memset

from hedgerow.engine.adjacency import Adjacency
from hedgerow.support.arrays import Bytes, Ints

NOTES_A_PULSE = cython.declare(cython.int, 4_000_000)


class Carver(Graph):
    """A maze in the making, with a kernel's working memory.

    Each maze starts from the `given` open sides, if there are any. The carver then keeps up every
    wall whose opening would close a loop through them, so an algorithm need not know of them.
    """

    def __init__(
        self,
        adjacency: Adjacency,
        work_ints: int,
        event_limit: int = 0,
        given: Bytes | None = None,
        is_woven: bool = False,
    ) -> None:
        """A woven carver has a first kernel set its sides and given passages for each maze."""
        self.is_woven = is_woven
        if is_woven:
            adjacency, given = adjacency._replace(sides=adjacency.sides.copy()), adjacency.sides * 0
        Graph.__init__(self, adjacency, np.zeros(adjacency.size, np.uint8))
        self.fresh = self.new_flags()
        self.marks = self.new_flags()
        self.work = self.new_ints(work_ints)
        if given is not None:
            self.given_sides, self.given = given, bytes_of(given, self.size)
            self.pieces = self.new_ints(self.size)
        self.recording = event_limit > 0
        self._wind_up()
        if self.recording:
            self.log = Log(event_limit)

    def events(self) -> Ints:
        """The recorded events, of which there are none without a limit."""
        return self.log.events() if self.recording else np.empty((0, 3), np.int32)

    def clear(self) -> cython.int:
        """Make ready for the next maze."""
        self.grown = self.size  # which is no cell
        if not self.given or self.is_woven:
            memset(self.open, 0, self.size)
            return 0
        memcpy(self.open, self.given, self.size)
        part_all(self.pieces, self.size)
        cell: cython.int
        for cell in range(self.size):
            pulse("Carving", cell, self.size)
            sides: cython.int = self.given[cell]
            while sides:
                unite(self.pieces, cell, self.neighbour(cell, lowest_bit(sides)))
                sides &= sides - 1
        return 0

    def begin(self, cell: cython.int) -> cython.int:
        """Make `cell` the only visited cell."""
        memset(self.fresh, 0xFF, self.size)
        self.fresh[cell] = 0
        self.note(events.START, cell, cell)
        return cell

    def attend(self, kind: cython.int, cell: cython.int, other: cython.int) -> cython.int:
        if self.recording:
            self.countdown = 0
            return self.log.add(kind, cell, other)
        with cython.gil:
            self._wind_up()
            return heed("Carving", self._share_carved())

    def attend_opening(
        self, kind: cython.int, cell: cython.int, side: cython.int, other: cython.int
    ) -> cython.int:
        """A passage that closes a loop is walled up again, unless it was given."""
        self.plain_openings = 0
        if not self.given:
            return self.attend(kind, cell, other)
        self.note(kind, cell, other)
        if kind == events.KEEP:
            return 0
        if self.pieces[cell] == self.grown:
            were_apart = absorb(self.pieces, self.grown, other)
        else:
            were_apart = unite(self.pieces, cell, other)
            self.grown = find_root(self.pieces, other)
        closes_a_loop: cython.int = ~(were_apart | self.given[cell] >> side) & 1
        self.unlink_if(closes_a_loop, cell, side)  # so often in a weave that a branch is slower
        if self.recording & closes_a_loop:
            return self.note(events.CLOSE_LOOP, cell, other)
        return 0

    def _wind_up(self) -> None:
        self.countdown = 0 if self.recording else NOTES_A_PULSE
        self.plain_openings = 0 if self.given else self.countdown

    def _share_carved(self) -> float:
        stride = self.size // 4096 | 1
        carved = np.count_nonzero(self.open_sides[::stride])
        return int(carved) / max(int(np.count_nonzero(self.adjacency.sides[::stride])), 1)


class Kernel:
    """One pass over a maze: an algorithm, or shaping after it.

    A kernel holds only its options. The carver owns all working memory, so that threads can share
    a kernel.
    """

    def work_ints(self, grid: Adjacency) -> int:
        """How much of `carver.work` a run may use."""
        return 0

    def rehearse(self, carver: Carver) -> cython.int:
        """Raise, before anything is carved, any refusal that the run would end in."""
        return 0

    def run(self, carver: Carver) -> cython.int:
        return 0
