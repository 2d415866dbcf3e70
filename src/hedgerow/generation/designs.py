"""Puzzles that are built round their solution: expert mazes, and hidden pictures."""

from dataclasses import replace

import numpy as np

from hedgerow.algorithms.spec import Algorithm
from hedgerow.analysis import endpoints
from hedgerow.designs.hidden import route as revealing
from hedgerow.engine.carver import Kernel
from hedgerow.engine.log import Event
from hedgerow.generation import expert
from hedgerow.generation.kernels import kernels_for
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import pairs
from hedgerow.grids.plan import Plan
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import BLUE, UNVISITED, Tone
from hedgerow.support import bit_codes
from hedgerow.support.arrays import Ints
from hedgerow.support.languages import later


def design(recipe: Recipe, event_limit: int) -> tuple[Plan, Ints]:
    """The maze between the endpoints that it is designed for; and its events, given a limit."""
    return (_revealing if "reveal_mask" in recipe.design else expert.design)(recipe, event_limit)


def _revealing(recipe: Recipe, event_limit: int) -> tuple[Plan, Ints]:
    grid, picture = recipe.grid, bit_codes.decode(recipe.design["reveal_mask"]).reshape(-1)
    rule = revealing.rule_for(grid, picture, recipe.designed_for)
    path = revealing.solution(grid, picture, rule, recipe.seed)
    steps = np.column_stack((path[:-1], path[1:]))
    kernels = kernels_for(recipe, event_limit, laid := pairs.open_sides(grid, steps))
    plan = replace(endpoints.place(Plan(grid, kernels.make(recipe.seed)), rule), reveals=True)
    rest = kernels.carver.events()
    rest = rest[np.isin(rest[:, 0], (Event.CARVE, Event.JOIN))]
    sides = grid.topology.sides_to(rest[:, 1], rest[:, 2])
    rest = rest[(plan.open_sides & ~laid)[rest[:, 1]] >> sides & 1 == 1]
    return plan, np.vstack((np.insert(steps, 0, Event.CARVE, axis=1), rest))


def as_algorithm(recipe: Recipe, plan: Plan) -> Algorithm:
    """For telling how it was built."""
    if "reveal_mask" in recipe.design:
        solution = later("Lay the solution, winding through the picture.")
        rest = later("Carve the rest, never closing a loop.")
    else:
        solution = later("Lay the solution: the most misleading of the many that were tried.")
        rest = later("Grow decoys from it in turns, leaning towards the further end.")
    on_the_way = Tone(BLUE, "The solution")

    def narrate(story: Storyboard, events: Events) -> None:
        is_laid = False
        for kind, cell, other in events:
            if kind != Event.START:
                new = cell if is_laid and story.has_tone(cell, UNVISITED) else other
                story.open(cell, other)
                for one in () if is_laid else (cell, other):
                    story.paint(one, on_the_way)
                story.step(rest if is_laid else solution, new, (cell, other))
                is_laid = is_laid or other == plan.finish

    title = recipe.algorithm.title
    return Algorithm(recipe.algorithm_name, title, Kernel, "", (solution, rest), narrate)
