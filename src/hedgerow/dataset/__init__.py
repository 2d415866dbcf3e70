"""Data sets of solved mazes, as Parquet shards."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from hedgerow.api.keywords import DatasetOptions
from hedgerow.api.signatures import naming_options
from hedgerow.dataset.options import EXCLUDE
from hedgerow.dataset.order import place_order
from hedgerow.engine.fingerprints import FingerprintSet, scrambled
from hedgerow.support import extras, files, limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.threads import WORKERS, Threads

if TYPE_CHECKING:
    from hedgerow.dataset.folder import Folder
    from hedgerow.dataset.supply import Supply

_BYTES_A_FINGERPRINT = 12  # with the spare room in their set
_OTHER_FORMATS = (".csv", ".json", ".jsonl", ".npy", ".npz")
_TASKS_A_WORKER = 2  # so that none waits while a shard is written


@naming_options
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

    >>> import hedgerow
    >>> manifest = hedgerow.make_dataset("mazes", 8, count=100, split="train:9,test:1", seed=1)
    >>> manifest["counts"], manifest["complete"]
    ({'train': 90, 'test': 10}, True)
    """
    extras.require("pyarrow", "filelock")
    from hedgerow.dataset.excluded import Excluded
    from hedgerow.dataset.folder import claimed, stored_manifest
    from hedgerow.dataset.supply import ExhaustedError, Supply

    root = files.as_path(path)
    if root.suffix.lower() in _OTHER_FORMATS and not root.is_dir():
        raise MazeError(
            "a data set is a folder of Parquet files, and not a {suffix} file; name a folder",
            suffix=root.suffix,
        )
    order = place_order(size, dict(options), stored_manifest(root))
    excluded = Excluded(EXCLUDE.parse(options.get("exclude") or ()))
    if excluded.count:
        order = replace(order, excluded=[excluded.count, excluded.digest])
    sources = order.sources()
    uncut = sum(source.count for source in sources if source.is_cut)
    remembered = order.count + uncut if order.unique else 0
    with limits.memory_for(
        _BYTES_A_FINGERPRINT * remembered,
        Message("telling {count:,} mazes apart", count=order.count),
    ):
        seen = FingerprintSet(remembered)
    with Threads(workers) as threads, ExitStack() as stack:
        worker_count = WORKERS.parse(workers) if executor and workers else threads.count
        ahead = _TASKS_A_WORKER * worker_count
        supplies = [
            stack.enter_context(closing(Supply(one, executor or threads, ahead, seen, excluded)))
            for one in sources
        ]
        with claimed(root, order) as folder:
            try:
                _resume(folder, supplies)
                _fill(folder, supplies)
            except ExhaustedError as error:
                raise _give_up(folder, error) from None
    return folder.manifest()


def _give_up(folder: "Folder", error: MazeError) -> MazeError:
    """Leave the set unfinished, and return the refusal that says what is kept."""
    kept = folder.give_up()
    if not kept:
        return MazeError(error.message, error.option)
    return MazeError(
        "{fault}, in another folder; {folder} keeps its {kept:,} finished rows",
        error.option,
        fault=error,
        folder=folder.root,
        kept=kept,
    )


def _resume(folder: "Folder", supplies: list["Supply"]) -> None:
    """Bring each supply to where it stood after the last finished shard."""
    for shard, checkpoint in enumerate(folder.checkpoints):
        for supply, block, offset in zip(supplies, checkpoint[::2], checkpoint[1::2], strict=False):
            supply.block, supply.offset = block, offset
            for fingerprints in folder.fingerprints(shard, supply.order.split):
                supply.remember(fingerprints)


def _fill(folder: "Folder", supplies: list["Supply"]) -> None:
    """Write the shards that the folder lacks."""
    for shard in range(len(folder.checkpoints), folder.order.shard_count):
        hands: dict[str, list[Any]] = {}
        for supply in supplies:
            wanted = folder.order.quotas(shard, supply.order.is_cut)
            quotas = {name: wanted[name] for name in supply.order.split}
            if any(quotas.values()):
                for name, hand in _deal(supply.take(sum(quotas.values())), quotas).items():
                    hands.setdefault(name, []).append(hand)
        rows = {name: _mixed(hands[name]) for name in hands}
        folder.add_shard(rows, [place for one in supplies for place in (one.block, one.offset)])


def _mixed(hands: list[Any]) -> Any:
    """One table of a split's rows with and without a path, in an order that tells nothing."""
    import pyarrow as pa

    if len(hands) == 1:
        return hands[0]
    rows = pa.concat_tables(hands)
    lots = scrambled(scrambled(np.arange(len(rows))) ^ scrambled(rows["fingerprint"].to_numpy()))
    return rows.take(np.argsort(lots, kind="stable"))


def _deal(rows: Any, quotas: dict[str, int]) -> dict[str, Any]:
    """Share rows among the splits in a scrambled order, so that no split gets the late finds."""
    places = np.argsort(scrambled(np.arange(len(rows))), kind="stable")
    hands = np.split(places, np.cumsum(list(quotas.values()))[:-1])
    return {name: rows.take(np.sort(hand)) for name, hand in zip(quotas, hands, strict=True)}
