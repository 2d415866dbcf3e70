"""Which maze a recipe's text or a difficulty stands for."""

import pytest

import hedgerow
from hedgerow.engine.sequence import derive_seeds


@pytest.mark.parametrize("part", ["seed-2", "grid-square"])
def test_a_recipe_that_gives_an_option_twice_is_refused(part):
    recipe = "5x5_prim_seed-1_grid-hex"
    assert hedgerow.from_recipe(recipe) == hedgerow.generate(
        5, 5, algorithm="prim", seed=1, grid="hex"
    )
    with pytest.raises(hedgerow.MazeError, match=f"repeated part, .{part}"):
        hedgerow.from_recipe(f"{recipe}_{part}")


@pytest.mark.parametrize("level, place", [("easy", 0), ("medium", 7), ("hard", 14)])
def test_a_level_is_the_easiest_middle_or_hardest_of_fifteen(level, place):
    for seed in range(3):
        candidates = (hedgerow.generate(12, seed=one) for one in derive_seeds(seed, 0, 15).tolist())
        ranked = sorted(maze.stats().difficulty for maze in candidates)
        chosen = hedgerow.generate(12, seed=seed, difficulty=level)
        assert chosen.stats().difficulty == ranked[place]
