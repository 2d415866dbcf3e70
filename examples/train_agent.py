"""Train an agent on small mazes, and test it on mazes that it has never seen.

Needs Hedgerow's extra `rl`, and `pip install stable-baselines3`.
"""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from hedgerow.envs.codes import FINISH

TRAINING_STEPS, TEST_EPISODES = 400_000, 1000
ONE_HOT = np.eye(FINISH + 1, dtype=np.float32)


def make(split: str) -> gymnasium.Env:
    """Mazes of 4×4 cells, with each tile's code spread over four inputs."""
    env = gymnasium.make("hedgerow.envs:Hedgerow-v0", width=4, split=split)
    space = gymnasium.spaces.Box(0, 1, (7, 7, len(ONE_HOT)))
    return TransformObservation(env, lambda tiles: ONE_HOT[tiles], space)


def success(act: Callable[[Any], Any]) -> float:
    """The share of test mazes in which a policy reaches the finish in time."""
    env, wins = make("test"), 0
    for seed in range(TEST_EPISODES):
        observation, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(act(observation))
        wins += info["is_success"]
    return wins / TEST_EPISODES


if __name__ == "__main__":
    torch.set_num_threads(1)
    envs = make_vec_env(lambda: make("train"), n_envs=32, seed=0)
    model = PPO(
        "MlpPolicy", envs, 1e-3, n_steps=128, batch_size=512, n_epochs=4, gamma=0.95, seed=0
    )
    model.learn(TRAINING_STEPS)
    luck = np.random.default_rng(0)
    print(f"Random agent: {success(lambda _: luck.integers(4)):.1%} of the test mazes")
    print(f"Trained agent: {success(lambda seen: model.predict(seen)[0]):.1%} of the test mazes")
