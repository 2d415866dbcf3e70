"""From a recipe to a plan, and to the events of its making."""

from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.algorithms import walks
from hedgerow.analysis import endpoints
from hedgerow.engine.carver import Carver, Kernel
from hedgerow.engine.difficulty import DifficultyModel
from hedgerow.engine.search import Search
from hedgerow.engine.sequence import KernelSequence, derive_seeds
from hedgerow.generation.recipe import LEVELS, Recipe
from hedgerow.grids.plan import Plan
from hedgerow.shaping.loops import Loops
from hedgerow.shaping.rooms import Rooms
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bytes, Ints
from hedgerow.support.options import without_none

CANDIDATES = 15


def kernels_for(recipe: Recipe, event_limit: int = 0, given: Bytes | None = None) -> KernelSequence:
    grid, shaping = recipe.grid, recipe.shaping
    passes: list[Kernel] = [recipe.algorithm.kernel(**recipe.tuning)]
    if recipe.algorithm.walks_at_random and grid.mask is not None and not event_limit:
        if walks.is_tree(grid):
            passes = [walks.OnlyMaze()]
        else:
            walks.require_crossable(grid)
    if shaping["rooms"]:
        passes.append(Rooms(shaping["rooms"], shaping["room_size"], grid))
    if shaping["loops"]:
        passes.append(Loops(shaping["loops"]))
    what = f"{recipe.algorithm.name} on a {grid}"
    with limits.memory_for(grid.bytes_a_cell * grid.size, what):
        adjacency = grid.topology.adjacency
    work = max(kernel.work_ints(adjacency) for kernel in passes)
    with limits.memory_for(3 * grid.size + 4 * work, what):
        return KernelSequence(Carver(adjacency, work, event_limit, given), passes)
    flags = 4 if grid.has_columns else 8
    with limits.memory_for(flags * grid.size + 4 * work, f"{recipe.algorithm.name} on a {grid}"):
        return KernelSequence(Carver(grid, work, event_limit), passes)


def open_search(kernels: KernelSequence, recipe: Recipe, rule: endpoints.Rule) -> Search:
    """A search of whichever maze the kernels made last."""
    return Search(kernels.carver, rule.candidates, recipe.has_loops)


def carve(recipe: Recipe, given: Bytes | None = None) -> Plan:
    """Any algorithm that works on every grid can go on from open sides that are `given`."""
    rule = endpoints.rule_for(recipe.grid, **recipe.ends) if recipe.ends else None
    plan = Plan(recipe.grid, kernels_for(recipe, given=given).make(recipe.seed))
    return endpoints.place(plan, rule, recipe.seed) if rule else plan


def with_endpoints(plan: Plan, recipe: Recipe | None, **wanted: Any) -> tuple[Plan, Recipe | None]:
    """Apply the endpoint options to a finished maze, and keep its recipe true."""
    wanted = without_none(wanted)
    if "endpoints" not in wanted:
        if not wanted and recipe and not recipe.ends:
            return with_endpoints(plan, recipe, endpoints=plan.grid.suggested_endpoints)
        placed = endpoints.complete(plan, **wanted)
        if not recipe or not wanted:
            return placed, recipe
        assert placed.start is not None and placed.finish is not None
        wanted = {
            "start": plan.grid.position(placed.start),
            "finish": plan.grid.position(placed.finish),
        }
    # A made maze's doors follow from its recipe alone, and not from its earlier endpoints.
    bare = Plan(plan.grid, plan.open_sides) if recipe else replace(plan, goals=())
    placed = endpoints.place(
        bare, endpoints.rule_for(plan.grid, **wanted), recipe.seed if recipe else 0
    )
    return placed, recipe and replace(recipe, ends=wanted)


def record(recipe: Recipe, limit: limits.Limit = limits.EVENTS) -> Ints:
    """Rows of (kind of event, cell, other cell), from carving the maze again."""
    limit.check(recipe.grid.cell_count)
    kernels = kernels_for(recipe, limit.in_force)
    kernels.make(recipe.seed)
    return kernels.carver.events()


def seeds_at_level(recipe: Recipe, seeds: Array, level: str) -> Array:
    """For each seed, the one of its candidates whose maze is easiest, hardest or in the middle."""
    candidates = np.array([derive_seeds(seed, 0, CANDIDATES) for seed in seeds.tolist()])
    order = rate(recipe, candidates.reshape(-1)).reshape(-1, CANDIDATES).argsort(kind="stable")
    place = LEVELS.index(level) * (CANDIDATES - 1) // (len(LEVELS) - 1)
    chosen: Array = candidates[np.arange(len(seeds)), order[:, place]]
    return chosen


def rate(recipe: Recipe, seeds: Array) -> Array:
    """The difficulty that each seed gives, between the suggested endpoints."""
    kernels, rule = kernels_for(recipe), endpoints.rule_for(recipe.grid)
    search, grid = open_search(kernels, recipe, rule), recipe.grid
    model = DifficultyModel(kernels.carver, grid.geometry.centres(np.arange(grid.size)))
    return kernels.rate(seeds, search, rule.start, rule.finish, model) / 100


def make(recipe: Recipe, level: str | None) -> tuple[Plan, Recipe]:
    """The maze, and the recipe that gives it without the need to choose again."""
    if level:
        seeds = seeds_at_level(recipe, np.array([recipe.seed], np.uint64), level)
        recipe = replace(recipe, seed=int(seeds[0]))
    return carve(recipe), recipe
