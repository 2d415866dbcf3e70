"""Data sets of solved mazes, as Parquet shards."""

from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Any

import numpy as np

from hedgerow import batch, files
from hedgerow.dataset.order import place_order
from hedgerow.errors import import_extra
from hedgerow.threads import Threads


def make_dataset(
    path: files.PathLike,
    size: int | str | list[int | str],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Write a data set into a folder, or finish the one begun there, and return its manifest.

    `size` is such as `10`, `"12x8"` or `"8x8,10x10"`. docs/datasets.md describes the options:
    `count`, `split`, `seed`, `min_solution`, `max_solution`, `unique`, `shard_size`, and those of
    `generate`. The rows are the same for any `workers` and any `executor`.
    """
    import_extra("pyarrow", "data")
    from hedgerow.dataset.folder import Folder, stored_manifest
    from hedgerow.dataset.supply import ExhaustedError, Supply

    root, workers = files.as_path(path), Threads(workers).count
    stored = stored_manifest(root)
    if stored and options.get("seed") is None:
        options["seed"] = stored["options"]["seed"]
    order = place_order(size, options)
    folder = Folder(root, order, stored)
    with ExitStack() as stack:
        executor = executor or stack.enter_context(ThreadPoolExecutor(workers))
        supply = stack.enter_context(closing(Supply(order, executor, 2 * workers)))
        folder.begin()
        for shard, checkpoint in enumerate(folder.checkpoints):
            supply.block, supply.offset = checkpoint
            for fingerprints in folder.fingerprints(shard):
                supply.remember(fingerprints)
        try:
            for shard in range(len(folder.checkpoints), order.shard_count):
                quotas = order.quotas(shard)
                rows = (
                    _deal(supply.take(sum(quotas.values())), quotas) if any(quotas.values()) else {}
                )
                folder.add_shard(rows, [supply.block, supply.offset])
                del rows
        except ExhaustedError:
            folder.discard()
            raise
    return folder.manifest()


def _deal(rows: Any, quotas: dict[str, int]) -> dict[str, Any]:
    """Share rows among the splits in a scrambled order, so that no split gets the late finds."""
    from hedgerow.engine.fingerprints import scrambled

    places = np.argsort(scrambled(np.arange(len(rows))), kind="stable")
    hands = np.split(places, np.cumsum(list(quotas.values()))[:-1])
    return {name: rows.take(np.sort(hand)) for name, hand in zip(quotas, hands, strict=True)}
