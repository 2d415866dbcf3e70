"""What a worker does: one numbered block of candidate rows, the same wherever it runs."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hedgerow.dataset.order import Order
from hedgerow.engine.fingerprints import fingerprint_all
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation.many import make_solved
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.views import view_keys
from hedgerow.support.arrays import Array

_ITEMS = pa.list_(pa.struct({"kind": pa.string(), "cell": pa.int32(), "label": pa.string()}))


def make_block(order: Order, block: int) -> Any:
    """A table of the block's mazes that pass the filters, with their kinds mixed."""
    seeds = derive_seeds(order.seed, block * order.block_size, order.block_size)
    kinds = len(order.recipes)
    table = pa.concat_tables(
        _rows(kind, seeds[index::kinds]) for index, kind in enumerate(order.recipes)
    )
    # The table has one kind after another. Take a row from each in turn.
    turns = np.arange(order.block_size).reshape(kinds, -1).T.reshape(-1)
    moves = table["solution_length"].to_numpy()[turns]
    longest = np.inf if order.max_solution is None else order.max_solution
    return table.take(turns[(moves >= order.min_solution) & (moves <= longest)])


def _rows(kind: Recipe, seeds: Array) -> Any:
    made, grid, count = make_solved(kind, seeds), kind.grid, len(seeds)
    before, after = kind.around_seed()
    keys = view_keys(grid)
    cell_offsets = pa.py_buffer(np.arange(count + 1, dtype=np.int32) * grid.size)
    table = pa.table(
        {
            "recipe": pc.binary_join_element_wise(
                before, pa.array(made.seeds).cast(pa.string()), after, ""
            ),
            "algorithm": pa.repeat(kind.algorithm.name, count),
            "width": np.full(count, grid.width, np.int32),
            "height": np.full(count, grid.height, np.int32),
            "cells": pa.Array.from_buffers(
                pa.binary(), count, [None, cell_offsets, pa.py_buffer(made.cells)]
            ),
            "start": made.starts,
            "finish": made.finishes,
            "solution": pa.ListArray.from_arrays(made.offsets.astype(np.int32), made.solutions),
            "solution_length": np.diff(made.offsets).astype(np.int32) - 1,
            "fingerprint": fingerprint_all(grid.topology.whole(), made.cells, keys).view(np.int64),
        }
    )
    if not kind.has_items:
        return table
    items = [[item._asdict() for item in own] for own in made.items]
    return table.append_column("items", pa.array(items, _ITEMS))
