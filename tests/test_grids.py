"""The general grid, finding a point's cell, and carving on from given passages."""

import pickle
from collections import defaultdict

import numpy as np
import oracles
import pytest
import shapely

import hedgerow
from hedgerow.algorithms import ALGORITHMS
from hedgerow.drawing.parts import floors
from hedgerow.engine.carver import Carver
from hedgerow.engine.sequence import KernelSequence
from hedgerow.generation import pipeline, recipe
from hedgerow.generation.kernels import kernels_for
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import GRIDS
from hedgerow.grids.mesh import Mesh
from hedgerow.grids.plan import Plan

pytestmark = pytest.mark.kernels


class Tube(Mesh):
    """Squares, with a seam from the right edge to the left, and a stair between two corners."""

    name = "tube"
    clockwise = (0, 1, 2, 3, 4)
    unit = 1.0

    def faces(self):
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        return self.positions(np.arange(self.size))[:, None] + square

    def links(self):
        seam = [(left + self.width - 1, 1, left, 3) for left in range(0, self.size, self.width)]
        return np.array([*seam, (0, 4, self.size - 1, 4)])


def as_graph(pairs):
    graph = defaultdict(set)
    for one, other in pairs:
        graph[one].add(other)
        graph[other].add(one)
    return graph


@pytest.mark.parametrize("name", oracles.ALGORITHMS_FOR_ANY_GRID)
def test_neighbours_come_from_shared_sides_and_from_links(name):
    expected = {(4 * y + x, 4 * y + (x + 1) % 4) for x in range(4) for y in range(3)}
    expected |= {(cell, cell + 4) for cell in range(8)} | {(0, 11)}
    topology, algorithm = Tube(4, 3).topology, ALGORITHMS[name]
    assert as_graph(topology.pairs(topology.sides).tolist()) == as_graph(expected)
    assert np.flatnonzero(topology.exits).tolist() == [0, 1, 2, 3, 8, 9, 10, 11]
    kernel = algorithm.kernel(**{option.name: option.default for option in algorithm.options})
    kernels = KernelSequence(
        Carver(topology.adjacency, kernel.work_ints(topology.adjacency)), [kernel]
    )
    used = []
    for seed in range(60):
        passages = topology.pairs(kernels.make(seed)).tolist()
        assert len(passages) == 11 and len(oracles.distances(as_graph(passages), 0)) == 12
        used += passages
    assert as_graph(used) == as_graph(expected)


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
        plan = Plan(made_by.grid, kernels_for(made_by, given=given).make(made_by.seed))
        oracles.assert_perfect(hedgerow.Maze(MazeData(plan)))
        assert given.any() and np.array_equal(plan.open_sides & given, given)
