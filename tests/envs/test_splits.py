"""Which mazes an environment meets, and what it refuses."""

import numpy as np
import pytest
from env_model import however_turned, make, make_vec
from gymnasium.error import ResetNeeded

from hedgerow import MazeError

pytestmark = pytest.mark.kernels


def met(episodes, seed=0, **options):
    env = make_vec(episodes, **options)
    env.reset(seed=seed)
    return {however_turned(maze) for maze in env.mazes}


def test_train_and_test_share_no_passages_however_they_lie():
    wide, tall = {"width": 4, "height": 3}, {"width": 3, "height": 4}
    train = met(300, algorithm="wilson", **wide) | met(100, levels=50, endpoints="random", **tall)
    train |= met(30, difficulty="hard", **tall)
    test = met(300, 7, split="test", algorithm="kruskal", levels=5, **tall)
    test |= met(30, split="test", difficulty="easy", **wide)
    assert len(train) > 150 and len(test) > 80 and not train & test
    both = met(100, split="all", **wide)
    assert both & train and both & test


@pytest.mark.parametrize("options", [{"width": 3}, {"width": 7, "keys": 1}], ids=str)
def test_levels_are_that_many_and_the_same_for_every_seed(options):
    levels = met(40, levels=4, **options)
    assert len(levels) == 4 and levels == met(40, 999, levels=4, **options)
    assert levels != met(40, levels=4, level_seed=1, **options)


def test_all_the_mazes_of_a_size_can_be_levels_and_no_more():
    """The 192 mazes of 3×3 cells are 28 when turned and mirrored ones count as one."""
    options = {"width": 3, "algorithm": "wilson", "split": "all"}
    assert len(met(300, levels=28, **options)) == 28
    with pytest.raises(MazeError, match="only 28 different"):
        make(levels=29, **options)


def test_a_seed_decides_the_run_and_no_seed_gives_a_new_one():
    def run(seed):
        env = make(width=6)
        return [env.reset(seed=None if turn else seed) and env.maze.recipe for turn in range(4)]

    assert run(0) == run(0) and len({*run(0), *run(1), *run(None), *run(None)}) == 16


@pytest.mark.parametrize(
    "name, options",
    [
        ("split", {"width": 2}),
        ("split", {"width": 1, "height": 9, "split": "test"}),
        ("split", {"split": "validation"}),
        ("width", {"width": 1, "split": "all"}),
        ("width", {"width": 5000}),
        ("grid", {"grid": "hex"}),
        ("weave", {"weave": 0.5}),
        ("wrap", {"wrap": "torus"}),
        ("floors", {"floors": 2}),
        ("starts", {"starts": 2}),
        ("unsolvable", {"unsolvable": True, "width": 10}),
        ("keys", {"width": 2, "keys": 3}),
        ("seed", {"seed": 1}),
        ("view", {"view": 4}),
        ("levels", {"levels": 0}),
        ("level_seed", {"level_seed": 3}),
        ("level", {"level": 3}),
        ("render_mode", {"render_mode": "rgb-array"}),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_what_cannot_work_is_refused_by_name(name, options):
    with pytest.raises(MazeError) as refusal:
        make(**options)
    assert refusal.value.option == name


def test_a_bad_action_is_refused_and_moves_nothing():
    one, many = make(width=5), make_vec(2, width=5)
    for env in (one, many):
        env.reset(seed=0)
    for bad in (-1, 4, 2**32, 2**70, 1.0, "1", None, [1]):
        with pytest.raises(MazeError, match="action"):
            one.step(bad)
        with pytest.raises(MazeError, match="action"):
            many.step([1, bad])
    for bad in (1, [1], [[1, 1]], [True, False]):
        with pytest.raises(MazeError, match="action"):
            many.step(bad)
    assert one.step(np.int8(1))[-1]["steps"] == 1
    assert many.step(np.ones(4, np.uint8)[::2])[-1]["steps"].tolist() == [1, 1]


def test_a_step_needs_an_episode_and_a_reset_needs_sound_arguments():
    one, many = make(width=5, max_steps=1), make_vec(2, width=5)
    for early in (
        lambda: one.step(0),
        lambda: one.maze,
        lambda: many.step([0, 0]),
        lambda: many.reset(options={"reset_mask": np.array([True, False])}),
        lambda: (one.reset(), one.step(0), one.step(0)),
    ):
        with pytest.raises(ResetNeeded):
            early()
    for bad in ({"seed": -1}, {"seed": [1]}, {"options": {"reset_mask": [1]}}, {"options": {1: 2}}):
        for env in (one, many):
            with pytest.raises(MazeError):
                env.reset(**bad)
