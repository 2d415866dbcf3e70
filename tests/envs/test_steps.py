"""Steps keep the documented rules, in the single environment and in the vector alike."""

import copy
import pickle
import random
import warnings
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from env_model import NAME, Model, make, make_vec, solving_actions
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector as wrappers

import hedgerow

pytestmark = pytest.mark.kernels

KINDS = [
    {"width": 5, "height": 3},
    {"width": 2, "height": 1, "split": "all"},
    {"width": 1, "height": 6, "split": "all", "view": "full"},
    {"width": 6, "algorithm": "wilson", "endpoints": "random", "view": 3, "split": "test"},
    {"width": 6, "loops": 0.5, "endpoints": "longest", "view": 11},
    {"width": 6, "loops": 0.05, "endpoints": "across", "levels": 20},
    {"width": 9, "height": 8, "rooms": 2, "endpoints": "center", "view": "full"},
    {"width": 9, "shape": "heart"},
    {"width": 5, "start": (1, 1), "finish": (4, 2), "max_steps": 9},
    {"width": 5, "difficulty": "hard"},
    {"width": 6, "difficulty": "expert"},
    {"width": 7, "prune": 0.5, "view": "full"},
    {"width": 7, "keys": 2},
    {"width": 7, "keys": 1, "treasures": 2, "view": "full", "levels": 3},
    {"width": 7, "treasures": 3, "rooms": 1, "endpoints": "random"},
    {"width": 7, "hazards": 3},
]


def same(one, other):
    return data_equivalence(one, other, exact=True)


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_steps_match_the_model(options):
    env, luck = make(**options), random.Random(1)
    for episode in range(9):
        seen, info = env.reset(seed=None if episode else 0)
        assert hedgerow.from_recipe(env.maze.recipe) == env.maze
        model = Model(env.maze, options.get("view", 7), env.max_steps)
        # A random walk seldom gets far, so most episodes follow all or some of the solution first.
        script = solving_actions(env.maze)
        script = script[: (0, luck.randrange(len(script)), len(script))[episode % 3]]
        terminated = truncated = False
        while True:
            assert same(seen, model.observation()) and seen in env.observation_space
            assert info == model.info() and env.position == model.at
            if terminated or truncated or info["steps"] > 120:
                break
            action = script.pop(0) if script else luck.randrange(4)
            seen, reward, terminated, truncated, info = env.step(action)
            assert (reward, terminated, truncated) == pytest.approx(model.step(action))
        if episode % 3 == 2 and "max_steps" not in options:
            assert info["is_success"] and info["steps"] == info["shortest_length"]


@pytest.mark.parametrize(
    "options",
    [
        {"width": 3, "endpoints": "random"},
        {"width": 3, "view": "full", "levels": 2, "max_episode_steps": 11},
        {"width": 7, "keys": 1, "treasures": 1, "max_steps": 30},
    ],
    ids=str,
)
def test_the_native_vector_matches_single_environments(options):
    native, singles = make_vec(4, **options), make_vec(4, "sync", **options)
    assert type(native).__name__ == "MazeVectorEnv"
    assert native.observation_space == singles.observation_space
    assert same(native.reset(seed=5), singles.reset(seed=5))
    mask, ours, theirs = np.array([True, False, False, True]), [], []
    for turn, actions in enumerate(np.random.default_rng(0).integers(4, size=(200, 4))):
        for env, results in ((native, ours), (singles, theirs)):
            results.append(env.step(actions))
            if turn in (50, 90):
                seed = [1, 2, 3, None] if turn == 50 else None
                results.append(env.reset(seed=seed, options={"reset_mask": mask}))
    assert same(ours, theirs)  # at the end, so that anything overwritten shows
    assert native.mazes == tuple(env.unwrapped.maze for env in singles.envs)
    assert native.positions == tuple(env.unwrapped.position for env in singles.envs)


@pytest.mark.thorough
def test_processes_match_the_native_vector():
    native, apart = make_vec(2, width=4), make_vec(2, "async", width=4)
    assert same(native.reset(seed=1), apart.reset(seed=1))
    for actions in np.random.default_rng(0).integers(4, size=(200, 2)):
        assert same(native.step(actions), apart.step(actions))
    apart.close()


def test_vector_wrappers_count_the_episodes():
    env = wrappers.RecordEpisodeStatistics(make_vec(3, width=6, max_steps=4))
    env = wrappers.DictInfoToList(wrappers.FlattenObservation(wrappers.NormalizeReward(env)))
    env.reset(seed=0)
    infos = [env.step(np.zeros(3, int))[-1][0] for _ in range(10)]
    assert [info["episode"]["l"] for info in infos if "episode" in info] == [4, 4]


@pytest.mark.parametrize("options", [{}, {"width": 8, "keys": 1, "treasures": 1, "view": "full"}])
def test_gymnasium_finds_no_fault(options):
    with warnings.catch_warnings(action="error"):
        check_env(make(**options))


@pytest.mark.parametrize("options", [{}, {"levels": 5}, {"keys": 1}], ids=str)
@pytest.mark.parametrize("count", [None, 3])
def test_a_copy_goes_on_as_the_original_does(options, count):
    options = options | {"width": 7, "max_steps": 7}
    env = make_vec(count, **options) if count else gymnasium.make(NAME, **options)
    env.reset(seed=3)
    actions = np.random.default_rng(0).integers(4, size=(6, count) if count else 6)
    env.step(actions[0])
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    runs = [[*map(one.step, actions), one.reset(), one.step(actions[0])] for one in copies]
    assert same(runs[0], runs[1]) and same(runs[0], runs[2])


def test_threads_do_not_disturb_each_other():
    def run(seed):
        env = make_vec(64, width=5, max_steps=3)
        env.reset(seed=seed)
        return [env.step(np.full(64, turn % 4))[0] for turn in range(100)]

    with ThreadPoolExecutor(2) as threads:
        assert same(list(threads.map(run, (1, 2))), [run(1), run(2)])


def test_frames_show_the_agent_and_the_items():
    options = {"width": 7, "height": 6, "keys": 1, "treasures": 1}
    text, picture = (make(render_mode=mode, **options) for mode in ("ansi", "rgb_array"))
    for env in (text, picture):
        env.reset(seed=0)
    (x, y), before = text.position, picture.render()
    assert text.render().splitlines()[2 * y + 1][2 * x + 1] == "@"
    assert set(text.render()) == set("# @*$aA\n")
    for action in solving_actions(text.maze):
        text.step(action), picture.step(action)
    assert set(text.render()) == set("# @A\n")
    assert before.shape == picture.render().shape == (250, 290, 3)
    assert (before != picture.render()).any()
    many = make_vec(2, render_mode="rgb_array", **options)
    many.reset(seed=0)
    assert same(many.render()[0], before)
