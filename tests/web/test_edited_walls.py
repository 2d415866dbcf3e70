"""The `walls` parameter, which links keep."""

import numpy as np
import pytest

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.web import queries

QUERY = {"width": "3", "height": "2", "seed": "1"}


def test_a_stored_link_keeps_its_walls():
    # 1010 011: the four walls to the east of a cell, row by row, and then the three to the south.
    plan = queries.maze_for(QUERY | {"walls": "pg"}).plan
    pairs = plan.grid.topology.pairs(plan.open_sides).tolist()
    assert sorted(pairs) == [[0, 1], [1, 4], [2, 5], [3, 4]]


def test_the_rest_of_the_maze_is_kept_but_not_its_recipe():
    maze = hedgerow.generate(3, 2, seed=1, endpoints="longest")
    edited = queries.maze_for(QUERY | {"endpoints": "longest", "walls": "AA"})
    plan, before = edited.plan, data_of(maze).plan
    assert (plan.start, plan.finish, plan.doors) == (before.start, before.finish, before.doors)
    assert edited.recipe is None and not np.any(plan.open_sides)


@pytest.mark.parametrize("name", ["walls", "ends_chosen_in"])
@pytest.mark.parametrize("code", ["p", "pgAA", "p!g", "é"])
def test_a_damaged_code_is_refused(name, code):
    with pytest.raises(hedgerow.MazeError) as refusal:
        queries.maze_for(QUERY | {name: code})
    assert refusal.value.option == name
