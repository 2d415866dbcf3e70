"""Steps a second of processor time on one core, with random actions and with resets counted: the
median of 5 runs, taking turns. Hedgerow's mazes are 10×10 cells, which is 21×21 tiles, and
MiniGrid's FourRooms is 19×19. Jumanji's Maze is its usual 10×10 tiles, in one compiled JAX loop on
the CPU. A vector's steps that only begin a new episode are not counted."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gymnasium
import jax
import jumanji
import numpy as np
from jumanji.wrappers import VmapAutoResetWrapper, VmapWrapper

from benchmarks.measuring import Row, at_least, shown

TITLE = "The environment"
COLUMNS = ("Environment", "Steps a second", "Over MiniGrid", "Target")
OURS, MINIGRID = "hedgerow.envs:Hedgerow-v0", "minigrid:MiniGrid-FourRooms-v0"
MANY, RUNS = 1024, 5
_MINIGRIDS_MOVES = 3  # left, right and forward; its other actions do nothing in FourRooms

Run = Callable[[], int]  # it returns the steps that it took


def rows() -> Iterator[Row]:
    one, many = partial(gymnasium.make, OURS, width=10), partial(_vector, width=10)
    cases: dict[str, tuple[Run, int | None]] = {
        "MiniGrid's FourRooms": (_single(gymnasium.make(MINIGRID), 10_000, _MINIGRIDS_MOVES), None),
        "One, through `gymnasium.make`": (_single(one(), 100_000), 5),
        "1,024 together": (many(4010), 300),
        '1,024, `split="test"`': (many(4010, split="test"), None),
        '1,024, `view="full"`': (many(2005, view="full"), None),
        "1,024, `max_steps=20`": (many(420, max_steps=20), None),
        "1,024, `keys=2`": (many(1201, keys=2), None),
        "1,024, `keys=2, levels=1000`": (many(2402, keys=2, levels=1000), None),
        '1,024, `difficulty="hard"`': (many(401, difficulty="hard"), None),
        "1,024 of Jumanji's Maze": (_jumanji(200, VmapAutoResetWrapper), None),
        "The same, never reset": (_jumanji(200, VmapWrapper), None),
    }
    rates: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(RUNS):
        for name, (run, _) in cases.items():
            began = time.process_time()
            rates[name].append(run() / (time.process_time() - began))
    medians = [statistics.median(own) for own in rates.values()]
    for (name, (_, target)), rate in zip(cases.items(), medians, strict=True):
        ratio = rate / medians[0]
        yield name, shown(rate), *(at_least(ratio, target) if target else (shown(ratio) + "×", ""))


def _single(env: gymnasium.Env, steps: int, moves: int = 4) -> Run:
    actions = np.random.default_rng(0).integers(moves, size=steps).tolist()
    env.reset(seed=0)

    def run() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps

    return run


def _vector(turns: int, **options: Any) -> Run:
    """`turns` is a whole number of the longest episodes, so that each run has its resets."""
    env = gymnasium.make_vec(OURS, MANY, **options)
    all_actions = np.random.default_rng(0).integers(4, size=(turns, MANY))
    env.reset(seed=0)
    return lambda: sum(int(np.count_nonzero(env.step(one)[-1]["steps"])) for one in all_actions)


def _jumanji(turns: int, wrapper: Callable[[Any], Any]) -> Run:
    """JAX may spread its work over threads, but processor time counts them all."""
    env = wrapper(jumanji.make("Maze-v0"))
    all_actions = np.random.default_rng(0).integers(4, size=(turns, MANY), dtype=np.int32)
    first, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), MANY))

    def step(state: Any, actions: Any) -> tuple[Any, Any]:
        state, result = env.step(state, actions)
        return state, result.reward

    loop = jax.jit(lambda state: jax.lax.scan(step, state, all_actions))

    def run() -> int:
        jax.block_until_ready(loop(first))
        return turns * MANY

    run()  # compiles it
    return run
