"""Chooses a book's puzzles: varied, all different, and rising in measured difficulty."""

import math
import statistics
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis.stats import measure
from hedgerow.book import levels
from hedgerow.book.styles import Style
from hedgerow.drawing import trails
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import recipe
from hedgerow.generation.difficulty import rate
from hedgerow.generation.many import make_solved
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import for_one_of
from hedgerow.grids.plan import Plan
from hedgerow.support import progress
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

# Those that give a good puzzle. Growing Tree gets a mix, as its default makes plain spokes.
ALGORITHMS_BY_DEFAULT = ("hunt-and-kill", "wilson", "backtracker", "kruskal", "growing-tree")
MIXED_PICK = "newest:85,random:15"
CELLS_A_POINT = 9  # roughly, for each point of difficulty

_CANDIDATES, _ROUNDS = 10, 12


@dataclass(frozen=True)
class Puzzle:
    maze: MazeData
    difficulty: float
    trail: trails.Items = ()

    @property
    def level(self) -> int:
        return levels.level_of(self.difficulty)


def aims(count: int, level_range: tuple[int, int], reach: float) -> list[float]:
    """A difficulty for each puzzle, with an equal share for each level."""
    bands = levels.AIMS[level_range[0] : level_range[1] + 1]
    found = []
    for index in range(count):
        place = len(bands) * index / max(count - 1, 1)
        band = min(int(place), len(bands) - 1)
        low, high = bands[band]
        found.append(low + (max(min(high, reach), low) - low) * (place - band))
    return found


def choose_puzzles(
    targets: list[float],
    styles: list[Style],
    algorithms: tuple[str, ...],
    extra: Values,
    seed: int,
    take_turns: bool,
    all_trails: Sequence[trails.Items],
) -> list[Puzzle]:
    chosen: dict[bytes, Puzzle] = {}
    waiting = list(styles)
    for index, (aim, own_seed) in enumerate(
        zip(targets, derive_seeds(seed, 0, len(targets)).tolist(), strict=True)
    ):
        progress.report("Choosing puzzles", index / len(targets))
        # The style that has waited longest, of those whose sizes suit this difficulty.
        style = waiting[0] if take_turns else min(waiting, key=lambda one: _misfit(one, aim))
        waiting.append(waiting.pop(next(i for i, one in enumerate(waiting) if one is style)))
        grid = style.grid(style.sizes[0])
        usable = [name for name in algorithms if ALGORITHMS[name].runs_on(grid)] or [algorithms[0]]
        options = for_one_of(algorithms, usable[own_seed % len(usable)], extra)
        trail = all_trails[index % len(all_trails)] if all_trails else ()
        puzzle = _nearest(aim, style, options, trail, own_seed, chosen)
        chosen[_identity(puzzle.maze.plan)] = puzzle
    return sorted(chosen.values(), key=lambda puzzle: puzzle.difficulty)


def _identity(plan: Plan) -> bytes:
    return str(plan.grid).encode() + plan.open_sides.tobytes()


def _misfit(style: Style, aim: float) -> float:
    cells = aim * CELLS_A_POINT
    return max(style.cell_counts[0] / cells / 1.2, cells / style.cell_counts[-1], 1)


def _nearest(
    aim: float,
    style: Style,
    options: Values,
    trail: trails.Items,
    seed: int,
    taken: dict[bytes, Puzzle],
) -> Puzzle:
    """Rate a few mazes, adjusting the size until one is of the level that was aimed at."""
    cells = aim * CELLS_A_POINT
    best: tuple[float, Puzzle] | None = None
    for attempt in range(_ROUNDS):
        size = style.sizes[min(bisect_left(style.cell_counts, cells), len(style.sizes) - 1)]
        kind = recipe.resolve(style.options | size | options).with_some_ends()
        seeds = derive_seeds(seed, attempt * _CANDIDATES, _CANDIDATES) % 10**12
        candidates = _designed(kind, seeds) if kind.design else _ordinary(kind, seeds)
        fitting = [one for one in candidates if one.room >= len(trail)]
        for fault, one in sorted((_fault(one, aim), one) for one in fitting):
            maze = one.maze or make(replace(kind, seed=one.seed))
            has_room = not trail or len(trails.room_on(maze.plan, maze.path())) >= len(trail)
            if has_room and _identity(maze.plan) not in taken:
                if best is None or fault < best[0]:
                    best = fault, Puzzle(maze, one.rating, trail)
                break
        if best and (best[1].level == levels.level_of(aim) or len(style.sizes) == 1):
            break
        usual = statistics.median(one.rating for one in candidates)
        cells = kind.grid.cell_count * (math.sqrt((aim + 1) / (usual + 1)) if fitting else 1.4)
    if best is None and trail:
        cause = f"no maze that fits the page has room for the {len(trail)} items of a trail"
        raise MazeError(f"{cause}; shorten it, or give the puzzles more room", "trail")
    if best is None:
        raise MazeError(
            f"found only {len(taken):,} different puzzles this small; ask for fewer or larger ones",
            "count",
        )
    return best[1]


class _Candidate(NamedTuple):
    seed: int
    rating: float
    room: int  # for a trail
    maze: MazeData | None = None


def _ordinary(kind: recipe.Recipe, seeds: Array) -> list[_Candidate]:
    rooms = (np.diff(make_solved(kind, seeds).offsets) - 2).clip(0)
    return list(map(_Candidate, seeds.tolist(), rate(kind, seeds).tolist(), rooms.tolist()))


def _designed(kind: recipe.Recipe, seeds: Array) -> list[_Candidate]:
    """One is enough: each is already the best of many."""
    maze = make(replace(kind, seed=int(seeds[0])))
    rating = measure(maze.plan).difficulty or 0
    return [_Candidate(int(seeds[0]), rating, len(maze.path()) - 2, maze)]


def _fault(one: _Candidate, aim: float) -> float:
    is_off_level = levels.level_of(one.rating) != levels.level_of(aim)
    return round(abs(math.log((one.rating + 1) / (aim + 1))) + 5 * is_off_level, 6)
