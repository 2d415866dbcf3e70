"""Puzzle books and worksheets, as PDF."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from hedgerow import grids
from hedgerow.api.keywords import BookOptions
from hedgerow.api.signatures import taking
from hedgerow.book import levels, pages, puzzles
from hedgerow.book.layout import ANSWERS_A_PAGE, PUZZLES_A_PAGE, Layout
from hedgerow.book.styles import OWN_FIGURES, SHAPES, Style, choose_styles
from hedgerow.drawing import style
from hedgerow.drawing.trails import TRAIL, Items, type_size
from hedgerow.formats.print import paper
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.options import ALGORITHM_LIST, EXPERT, SEED, SHAPING, TUNING
from hedgerow.shaping import hidden, masks
from hedgerow.support import files
from hedgerow.support.errors import MazeError, named
from hedgerow.support.options import (
    Option,
    Values,
    choice,
    files_named,
    parse_options,
    several,
    take,
    whole,
    without_none,
)

_OURS = b"/Creator (Hedgerow)"
_PASSED_ON = (*TUNING, *SHAPING)
_LAYOUT = choice(
    "layout",
    "A bound book, or loose worksheets with a separate key.",
    ("book", "worksheet"),
    "book",
)


def _as_trails(value: Any) -> tuple[Items, ...]:
    """A list of single letters or of numbers is one trail."""
    if isinstance(value, str):
        value = [one for one in value.split("|") if one.strip()] or [value]
    elif all(isinstance(one, int) or len(one) == 1 for one in value):
        value = [value]
    return tuple(map(TRAIL.convert, value))


OPTIONS = (
    whole("count", "How many puzzles; 30 by default.", 1, 5000, 30),
    paper.TITLE,
    paper.PAGE,
    _LAYOUT,
    choice("per_page", "Puzzles on a page.", map(str, PUZZLES_A_PAGE), "1").typed("int | str"),
    choice(
        "answers_per_page", "Answers on a page of the key.", map(str, ANSWERS_A_PAGE), "4"
    ).typed("int | str"),
    levels.LEVEL,
    SEED,
    several(grids.GRID, "grid", "A grid, or several with commas between."),
    several(choice("shape", "", SHAPES), "shape", f"Outlines, from {', '.join(SHAPES)}."),
    ALGORITHM_LIST,
    several(masks.MASK, "mask", "Pictures to use as masks, with commas between."),
    masks.INVERT,
    several(masks.TEXT, "text", "Words to make into mazes, with commas between."),
    masks.FONT,
    several(hidden.REVEAL, "reveal", "Words for the solutions to draw, with commas between."),
    several(hidden.REVEAL_MASK, "reveal_mask", "Pictures for the solutions to draw."),
    choice("difficulty", "Build every maze to mislead; the level still says how hard.", [EXPERT]),
    replace(
        TRAIL,
        help="A trail for every puzzle; or several in turn, with | between.",
        convert=_as_trails,
        annotation="str | Sequence[str]",
    ),
    replace(grids.WIDTH, help="One width for every puzzle, in place of a level."),
    replace(grids.HEIGHT, help="One height for every puzzle."),
    *grids.WAYS,
    style.STYLE,
    *_PASSED_ON,
)


_DEFAULTS = {option.name: option.default for option in OPTIONS}


class Book(NamedTuple):
    pdf: bytes
    key: bytes | None  # of worksheets; a book has its own
    manifest: dict[str, Any]
    mazes: list[MazeData]


@taking(OPTIONS)
def make_book(
    path: files.PathLike,
    *,
    key: files.PathLike | None = None,
    manifest: files.PathLike | None = None,
    **options: Unpack[BookOptions],
) -> dict[str, Any]:
    """Write a puzzle book or worksheets, and return the manifest. See docs/printing.md.

    The key of worksheets goes to `key`, by default beside `path` with `-key` in its name.
    """
    target = files.as_path(path)
    if target.suffix.lower() != ".pdf":
        raise MazeError(f"a book is a PDF, so {target.name!r} should end in .pdf")
    has_key = _LAYOUT.parse(options.get("layout") or _LAYOUT.default) == "worksheet"
    if key and not has_key:
        raise MazeError("a separate key applies only to layout=worksheet", "key")
    listed = files.as_path(manifest) if manifest else None
    paths = (target, key_path(path, key) if has_key else None, listed)
    files.check_targets([place for place in paths if place], files_named(OPTIONS, options))
    if not key and paths[1] and paths[1].is_file() and _OURS not in files.read_bytes(paths[1]):
        raise MazeError(f"the key would replace {paths[1]}; move that, or name a key", "key")
    book = build(dict(options))
    listing = json.dumps(book.manifest, indent=2, ensure_ascii=False).encode() + b"\n"
    contents = zip(paths, (book.pdf, book.key, listing), strict=True)
    files.write_all({place: data for place, data in contents if place and data})
    return book.manifest


def key_path(path: files.PathLike, key: files.PathLike | None) -> Path:
    sheets = files.as_path(path)
    return files.as_path(key) if key else sheets.with_stem(f"{sheets.stem}-key")


def build(given: Values, declared: Sequence[Option] = OPTIONS) -> Book:
    given = without_none(given)
    wanted = _DEFAULTS | parse_options(declared, given, "a book")
    fixed_size = bool(wanted["width"] or wanted["height"])
    if fixed_size and wanted["level"]:
        raise MazeError("a level chooses the sizes, so give either a level or a size", "level")
    title, extra = wanted["title"] or "Mazes", take(given, _PASSED_ON)
    paper.check_title(title)
    seed = recipe.draw_seed() if wanted["seed"] is None else wanted["seed"]
    extra |= without_none({"difficulty": wanted["difficulty"]})
    trails = wanted["trail"] or ()
    is_inset = wanted["style"] == "inset" or bool(wanted["weave"])
    algorithms = wanted["algorithm"] or puzzles.ALGORITHMS_BY_DEFAULT
    if not wanted["algorithm"]:
        extra.setdefault("pick", puzzles.MIXED_PICK)
    layout = Layout(
        wanted["page"] or paper.UPRIGHT,
        wanted["count"],
        int(wanted["per_page"]),
        int(wanted["answers_per_page"]),
        wanted["layout"] == "worksheet",
        min((type_size(trail, is_inset) for trail in trails), default=None),
        is_inset,
    )
    styles = _fitting_styles(wanted, algorithms, layout)
    if (
        not styles
        and (wanted["text"] or wanted["reveal"] or wanted["floors"] > 1)
        and not wanted["page"]
    ):
        layout = replace(layout, page=paper.LANDSCAPE)
        styles = _fitting_styles(wanted, algorithms, layout)
    if not styles:
        raise _does_not_fit(wanted, algorithms, layout)
    low, high = levels.WITH_TRAILS if trails else levels.DEFAULT
    top = min(_hardest_level(styles), high)
    level_range = wanted["level"] or (min(low, max(top - 1, 0)), top)
    own = any(wanted[name] for name in (*OWN_FIGURES, "shape"))
    targets = puzzles.aims(layout.count, level_range, _reach(styles))
    if fixed_size:
        targets = [styles[0].cell_counts[0] / puzzles.CELLS_A_POINT] * layout.count
    chosen = puzzles.choose_puzzles(
        targets, styles, algorithms, extra, seed, own or fixed_size, trails
    )
    listed = [
        {
            "number": index + 1,
            "recipe": str(puzzle.maze.recipe),
            "page": layout.page_of(index),
            "difficulty": puzzle.difficulty,
            "level": levels.NAMES[puzzle.level],
        }
        | ({"trail": list(puzzle.trail)} if puzzle.trail else {})
        for index, puzzle in enumerate(chosen)
    ]
    manifest = {
        "title": title,
        "layout": wanted["layout"],
        "seed": seed,
        "pages": layout.page_count,
        "puzzles": listed,
    }
    mazes = [puzzle.maze for puzzle in chosen]
    if layout.worksheet:
        return Book(*pages.set_worksheets(layout, chosen, title, seed), manifest, mazes)
    return Book(pages.set_book(layout, chosen, title, seed), None, manifest, mazes)


def _reach(styles: list[Style]) -> float:
    return max(one.cell_counts[-1] for one in styles) / puzzles.CELLS_A_POINT


def _hardest_level(styles: list[Style]) -> int:
    return max(sum(low <= _reach(styles) for low, _ in levels.AIMS) - 1, 0)


def _fitting_styles(wanted: Values, algorithms: tuple[str, ...], layout: Layout) -> list[Style]:
    """Nothing, if the layout cannot hold what was asked for."""
    styles = choose_styles(wanted, algorithms, layout)
    fitting = [one for one in styles if one.sizes]
    if not fitting or (len(fitting) < len(styles) and any(map(wanted.get, OWN_FIGURES))):
        return []
    return [] if wanted["level"] and wanted["level"][1] > _hardest_level(fitting) else fitting


def _does_not_fit(wanted: Values, algorithms: tuple[str, ...], layout: Layout) -> MazeError:
    remedies = []
    if wanted["level"] and (
        easier := _fitting_styles(wanted | {"level": None}, algorithms, layout)
    ):
        remedies.append(f"levels up to {levels.NAMES[_hardest_level(easier)]}")
    for puzzle_count, answer_count in sorted(product(PUZZLES_A_PAGE, ANSWERS_A_PAGE), reverse=True):
        if puzzle_count <= layout.per_page and answer_count <= layout.answers_per_page:
            roomier = replace(layout, per_page=puzzle_count, answers_per_page=answer_count)
            if _fitting_styles(wanted, algorithms, roomier):
                answers = named("answers_per_page", answer_count)
                remedies.append(f"{named('per_page', puzzle_count)} with {answers}")
                break
    for name in ("A4", "A4-landscape", "A3", "A3-landscape") if len(remedies) < 2 else ():
        larger = replace(layout, page=paper.PAGE.parse(name), per_page=1, answers_per_page=4)
        if _fitting_styles(wanted, algorithms, larger):
            remedies.append(f"{named('page', name)} with {named('per_page', 1)}")
            break
    too_large = (one for one in choose_styles(wanted, algorithms, layout) if not one.sizes)
    named_ones = (s.options.get("text") or s.options.get("reveal") for s in too_large)
    words = ", ".join(map(repr, filter(None, named_ones)))
    fitting = ", or ".join(remedies) or "smaller puzzles, shorter words or a larger page"
    return MazeError(
        f"{words or 'these puzzles'} will not fit the page with room for a pencil and a legible "
        f"key; what would fit: {fitting}",
        "level" if wanted["level"] else "per_page",
    )
