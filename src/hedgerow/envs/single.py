"""One agent in one maze at a time."""

import operator
from typing import Any

import gymnasium
import numpy as np

from hedgerow.api.maze import Maze
from hedgerow.envs import common, frames
from hedgerow.envs.setting import setting_of
from hedgerow.support.options import require_known

_THE_ONLY_ONE = np.ones(1, bool)


class MazeEnv(gymnasium.Env[Any, Any]):
    """A new maze for every episode, with `generate`'s options. See docs/environment.md."""

    metadata = frames.METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = frames.checked_mode(render_mode)
        self._setting = setting_of(options)
        self.max_steps = self._setting.max_steps
        self._episodes = common.episodes_for(self._setting, 1, self.max_steps)
        self.observation_space = common.observation_space(self._setting)
        self.action_space = gymnasium.spaces.Discrete(common.ACTIONS)
        # Gymnasium's own vector environments write their autoreset mode here.
        self.metadata = dict(self.metadata)
        self._has_begun = self._is_running = False
        self._maze: Maze | None = None

    @property
    def maze(self) -> Maze:
        """The episode's maze."""
        self._require_a_maze()
        if self._maze is None:
            self._maze = common.maze_of(self._setting, self._episodes, 0)
        return self._maze

    @property
    def position(self) -> tuple[int, int]:
        """The agent's cell, as (x, y)."""
        self._require_a_maze()
        return self._episodes.position(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        require_known((), options or {}, "reset")
        seed = common.checked_seed(seed)
        super().reset(seed=seed)
        if seed is None and not self._has_begun:
            seed = common.drawn_seed(self.np_random)
        if seed is not None:
            self._episodes.seed(0, seed)
        tiles = self._episodes.reset(_THE_ONLY_ONE)[0]
        self._has_begun = self._is_running = True
        self._maze = None
        return common.observed(self._setting, self._episodes, tiles, 0), self._episodes.first_info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise common.no_episode()
        try:
            side = operator.index(action)
        except TypeError:
            raise common.bad_action(action) from None
        if not 0 <= side < common.ACTIONS or isinstance(action, bool):
            raise common.bad_action(action)
        tiles, reward, terminated, truncated, info = self._episodes.step_first(side)
        self._is_running = not (terminated or truncated)
        observation = common.observed(self._setting, self._episodes, tiles, 0)
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._require_a_maze()
        return frames.frame(self.render_mode, self._setting, self._episodes, 0)

    def _require_a_maze(self) -> None:
        if not self._has_begun:
            raise common.no_episode()
