"""Chooses a section's puzzles: varied, all different, and of the levels that were asked for."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis.stats import measure
from hedgerow.book import kinds, levels, search
from hedgerow.book.kinds import Kind
from hedgerow.book.options import LOOK, PASSED_ON
from hedgerow.book.order import Section
from hedgerow.book.page_space import PageSpace
from hedgerow.book.themes import THEMES, Scene
from hedgerow.drawing import fitting, icons
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import TUNING
from hedgerow.support import progress
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.options import Values, lines_of, take, without_none

_IN_THEIR_ORDER = ("text", "mask", "reveal", "reveal_mask", "recipes")


@dataclass(frozen=True)
class Puzzle:
    maze: MazeData
    difficulty: float
    look: Values  # the drawing options that were asked for, or that its theme gives
    caption: str = ""
    words: str = ""  # that the maze is made of
    is_turned: bool = False

    @property
    def level(self) -> int:
        return levels.level_of(self.difficulty)


class MisfitError(MazeError):
    """A larger page, or fewer puzzles on it, might do."""


def look_of(section: Section) -> Values:
    wanted = section.values
    look = {one.name: wanted[one.name] for one in LOOK if one.name in section.given}
    if wanted["theme"]:  # they all take the same room
        look = _icons(THEMES[wanted["theme"]][0]) | look
    return look | {"font": wanted["font"], "trails": wanted["trail"], "tint": wanted["tint"]}


def usable_figures(section: Section, room: PageSpace) -> list[list[Kind]]:
    """A word or a picture that cannot be shown is refused. Of the usual variety, any will do."""
    wanted = section.values
    common = take(dict(section.given), PASSED_ON) | {
        name: wanted[name] for name in ("width", "height", "difficulty")
    }
    take(common, TUNING)
    common |= {name: wanted[name] for name in ("floors", "wrap") if name in common}
    if wanted["algorithm"] and len(wanted["algorithm"]) == 1:
        common["algorithm"] = wanted["algorithm"][0]
    figures, misfits = kinds.figures(wanted, without_none(common), room), []
    if figures[0][0].scene:
        figures = [one for one in figures if any(kind.widths for kind in one)] or figures
    for figure in figures:
        if not any(kind.widths for kind in figure):
            if all(kind.refusal for kind in figure):
                raise figure[0].refusal or AssertionError
            words = figure[0].options.get("text") or figure[0].options.get("reveal")
            misfits.append(repr(" ".join(lines_of(words))) if words else "these puzzles")
    if misfits:
        fault = "will not fit the page with room for a pencil and a legible key"
        raise MisfitError(f"{', '.join(dict.fromkeys(misfits))} {fault}", "per_page")
    _require_a_use_for_each(wanted, [kind for figure in figures for kind in figure])
    return figures


def _require_a_use_for_each(wanted: Values, every: list[Kind]) -> None:
    """A listed grid or algorithm that goes with none of the figures is not left out unsaid."""
    for grid in wanted["grid"] or ():
        own = [kind for kind in every if kind.options["grid"] == grid]
        if own and all(not kind.widths and kind.refusal for kind in own):
            raise own[0].refusal or AssertionError
    for name in wanted["algorithm"] or ():
        usable = (kind.at(kind.widths[0]) for kind in every if kind.widths)
        if not any(ALGORITHMS[name].runs_on(one.grid) for one in usable):
            raise MazeError(f"{name} needs a plain, full rectangle of square cells", "algorithm")


def choose(
    section: Section, room: PageSpace, seed: int, taken: set[bytes], is_for_a_class: bool
) -> list[Puzzle]:
    wanted = section.values
    if wanted["recipes"]:
        puzzles = list(_from_recipes(section, room))
    elif is_for_a_class and wanted["text"] and not (wanted["level"] or _is_sized(wanted)):
        puzzles = _at_one_level(section, room, seed, taken)
    else:
        puzzles = list(_searched(section, room, usable_figures(section, room), seed, taken))
    if not any(wanted[name] for name in _IN_THEIR_ORDER):
        puzzles.sort(key=lambda puzzle: puzzle.difficulty)
    captions = wanted["captions"]
    return (
        [replace(p, caption=captions[n % len(captions)]) for n, p in enumerate(puzzles)]
        if captions
        else puzzles
    )


def _is_sized(wanted: Values) -> bool:
    return bool(wanted["width"] or wanted["height"])


def _at_one_level(section: Section, room: PageSpace, seed: int, taken: set[bytes]) -> list[Puzzle]:
    """The first level that every name can be made at; or else each as near the first as it can."""
    figures = usable_figures(section, room)
    for level in levels.FOR_A_CLASS:
        trial = section._replace(values=section.values | {"level": (level, level)})
        with suppress(MazeError):
            puzzles = list(_searched(trial, room, figures, seed, set(taken)))
            taken |= {search.identity(puzzle.maze.plan) for puzzle in puzzles}
            return puzzles
    return list(_searched(section, room, figures, seed, taken))


def _searched(
    section: Section, room: PageSpace, figures: list[list[Kind]], seed: int, taken: set[bytes]
) -> Iterator[Puzzle]:
    wanted, tuning = section.values, take(dict(section.given), TUNING)
    count, aims = wanted["count"], _aims(wanted, figures)
    for index, own_seed in enumerate(derive_seeds(seed, 0, count).tolist()):
        progress.report("Choosing puzzles", index / count)
        figure, aim = figures[index % len(figures)], aims[index]
        trail = wanted["trail"][index % len(wanted["trail"])] if wanted["trail"] else ()
        tried: list[tuple[float, int, search.Found, Kind]] = []
        is_words = "text" in figure[0].options
        for kind in islice(_best_first(figure, aim, wanted), None if is_words else 3):
            if found := search.nearest(aim, kind, wanted, tuning, trail, own_seed, taken):
                tried.append((found.fault(aim), len(tried), found, kind))
                if levels.level_of(found.rating) == levels.level_of(aim) or not wanted["level"]:
                    break
        if not tried and trail:
            fault = f"no maze that fits the page has room for the {len(trail)} items of a trail"
            raise MisfitError(fault, "trail")
        if not tried:
            fault = f"found only {len(taken):,} different puzzles this small"
            raise MazeError(f"{fault}; ask for fewer or larger ones", "count")
        *_, found, kind = min(tried)
        assert found.maze
        words = " ".join(lines_of(wanted["text"][index % len(figures)])) if is_words else ""
        _require_level(wanted, aim, found.rating, words)
        taken.add(search.identity(found.maze.plan))
        if not kind.scene and not is_words:  # the kind that has waited longest goes next
            figure.append(figure.pop(figure.index(kind)))
        puzzle = Puzzle(
            found.maze, found.rating, room.look | {"trail": trail}, "", words, kind.is_turned
        )
        yield _themed(puzzle, section, kind.scene, index)


def _from_recipes(section: Section, room: PageSpace) -> Iterator[Puzzle]:
    wanted = section.values
    for index, options in enumerate(wanted["recipes"]):
        made_by = recipe.resolve(options)
        turned = room.spare(made_by.grid) < 1
        if turned and room.turned().spare(made_by.grid) < 1:
            raise MisfitError(
                f"recipe {index + 1} will not fit the page with room for a pencil", "recipes"
            )
        look = room.look | {
            "trail": wanted["trail"][index % len(wanted["trail"])] if wanted["trail"] else ()
        }
        maze = fitting.with_ends_for(look, make(made_by).with_endpoints())
        yield _themed(
            Puzzle(maze, measure(maze.plan).difficulty or 0, look, is_turned=turned),
            section,
            None,
            index,
        )


def _themed(puzzle: Puzzle, section: Section, scene: Scene | None, index: int) -> Puzzle:
    if not (theme := section.values["theme"]):
        return puzzle
    scene = scene or THEMES[theme][index % len(THEMES[theme])]
    drawn = {name: icon for name, icon in _icons(scene).items() if name not in section.given}
    caption = tr(scene.caption) if len(drawn) == 2 else ""
    return replace(puzzle, look=puzzle.look | drawn, caption=caption)


def _icons(scene: Scene) -> Values:
    return {"start_icon": icons.as_icon(scene.start), "finish_icon": icons.as_icon(scene.finish)}


def _aims(wanted: Values, figures: list[list[Kind]]) -> list[float]:
    """A difficulty for each puzzle, with an equal share for each level."""
    count, reach = wanted["count"], 1e9
    if wanted["level"]:
        low, high = wanted["level"]
    elif wanted["text"]:
        low = high = levels.FOR_A_CLASS[0]
    else:
        low, high = levels.FOR_CHILDREN if wanted["trail"] or wanted["theme"] else levels.DEFAULT
        if high > levels.FOR_CHILDREN[1]:  # as much of the usual range as fits
            usable = [
                kind
                for figure in figures
                for kind in figure
                if not _is_for_beginners(kind, wanted) and kind.widths
            ]
            reach = max((kind.cells_at(-1) for kind in usable), default=1e9) / search.CELLS_A_POINT
            high = min(max(sum(least <= reach for least, _ in levels.AIMS) - 1, 0), high)
            low = min(low, max(high - 1, 0))
    bands, aims = levels.AIMS[low : high + 1], []
    for index in range(count):
        place = 0.5 if wanted["text"] and low == high else len(bands) * index / max(count - 1, 1)
        least, most = bands[band := min(int(place), len(bands) - 1)]
        aims.append(least + (max(min(most, reach), least) - least) * (place - band))
    return aims


def _is_for_beginners(kind: Kind, wanted: Values) -> bool:
    """Organic cells stand in for a jagged outline, unless they were asked for or keep a figure."""
    return kind.options["grid"] == "organic" and not (wanted["grid"] or kind.is_a_figure)


def _best_first(figure: list[Kind], aim: float, wanted: Values) -> Iterable[Kind]:
    if "text" in figure[0].options:  # already in order, and slow to measure
        is_gentle = levels.level_of(aim) < 2
        return (k for k in sorted(figure, key=lambda k: k.is_gentle != is_gentle) if k.widths)
    is_beginner, cells = levels.level_of(aim) == 0, aim * search.CELLS_A_POINT

    def misfit(kind: Kind) -> tuple[bool, float]:
        wants_gentle = is_beginner or (kind.is_a_figure and levels.level_of(aim) == 1)
        is_unsuited = not kind.is_gentle if wants_gentle else _is_for_beginners(kind, wanted)
        if not kind.widths:
            return True, 1e9
        return is_unsuited, max(kind.cells_at(0) / cells / 1.2, cells / kind.cells_at(-1), 1)

    suited = [kind for kind in figure if is_beginner or not _is_for_beginners(kind, wanted)]
    is_enough = len(suited) > 3 and any(kind.widths for kind in suited)
    return [kind for kind in sorted(suited if is_enough else figure, key=misfit) if kind.widths]


def _require_level(wanted: Values, aim: float, rating: float, words: str) -> None:
    asked, found = levels.level_of(aim), levels.level_of(rating)
    if not wanted["level"] or asked <= found <= wanted["level"][1]:
        return
    what = repr(words) if words else "such a puzzle"
    fault = (
        f"{what} cannot be made {levels.NAMES[asked]} here: the nearest is {levels.NAMES[found]}"
    )
    raise (MisfitError if found < asked else MazeError)(fault, "level")
