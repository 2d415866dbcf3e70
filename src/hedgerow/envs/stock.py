"""Solved mazes that are made outside the compiled loop, in the arrays that it reads."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.designs.tasks import NoRoomForTaskError
from hedgerow.engine.fingerprints import fingerprint_all
from hedgerow.envs.codes import code_of
from hedgerow.generation.many import make_solved
from hedgerow.generation.maze_data import make
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid
from hedgerow.grids.views import view_keys
from hedgerow.support.arrays import Array, Bytes, Ints
from hedgerow.support.errors import TooFineError

# The refusals of one seed's maze, which another seed's may escape.
UNLUCKY = (NoRoomForTaskError, TooFineError)


class Stock(NamedTuple):
    """Mazes, with a row for each in every array."""

    seeds: Array  # from which `make` gives them again
    prints: Array
    cells: Bytes  # open sides
    items: Bytes  # each cell's tile code
    starts: Ints
    finishes: Ints
    shortest: Ints  # steps

    def only(self, rows: Array) -> "Stock":
        return Stock._make(column[rows] for column in self)


def joined(stocks: Sequence[Stock]) -> Stock:
    return Stock(*map(np.concatenate, zip(*stocks, strict=True)))


def needs_python(recipe: Recipe) -> bool:
    """Whether the recipe's mazes take more than kernels that carve and a search."""
    return bool(recipe.design or recipe.difficulty or recipe.grid.is_illustrated)


def stock_of(recipe: Recipe, seeds: Array) -> Stock:
    """A maze for each seed, less the unlucky ones. If all are unlucky, it raises their refusal."""
    if not needs_python(recipe):
        made = make_solved(recipe, seeds)
        cells, steps = made.cells.reshape(len(seeds), -1), np.diff(made.offsets) - 1
        prints, no_items = _prints(recipe.grid, cells), np.zeros_like(cells)
        return Stock(
            seeds, prints, cells, no_items, made.starts, made.finishes, steps.astype(np.int32)
        )
    stocks = []
    for seed in seeds.tolist():
        with suppress(*UNLUCKY):
            stocks.append(stock_of_one(recipe, seed))
    return joined(stocks) if stocks else stock_of_one(recipe, int(seeds[0]))


def stock_of_one(recipe: Recipe, seed: int) -> Stock:
    plan = make(replace(recipe, seed=seed)).plan
    walk = endpoints.solution(plan)
    cells = plan.open_sides.reshape(1, -1)
    items = np.zeros_like(cells)
    for item in plan.items:
        items[0, item.cell] = code_of(item)
    start, finish, steps = np.array([[walk[0]], [walk[-1]], [len(walk) - 1]], np.int32)
    seeds = np.array([seed], np.uint64)
    return Stock(seeds, _prints(plan.grid, cells), cells, items, start, finish, steps)


def _prints(grid: Grid, cells: Bytes) -> Array:
    return fingerprint_all(grid.topology.whole(), cells, view_keys(grid))
