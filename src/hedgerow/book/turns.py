"""Tasks take turns in a themed section, while its difficulty rises.

A task makes a maze harder, so puzzles that were merely sorted would have all their tasks at the
end. Each is therefore found within a narrow span of difficulty, above the puzzle before it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hedgerow.book import levels, search
from hedgerow.book.kinds import Kind
from hedgerow.book.order import Section
from hedgerow.book.page_space import PageSpace
from hedgerow.book.search import Found, Goal
from hedgerow.book.themes import Scene, Theme
from hedgerow.designs import tasks
from hedgerow.drawing import icons
from hedgerow.engine.sequence import derive_seeds
from hedgerow.formats.print import words
from hedgerow.generation import clashes, pipeline
from hedgerow.generation.options import TUNING
from hedgerow.generation.recipe import Recipe
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.options import Values


class _Task(NamedTuple):
    name: str
    counts: tuple[int, ...]  # at each level
    hardening: float  # about how many times as hard it makes a maze


_TASKS = (
    _Task("treasures", (1, 3, 4, 5, 6), 3),
    _Task("keys", (1, 1, 2, 3, 4), 1.7),
    _Task("hazards", (2, 3, 4, 6, 8), 1),
    _Task("starts", (2, 3, 3, 4, 4), 1),
)
_MOST_TASKS_RUNNING = 2  # then comes a plain puzzle
_RULING_OUT = ("instruction", "text", "reveal", "reveal_mask", "shade")  # options, that is
_WITH_NO_ORDER = ("width", "height", "text", "reveal", "reveal_mask")
_EASIER, _HARDER = "backtracker", "kruskal"  # algorithms, for the next try after a miss
_LEAST_DIFFICULTY_A_CELL, _CELLS_A_POINT = 0.05, 8  # the second is usual, in a picture

# A short section rises at every puzzle as it is found. In a long one the steps are smaller than a
# search can hit, so only each round of scenes lies above the last, and sorting does the rest.
_LONGEST_SHORT_SECTION = 24
_TRIES_IF_SHORT, _TRIES_IF_LONG = 6, 2
_LEEWAY_IF_SHORT, _LEEWAY_IF_LONG = 1.2, 1.14  # the factor by which a puzzle may miss its aim
_LEEWAY_IF_AHEAD = 1.08
_STEP = 1.02  # a puzzle aims so many times above the least that it may be
_LAST_OF_A_LEVEL = 1.12  # times its highest aim; a harder puzzle would leave the next no room
_EASIEST_PICTURE, _SLOPE_FROM_THERE = 3.8, 0.6  # a picture needs some cells, to be recognised


class _Span(NamedTuple):
    least: float
    most: float


_ANY_DIFFICULTY = _Span(0, float("inf"))


class _OneRecipe(Kind):
    """A kind whose size and ends are settled."""

    def __init__(self, kind: Kind, made_by: Recipe, space: PageSpace) -> None:
        options = kind.options | {"width": made_by.grid.width}
        super().__init__(options, made_by.grid.width, space, kind.is_turned, kind.scene)
        self._made_by = made_by

    @cached_property
    def widths(self) -> range:
        return range(self._least_width, self._least_width + 1)

    def at(self, width: int) -> Recipe:
        return self._made_by


class Turns:
    """Which task is next, and how hard the puzzles so far have been."""

    def __init__(self, section: Section, space: PageSpace, theme: Theme) -> None:
        self._section, self._space, self._theme = section, space, theme
        wanted, given = section.values, section.given.keys()
        is_decided = given & set(tasks.NAMES) or any(wanted[name] for name in _RULING_OUT)
        self._queue = [] if is_decided else list(_TASKS)
        self._last_task: _Task | None = None
        self._tasks_running = _MOST_TASKS_RUNNING
        self._has_order = not any(wanted[name] for name in _WITH_NO_ORDER)
        self._may_choose_the_algorithm = not given & {"algorithm", *(one.name for one in TUNING)}
        self._is_short = wanted["count"] <= _LONGEST_SHORT_SECTION
        self._ratings: list[float] = []

    def goal_for(self, goal: Goal) -> Goal:
        """The goal, raised above the puzzles before it if its level allows."""
        lifted = _EASIEST_PICTURE + _SLOPE_FROM_THERE * (goal.difficulty - levels.AIMS[0][0])
        for aim in (lifted, self._floor * _STEP):
            if self._has_order and aim > goal.difficulty and goal.is_level_with(aim):
                goal = goal._replace(difficulty=aim)
        return goal

    def take(self, plain: Found, goal: Goal, scene: Scene) -> tuple[Found, Values]:
        """The next puzzle, of the same kind as a plain one; and the look that its task needs."""
        span = self._span_for(goal)
        found, look = next(self._with_a_task(plain, goal, span, scene), (None, {}))
        self._tasks_running = self._tasks_running + 1 if found else 0
        if not found and not (_is_within(plain, goal, span)):
            found = self._within(span, goal, plain.kind, plain.kind.at(_width_of(plain)))
        found = found or plain
        self._ratings.append(found.rating)
        return found, look

    @property
    def _floor(self) -> float:
        """The difficulty of the hardest puzzle that must come before the next."""
        in_this_round = 0 if self._is_short else len(self._ratings) % len(self._theme.scenes)
        return max(self._ratings[: len(self._ratings) - in_this_round], default=0)

    def _span_for(self, goal: Goal) -> _Span:
        if not self._has_order:
            return _ANY_DIFFICULTY
        aim, leeway = goal.difficulty, _LEEWAY_IF_SHORT if self._is_short else _LEEWAY_IF_LONG
        last_of_its_level = levels.AIMS[levels.level_of(aim)][1] * _LAST_OF_A_LEVEL
        most = min(aim * leeway, last_of_its_level)
        if aim <= self._floor * _STEP:  # the section is ahead of its aims, and must not run away
            most = min(most, aim * _LEEWAY_IF_AHEAD)
        most = max(most, aim * _STEP**2)
        return _Span(max(self._floor, aim / leeway), most)

    def _with_a_task(
        self, plain: Found, goal: Goal, span: _Span, scene: Scene
    ) -> Iterator[tuple[Found, Values]]:
        """A puzzle with the first task that suits. One that is passed over keeps its turn."""
        if self._tasks_running == _MOST_TASKS_RUNNING:
            return
        kind, level = plain.kind, levels.level_of(plain.rating)
        easiest = kind.narrowest.grid.cell_count * _LEAST_DIFFICULTY_A_CELL
        for task in (one for one in self._queue if one is not self._last_task):
            if task.hardening * easiest > span.most:
                continue
            counts = {task.name: task.counts[level]}
            look = self._look_for(counts, scene)
            cells = goal.difficulty * _CELLS_A_POINT / task.hardening
            width = kind.width_near(
                _width_of(plain) * (cells / plain.maze.plan.grid.cell_count) ** 0.5
            )
            made_by = self._recipe_with(counts, look, kind, width, goal.seed)
            if made_by and (found := self._within(span, goal, kind, made_by)):
                self._send_to_the_back(task)
                self._last_task = task
                yield found, look
            if made_by and not self._is_short:  # to try them all would take too long
                self._send_to_the_back(task)
                return

    def _send_to_the_back(self, task: _Task) -> None:
        self._queue = [*(one for one in self._queue if one is not task), task]

    def _recipe_with(
        self, counts: Values, look: Values, kind: Kind, width: int, seed: int
    ) -> Recipe | None:
        """A kind's recipe with a task; or None if they clash, or the maze or page has no room."""
        plain = kind.at(width).with_some_ends()
        ends = {name: end for name, end in plain.ends.items() if name != "start"}
        ends = ends if "starts" in counts else plain.ends
        design = tasks.Task(**dict.fromkeys(tasks.NAMES, 0) | counts)
        made_by = replace(plain, design=design, ends=ends, designed_for=ends)
        try:
            clashes.MAZE.check(kind.options | counts)
            design.admit(counts, plain.grid)
            box = words.around(None, self._space.look | look, self._space.with_words).maze_box
            if not kind.fits_with(made_by, look, box):
                return None
            pipeline.carve(replace(made_by, seed=seed))
        except MazeError:
            return None
        return made_by

    def _within(self, span: _Span, goal: Goal, kind: Kind, made_by: Recipe) -> Found | None:
        """The first of a recipe's mazes that is found within a span."""
        settled, section = _OneRecipe(kind, made_by, self._space), self._section
        tries = _TRIES_IF_SHORT if self._is_short or not made_by.design else _TRIES_IF_LONG
        if made_by.design and "starts" in made_by.design.options():  # six times as slow to make
            tries //= 2
        for seed in derive_seeds(goal.seed, 0, tries).tolist():
            found = search.nearest(goal._replace(seed=seed), settled, section)
            if found is None or _is_within(found, goal, span):
                return found and found._replace(kind=kind)
            if self._may_choose_the_algorithm:
                algorithm = _EASIER if found.rating > span.most else _HARDER
                section = section._replace(values=section.values | {"algorithm": (algorithm,)})
        return None

    def _look_for(self, counts: Values, scene: Scene) -> Values:
        """A task's items, and an instruction that shows them, as they are not the usual ones."""
        if "treasures" in counts:
            name, emoji = "treasure_icon", scene.treasure or self._theme.treasure
            instruction, shown = tr("Collect on the way:"), counts["treasures"]
        elif "hazards" in counts:
            name, emoji = "hazard_icon", self._theme.hazard
            instruction, shown = tr("Keep away from these:"), counts["hazards"]
        else:
            return {"task": counts}
        icon = icons.as_icon(emoji)
        return {"task": counts, name: icon, "instruction": instruction, "examples": [icon] * shown}


def _is_within(found: Found, goal: Goal, span: _Span) -> bool:
    if span is _ANY_DIFFICULTY:
        return True
    return goal.is_level_with(found.rating) and span.least <= found.rating <= span.most


def _width_of(found: Found) -> int:
    """The width by which its kind knows a maze."""
    return found.kind.widths[0] if found.kind.has_size else found.maze.plan.grid.width
