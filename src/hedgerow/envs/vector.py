"""Many agents, each in its own maze, which one compiled loop steps and resets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from hedgerow.api.maze import Maze
from hedgerow.envs import common, frames
from hedgerow.envs.setting import MOST_STEPS, setting_of
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError
from hedgerow.support.options import require_known, whole

_NUM_ENVS = whole("num_envs", "How many environments.", 1, 100_000_000)
_MAX_EPISODE_STEPS = whole("max_episode_steps", "Gymnasium's own time limit.", 1, MOST_STEPS)
_INFO_COLUMNS = {"shortest_length": "shortest", "steps": "steps", "is_success": "succeeded"}
_ALL = slice(None)


class MazeVectorEnv(VectorEnv[Any, Any, Any]):
    """`num_envs` of `MazeEnv`. An episode that ends begins anew on the next step."""

    metadata = frames.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = _NUM_ENVS.parse(num_envs)
        self.render_mode = frames.checked_mode(render_mode)
        self._setting = setting_of(options)
        self.max_steps = cutoff = self._setting.max_steps
        if max_episode_steps is not None:  # as the wrapper that `gymnasium.make` would add
            cutoff = min(cutoff, _MAX_EPISODE_STEPS.parse(max_episode_steps))
        self._episodes = common.episodes_for(self._setting, self.num_envs, cutoff)
        self.single_observation_space = common.observation_space(self._setting)
        self.single_action_space = spaces.Discrete(common.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._has_begun = False

    @property
    def mazes(self) -> tuple[Maze, ...]:
        """Each environment's maze."""
        return tuple(common.maze_of(self._setting, self._episodes, one) for one in self._running())

    @property
    def positions(self) -> tuple[tuple[int, int], ...]:
        """Each agent's cell, as (x, y)."""
        return tuple(self._episodes.position(index) for index in self._running())

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        chosen, seeds = self._chosen(options or {}), self._seeds(seed)
        super().reset(seed=seeds[0])
        for index in np.flatnonzero(chosen).tolist():
            if (own := seeds[index]) is not None:
                self._episodes.seed(index, own)
            elif not self._has_begun:
                self._episodes.seed(index, common.drawn_seed(self.np_random))
        tiles = self._episodes.reset(chosen)
        self._has_begun = True
        return common.observed(self._setting, self._episodes, tiles, _ALL), self._info(chosen)

    def step(self, actions: Any) -> tuple[Any, Array, Bools, Bools, dict[str, Any]]:
        if not self._has_begun:
            raise common.no_episode()
        result = self._episodes.step_all(self._as_whole_numbers(actions))
        if result is None:
            given = np.asarray(actions)
            raise common.bad_action(given[(given < 0) | (given >= common.ACTIONS)][0].item())
        tiles, rewards = result
        state = self._episodes.state
        observations = common.observed(self._setting, self._episodes, tiles, _ALL)
        return (
            observations,
            rewards,
            state["terminated"].copy(),
            state["truncated"].copy(),
            self._info(),
        )

    def render(self) -> tuple[Any, ...] | None:
        if (mode := self.render_mode) is None:
            return None
        return tuple(frames.frame(mode, self._setting, self._episodes, i) for i in self._running())

    def _running(self) -> range:
        if not self._has_begun:
            raise common.no_episode()
        return range(self.num_envs)

    def _as_whole_numbers(self, actions: Any) -> Array:
        try:
            given = np.asarray(actions)
        except ValueError:
            raise common.bad_action(actions) from None
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise common.bad_action(actions)
        return np.ascontiguousarray(given, np.int64)

    def _chosen(self, options: dict[str, Any]) -> Bools:
        """Which environments a reset is for."""
        require_known(("reset_mask",), options, "reset")
        if "reset_mask" not in options:
            return np.ones(self.num_envs, bool)
        chosen = np.array(options["reset_mask"])
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise self._not_one_each("reset_mask", "bool")
        if not self._has_begun and not chosen.all():
            raise common.no_episode()
        return chosen

    def _seeds(self, seed: Any) -> list[int | None]:
        if not np.iterable(seed) or isinstance(seed, str):
            first = common.checked_seed(seed)
            return [None if first is None else first + index for index in range(self.num_envs)]
        seeds = [common.checked_seed(one) for one in seed]
        if len(seeds) != self.num_envs:
            raise self._not_one_each("seed", "int")
        return seeds

    def _not_one_each(self, name: str, kind: str) -> MazeError:
        return MazeError(
            "{name} needs one {kind} for each of the {count:,} environments",
            name,
            name=name,
            kind=kind,
            count=self.num_envs,
        )

    def _info(self, chosen: Bools | None = None) -> dict[str, Any]:
        """Gymnasium's form of many infos: an array for each key, and a mask under `_key`."""
        info = {}
        mask = np.ones(self.num_envs, bool) if chosen is None else chosen
        for key, column in _INFO_COLUMNS.items():
            values = self._episodes.state[column]
            values = values.astype(bool if values.dtype == bool else np.int64)
            info[key], info[f"_{key}"] = values if chosen is None else values * chosen, mask.copy()
        return info
