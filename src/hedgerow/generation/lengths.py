"""Bounds on the length of a solution, for batches and data sets."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.engine.fingerprints import scrambled
from hedgerow.generation import difficulty
from hedgerow.generation.many import make_solved
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError
from hedgerow.support.options import whole

OPTIONS = (
    whole(
        "min_solution",
        "Keep only mazes whose solution has at least this many moves.",
        0,
        limits.CELLS.most,
        0,
    ),
    whole(
        "max_solution",
        "Keep only mazes whose solution has at most this many moves.",
        0,
        limits.CELLS.most,
    ),
)

_MOST_PASSINGS = 3  # of one passage, by the walk that solves a task
_CELLS_AT_ONCE = 2**23
_CELLS_WORTH_A_ROUND = 2**13  # with fewer, setting the kernels up takes longer than the mazes
# A trial must find so many fitting mazes, within the fewer of so many tries and so many cells.
_FINDS_IN_A_TRIAL, _TRIES_IN_A_TRIAL, _CELLS_IN_A_TRIAL = 4, 50_000, 20_000_000
_SHORTEST_TRIAL = 32
_COST_OF_A_DESIGN = 50  # in ordinary mazes, roughly


class Bounds(NamedTuple):
    """The fewest and the most moves that a solution may have."""

    least: int = 0
    most: int | None = None

    @property
    def are_set(self) -> bool:
        return self.least > 0 or self.most is not None

    def allow(self, moves: Array) -> Bools:
        return (moves >= self.least) & (moves <= (np.inf if self.most is None else self.most))

    def require_possible(self, kinds: Iterable[Recipe], fewest: int = 0) -> None:
        """Refuse bounds that no maze of these kinds can meet, with at least `fewest` moves."""
        kinds = list(kinds)
        longest = max(map(_most_moves, kinds))
        if self.most is not None:
            longest = min(longest, self.most)
        if self.least > longest:
            raise MazeError(
                "{@min_solution} is {least}, but no solution here has over {longest} moves",
                "min_solution",
                least=self.least,
                longest=longest,
            )
        if self.most is None:
            return
        fewest = max(min(map(_fewest_moves, kinds)), fewest)
        if self.most < fewest:
            raise MazeError(
                "{@max_solution} is {most}, but no solution here has under {fewest} moves",
                "max_solution",
                most=self.most,
                fewest=fewest,
            )


def choose_seeds(recipe: Recipe, seeds: Array, bounds: Bounds, workers: int | None) -> Array:
    """For each seed, the first of its own sequence of seeds whose maze is within the bounds.

    A sequence begins with the seed itself. The result has the recipe's `difficulty` applied.
    """
    bounds.require_possible([recipe])
    _require_common(recipe, bounds, workers)
    chosen, each = np.empty_like(seeds), max(_CELLS_AT_ONCE // recipe.grid.size, 1)
    for first in range(0, len(seeds), each):
        waiting, tried = np.arange(first, min(first + each, len(seeds))), 0
        end = first + len(waiting)
        while len(waiting):
            tries = max(
                _CELLS_WORTH_A_ROUND // (len(waiting) * _cost(recipe) * recipe.grid.size), 1
            )
            candidates = _sequences(seeds[waiting], tried, tries)
            rated, moves = _measured(recipe, candidates.reshape(-1), workers)
            fits = bounds.allow(moves).reshape(candidates.shape)
            is_found = fits.any(axis=1)
            firsts = rated.reshape(candidates.shape)[np.arange(len(waiting)), fits.argmax(axis=1)]
            chosen[waiting[is_found]] = firsts[is_found]
            waiting, tried = waiting[~is_found], tried + tries
            progress.report("Making mazes", (end - len(waiting)) / len(seeds))
    return chosen


def _sequences(seeds: Array, first: int, count: int) -> Array:
    """A row for each seed, with `count` members of its sequence from the `first` on."""
    members = scrambled(
        scrambled(seeds)[:, None] - np.arange(first, first + count, dtype=np.uint64)
    )
    if first == 0:
        members[:, 0] = seeds
    return members


def _measured(recipe: Recipe, seeds: Array, workers: int | None) -> tuple[Array, Array]:
    """Each maze's seed once `difficulty` has chosen it, and its solution's number of moves."""
    is_small = len(seeds) * recipe.grid.size <= 2 * _CELLS_WORTH_A_ROUND
    made = make_solved(recipe, seeds, 1 if is_small else workers, is_reported=False)
    return made.seeds, np.diff(made.offsets) - 1


def _require_common(recipe: Recipe, bounds: Bounds, workers: int | None) -> None:
    """Refuse bounds that almost no maze meets. The trial is the same for every seed."""
    most_tries = min(_TRIES_IN_A_TRIAL, _CELLS_IN_A_TRIAL // recipe.grid.size) // _cost(recipe)
    most_tries = max(most_tries, _SHORTEST_TRIAL)
    moves = np.empty(0, np.int64)
    while (found := int(bounds.allow(moves).sum())) < _FINDS_IN_A_TRIAL:
        if len(moves) == most_tries:
            raise MazeError(
                "solutions of that length are too rare: {found} of {tried:,} trial mazes had one, "
                "and theirs had {shortest:,} to {longest:,} moves; loosen {@min_solution} or "
                "{@max_solution}, or change the size or the {@endpoints}",
                "min_solution" if np.median(moves) < bounds.least else "max_solution",
                found=found,
                tried=most_tries,
                shortest=int(moves.min()),
                longest=int(moves.max()),
            )
        end = min(4 * len(moves) + _FINDS_IN_A_TRIAL, most_tries)
        seeds = np.arange(len(moves), end, dtype=np.uint64)
        moves = np.append(moves, _measured(recipe, seeds, workers)[1])


def _cost(recipe: Recipe) -> int:
    """About how many ordinary mazes take as long to make as one of the recipe's."""
    candidates = difficulty.CANDIDATES if recipe.difficulty else 1
    return candidates * (_COST_OF_A_DESIGN if recipe.design else 1)


def _most_moves(kind: Recipe) -> int:
    return (kind.grid.cell_count - 1) * (_MOST_PASSINGS if kind.has_items else 1)


def _fewest_moves(kind: Recipe) -> int:
    grid, rule = kind.grid, endpoints.rule_for(kind.grid, **kind.ends)
    if min(rule.start, rule.finish) < 0:  # an end differs from maze to maze
        return min(grid.cell_count - 1, 1)
    without_walls = Plan(grid, grid.topology.sides.copy())
    return len(routes.shortest_path(without_walls, rule.start, rule.finish)) - 1
