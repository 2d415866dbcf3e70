"""From a recipe to a plan, and to the events of its making."""

from hedgerow.analysis import endpoints
from hedgerow.designs import Replay
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support import limits


def carve(recipe: Recipe) -> Plan:
    """The recipe's maze."""
    if not recipe.design:
        return recipe.carving.carve(recipe.seed, recipe.ends)[0]
    endpoints.rule_for(recipe.grid, **recipe.ends)  # refuses bad ones before the long work
    plan, _ = recipe.design.build(recipe.carving, recipe.seed, recipe.designed_for)
    if recipe.ends == recipe.designed_for:
        return plan
    if not recipe.ends:
        return plan.bare()
    return endpoints.place(plan.bare(), endpoints.rule_for(plan.grid, **recipe.ends), recipe.seed)


def replay(recipe: Recipe, limit: limits.Limit = limits.EVENTS) -> Replay:
    """How the recipe's maze is made. Its events are rows of (kind, cell, other cell)."""
    limit.check(recipe.grid.cell_count)
    if recipe.design:
        ends = recipe.designed_for
        return recipe.design.replay(recipe.carving, recipe.seed, ends, limit.in_force)
    plan, events = recipe.carving.carve(recipe.seed, recipe.ends, limit.in_force)
    return Replay(plan, recipe.algorithm, recipe.tuning, events)
