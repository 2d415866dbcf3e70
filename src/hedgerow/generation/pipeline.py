"""From a recipe to a plan, and to the events of its making."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.designs.pruning.filling import Pruning
from hedgerow.generation import designs
from hedgerow.generation.kernels import cells_in_rooms, in_sequence, kernels_for
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints


def carve(recipe: Recipe) -> Plan:
    return _carve(recipe, 0)[0]


def record(recipe: Recipe, limit: limits.Limit = limits.EVENTS) -> tuple[Plan, Ints]:
    """The maze, and rows of (kind of event, cell, other cell)."""
    limit.check(recipe.grid.cell_count)
    return _carve(recipe, limit.in_force)


def _carve(recipe: Recipe, event_limit: int) -> tuple[Plan, Ints]:
    rule = endpoints.rule_for(recipe.grid, **recipe.ends) if recipe.ends else None
    if recipe.design:
        plan, events = (_pruned if recipe.prune else designs.design)(recipe, event_limit)
        if recipe.ends == recipe.designed_for:
            return plan, events
        plan = plan.bare()
        rule = endpoints.rule_for(plan.grid, **recipe.ends) if recipe.prune and rule else rule
    else:
        kernels = kernels_for(recipe, event_limit)
        plan = Plan(recipe.grid, kernels.make(recipe.seed), is_connected=not recipe.own)
        events = kernels.carver.events()
    return endpoints.place(plan, rule, recipe.seed) if rule else plan, events


def unpruned(recipe: Recipe) -> Recipe:
    return replace(recipe, design={}, ends=recipe.designed_for, designed_for={})


def _pruned(recipe: Recipe, event_limit: int) -> tuple[Plan, Ints]:
    """The filled cells leave the grid, as those outside an outline do."""
    plan, events = _carve(unpruned(recipe), event_limit)
    kept = cells_in_rooms(recipe)
    kept[[cell for cell in (plan.start, plan.finish) if cell is not None]] = True
    kernels = in_sequence(recipe, [Pruning(recipe.prune, kept)], event_limit, plan.open_sides)
    open_sides = kernels.make(recipe.seed)
    grid = plan.grid.masked(open_sides != 0) if open_sides.any() else plan.grid
    events = np.concatenate((events, kernels.carver.events()))
    return replace(plan, grid=grid, open_sides=open_sides), events
