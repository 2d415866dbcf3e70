"""Takes candidate rows in their fixed order, whoever made them, and drops the repeats."""

import math
from collections import deque
from concurrent.futures import Executor, Future
from typing import Any

import numpy as np
import pyarrow as pa

from hedgerow.dataset.candidates import make_block
from hedgerow.dataset.excluded import Excluded
from hedgerow.dataset.order import Order
from hedgerow.engine.fingerprints import FingerprintSet
from hedgerow.support import progress
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message, later

# How long to look for one more row, as the fewer of so many tries and so many cells.
_AMONG_REPEATS = (100_000, 10**8)
_THROUGH_FILTERS = (10_000_000, 10**9)
# Mazes have run out only when each known one has come again so often, on average.
_REPEATS_OF_EACH = 40
# A gap so many times the mean so far is all but impossible, unless mazes have stopped coming.
_LONGEST_GAP = 20


class ExhaustedError(MazeError):
    """New mazes have stopped coming."""


class Supply:
    """The rows of one order, which workers make ahead in numbered blocks."""

    def __init__(
        self,
        order: Order,
        executor: Executor,
        tasks_ahead: int,
        seen: FingerprintSet,
        excluded: Excluded,
    ) -> None:
        self.order, self._executor, self._tasks_ahead = order, executor, tasks_ahead
        self.block = self.offset = self.kept = 0
        self._tasks: deque[Future[Any]] = deque()
        self._barren_blocks = self._repeats = 0  # since the last new row
        self._size = max(kind.grid.size for kind in order.recipes)
        self._seen, self._excluded = seen, excluded

    def remember(self, rows: Any) -> None:
        """Count those of the rows from an earlier run that came from this supply."""
        if self.order.unsolvable:
            rows = rows.filter(rows["solvable"].to_numpy() != self.order.is_cut)
        self._admit(rows, len(rows))

    def take(self, count: int) -> Any:
        parts = []
        while count:
            while len(self._tasks) < self._blocks_worth_making():
                ahead = self.block + len(self._tasks)
                self._tasks.append(self._executor.submit(make_block, self.order, ahead))
            table = self._tasks[0].result().slice(self.offset)
            chosen = self._admit(table, count)
            count -= len(chosen)
            if len(chosen):
                parts.append(table.take(chosen))
                self._barren_blocks = self._repeats = 0
            else:
                self._barren_blocks += 1
                self._repeats += len(table)
            if count:
                self._tasks.popleft()
                self.block, self.offset = self.block + 1, 0
                self._stop_if_exhausted()
            else:
                self.offset += int(chosen[-1]) + 1
            progress.report("Making the data set", self.kept / self.order.count)
        return pa.concat_tables(parts)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _blocks_worth_making(self) -> int:
        """How many tasks to have under way: no more than the rest needs, at the rate so far."""
        order = self.order
        rate = (self.kept + 1) / self.block if self.block else order.block_size
        return min(self._tasks_ahead, math.ceil((order.count - self.kept) / rate))

    def _admit(self, rows: Any, wanted: int) -> Any:
        """The places of the first `wanted` rows that may be kept, which now count as kept."""
        wanted = min(wanted, self.order.count - self.kept)
        fingerprints = uncut = rows["fingerprint"].to_numpy()
        is_excluded = self._excluded.has(fingerprints)
        if self.order.is_cut:
            uncut = rows["uncut_fingerprint"].to_numpy()
            is_excluded |= self._excluded.has(uncut)
        allowed = np.flatnonzero(~is_excluded)
        chosen = allowed[:wanted]
        if self.order.unique and len(chosen):
            chosen = allowed[self._seen.admit(fingerprints[allowed], wanted, uncut[allowed])]
        self.kept += len(chosen)
        return chosen

    def _stop_if_exhausted(self) -> None:
        """Give up if mazes have run out, which only repeats show, or no longer pass the filters."""
        order, kept = self.order, self.kept
        misses, tried = self._barren_blocks * order.block_size, self.block * order.block_size
        known = kept + self._excluded.count
        only_repeats_come = known > 0 and self._repeats >= _REPEATS_OF_EACH * known
        longest_gap = _LONGEST_GAP * (tried - misses) / (kept + 1)
        if only_repeats_come and misses >= self._patience(*_AMONG_REPEATS):
            found, advice = self._distinct_mazes_found(), self._advice_on_repeats()
        elif misses >= max(self._patience(*_THROUGH_FILTERS), longest_gap):
            found = later("found only {kept:,} mazes that pass the filters, which are very rare")
            advice = Message("ask for fewer or for looser filters")
        else:
            return
        raise ExhaustedError(
            Message(
                "{found}, in {tried:,} tries, and {count:,} were asked for; {advice}",
                found=Message(found, kept=kept),
                tried=tried,
                count=order.count,
                advice=advice,
            ),
            "count",
        )

    def _distinct_mazes_found(self) -> str:
        """The template that says how many distinct mazes there were."""
        if self.order.is_filtered and self._excluded.count:
            return later(
                "found only {kept:,} distinct mazes (counting turned and mirrored ones as the "
                "same) that pass the filters besides those excluded"
            )
        if self.order.is_filtered:
            return later(
                "found only {kept:,} distinct mazes (counting turned and mirrored ones as the "
                "same) that pass the filters"
            )
        if self._excluded.count:
            return later(
                "found only {kept:,} distinct mazes (counting turned and mirrored ones as the "
                "same) besides those excluded"
            )
        return later(
            "found only {kept:,} distinct mazes (counting turned and mirrored ones as the same)"
        )

    def _advice_on_repeats(self) -> Message:
        if self.order.is_filtered:
            advice = Message("ask for fewer or for looser filters")
        else:
            advice = Message("ask for fewer or for larger mazes")
        if all(kind.algorithm_name == "wilson" for kind in self.order.recipes):
            return advice
        return Message(
            "{advice}, or use {@algorithm=wilson}, which can make every maze", advice=advice
        )

    def _patience(self, tries: int, cells: int) -> int:
        return min(tries, cells // self._size)
