"""Data sets of solved mazes, as Parquet shards."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from hedgerow.api.keywords import DatasetOptions
from hedgerow.api.signatures import taking
from hedgerow.dataset.order import EXCLUDE, MAZE_OPTIONS, OWN_OPTIONS, place_order
from hedgerow.engine.fingerprints import FingerprintSet, scrambled
from hedgerow.support import extras, files, limits
from hedgerow.support.errors import MazeError
from hedgerow.support.threads import WORKERS, Threads

if TYPE_CHECKING:
    from hedgerow.dataset.folder import Folder
    from hedgerow.dataset.supply import Supply


@taking((*OWN_OPTIONS, *MAZE_OPTIONS))
def make_dataset(
    path: files.PathLike,
    size: int | str | list[int | str] | Mapping[str, Any],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Unpack[DatasetOptions],
) -> dict[str, Any]:
    """Write a data set into a folder, or finish the one begun there, and return its manifest.

    `size` is such as `10`, `"8x8,10x10"` or `{"train": 10, "test": 20}`. docs/datasets.md describes
    the options, which include those of `generate`.
    The rows are the same for any `workers` and any `executor`.
    """
    extras.require("pyarrow", "filelock")
    from hedgerow.dataset.excluded import Excluded
    from hedgerow.dataset.folder import claimed, stored_manifest
    from hedgerow.dataset.supply import ExhaustedError, Supply

    root = files.as_path(path)
    order = place_order(size, dict(options), stored_manifest(root))
    excluded = Excluded(EXCLUDE.parse(options.get("exclude") or ()))
    order = replace(order, excluded=[excluded.count, excluded.digest] if excluded.count else None)
    with limits.memory_for(12 * order.count * order.unique, f"telling {order.count:,} mazes apart"):
        seen = FingerprintSet(order.count * order.unique)
    with Threads(workers) as threads, ExitStack() as stack:
        ahead = 2 * (WORKERS.parse(workers) if executor and workers else threads.count)
        supplies = [
            stack.enter_context(closing(Supply(one, executor or threads, ahead, seen, excluded)))
            for one in order.sources()
        ]
        with claimed(root, order) as folder:
            try:
                _fill(folder, supplies)
            except ExhaustedError as error:
                kept = folder.give_up()
                ending = f", in another folder; {root} keeps its {kept:,} finished rows"
                raise MazeError(f"{error}{ending * bool(kept)}", error.option) from None
    return folder.manifest()


def _fill(folder: "Folder", supplies: list["Supply"]) -> None:
    for shard, checkpoint in enumerate(folder.checkpoints):
        for supply, block, offset in zip(supplies, checkpoint[::2], checkpoint[1::2], strict=False):
            supply.block, supply.offset = block, offset
            for fingerprints in folder.fingerprints(shard, supply.order.split):
                supply.remember(fingerprints)
    for shard in range(len(folder.checkpoints), folder.order.shard_count):
        rows: dict[str, Any] = {}
        for supply in supplies:
            quotas = {name: folder.order.quotas(shard)[name] for name in supply.order.split}
            if any(quotas.values()):
                rows |= _deal(supply.take(sum(quotas.values())), quotas)
        folder.add_shard(rows, [place for one in supplies for place in (one.block, one.offset)])


def _deal(rows: Any, quotas: dict[str, int]) -> dict[str, Any]:
    """Share rows among the splits in a scrambled order, so that no split gets the late finds."""
    places = np.argsort(scrambled(np.arange(len(rows))), kind="stable")
    hands = np.split(places, np.cumsum(list(quotas.values()))[:-1])
    return {name: rows.take(np.sort(hand)) for name, hand in zip(quotas, hands, strict=True)}
