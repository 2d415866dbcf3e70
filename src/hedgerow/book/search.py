"""Finds a maze of one kind near a difficulty.

Each round rates some mazes of one size and keeps the best. While that is at the wrong level, the
next round has another size; or, where the size can go no further, another way of carving.
"""

import math
import statistics
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis import endpoints
from hedgerow.book import candidates, levels, roaming
from hedgerow.book.candidates import Candidate
from hedgerow.book.kinds import Kind
from hedgerow.book.order import Section
from hedgerow.designs.expert import Expert
from hedgerow.drawing import trails
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import TUNING, for_one_of
from hedgerow.generation.recipe import Recipe, with_algorithm
from hedgerow.grids.plan import Plan
from hedgerow.shaping.outlines import OUTLINES
from hedgerow.support.options import Values, take

# The algorithms that give a good puzzle. Growing Tree gets a mix, as its default makes spokes.
_USUAL_ALGORITHMS = ("hunt-and-kill", "wilson", "backtracker", "kruskal", "growing-tree")
_USUAL_TUNING = {"pick": "newest:85,random:15"}
# Growing Tree's picks for ever plainer mazes, for where the smallest of a kind is still too hard.
_PLAINER_PICKS = ("newest:90,oldest:10", "newest:50,oldest:50", "oldest")

_MOST_ROUNDS = 14
_ROUNDS_TO_GET_NEAR, _ROUNDS_IF_SLOW = 5, 2  # after these, any maze at the right level will do
_MOST_ROUNDS_TO_ROAM = 60  # on a rectangle, whose route must
_NEAR = 0.07  # the logarithm of the factor by which a maze may miss its aim
# Rounds count from 0. The first sizes are guesses, so the carving changes only after them.
_FIRST_ROUND_TO_SIMPLIFY, _FIRST_ROUND_TO_DESIGN = 1, 2
_MOST_DESIGNED_AT_THE_WIDEST = 3  # each is slow, and already the best of many

# Difficulty grows about as the square of the width. A power under 1/2 keeps from overshooting.
_GROWTH_POWER = 0.4
_GROWTH_FOR_ROOM = 1.2  # when no maze had room for the trail or the task

# A maze's fault is the logarithm of the factor by which it misses its aim, plus these.
_FAULT_IF_DIRECT = 1  # as bad as missing by a factor of e
_FAULT_IF_IT_DOES_NOT_ROAM = 1.5  # and its shortfall too
_FAULT_IF_OFF_LEVEL = 6  # worse than any maze at the right level
_FAULT_DIGITS = 6  # rounded, so that the last bits of a logarithm decide nothing
_CELLS_AN_ITEM = 14  # of a task, at the least
# The line from start to finish leans so much, to pick one of a heart's lobes or a star's feet.
_LEAN = 0.125


class Goal(NamedTuple):
    """What one puzzle should be."""

    difficulty: float
    trail: trails.Items
    seed: int
    taken: Container[bytes]  # the `identity` of each maze that the book has already

    def is_level_with(self, rating: float) -> bool:
        return levels.level_of(rating) == levels.level_of(self.difficulty)


class Found(NamedTuple):
    """A maze that would do. The less its fault, the better it meets the goal."""

    maze: MazeData
    kind: Kind
    rating: float
    fault: float


def identity(plan: Plan) -> bytes:
    """Bytes that are the same for two mazes only if a reader would take them for one."""
    return str(plan.grid).encode() + plan.open_sides.tobytes()


def nearest(goal: Goal, kind: Kind, section: Section) -> Found | None:
    """The maze nearest the goal, or None if all that were tried are taken or too short."""
    return _Search(goal, kind, section).run()


class _Search:
    """The best maze so far, and what the next round will try."""

    def __init__(self, goal: Goal, kind: Kind, section: Section) -> None:
        self._goal, self._kind = goal, kind
        tuning = take(dict(section.given), TUNING)
        if asked := section.values["algorithm"] or algorithms_that_take(tuning):
            self._carving = self._one_of(asked, tuning)
            self._plainer_picks = []
        else:
            self._carving = self._one_of(_USUAL_ALGORITHMS, _USUAL_TUNING | tuning)
            self._plainer_picks = list(_PLAINER_PICKS)
        self._wanted_width = kind.width_for(goal.difficulty)
        self._designs_to_mislead = False
        self._designed_at_the_widest = 0
        self._best: Found | None = None
        self._best_roams = False

    def run(self) -> Found | None:
        for round_number in range(_MOST_ROUNDS_TO_ROAM):
            width = self._kind.width_near(self._wanted_width)
            made_by = self._recipe_at(width)
            rated = []
            if not _is_crowded(made_by) or width == self._kind.widths[-1]:
                should_roam = self._should_roam(made_by)
                rated = candidates.of_round(made_by, self._goal.seed, round_number, should_roam)
            self._keep_the_best(rated, made_by)
            if made_by.design and not made_by.has_items and width == self._kind.widths[-1]:
                self._designed_at_the_widest += 1
            if self._is_finished(made_by, round_number + 1):
                break
            self._plan_the_next_round(round_number, width, made_by, self._growth_for(rated))
        return self._best

    def _should_roam(self, made_by: Recipe) -> bool:
        """Whether the route is chosen to use the maze. Some puzzles' routes have no such choice."""
        is_laid = made_by.reveals or self._kind.is_words or "starts" in self._kind.options
        is_large = levels.level_of(self._goal.difficulty) >= levels.EASY or self._kind.has_size
        return not is_laid and (is_large or made_by.grid.floors > 1 or made_by.grid.has_outline)

    def _one_of(self, algorithms: tuple[str, ...], tuning: Values) -> Values:
        """The options of the algorithm that the seed picks, of those that can carve this kind."""
        grid = self._kind.narrowest.grid
        usable = [name for name in algorithms if ALGORITHMS[name].runs_on(grid)]
        choices = usable or algorithms  # if none can, `with_algorithm` will say why
        return for_one_of(algorithms, choices[self._goal.seed % len(choices)], tuning)

    def _recipe_at(self, width: int) -> Recipe:
        made_by = with_algorithm(self._kind.at(width), self._carving).with_some_ends()
        has_its_own_ends = any(one.name in self._kind.options for one in endpoints.OPTIONS)
        is_free = not (has_its_own_ends or made_by.reveals or "starts" in self._kind.options)
        if made_by.outline in OUTLINES and made_by.grid.is_flat and is_free:
            made_by = _from_top_to_bottom(made_by, self._goal.seed // len(_USUAL_ALGORITHMS))
        if self._designs_to_mislead:
            return replace(made_by, design=Expert(), designed_for=made_by.ends)
        return made_by

    def _keep_the_best(self, rated: list[Candidate], made_by: Recipe) -> None:
        """Keep the round's best usable maze, unless an earlier round had one as good."""
        for candidate in sorted(self._long_enough(rated), key=self._fault_of):
            fault = self._fault_of(candidate)
            if self._best and fault >= self._best.fault:
                return
            maze = candidate.maze or make(replace(made_by, seed=candidate.seed))
            if self._holds_the_trail(maze) and identity(maze.plan) not in self._goal.taken:
                self._best = Found(maze, self._kind, candidate.rating, fault)
                self._best_roams = not candidate.shortfall
                return

    def _long_enough(self, rated: list[Candidate]) -> list[Candidate]:
        return [one for one in rated if one.trail_room >= len(self._goal.trail)]

    def _holds_the_trail(self, maze: MazeData) -> bool:
        """Whether enough cells of the solution can take an item. Stairs and bridges cannot."""
        trail = self._goal.trail
        return not trail or len(trails.room_on(maze.plan, maze.path())) >= len(trail)

    def _fault_of(self, candidate: Candidate) -> float:
        fault = abs(math.log(_ratio(candidate.rating, self._goal.difficulty)))
        if candidate.is_direct:
            fault += _FAULT_IF_DIRECT
        if candidate.shortfall:
            fault += _FAULT_IF_IT_DOES_NOT_ROAM + candidate.shortfall
        if not self._goal.is_level_with(candidate.rating):
            fault += _FAULT_IF_OFF_LEVEL
        return round(fault, _FAULT_DIGITS)

    def _is_finished(self, made_by: Recipe, rounds: int) -> bool:
        """Whether there is a maze near the goal, or one that more rounds would hardly better."""
        best = self._best
        if best is None:
            return rounds >= _MOST_ROUNDS
        is_level = self._kind.has_size or self._goal.is_level_with(best.rating)
        if not self._best_roams and is_level and _must_roam(made_by, best.rating):
            return False
        if made_by.reveals or rounds >= _MOST_ROUNDS:
            return True
        if is_level:
            is_near = self._kind.has_size or best.fault <= _NEAR
            is_slow = self._kind.grid_type.is_slow_to_make
            return is_near or rounds >= (_ROUNDS_IF_SLOW if is_slow else _ROUNDS_TO_GET_NEAR)
        is_too_easy = best.rating < self._goal.difficulty
        return is_too_easy and self._designed_at_the_widest >= _MOST_DESIGNED_AT_THE_WIDEST

    def _growth_for(self, rated: list[Candidate]) -> float:
        """The factor by which the width should change, to judge by a round's mazes."""
        if not self._long_enough(rated):
            return _GROWTH_FOR_ROOM
        typical = statistics.median(one.rating for one in rated)
        return float(_ratio(self._goal.difficulty, typical) ** _GROWTH_POWER)

    def _plan_the_next_round(
        self, round_number: int, width: int, made_by: Recipe, growth: float
    ) -> None:
        widths = self._kind.widths
        # A smaller maze might have no room for the trail.
        cannot_shrink = growth < 1 and (width == widths[0] or bool(self._goal.trail))
        cannot_grow = growth > 1 and width == widths[-1]
        if cannot_shrink and self._plainer_picks and round_number >= _FIRST_ROUND_TO_SIMPLIFY:
            self._carving = {"algorithm": "growing-tree", "pick": self._plainer_picks.pop(0)}
            self._wanted_width = width
            return
        may_mislead = not (made_by.carving.has_loops or made_by.has_items)
        if cannot_grow and round_number >= _FIRST_ROUND_TO_DESIGN and may_mislead:
            self._designs_to_mislead = True
        self._wanted_width = _next_width(width, growth)


def algorithms_that_take(tuning: Values) -> tuple[str, ...]:
    """The algorithms that the user asks for by giving their options, such as `hunt_chance`."""
    return tuple(
        name
        for name in _USUAL_ALGORITHMS
        if any(option.name in tuning for option in ALGORITHMS[name].options)
    )


def _ratio(difficulty: float, other: float) -> float:
    """How many times as hard one difficulty is as another. Each gains 1, as either may be 0."""
    return (difficulty + 1) / (other + 1)


def _next_width(width: int, growth: float) -> float:
    """The width times `growth`, and half a cell further, so that rounding cannot undo the step."""
    if growth > 1:
        return width * growth + 0.5
    if growth < 1:
        return width * growth - 0.5
    return width


def _must_roam(made_by: Recipe, rating: float) -> bool:
    """Whether the search goes on until the route uses the maze, as some seeds' routes will."""
    is_large = levels.level_of(rating) >= levels.MEDIUM
    return made_by.grid.floors > 1 or (is_large and roaming.is_rectangle(made_by.grid))


def _is_crowded(made_by: Recipe) -> bool:
    """Whether a task's items would leave too little maze between them."""
    task = made_by.design.options() if made_by.design and made_by.has_items else {}
    return made_by.grid.cell_count < _CELLS_AN_ITEM * sum(task.values())


def _from_top_to_bottom(made_by: Recipe, seed: int) -> Recipe:
    """The recipe with its ends at the top and the bottom of its outline, on opposite sides."""
    grid, lean = made_by.grid, _LEAN if seed % 2 else -_LEAN
    cells = np.flatnonzero(grid.topology.exits)
    depths = grid.geometry.whole_centres(cells) @ (lean, 1)
    start, finish = (grid.position(cells[place]) for place in (depths.argmin(), depths.argmax()))
    ends = {"start": start, "finish": finish}
    return replace(made_by, ends=ends, designed_for=ends if made_by.design else {})
