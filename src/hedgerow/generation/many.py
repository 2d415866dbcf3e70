"""Many solved mazes of one recipe, in compiled loops."""

from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.generation import difficulty, pipeline
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.items import Placed
from hedgerow.support import progress
from hedgerow.support.arrays import Array, Bytes, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message

LOSES_THE_ITEMS = Message(
    "this form shows only walls, a start and a finish, so it would lose the task's items"
)

_CELLS_A_TASK = 2**19


class Solved(NamedTuple):
    """Solved mazes, in the arrays that `Batch` has."""

    seeds: Array
    cells: Bytes
    starts: Ints
    finishes: Ints
    solutions: Ints
    offsets: Ints
    items: list[tuple[Placed, ...]]  # of each maze, if the recipe has a task


def require_one_grid(recipe: Recipe) -> None:
    if recipe.design and not recipe.keeps_the_grid:
        option = next(iter(recipe.design.options()))
        raise MazeError(
            "{name} gives each maze its own outline, and these must share one; "
            "call generate for each",
            option,
            name=Mention(option),
        )


def require_a_path(recipe: Recipe) -> None:
    if not recipe.has_path:
        raise MazeError(
            "every maze here needs a solution; {@unsolvable} is for data sets", "unsolvable"
        )


def require_no_task(recipe: Recipe, option: str | None = None) -> None:
    """Refuse a form for training, which would show a task's walls without its rules."""
    if recipe.has_items:
        raise MazeError(LOSES_THE_ITEMS, option)


def make_solved(
    recipe: Recipe, seeds: Array, workers: int | None = 1, is_reported: bool = True
) -> Solved:
    """Make and solve the recipe's maze for each seed, and by default report the progress."""
    rule = endpoints.rule_for(recipe.grid, **recipe.ends)
    seeds, cells = seeds.copy(), np.empty((len(seeds), *recipe.grid.shape), np.uint8)
    each = 1 if recipe.design else max(1, _CELLS_A_TASK // recipe.grid.size)
    parts = [slice(first, first + each) for first in range(0, len(seeds), each)]

    items: list[tuple[Placed, ...]] = [()] * len(seeds) if recipe.has_items else []

    def make(part: slice) -> tuple[Array, Array]:
        seeds[part] = difficulty.choose_seeds(recipe, seeds[part])
        if recipe.design:
            plan = pipeline.carve(replace(recipe, seed=seeds[part].item()))
            cells[part] = plan.open_sides.reshape(plan.grid.shape)
            if plan.items:
                items[part.start] = plan.items
            path = endpoints.solution(plan)
            return path, np.array([len(path)])
        kernels = recipe.carving.kernels()
        search = recipe.carving.search(kernels, rule)
        paths, ends = kernels.make_solved(seeds[part], search, rule.start, rule.finish, cells[part])
        return paths, np.diff(ends, prepend=0)

    from hedgerow.support.threads import Threads

    made = []
    with ExitStack() as stack:
        is_alone = workers == 1 or (workers is None and len(parts) == 1)
        pool = None if is_alone else stack.enter_context(Threads(workers))
        for result in (pool.map if pool and len(parts) > 1 else map)(make, parts):
            made.append(result)
            if is_reported and len(parts) > 1:
                progress.report("Making mazes", len(made) / len(parts))
    solutions, lengths = map(np.concatenate, zip(*made, strict=True))
    offsets = np.append(0, lengths.cumsum())
    starts, finishes = solutions[offsets[:-1]], solutions[offsets[1:] - 1]
    return Solved(seeds, cells, starts, finishes, solutions, offsets, items)
