"""Finding a point's cell, and carving on from given passages."""

import pickle

import numpy as np
import oracles
import pytest
import shapely

import hedgerow
from hedgerow.drawing.parts import floors
from hedgerow.generation import pipeline, recipe
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import GRIDS
from hedgerow.grids.plan import Plan

pytestmark = pytest.mark.kernels


@pytest.mark.parametrize("name", oracles.GRIDS)
def test_a_point_lies_in_the_cell_whose_floor_it_is_on(name):
    grid = GRIDS[name](5, 5)
    grid = grid.masked(np.arange(grid.size) != 7)
    outlines = floors(grid, np.arange(grid.size)).flattened(1e-4).split()
    polygons = [shapely.Polygon(outline) for outline in outlines]
    for x, y in np.random.default_rng(1).uniform(-0.1, 1.1, (300, 2)) * grid.geometry.extent:
        under = [cell for cell, one in enumerate(polygons) if one.contains(shapely.Point(x, y))]
        assert grid.cell_at(x, y) == (under[0] if under and under != [7] else None)


@pytest.mark.parametrize("name", oracles.GRIDS)
def test_a_grid_is_its_parameters_and_its_mask(name):
    maze = hedgerow.generate(text="Jo", grid=name, seed=1)
    copy = pickle.loads(pickle.dumps(maze))
    assert (copy, hash(copy), copy.recipe) == (maze, hash(maze), maze.recipe)
    whole = GRIDS[name](3, 3)
    one, other = (whole.masked(np.arange(whole.size) != cell) for cell in (0, 1))
    assert whole != one != other and one.masked(None) == whole


@pytest.mark.parametrize("grid", oracles.GRIDS)
@pytest.mark.parametrize("algorithm", oracles.ALGORITHMS_FOR_ANY_GRID)
def test_carving_goes_on_from_given_passages(grid, algorithm):
    for seed in range(10):
        options = {"width": 7, "grid": grid, "seed": seed}
        other = pipeline.carve(recipe.resolve(options | {"seed": 99 + seed}))
        some = np.random.default_rng(seed).random(other.grid.size) < 0.6
        given = other.open_sides & other.grid.masked(some).topology.sides
        made_by = recipe.resolve(options | {"algorithm": algorithm})
        plan = Plan(made_by.grid, made_by.carving.kernels(given=given).make(made_by.seed))
        oracles.assert_perfect(hedgerow.Maze(MazeData(plan)))
        assert given.any() and np.array_equal(plan.open_sides & given, given)
