"""Choosing seeds by the difficulty of their mazes."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.analysis.stats import difficulty_of
from hedgerow.engine.difficulty import DifficultyModel
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import pipeline
from hedgerow.generation.options import LEVELS
from hedgerow.generation.recipe import Recipe
from hedgerow.support.arrays import Array

CANDIDATES = 15


def choose_seeds(recipe: Recipe, seeds: Array) -> Array:
    """For each seed, the one of its candidates whose maze is easiest, hardest or in the middle."""
    if not recipe.difficulty:
        return seeds
    if recipe.rated_for is not None:
        recipe = replace(recipe, ends=recipe.rated_for)
    candidates = np.array([derive_seeds(seed, 0, CANDIDATES) for seed in seeds.tolist()])
    order = rate(recipe, candidates.reshape(-1)).reshape(-1, CANDIDATES).argsort(kind="stable")
    place = LEVELS.index(recipe.difficulty) * (CANDIDATES - 1) // (len(LEVELS) - 1)
    chosen: Array = candidates[np.arange(len(seeds)), order[:, place]]
    return chosen


def rate(recipe: Recipe, seeds: Array) -> Array:
    """The difficulty that each seed gives, between the recipe's endpoints or the suggested ones."""
    if recipe.design and recipe.has_path:  # one with no path is rated as it was before the cut
        plans = (pipeline.carve(replace(recipe, seed=seed)) for seed in seeds.tolist())
        return np.array([difficulty_of(plan, *endpoints.solution(plan)[[0, -1]]) for plan in plans])
    grid, kernels = recipe.grid, recipe.carving.kernels()
    rule = endpoints.rule_for(grid, **recipe.ends)
    search = recipe.carving.search(kernels, rule)
    model = DifficultyModel(kernels.carver, grid.geometry.all_whole_centres(grid.size))
    return kernels.rate(seeds, search, rule.start, rule.finish, model) / 100
