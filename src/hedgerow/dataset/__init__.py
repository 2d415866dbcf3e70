"""Data sets of solved mazes, as Parquet shards."""

from concurrent.futures import Executor
from contextlib import closing
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from hedgerow.api.keywords import DatasetOptions
from hedgerow.api.signatures import taking
from hedgerow.dataset.order import MAZE_OPTIONS, OWN_OPTIONS, place_order
from hedgerow.support import extras, files
from hedgerow.support.errors import MazeError
from hedgerow.support.threads import WORKERS, Threads

if TYPE_CHECKING:
    from hedgerow.dataset.folder import Folder
    from hedgerow.dataset.supply import Supply


@taking((*OWN_OPTIONS, *MAZE_OPTIONS))
def make_dataset(
    path: files.PathLike,
    size: int | str | list[int | str],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Unpack[DatasetOptions],
) -> dict[str, Any]:
    """Write a data set into a folder, or finish the one begun there, and return its manifest.

    `size` is such as `10`, `"12x8"` or `"8x8,10x10"`. docs/datasets.md describes the options:
    `count`, `split`, `seed`, `min_solution`, `max_solution`, `unique`, `shard_size`, and those of
    `generate`. The rows are the same for any `workers` and any `executor`.
    """
    extras.require("pyarrow", "filelock")
    from hedgerow.dataset.folder import claimed, stored_manifest
    from hedgerow.dataset.supply import ExhaustedError, Supply

    root = files.as_path(path)
    order = place_order(size, dict(options), stored_manifest(root))
    with Threads(workers) as threads:
        at_once = WORKERS.parse(workers) if executor and workers else threads.count
        supply = Supply(order, executor or threads, 2 * at_once)
        with closing(supply), claimed(root, order) as folder:
            try:
                _fill(folder, supply)
            except ExhaustedError as error:
                kept = folder.give_up()
                ending = f", in another folder; {root} keeps its {kept:,} finished rows" * bool(
                    kept
                )
                raise MazeError(f"{error}{ending}", error.option) from None
    return folder.manifest()


def _fill(folder: "Folder", supply: "Supply") -> None:
    for shard, checkpoint in enumerate(folder.checkpoints):
        supply.block, supply.offset = checkpoint
        for fingerprints in folder.fingerprints(shard):
            supply.remember(fingerprints)
    for shard in range(len(folder.checkpoints), folder.order.shard_count):
        quotas = folder.order.quotas(shard)
        rows = _deal(supply.take(sum(quotas.values())), quotas) if any(quotas.values()) else {}
        folder.add_shard(rows, [supply.block, supply.offset])
        del rows


def _deal(rows: Any, quotas: dict[str, int]) -> dict[str, Any]:
    """Share rows among the splits in a scrambled order, so that no split gets the late finds."""
    from hedgerow.engine.fingerprints import scrambled

    places = np.argsort(scrambled(np.arange(len(rows))), kind="stable")
    hands = np.split(places, np.cumsum(list(quotas.values()))[:-1])
    return {name: rows.take(np.sort(hand)) for name, hand in zip(quotas, hands, strict=True)}
