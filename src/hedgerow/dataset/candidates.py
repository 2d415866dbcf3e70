"""What a worker does: one numbered block of candidate rows, the same wherever it runs."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hedgerow.dataset.order import Order
from hedgerow.designs import unsolvable
from hedgerow.engine.fingerprints import fingerprint_all
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation.many import Solved, make_solved
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid
from hedgerow.grids.views import view_keys
from hedgerow.support.arrays import Array, Bools, Bytes

_ITEMS = pa.list_(pa.struct({"kind": pa.string(), "cell": pa.int32(), "label": pa.string()}))


def make_block(order: Order, block: int) -> Any:
    """A table of the block's mazes that pass the filters, with their kinds mixed."""
    seeds = derive_seeds(order.seed, block * order.block_size, order.block_size)
    kinds = len(order.recipes)
    made = [
        _candidates(order, kind, seeds[index::kinds]) for index, kind in enumerate(order.recipes)
    ]
    tables, passes = zip(*made, strict=True)
    table = pa.concat_tables(tables)
    # The table has one kind after another. Take a row from each in turn.
    turns = np.arange(order.block_size).reshape(kinds, -1).T.reshape(-1)
    return table.take(turns[np.concatenate(passes)[turns]])


def _candidates(order: Order, kind: Recipe, seeds: Array) -> tuple[Any, Bools]:
    """A row for each seed, and which of them pass the filters."""
    made = make_solved(kind, seeds)
    passes = order.bounds.allow(np.diff(made.offsets) - 1)
    if not order.unsolvable:
        return _rows(kind, made), passes
    # Solvable rows must be fit to cut as well, or the ends would lie differently in them.
    cells, ends = made.cells.copy(), (made.starts[passes], made.finishes[passes])
    cells[passes], were_cut = unsolvable.cut(kind.grid, cells[passes], *ends, made.seeds[passes])
    passes[np.flatnonzero(passes)[~were_cut]] = False
    if order.is_cut:
        cut_kind = replace(kind, design=unsolvable.Unsolvable(), designed_for=kind.ends)
        rows = _rows(
            cut_kind,
            made._replace(
                cells=cells, solutions=made.solutions[:0], offsets=np.zeros_like(made.offsets)
            ),
        )
        uncut = _fingerprints(kind.grid, made.cells)
    else:
        rows = _rows(kind, made)
        uncut = rows["fingerprint"].to_numpy()
    rows = rows.append_column("solvable", pa.repeat(not order.is_cut, len(seeds)))
    return rows.append_column("uncut_fingerprint", pa.array(uncut)), passes


def _fingerprints(grid: Grid, cells: Bytes) -> Array:
    return fingerprint_all(grid.topology.whole(), cells, view_keys(grid)).view(np.int64)


def _rows(kind: Recipe, made: Solved) -> Any:
    grid, count = kind.grid, len(made.seeds)
    moves = np.diff(made.offsets).astype(np.int32) - 1
    before, after = kind.around_seed()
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
            "solution_length": pa.array(moves, mask=moves < 0),
            "fingerprint": _fingerprints(grid, made.cells),
        }
    )
    if not kind.has_items:
        return table
    items = [[item._asdict() for item in own] for own in made.items]
    return table.append_column("items", pa.array(items, _ITEMS))
