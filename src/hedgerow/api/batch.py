"""Many solved mazes at once, as arrays."""

import operator
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.api.maze import Maze
from hedgerow.drawing import tiles
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import pipeline
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import E, S
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Array, Bools, Bytes, Ints
from hedgerow.support.options import whole
from hedgerow.support.threads import Threads

COUNT = whole("count", "How many mazes.", 1, 2_000_000_000)
_FIRST = whole("first", "The number of the first maze.", 0, 2**63)
_CELLS_A_TASK = 2**19


@dataclass(frozen=True, eq=False)
class Batch:
    """Solved mazes on one grid. `batch[i]` is a `Maze`; the arrays hold cell numbers."""

    seed: int  # the batch's own, drawn if none was given
    seeds: Array = field(repr=False)  # each maze's
    cells: Bytes = field(repr=False)  # (count, height, width) open sides
    starts: Ints = field(repr=False)
    finishes: Ints = field(repr=False)
    solutions: Ints = field(repr=False)  # every solution, end to end
    offsets: Ints = field(repr=False)  # solution i is solutions[offsets[i] : offsets[i + 1]]
    _recipe: Recipe = field(repr=False)

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, index: int) -> Maze:
        index = operator.index(index)
        plan = Plan(self._recipe.grid, self.cells[index].flatten())
        ends = endpoints.Rule(
            int(self.starts[index]), int(self.finishes[index]), plan.grid.topology.members
        )
        return Maze(endpoints.place(plan, ends), replace(self._recipe, seed=int(self.seeds[index])))

    def __iter__(self) -> Iterator[Maze]:
        return map(self.__getitem__, range(len(self)))

    def solution(self, index: int) -> Ints:
        """The same positions as `batch[index].solve()`."""
        first, end = self.offsets[:-1][index], self.offsets[1:][index]
        return self._recipe.grid.positions(self.solutions[first:end])

    def tiles(self) -> Bytes:
        """Every maze's `to_array()`, stacked."""
        grid, openings = self._recipe.grid, self.cells.reshape(len(self), -1).copy()
        for cells, upwards in ((self.starts, True), (self.finishes, False)):
            doors = np.zeros(grid.size, np.uint8)
            for cell in np.unique(cells[grid.topology.exits[cells] != 0]).tolist():
                doors[cell] = 1 << endpoints.outward_side(grid, cell, upwards)
            openings[np.arange(len(self)), cells] |= doors[cells]
        return tiles.from_openings(grid, openings, self._recipe.has_loops)

    def connection_lists(self) -> Bools:
        """maze-dataset's `connection_list` of each maze: (count, 2, height, width)."""
        tiles.require_square(self._recipe.grid)
        return np.stack([self.cells & (1 << side) != 0 for side in (S, E)], axis=1)

    def maze_map(self, index: int) -> list[list[int | str]]:
        """Gymnasium-Robotics' `maze_map` of one maze. It has no doors, so the robot stays in."""
        grid = self._recipe.grid
        solid = tiles.from_openings(grid, self.cells[index], self._recipe.has_loops)[0]
        rows: list[list[int | str]] = solid.tolist()
        for cell, mark in ((self.finishes[index], "g"), (self.starts[index], "r")):
            x, y = grid.position(cell)
            rows[2 * y + 1][2 * x + 1] = mark
        return rows


def generate_batch(
    count: int,
    width: int | None = None,
    height: int | None = None,
    *,
    first: int = 0,
    workers: int | None = None,
    **options: Any,
) -> Batch:
    """Make and solve `count` mazes, with `generate`'s options.

    Maze i depends only on the seed and i, so `first=i` gives it without those before it.

    >>> batch = generate_batch(1000, 10, seed=1)
    >>> batch[700] == generate_batch(1, 10, seed=1, first=700)[0]
    True
    """
    count, first = COUNT.parse(count), _FIRST.parse(first)

    def room_for(grid: Grid) -> AbstractContextManager[None]:
        return limits.memory_for(count * (4 * grid.size + 48), f"a batch of {count:,}")

    recipe, level = resolve({"width": width, "height": height, **options}, room_for)
    with room_for(recipe.grid):
        seeds = derive_seeds(recipe.seed, first, count)
        return solve_all(recipe, level, seeds, workers)


def with_some_ends(recipe: Recipe) -> Recipe:
    return replace(recipe, ends=recipe.ends or {"endpoints": recipe.grid.suggested_endpoints})


def solve_all(recipe: Recipe, level: str | None, seeds: Array, workers: int | None = 1) -> Batch:
    recipe = with_some_ends(recipe)
    rule = endpoints.rule_for(recipe.grid, **recipe.ends)
    seeds, cells = seeds.copy(), np.empty((len(seeds), *recipe.grid.shape), np.uint8)
    each = max(1, _CELLS_A_TASK // recipe.grid.size)
    parts = [slice(first, first + each) for first in range(0, len(seeds), each)]

    def make(part: slice) -> tuple[Array, Array]:
        if level:
            seeds[part] = pipeline.seeds_at_level(recipe, seeds[part], level)
        kernels = pipeline.kernels_for(recipe)
        search = pipeline.open_search(kernels, recipe, rule)
        paths, ends = kernels.make_solved(seeds[part], search, rule.start, rule.finish, cells[part])
        return paths, np.diff(ends, prepend=0)

    made = []
    with ExitStack() as stack:
        pool = stack.enter_context(Threads(workers)) if workers != 1 else None
        for result in (pool.map if pool and len(parts) > 1 else map)(make, parts):
            made.append(result)
            if len(parts) > 1:
                progress.report("Making mazes", len(made) / len(parts))
    solutions, lengths = map(np.concatenate, zip(*made, strict=True))
    offsets = np.append(0, lengths.cumsum())
    starts, finishes = solutions[offsets[:-1]], solutions[offsets[1:] - 1]
    return Batch(recipe.seed, seeds, cells, starts, finishes, solutions, offsets, recipe)
