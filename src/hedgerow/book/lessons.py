"""The kinds of puzzle that a book explains, each with a small maze to show solved."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.teaching.quiz import QUIZ
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.grids import LinkKind
from hedgerow.grids.items import task_of
from hedgerow.support.options import Values

_USUAL = {"width": 5, "height": 4, "algorithm": "kruskal", "endpoints": "corners"}
_LEAST_DIFFICULTY_OF_EASY = 10  # an example is drawn as an easy puzzle is
_WALLS = "#6e6e6e"  # lighter than the route, and dark enough for the items, which share the ink
_ENDS = ("start_icon", "finish_icon")
_ITEM_ICONS = ("key_icon", "lock_icon", "treasure_icon", "hazard_icon")


class Lesson(NamedTuple):
    """A kind of puzzle. Its words are the labels NAME_title and NAME_rule."""

    applies_to: Callable[[Puzzle], object]
    maze: Values  # the example's options; its seed gives a route that shows the rule at work
    look: Values | None = None


def _has_icons(puzzle: Puzzle) -> bool:
    return any(map(puzzle.look.get, _ENDS))


def _has_link(kind: LinkKind) -> Callable[[Puzzle], object]:
    return lambda puzzle: puzzle.maze.plan.grid.has(kind)


def _has_task(name: str) -> Callable[[Puzzle], object]:
    return lambda puzzle: task_of(puzzle.maze.plan.items).get(name)


LESSONS = {
    "plain": Lesson(lambda puzzle: not _has_icons(puzzle), {"seed": 7}),
    "icons": Lesson(_has_icons, {"width": 4, "height": 3, "seed": 10}),
    "reveal": Lesson(
        lambda puzzle: puzzle.maze.plan.reveals,
        {"width": 21, "height": 21, "reveal": "?", "endpoints": None, "seed": 1},
    ),
    "trail": Lesson(
        lambda puzzle: puzzle.look.get("trail"),
        {"width": 4, "height": 3, "seed": 4},
        {"trail": ("1", "2", "3", "4")},
    ),
    "quiz": Lesson(
        lambda puzzle: puzzle.look.get("quiz"),
        {"width": 2, "height": 2, "seed": 1},
        {"quiz": QUIZ.parse("add:5")},
    ),
    "weave": Lesson(_has_link(LinkKind.UNDERPASS), {"weave": 1, "seed": 5}),
    "wrap": Lesson(_has_link(LinkKind.SEAM), {"wrap": "cylinder", "seed": 7}),
    "floors": Lesson(_has_link(LinkKind.STAIR), {"width": 2, "height": 3, "floors": 2, "seed": 1}),
    "keys": Lesson(_has_task("keys"), {"width": 4, "height": 3, "keys": 1, "seed": 1}),
    "treasures": Lesson(
        _has_task("treasures"), {"width": 4, "height": 3, "treasures": 2, "seed": 6}
    ),
    "hazards": Lesson(_has_task("hazards"), {"width": 4, "height": 3, "hazards": 1, "seed": 1}),
    "starts": Lesson(_has_task("starts"), {"starts": 2, "endpoints": None, "seed": 2}),
}


def first_needed(puzzles: list[Puzzle]) -> dict[str, int]:
    """The index of the first puzzle that needs each lesson, in the order of the book."""
    found: dict[str, int] = {}
    for index, puzzle in enumerate(puzzles):
        for name, lesson in LESSONS.items():
            if name not in found and lesson.applies_to(puzzle):
                found[name] = index
    return found


def example(name: str, like: Puzzle) -> Puzzle:
    """A lesson's small puzzle, with the pictures of the puzzle that it prepares for."""
    kept = ("font", "color", *(_ENDS if name == "icons" else _ITEM_ICONS))
    look = {key: like.look[key] for key in kept if key in like.look}
    look |= {"wall_color": _WALLS, "tint": False, "trail": None, **(LESSONS[name].look or {})}
    return Puzzle(_maze_for(name), _LEAST_DIFFICULTY_OF_EASY, look)


@cache
def _maze_for(name: str) -> MazeData:
    return make(recipe.resolve(_USUAL | LESSONS[name].maze)).with_endpoints()
