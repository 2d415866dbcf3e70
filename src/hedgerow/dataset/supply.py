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

# How long to look for one more row, as the fewer of so many tries and so many cells.
_AMONG_REPEATS = (100_000, 10**8)
_THROUGH_FILTERS = (10_000_000, 10**9)


class ExhaustedError(MazeError):
    """New mazes have stopped coming."""


class Supply:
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

    def remember(self, fingerprints: Any) -> None:
        """Count rows that an earlier run wrote."""
        self._admit(fingerprints.to_numpy(), len(fingerprints))

    def take(self, count: int) -> Any:
        parts = []
        while count:
            while len(self._tasks) < self._blocks_worth_making():
                ahead = self.block + len(self._tasks)
                self._tasks.append(self._executor.submit(make_block, self.order, ahead))
            table = self._tasks[0].result().slice(self.offset)
            chosen = self._admit(table["fingerprint"].to_numpy(), count)
            count -= len(chosen)
            self._barren_blocks = 0 if len(chosen) else self._barren_blocks + 1
            self._repeats = 0 if len(chosen) else self._repeats + len(table)
            if len(chosen):
                parts.append(table.take(chosen))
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
        """No more than the rest of the set needs, at the rate so far."""
        order = self.order
        rate = (self.kept + 1) / self.block if self.block else order.block_size
        return min(self._tasks_ahead, math.ceil((order.count - self.kept) / rate))

    def _admit(self, fingerprints: Any, wanted: int) -> Any:
        wanted = min(wanted, self.order.count - self.kept)
        allowed = np.flatnonzero(~self._excluded.has(fingerprints))
        chosen = allowed[:wanted]
        if self.order.unique and len(chosen):
            chosen = allowed[self._seen.admit(fingerprints[allowed], wanted)]
        self.kept += len(chosen)
        return chosen

    def _stop_if_exhausted(self) -> None:
        """Only repeats show that mazes are running out; a filter's misses do not."""
        order, kept = self.order, self.kept
        misses, tried = self._barren_blocks * order.block_size, self.block * order.block_size
        filtered = order.min_solution or order.max_solution is not None
        known = kept + self._excluded.count
        if known and self._repeats >= 40 * known and misses >= self._patience(*_AMONG_REPEATS):
            found = "distinct mazes (counting turned and mirrored ones as the same)"
            found += " that pass the filters" * bool(filtered)
            found += " besides those excluded" * bool(self._excluded.count)
            advice = "looser filters" if filtered else "larger mazes"
            if any(kind.algorithm_name != "wilson" for kind in order.recipes):
                advice += ", or use wilson, which can make every maze"
        # A gap twenty times the mean so far is all but impossible, unless they have stopped.
        elif misses >= max(self._patience(*_THROUGH_FILTERS), 20 * (tried - misses) / (kept + 1)):
            found, advice = "mazes that pass the filters, which are very rare,", "looser filters"
        else:
            return
        raise ExhaustedError(
            f"found only {kept:,} {found} in {tried:,} tries, and {order.count:,} were asked for; "
            f"ask for fewer or for {advice}",
            "count",
        )

    def _patience(self, tries: int, cells: int) -> int:
        return min(tries, cells // self._size)
