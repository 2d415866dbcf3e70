"""From a recipe to a plan, and to the events of its making."""

from hedgerow.analysis import endpoints
from hedgerow.generation import designs
from hedgerow.generation.kernels import kernels_for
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
        plan, events = designs.design(recipe, event_limit)
        if recipe.ends == recipe.designed_for:
            return plan, events
        open_sides = plan.open_sides
    else:
        kernels = kernels_for(recipe, event_limit)
        open_sides, events = kernels.make(recipe.seed), kernels.carver.events()
    plan = Plan(recipe.grid, open_sides)
    return endpoints.place(plan, rule, recipe.seed) if rule else plan, events
