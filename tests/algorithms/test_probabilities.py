"""Each maze comes as often as the plain definition says it should."""

import definitions as defined
import numpy as np
import oracles
import pytest
from sampling import chance_of_sample


def graph_of(grid, width, height, without=()):
    number = {place: n for n, place in enumerate(oracles.positions(grid, width, height))}
    touching = oracles.touching(grid, width, height)
    gone = set(without)
    return {
        number[p]: {number[o] for o in touching[p]} - gone
        for p in touching
        if number[p] not in gone
    }


SQUARE = graph_of("square", 3, 3)
WIDE = graph_of("square", 4, 2)
BY_ROWS, BY_COLUMNS = range(9), (0, 3, 6, 1, 4, 7, 2, 5, 8)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options, model",
    [
        ({}, lambda: defined.hunt_and_kill(SQUARE, BY_ROWS)),
        ({"scan": "columns"}, lambda: defined.hunt_and_kill(SQUARE, BY_COLUMNS)),
        ({"hunt_chance": 0.3}, lambda: defined.hunt_and_kill(SQUARE, BY_ROWS, 0.3)),
        ({"hunt_chance": 1}, lambda: defined.hunt_and_kill(SQUARE, BY_ROWS, 1)),
        ({"max_walk": 2}, lambda: defined.hunt_and_kill(SQUARE, BY_ROWS, max_walk=2)),
        (
            {"scan": "columns", "hunt_chance": 0.5, "max_walk": 1},
            lambda: defined.hunt_and_kill(SQUARE, BY_COLUMNS, 0.5, 1),
        ),
        ({"algorithm": "growing-tree"}, lambda: defined.growing_tree(SQUARE, oldest=1)),
        ({"algorithm": "growing-tree", "pick": "newest"}, lambda: defined.growing_tree(SQUARE, 1)),
        ({"algorithm": "backtracker"}, lambda: defined.backtracker(SQUARE)),
        ({"algorithm": "prim"}, lambda: defined.prim(SQUARE)),
        ({"algorithm": "kruskal"}, lambda: defined.kruskal(SQUARE)),
        ({"algorithm": "wilson"}, lambda: defined.uniform(SQUARE)),
        ({"algorithm": "aldous-broder"}, lambda: defined.uniform(SQUARE)),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_three_by_three(options, model):
    assert chance_of_sample(model(), 3, 3, **options) > 1e-3


@pytest.mark.parametrize(
    "weights",
    [
        {"random": 1},
        {"newest": 90, "random": 10},
        {"newest": 1, "oldest": 1},
        {"newest": 1, "oldest": 2, "random": 3},
    ],
    ids=str,
)
@pytest.mark.thorough
def test_growing_tree_mixes(weights):
    expected = defined.growing_tree(WIDE, **weights)
    assert chance_of_sample(expected, 4, 2, algorithm="growing-tree", pick=weights) > 1e-3


def test_columns_on_a_grid_that_is_not_square():
    expected = defined.hunt_and_kill(WIDE, (0, 4, 1, 5, 2, 6, 3, 7), 0.4)
    assert chance_of_sample(expected, 4, 2, scan="columns", hunt_chance=0.4) > 1e-3


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
@pytest.mark.parametrize(
    "grid, width, height", [("hex", 3, 2), ("polar", 2, 2), ("triangle", 5, 3)]
)
def test_uniform_on_other_grids(algorithm, grid, width, height):
    expected = defined.uniform(graph_of(grid, width, height))
    assert chance_of_sample(expected, width, height, grid=grid, algorithm=algorithm) > 1e-3


def test_uniform_under_a_mask():
    mask = np.arange(12).reshape(3, 4) != 6
    expected = defined.uniform(graph_of("square", 4, 3, without=[6]))
    assert chance_of_sample(expected, 4, 3, mask=mask, algorithm="wilson") > 1e-3


def test_the_method_tells_algorithms_apart():
    assert len(defined.uniform(SQUARE)) == 192
    assert chance_of_sample(defined.uniform(SQUARE), 3, 3, algorithm="kruskal") < 1e-9
    assert chance_of_sample(defined.backtracker(SQUARE), 3, 3) < 1e-9
