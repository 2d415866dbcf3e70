"""Mazes as a Gymnasium environment, which importing this package registers as `Hedgerow-v0`.

>>> import gymnasium
>>> env = gymnasium.make("hedgerow.envs:Hedgerow-v0", width=10)
>>> env.reset(seed=1)[0].shape
(7, 7)
"""

from hedgerow.support import extras

extras.require("gymnasium")

import gymnasium  # noqa: E402

from hedgerow.envs.single import MazeEnv  # noqa: E402
from hedgerow.envs.vector import MazeVectorEnv  # noqa: E402

__all__ = ["MazeEnv", "MazeVectorEnv"]

gymnasium.register(
    "Hedgerow-v0",
    entry_point="hedgerow.envs:MazeEnv",
    vector_entry_point="hedgerow.envs:MazeVectorEnv",
)
