"""A maze as the library passes it round: its plan, and where that came from."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.generation import difficulty, pipeline
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support.options import without_none


class MazeData(NamedTuple):
    plan: Plan
    recipe: Recipe | None = None

    def with_endpoints(self, **wanted: Any) -> "MazeData":
        """Apply the endpoint options, already checked, and keep the recipe true."""
        plan, recipe, wanted = self.plan, self.recipe, without_none(wanted)
        if "endpoints" not in wanted:
            if not wanted and recipe and not recipe.ends:
                return self.with_endpoints(endpoints=plan.grid.suggested_endpoints)
            placed = endpoints.complete(plan, **wanted)
            if not recipe or not wanted:
                return self._replace(plan=placed)
            assert placed.start is not None and placed.finish is not None
            wanted = {
                "start": plan.grid.position(placed.start),
                "finish": plan.grid.position(placed.finish),
            }
        # A made maze's doors follow from its recipe alone, and not from its earlier endpoints.
        bare = Plan(plan.grid, plan.open_sides) if recipe else replace(plan, goals=())
        rule = endpoints.rule_for(plan.grid, **wanted)
        placed = endpoints.place(bare, rule, recipe.seed if recipe else 0)
        return self._replace(plan=placed, recipe=recipe and replace(recipe, ends=wanted))


def make(recipe: Recipe) -> MazeData:
    """The maze, with the recipe that gives it without the need to choose again."""
    if recipe.difficulty:
        (seed,) = difficulty.choose_seeds(recipe, np.array([recipe.seed], np.uint64)).tolist()
        recipe = replace(recipe, seed=seed, difficulty=None)
    return MazeData(pipeline.carve(recipe), recipe)
