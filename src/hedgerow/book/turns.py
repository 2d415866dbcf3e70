"""A themed section's puzzles, found in their order so that tasks take turns as difficulty rises.

Sorting them afterwards would bring all the puzzles with a task together.
"""

from collections.abc import Iterator
from dataclasses import replace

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
from hedgerow.generation.recipe import Recipe
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.options import Values

# The tasks in their turns, each with its count at every level.
_COUNTS = {
    "treasures": (2, 3, 4, 5, 6),
    "keys": (1, 1, 2, 3, 4),
    "hazards": (2, 3, 4, 6, 8),
    "starts": (2, 3, 3, 4, 4),
}
_PLAIN_BEFORE = ("treasures", "keys")  # a plain puzzle comes before each of these
_RULING_OUT = ("trail", "quiz", "instruction", "text", "reveal", "reveal_mask", "shade")
_MOST_TRIES_AT_A_TASK, _MOST_TRIES_AT_RISING = 3, 12
_SMALLER = 0.7  # in width, which halves the cells
_STEP = 1.02  # a puzzle aims so many times above the one before, at the least
_LEEWAY = 1.1, 1  # a plain puzzle may be so many times its aim, and so much more
_LEEWAY_FOR_A_TASK = 1.3, 2
_LAST_OF_A_LEVEL = 1.12  # times its highest aim; a harder puzzle would leave the next no room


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
    """Which task is next, and how hard the last puzzle was."""

    def __init__(self, section: Section, space: PageSpace, theme: Theme) -> None:
        self._section, self._space, self._theme = section, space, theme
        wanted = section.values
        is_decided = section.given.keys() & set(tasks.NAMES)
        is_free = not (is_decided or any(wanted[name] for name in _RULING_OUT))
        self._queue = list(_COUNTS) if is_free else []
        self._has_no_order = any(wanted[name] for name in ("width", "height", "quiz", "text"))
        self._was_plain, self._last = False, 0.0

    def goal_for(self, goal: Goal) -> Goal:
        """The goal, raised above the last puzzle if its level allows."""
        raised = self._last * _STEP
        if goal.difficulty < raised and goal.is_level_with(raised) and not self._has_no_order:
            return goal._replace(difficulty=raised)
        return goal

    def take(self, plain: Found, goal: Goal, scene: Scene) -> tuple[Found, Values]:
        """The next puzzle, of the same kind as a plain one; and the look that its task needs."""
        found, look = next(self._with_a_task(plain, goal, scene), (None, {}))
        self._was_plain = found is None
        if found is None:
            is_in_order = self._is_in_order(plain, goal, _LEEWAY)
            made_by = plain.kind.at(_width_of(plain))
            others = self._finds(plain.kind, made_by, goal, _MOST_TRIES_AT_RISING)
            in_order = (one for one in others if self._is_in_order(one, goal, _LEEWAY))
            found = plain if is_in_order or made_by.design else next(in_order, plain)
        self._last = max(self._last, found.rating)
        return found, look

    def _with_a_task(
        self, plain: Found, goal: Goal, scene: Scene
    ) -> Iterator[tuple[Found, Values]]:
        """A puzzle with the first task that this kind of maze can have at this difficulty."""
        if not self._queue or (self._queue[0] in _PLAIN_BEFORE and not self._was_plain):
            return
        kind, level = plain.kind, levels.level_of(plain.rating)
        for name in self._queue[:2]:  # one that is passed over has the next turn
            task = {name: _COUNTS[name][level]}
            look = _look_for(task, scene, self._theme)
            for made_by in self._recipes_for(task, look, plain, goal):
                for found in self._finds(kind, made_by, goal, _MOST_TRIES_AT_A_TASK):
                    if self._is_in_order(found, goal, _LEEWAY_FOR_A_TASK):
                        self._queue.remove(name)
                        self._queue.append(name)
                        yield found, look
                        return

    def _recipes_for(
        self, task: Values, look: Values, plain: Found, goal: Goal
    ) -> Iterator[Recipe]:
        """The task on the plain puzzle's grid, and then on the smallest, as a task adds difficulty."""
        kind = plain.kind
        try:
            clashes.MAZE.check(kind.options | task)
            box = words.around(None, self._space.look | look, self._space.with_words).maze_box
        except MazeError:
            return
        for width in dict.fromkeys(
            (_width_of(plain), kind.width_near(_width_of(plain) * _SMALLER))
        ):
            made_by = _with_task(kind.at(width), task, goal.seed)
            if made_by and kind.fits_with(made_by, look, box):
                yield made_by

    def _finds(self, kind: Kind, made_by: Recipe, goal: Goal, tries: int) -> Iterator[Found]:
        settled = _OneRecipe(kind, made_by, self._space)
        for seed in derive_seeds(goal.seed, 0, tries).tolist():
            found = search.nearest(goal._replace(seed=seed), settled, self._section)
            if found is None:
                return
            yield found._replace(kind=kind)

    def _is_in_order(self, found: Found, goal: Goal, leeway: tuple[float, float]) -> bool:
        """Whether a maze is no easier than the last, and leaves room above it for the next."""
        if self._has_no_order:
            return True
        times, more = leeway
        highest_aim = levels.AIMS[levels.level_of(goal.difficulty)][1]
        most = min(goal.difficulty * times + more, highest_aim * _LAST_OF_A_LEVEL)
        most = max(most, goal.difficulty * _STEP)
        return goal.is_level_with(found.rating) and self._last <= found.rating <= most


def _width_of(found: Found) -> int:
    """The width by which its kind knows a maze."""
    return found.kind.widths[0] if found.kind.has_size else found.maze.plan.grid.width


def _with_task(plain: Recipe, task: Values, seed: int) -> Recipe | None:
    """The recipe with a task, or None if a trial shows that its mazes have no room for that."""
    ends = plain.with_some_ends().ends
    if "starts" in task:
        ends = {name: end for name, end in ends.items() if name != "start"}
    design = tasks.Task(**dict.fromkeys(tasks.NAMES, 0) | task)
    made_by = replace(plain, design=design, ends=ends, designed_for=ends)
    try:
        design.admit(task, plain.grid)
        pipeline.carve(replace(made_by, seed=seed))
    except MazeError:
        return None
    return made_by


def _look_for(task: Values, scene: Scene, theme: Theme) -> Values:
    """A task's items, and an instruction that shows them, as they are not the usual ones."""
    look: Values = {"task": task}
    if count := task.get("treasures"):
        emoji = scene.treasure or theme.treasure
        look["treasure_icon"] = icons.as_icon(emoji)
        look["instruction"] = tr(
            "Collect these on the way: {items}", items=" ".join([emoji] * count)
        )
    if task.get("hazards"):
        look["hazard_icon"] = icons.as_icon(theme.hazard)
        look["instruction"] = tr("Keep away from these: {items}", items=theme.hazard)
    return look
