"""Finds a maze for a quiz: one with many forks on its route, and room for legible signs."""

import math
from dataclasses import replace

from hedgerow.analysis.stats import measure
from hedgerow.book import search
from hedgerow.book.candidates import SEED_LIMIT
from hedgerow.book.kinds import Kind
from hedgerow.book.order import Section
from hedgerow.book.page_space import PageSpace
from hedgerow.book.search import Found, Goal
from hedgerow.drawing import fitting
from hedgerow.engine.sequence import derive_seeds
from hedgerow.formats.print import quiz_sheets
from hedgerow.generation.maze_data import make
from hedgerow.generation.options import TUNING, for_one_of
from hedgerow.generation.recipe import with_algorithm
from hedgerow.support.options import take

_WIDTHS_TRIED, _SEEDS_A_WIDTH = 5, 4
_GOOD_ENOUGH = 1  # a fault: three questions more or fewer than are wanted
_FAULT_IF_OFF_LEVEL = 1000


def best(goal: Goal, kind: Kind, section: Section, space: PageSpace) -> Found | None:
    """The best sheet among a few mazes of the kind's greatest widths, or None if none will do."""
    tuning = take(dict(section.given), TUNING)
    algorithms = section.values["algorithm"] or search.algorithms_that_take(tuning)
    algorithms = algorithms or (quiz_sheets.ALGORITHM,)
    carving = for_one_of(algorithms, algorithms[goal.seed % len(algorithms)], tuning)
    widths = list(reversed(kind.widths))[:_WIDTHS_TRIED]
    tries = _WIDTHS_TRIED * _SEEDS_A_WIDTH
    seeds = derive_seeds(goal.seed, 0, tries) % SEED_LIMIT
    look, found = space.look | {"solution": False}, None
    if kind.turns_the_page and space.on_a_turned_page:
        space = space.on_a_turned_page
    box = space.with_words.turned() if kind.is_turned else space.with_words
    for turn, seed in enumerate(seeds.tolist()):
        made_by = with_algorithm(kind.at(widths[turn % len(widths)]), carving).with_some_ends()
        maze = make(replace(made_by, seed=seed))
        fitting.require_suits_a_quiz(maze.plan)
        if search.identity(maze.plan) in goal.taken:
            continue
        rating, fault = (
            measure(maze.plan).difficulty or 0,
            quiz_sheets.fault_of(maze.plan, look, box),
        )
        if section.values["level"] and not goal.is_level_with(rating):
            fault += _FAULT_IF_OFF_LEVEL
        if fault < (found.fault if found else math.inf):
            found = Found(maze, kind, rating, fault)
        if fault <= _GOOD_ENOUGH:
            break
    return found
