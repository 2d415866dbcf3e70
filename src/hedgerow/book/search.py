"""Finds a maze of one kind near a difficulty: by its size, its seed, and then its algorithm."""

import math
import statistics
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis.stats import measure
from hedgerow.book import levels
from hedgerow.book.kinds import Kind
from hedgerow.designs.expert import Expert
from hedgerow.drawing import trails
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation.difficulty import rate
from hedgerow.generation.many import make_solved
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import for_one_of
from hedgerow.generation.recipe import Recipe, with_algorithm
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array
from hedgerow.support.options import Values

CELLS_A_POINT = 10  # roughly, for each point of difficulty

# Those that give a good puzzle. Growing Tree gets a mix, as its default makes plain spokes.
_USUAL = ("hunt-and-kill", "wilson", "backtracker", "kruskal", "growing-tree")
_MIXED_PICK = "newest:85,random:15"
# Ever plainer, for where the smallest maze of a kind is still too hard.
_PLAINER = ("newest:90,oldest:10", "newest:50,oldest:50", "oldest")
_CANDIDATES, _ROUNDS = 10, 14
_MOST_BUILT_AT_THE_WIDEST = 3  # each is slow, and already the best of many


class Found(NamedTuple):
    rating: float
    seed: int
    room: int  # for a trail
    maze: MazeData | None = None
    is_direct: bool = False  # the way is little longer than a straight line

    def fault(self, aim: float) -> float:
        is_off_level = levels.level_of(self.rating) != levels.level_of(aim)
        miss = abs(math.log((self.rating + 1) / (aim + 1)))
        return round(miss + self.is_direct + 5 * is_off_level, 6)


def identity(plan: Plan) -> bytes:
    return str(plan.grid).encode() + plan.open_sides.tobytes()


def nearest(
    aim: float,
    kind: Kind,
    wanted: Values,
    tuning: Values,
    trail: trails.Items,
    seed: int,
    taken: Container[bytes],
) -> Found | None:
    """None if every maze that it tries is taken, or has no room for the trail."""
    tuned = [name for name in _USUAL if any(one.name in tuning for one in ALGORITHMS[name].options)]
    asked = wanted["algorithm"] or tuned
    widths, algorithms = kind.widths, asked or _USUAL
    usable = [name for name in algorithms if ALGORITHMS[name].runs_on(kind.at(widths[0]).grid)]
    tuning = tuning if asked else {"pick": _MIXED_PICK} | tuning
    how = for_one_of(algorithms, (usable or algorithms)[seed % len(usable or algorithms)], tuning)
    width = widths[0] * math.sqrt(aim * CELLS_A_POINT / kind.cells_at(0))
    best, plainer, is_built = None, list(() if asked else _PLAINER), False
    built_at_the_widest = 0
    for attempt in range(_ROUNDS):
        width = kind.width_near(width)
        made_by = with_algorithm(kind.at(width), how).with_some_ends()
        if is_built:
            made_by = replace(made_by, design=Expert(), designed_for=made_by.ends)
        seeds = derive_seeds(seed, attempt * _CANDIDATES, _CANDIDATES) % 10**12
        candidates = _designed(made_by, seeds) if made_by.design else _ordinary(made_by, seeds)
        fitting = [one for one in candidates if one.room >= len(trail)]
        for one in sorted(fitting, key=lambda one: one.fault(aim)):
            maze = one.maze or make(replace(made_by, seed=one.seed))
            has_room = not trail or len(trails.room_on(maze.plan, maze.path())) >= len(trail)
            if has_room and identity(maze.plan) not in taken:
                if best is None or one.fault(aim) < best.fault(aim):
                    best = one._replace(maze=maze)
                break
        is_free = not wanted["width"] and not wanted["height"] and not made_by.reveals
        if best and (levels.level_of(best.rating) == levels.level_of(aim) or not is_free):
            break
        built_at_the_widest += bool(made_by.design) and width == widths[-1]
        if best and built_at_the_widest >= _MOST_BUILT_AT_THE_WIDEST and best.rating < aim:
            break
        usual = statistics.median(one.rating for one in candidates)
        growth = ((aim + 1) / (usual + 1)) ** 0.4 if fitting else 1.2
        if fitting and growth < 1 and (width == widths[0] or trail) and plainer and attempt:
            how, growth = {"algorithm": "growing-tree", "pick": plainer.pop(0)}, 1
        elif growth > 1 and width == widths[-1] and attempt > 1 and not made_by.carving.has_loops:
            is_built = True
        width = width * growth + (0.5 if growth > 1 else -0.5) * (growth != 1)
    return best


def _ordinary(made_by: Recipe, seeds: Array) -> list[Found]:
    rooms = (np.diff(make_solved(made_by, seeds).offsets) - 2).clip(0)
    found = zip(rate(made_by, seeds).tolist(), seeds.tolist(), rooms.tolist(), strict=True)
    least = 2 * math.sqrt(made_by.grid.cell_count)
    return [Found(rating, seed, room, None, room < least) for rating, seed, room in found]


def _designed(made_by: Recipe, seeds: Array) -> list[Found]:
    """One is enough: each is already the best of many."""
    maze = make(replace(made_by, seed=int(seeds[0])))
    return [Found(measure(maze.plan).difficulty or 0, int(seeds[0]), len(maze.path()) - 2, maze)]
