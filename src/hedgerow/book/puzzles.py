"""Chooses a section's puzzles: varied, all different, and of the levels that were asked for.

`figures` lists what the puzzles take turns to show, and the kinds of maze that could show each.
`aims` gives each puzzle a difficulty, and ranks the kinds for it. `search` then finds the maze.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import cycle

from hedgerow.analysis.stats import measure
from hedgerow.book import aims, figures, levels, quizzes, scenes, search
from hedgerow.book.figures import Figure
from hedgerow.book.kinds import Kind
from hedgerow.book.options import LOOK, ONE_PUZZLE_EACH
from hedgerow.book.order import Section
from hedgerow.book.page_space import MisfitError, PageSpace
from hedgerow.book.pictured import Pictured
from hedgerow.book.search import Found, Goal
from hedgerow.book.themes import Scene
from hedgerow.book.turns import Turns
from hedgerow.designs import tasks
from hedgerow.drawing import fitting, icons
from hedgerow.drawing.trails import Items
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import clashes, recipe
from hedgerow.generation.many import require_a_path
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.support import progress
from hedgerow.support.errors import MazeError, TooFineError, blaming, quoted
from hedgerow.support.languages import tr
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Values


@dataclass(frozen=True)
class Puzzle:
    maze: MazeData
    difficulty: float
    look: Values  # the drawing options that were asked for, or that its theme gives
    caption: str = ""
    words: str = ""  # that the maze is made of
    is_turned: bool = False
    turns_the_page: bool = False  # its sheet lies the other way from the rest
    scene: Scene | None = None

    @property
    def level(self) -> int:
        return levels.level_of(self.difficulty)


def look_of(section: Section) -> Values:
    """The drawing options that decide how much room the section's puzzles need."""
    wanted = section.values
    look = {one.name: wanted[one.name] for one in LOOK if one.name in section.given}
    if theme := scenes.theme_of(wanted):  # the icons of every scene take the same room
        look = _icons(theme.scenes[0]) | look
        look["scenery"] = theme.overhead.split(), theme.underfoot.split()
    look["color"] = wanted["color"]
    look |= {"quiz": wanted["quiz"], "instruction": wanted["instruction"]}
    look["task"] = {name: wanted[name] for name in tasks.NAMES if wanted[name]}
    look |= wanted["type"]
    return look | {"trails": wanted["trail"], "tint": wanted["tint"]}


def choose(
    section: Section,
    space: PageSpace,
    seed: int,
    taken: set[bytes],
    is_for_a_class: bool,
    earlier: Sequence[Puzzle] = (),
) -> list[Puzzle]:
    """The section's puzzles. The search avoids the mazes in `taken`, and adds its own."""
    wanted = section.values
    has_level_or_size = wanted["level"] or wanted["width"] or wanted["height"]
    theme, seen = scenes.theme_of(wanted), (one.scene for one in earlier if one.scene)
    cast = scenes.freshest_first(theme.scenes, seen) if theme else []
    with _in_the_section_s_terms(section):
        if wanted["recipes"]:
            puzzles = list(_from_recipes(section, space, cast))
        elif is_for_a_class and wanted["text"] and not has_level_or_size:
            puzzles = _at_one_level(section, space, seed, taken, cast)
        else:
            puzzles = list(
                _searched(section, space, figures.usable(section, space, cast), seed, taken, cast)
            )
    has_the_user_s_order = any(wanted[name] for name in ONE_PUZZLE_EACH)
    if not has_the_user_s_order and len(wanted["trail"] or ()) <= 1:
        puzzles.sort(key=lambda puzzle: puzzle.difficulty)
    if not wanted["captions"]:
        return puzzles
    captioned = zip(puzzles, cycle(wanted["captions"]))
    return [replace(puzzle, caption=caption) for puzzle, caption in captioned]


@contextmanager
def _in_the_section_s_terms(section: Section) -> Iterator[None]:
    """Make a maze's refusal speak of what the user gave, and not of what the book chose for it."""
    given = section.given
    with ExitStack() as stack:
        for option, stands_for in (("theme", "picture"), ("scenes", "picture"), ("names", "text")):
            if option in given and stands_for not in given:
                stack.enter_context(blaming(option, in_place_of=stands_for))
        try:
            yield
        except TooFineError as error:
            if given.keys() & {"width", "height", "recipes"}:
                raise
            raise MisfitError(error.fault, error.option) from None  # the page decided the size


def _at_one_level(
    section: Section, space: PageSpace, seed: int, taken: set[bytes], cast: list[Scene]
) -> list[Puzzle]:
    """Puzzles at the first level that suits every name; or else each near the first level."""
    shown = figures.usable(section, space)
    for level in levels.FOR_A_CLASS:
        trial = section._replace(values=section.values | {"level": (level, level)})
        with suppress(MazeError):
            puzzles = list(_searched(trial, space, shown, seed, set(taken), cast))
            taken |= {search.identity(puzzle.maze.plan) for puzzle in puzzles}
            return puzzles
    return list(_searched(section, space, shown, seed, taken, cast))


def _searched(
    section: Section,
    space: PageSpace,
    shown: list[Figure],
    seed: int,
    taken: set[bytes],
    cast: list[Scene],
) -> Iterator[Puzzle]:
    """A puzzle for each aim, which shows the next figure in turn."""
    wanted, count = section.values, section.values["count"]
    seeds = derive_seeds(seed, 0, count).tolist()
    lengths = [len(_trail_for(section, index)) for index in range(count)]
    theme = scenes.theme_of(wanted)
    has_lessons = wanted["trail"] or wanted["quiz"]
    turns = Turns(section, space, theme) if theme and not has_lessons else None
    for index, aim in enumerate(
        aims.for_trails(aims.for_each_puzzle(wanted, shown), lengths, wanted)
    ):
        progress.report("Choosing puzzles", index / count)
        turn = index % len(shown)
        goal = Goal(aim, _trail_for(section, index), seeds[index], taken)
        goal = turns.goal_for(goal) if turns else goal
        found = _best_of_any_kind(goal, shown[turn], section, space)
        if found is None:
            raise _nothing_found(goal.trail, space.look, len(taken))
        scene, look = found.kind.scene or _in_turn(cast, index), space.look | {"trail": goal.trail}
        if turns and scene:
            found, task_look = turns.take(found, goal, scene)
            look |= task_look
        words = found.kind.words
        _require_level(wanted, aim, found.rating, words)
        taken.add(search.identity(found.maze.plan))
        _send_to_the_back(found.kind, shown[turn], by_grid=len(wanted["grid"] or ()) > 1)
        puzzle = Puzzle(found.maze, found.rating, look, words=words, is_turned=found.kind.is_turned)
        puzzle = replace(puzzle, turns_the_page=found.kind.turns_the_page)
        yield _themed(puzzle, section, scene)


def _best_of_any_kind(
    goal: Goal, figure: Figure, section: Section, space: PageSpace
) -> Found | None:
    """The first kind's maze. If a level was asked for and it misses, the next kinds are tried."""
    finds = []
    for kind in aims.kinds_to_try(figure, goal.difficulty, section.values):
        if section.values["quiz"]:
            found = quizzes.best(goal, kind, section, space)
        else:
            found = search.nearest(goal, kind, section)
        if found:
            finds.append(found)
            if goal.is_level_with(found.rating) or not section.values["level"]:
                break
    return min(finds, key=lambda found: found.fault, default=None)


def _send_to_the_back(kind: Kind, figure: Figure, by_grid: bool) -> None:
    """Let the other kinds go first next time, for variety. Words and pictures keep their best."""
    if not isinstance(kind, Pictured) and not kind.is_words:
        figure.remove(kind)
        figure.append(kind)
        if by_grid:  # each grid that was listed gets as many turns, however many shapes it has
            figure.sort(key=lambda other: other.grid_type is kind.grid_type)


def _nothing_found(trail: Items, look: Values, found_so_far: int) -> MazeError:
    if look["task"]:
        task = [Mention(name, count) for name, count in look["task"].items()]
        return MisfitError(
            "no maze that fits the page has room for {task}", task[0].option, task=task
        )
    if look["quiz"]:
        return MisfitError("no maze that fits the page has room for this quiz", "quiz")
    if trail:
        return MisfitError(
            "no maze that fits the page has room for the {count} items of a trail",
            "trail",
            count=len(trail),
        )
    return MazeError(
        "found only {count:,} different puzzles this small; ask for fewer or larger ones",
        "count",
        count=found_so_far,
    )


def _require_level(wanted: Values, aim: float, rating: float, words: str) -> None:
    """Refuse a puzzle under the level of its aim, or over the highest that was asked for."""
    asked, found = levels.level_of(aim), levels.level_of(rating)
    if not wanted["level"] or asked <= found <= wanted["level"][1]:
        return
    names = {"asked": levels.named(asked), "found": levels.named(found)}
    if words:
        fault = Message(
            "{words} cannot be made {asked} here: the nearest is {found}",
            words=quoted(words),
            **names,
        )
    else:
        fault = Message(
            "such a puzzle cannot be made {asked} here: the nearest is {found}", **names
        )
    if found < asked:  # more room would allow a harder one
        raise MisfitError(fault, "level")
    raise MazeError(fault, "level")


def _from_recipes(section: Section, space: PageSpace, cast: list[Scene]) -> Iterator[Puzzle]:
    for index, options in enumerate(section.values["recipes"]):
        made_by = recipe.resolve(options)
        require_a_path(made_by)
        task = {name: options[name] for name in tasks.NAMES if name in options}
        clashes.BOOK.check(task | {name: section.values[name] for name in ("trail", "quiz")})
        own_space = space._replace(look=space.look | {"task": task})
        is_turned = own_space.spare(made_by.grid) < 1
        if is_turned and own_space.turned().spare(made_by.grid) < 1:
            raise MisfitError(
                "recipe {number} will not fit the page with room for a pencil",
                "recipes",
                number=index + 1,
            )
        look = space.look | {"trail": _trail_for(section, index)}
        maze = fitting.with_ends_for(look, make(made_by).with_endpoints())
        puzzle = Puzzle(maze, measure(maze.plan).difficulty or 0, look, is_turned=is_turned)
        yield _themed(puzzle, section, _in_turn(cast, index))


def _trail_for(section: Section, index: int) -> Items:
    trails: tuple[Items, ...] | None = section.values["trail"]
    return trails[index % len(trails)] if trails else ()


def _in_turn(cast: list[Scene], index: int) -> Scene | None:
    return cast[index % len(cast)] if cast else None


def _themed(puzzle: Puzzle, section: Section, scene: Scene | None) -> Puzzle:
    """The puzzle with a scene's icons and caption. The caption would not suit a user's own icon."""
    if not scene:
        return puzzle
    offered = _icons(scene)
    drawn = {name: icon for name, icon in offered.items() if name not in section.given}
    caption = scene.caption if scene.is_the_user_s else tr(scene.caption)
    caption = caption if len(drawn) == len(offered) else ""
    return replace(puzzle, look=puzzle.look | drawn, caption=caption, scene=scene)


def _icons(scene: Scene) -> Values:
    return {"start_icon": icons.as_icon(scene.start), "finish_icon": icons.as_icon(scene.finish)}
