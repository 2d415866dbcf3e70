"""What the single and the vector environment share: spaces, observations and refusals."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from hedgerow.api.maze import Maze
from hedgerow.envs import codes
from hedgerow.envs.episodes import Episodes
from hedgerow.envs.setting import Setting
from hedgerow.generation.maze_data import make
from hedgerow.generation.options import SEED
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bytes
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message

ACTIONS = 4
_VIEWS_AT_ONCE = 2  # the last one is still held while the next is made
_BYTES_AN_EPISODE = 100


class NoEpisodeError(MazeError, ResetNeeded):
    """The refusal of a call that needs `reset` first. It is Gymnasium's error for that too."""


def no_episode() -> NoEpisodeError:
    return NoEpisodeError("no episode is running; call reset")


def bad_action(action: object) -> MazeError:
    return MazeError(
        "each agent needs one action: 0 (up), 1 (right), 2 (down) or 3 (left), not {value}",
        value=quoted(action),
    )


def episodes_for(setting: Setting, count: int, cutoff: int) -> Episodes:
    each = np.prod(setting.board_shape) + _VIEWS_AT_ONCE * np.prod(setting.view_shape)
    size = count * (int(each) + _BYTES_AN_EPISODE)
    with limits.memory_for(size, Message("a batch of {count:,}", count=count)):
        return Episodes(setting, count, cutoff)


def observation_space(setting: Setting) -> spaces.Space[Any]:
    highest = codes.LAST_LOCK if setting.has_items else codes.FINISH
    parts: dict[str, spaces.Space[Any]] = {
        "tiles": spaces.Box(0, highest, setting.view_shape, np.uint8)
    }
    if setting.keys:
        parts["keys"] = spaces.MultiBinary(setting.keys)
    if setting.treasures:
        parts["treasures_left"] = spaces.Box(0, setting.treasures, (1,), np.uint8)
    return spaces.Dict(parts) if len(parts) > 1 else parts["tiles"]


def observed(setting: Setting, episodes: Episodes, tiles: Bytes, which: int | slice) -> Any:
    """The observation of one episode or of a slice: its tiles, with anything that can be held."""
    if not setting.keys and not setting.treasures:
        return tiles
    parts: dict[str, Array] = {"tiles": tiles}
    if setting.keys:
        held = episodes.state["keys"][which, None] >> np.arange(setting.keys) & 1
        parts["keys"] = held.astype(np.int8)
    if setting.treasures:
        parts["treasures_left"] = episodes.state["treasures_left"][which, None].astype(np.uint8)
    return parts


def maze_of(setting: Setting, episodes: Episodes, index: int) -> Maze:
    """An episode's maze. The compiled loop keeps only its seed, so it is made again."""
    return Maze(make(replace(setting.supply.recipe, seed=int(episodes.state["seeds"][index]))))


def checked_seed(seed: object) -> int | None:
    return None if seed is None else int(SEED.parse(seed))


def drawn_seed(generator: np.random.Generator) -> int:
    """A seed for a run that was given none."""
    return int(generator.integers(2**64, dtype=np.uint64))
