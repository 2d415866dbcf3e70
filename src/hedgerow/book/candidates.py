"""The mazes that one round of a book's search has to choose from."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.analysis.stats import difficulty_of
from hedgerow.book import roaming
from hedgerow.designs.tasks import NoRoomForTaskError
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation.difficulty import rate
from hedgerow.generation.many import Solved, make_solved
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Floats

SEED_LIMIT = 10**12  # keeps the recipes short

_RATED, _WITH_A_TASK = 8, 3  # mazes in a round
_SIFTED = 48  # routes that are looked at, where they should roam; that is quick beside rating
_LEAST_WINDING = 2  # a solution is direct if it is shorter than so many times the maze's side
_SHORTFALL_IF_UNTRIED = 1  # the most that a maze's false ways could add
_END_CELLS = 2  # the start and the finish hold no item of a trail


class Candidate(NamedTuple):
    """A seed whose maze has been rated, but perhaps not kept."""

    seed: int
    rating: float
    trail_room: int  # the most items that its solution could hold
    is_direct: bool = False  # its solution is little longer than a straight line
    shortfall: float = 0  # from a route that uses the maze, if it should
    maze: MazeData | None = None


def of_round(made_by: Recipe, seed: int, number: int, should_roam: bool) -> list[Candidate]:
    """A round's candidates. One designed maze is enough, as it is already the best of many."""
    seeds = derive_seeds(seed, number * _SIFTED, _SIFTED) % SEED_LIMIT
    if not made_by.design:
        return _ordinary(made_by, seeds if should_roam else seeds[:_RATED], should_roam)
    few = seeds[: _WITH_A_TASK if made_by.has_items else 1].tolist()
    try:
        return [_designed(make(replace(made_by, seed=one)), one, should_roam) for one in few]
    except NoRoomForTaskError:
        return []


def _ordinary(made_by: Recipe, seeds: Array, should_roam: bool) -> list[Candidate]:
    """The few mazes whose routes roam best, rated."""
    grid, solved = made_by.grid, make_solved(made_by, seeds)
    shortfalls = _shortfalls(made_by, solved) if should_roam else np.zeros(len(seeds))
    best = np.argsort(shortfalls, kind="stable")[:_RATED]
    rooms = (np.diff(solved.offsets)[best] - _END_CELLS).clip(0).tolist()
    least_room = _LEAST_WINDING * math.sqrt(grid.cell_count)
    facts = seeds[best].tolist(), rate(made_by, seeds[best]).tolist(), rooms, shortfalls[best]
    return [
        Candidate(seed, rating, room, room < least_room, float(shortfall))
        for seed, rating, room, shortfall in zip(*facts, strict=True)
    ]


def _shortfalls(made_by: Recipe, solved: Solved) -> Floats:
    """Each maze's shortfall. False ways are slow to try, so that stops once enough are sound."""
    grid, rule = made_by.grid, endpoints.rule_for(made_by.grid, **made_by.ends)
    shortfalls, sound = roaming.shortfalls(grid, solved.solutions, solved.offsets), 0
    for place in range(len(shortfalls)):
        if sound >= _RATED or shortfalls[place] > 0:
            shortfalls[place] += _SHORTFALL_IF_UNTRIED
            continue
        route = solved.solutions[solved.offsets[place] : solved.offsets[place + 1]]
        ends = rule._replace(start=int(route[0]), finish=int(route[-1]))
        plan = endpoints.place(Plan(grid, solved.cells[place].flatten()), ends)
        shortfalls[place] = roaming.shortfall_of_false_ways(plan, route)
        if shortfalls[place] == 0:
            sound += 1
    return shortfalls


def _designed(maze: MazeData, seed: int, should_roam: bool) -> Candidate:
    plan, route, shortfall = maze.plan, maze.path(), 0.0
    if should_roam:
        shortfall = float(roaming.shortfalls(plan.grid, route, np.array([0, len(route)]))[0])
        shortfall += roaming.shortfall_of_false_ways(plan, route)
    rating = difficulty_of(plan, route[0], route[-1])
    return Candidate(seed, rating, len(route) - _END_CELLS, shortfall=shortfall, maze=maze)
