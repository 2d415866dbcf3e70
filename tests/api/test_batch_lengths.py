import numpy as np
import oracles
import pytest

import hedgerow

BOUNDED = {"endpoints": "random", "min_solution": 14, "max_solution": 17, "seed": 1}


@pytest.mark.parametrize("options", [{}, {"grid": "hex"}, {"loops": 0.3}, {"difficulty": "hard"}])
def test_each_maze_is_within_the_bounds_and_has_a_true_recipe(options):
    for maze in hedgerow.generate_batch(20, 6, **BOUNDED, **options):
        assert 14 <= oracles.distances(oracles.ways(maze), maze.start)[maze.finish] <= 17
        assert hedgerow.from_recipe(maze.recipe) == maze


def test_a_maze_depends_only_on_the_seed_and_its_number():
    whole = hedgerow.generate_batch(20_000, 6, workers=2, **BOUNDED)
    assert len(set(whole.seeds.tolist())) == len(whole)
    for first, count in ((0, 1), (700, 3), (15_000, 400)):
        part = hedgerow.generate_batch(count, 6, first=first, workers=1, **BOUNDED)
        assert np.array_equal(part.cells, whole.cells[first : first + count])


def test_mazes_that_fit_anyway_stay():
    plain = hedgerow.generate_batch(200, 6, endpoints="random", seed=1)
    moves = np.diff(plain.offsets) - 1
    stays = hedgerow.generate_batch(200, 6, **BOUNDED).seeds == plain.seeds
    assert np.array_equal(stays, (moves >= 14) & (moves <= 17))


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"min_solution": 36}, "over 35 moves"),
        ({"min_solution": 9, "max_solution": 8}, "over 8 moves"),
        ({"max_solution": 9, "endpoints": "corners"}, "under 10 moves"),
        ({"min_solution": 34, "algorithm": "prim"}, "too rare: 0 of"),
        ({"min_solution": -1}, "whole number"),
        ({"min_solutoin": 3}, "did you mean min_solution"),
    ],
)
def test_hopeless_bounds_are_refused(options, refusal):
    with pytest.raises(hedgerow.MazeError, match=refusal):
        hedgerow.generate_batch(1_000_000, 6, **options)
