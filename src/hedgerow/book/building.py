"""From an order to its puzzles, and to the files that hold them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from hedgerow.book import audience, cover, figures, inks, levels, pages, planning, puzzles
from hedgerow.book.contents import Contents
from hedgerow.book.layout import ANSWERS_A_PAGE, PUZZLES_A_PAGE, Layout
from hedgerow.book.order import Order, Section, naming
from hedgerow.book.page_space import MisfitError, PageSpace
from hedgerow.book.puzzles import Puzzle
from hedgerow.book.word_kinds import CrowdedError
from hedgerow.drawing.teaching import notes, question_list
from hedgerow.engine.sequence import derive_seeds
from hedgerow.formats.image import png, svg
from hedgerow.formats.print import cards, paper, pdf_file, words
from hedgerow.formats.print.typeset import Sheet
from hedgerow.shaping import lettering
from hedgerow.support import progress
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import lines_of

_DPI = 300
_LIST_TYPE = 14  # points
_EMS_UPRIGHT = 3.4  # the widest line of words that suits an upright page
_LARGER_PAGES = ("A4", "A4-landscape", "A3", "A3-landscape")
_FEWEST_DIGITS = 3  # in the number of a picture's file


def choose(order: Order) -> Contents:
    """Lay out the book's pages, and choose puzzles that fit them."""
    values = order.values
    layout = planning.layout_for(order, values["page"] or paper.UPRIGHT)
    is_bound = not (layout.is_worksheet or values["fold"])
    if not values["page"] and is_bound and _has_long_words(order):
        with suppress(MisfitError):  # the longest need more lines than it has
            return _filled(order, planning.layout_for(order, paper.LANDSCAPE), advise=False)
    return _filled(order, layout, advise=True)


def _filled(order: Order, layout: Layout, advise: bool) -> Contents:
    """The layout with its puzzles. To `advise` is to say what would fit, which is slow to find."""
    chosen: list[Puzzle] = []
    taken: set[bytes] = set()
    seeds = derive_seeds(order.values["seed"], 0, len(layout.parts)).tolist()
    for part, section in enumerate(audience.addressed(one, order) for one in order.sections):
        with naming(section.place):
            try:
                chosen += _puzzles_for(section, layout, part, seeds[part], taken, chosen)
            except MisfitError as error:
                if not advise:
                    raise
                remedy = _remedy(section, layout, part) or _last_resort(error)
                raise MisfitError(
                    "{fault}; {remedy}", error.option, fault=error, remedy=remedy
                ) from None
    return Contents(order, planning.with_lessons(layout, order, chosen), chosen)


def _puzzles_for(
    section: Section, layout: Layout, part: int, seed: int, taken: set[bytes], earlier: list[Puzzle]
) -> list[Puzzle]:
    space = PageSpace.in_part(layout, part, puzzles.look_of(section))
    is_a_sheet_each = layout.is_worksheet and layout.parts[part].per_page == 1
    if is_a_sheet_each and not layout.card_sheet and section.values["text"]:
        turned = PageSpace.in_part(layout.turned(), part, space.look)
        space = space._replace(on_a_turned_page=turned._replace(answer=space.answer))
    return puzzles.choose(section, space, seed, taken, layout.is_worksheet, earlier)


def _has_long_words(order: Order) -> bool:
    """Whether the book is of words, one to a page, that would be better on a page on its side."""
    values = order.sections[0].values
    lines = (line for text in values["text"] for line in lines_of(text))
    widest = max((lettering.as_line(line, values["font"]).width for line in lines), default=0)
    return len(order.sections) == 1 and values["per_page"] == "1" and widest > _EMS_UPRIGHT


def _remedy(section: Section, layout: Layout, part: int) -> Message | None:
    """Advice on what would fit, found by trying the section's hardest puzzles in other ways."""
    for trial, other, first, second in _alternatives(_hardest_of(section), layout, part):
        with suppress(MazeError):
            _puzzles_for(trial, other, part, seed=0, taken=set(), earlier=[])
            return Message("what would fit: {first} with {second}", first=first, second=second)
    return None


def _alternatives(
    section: Section, layout: Layout, part: int
) -> Iterator[tuple[Section, Layout, Mention, Mention]]:
    """Changes that might make a section fit, each with the two options that give it."""
    if section.values["text"] and section.values["grid"]:  # other grids need larger letters
        per_page = Mention("per_page", layout.parts[part].per_page)
        for grid in figures.GRIDS_FOR_WORDS:
            if grid not in section.values["grid"]:
                regridded = section._replace(values=section.values | {"grid": (grid,)})
                yield regridded, layout, Mention("grid", grid), per_page
    for roomier in _roomier_layouts(layout, part):
        yield section, *roomier


def _last_resort(error: MisfitError) -> Message:
    if isinstance(error, CrowdedError) and error.option:
        return Message("give no {name}, or shorter words", name=Mention(error.option))
    return Message("ask for smaller or easier puzzles, or a larger page")


def _hardest_of(section: Section) -> Section:
    """The section cut down to one puzzle, or one for each word or recipe, at its highest level."""
    values = section.values
    own = values["text"] or values["recipes"]
    changes: dict[str, Any] = {"count": len(own) if own else 1, "captions": None}
    if values["level"]:
        _, highest = values["level"]
        changes["level"] = (highest, highest)
    return section._replace(values=values | changes)


def _roomier_layouts(layout: Layout, part: int) -> Iterator[tuple[Layout, Mention, Mention]]:
    """Layouts with more room, least changed first, each with the two options that give it."""
    now = layout.parts[part].per_page, layout.answers_per_page
    for each, answers in sorted(product(PUZZLES_A_PAGE, ANSWERS_A_PAGE), reverse=True):
        if each <= now[0] and answers <= now[1] and (each, answers) != now:
            other = layout.rearranged(part, each, answers)
            yield other, Mention("per_page", each), Mention("answers_per_page", answers)
    roomiest = layout.rearranged(part, 1, min(ANSWERS_A_PAGE))
    for name in _LARGER_PAGES:
        sheet = paper.PAGE.parse(name)
        size = cards.panel_of(sheet) if layout.card_sheet else sheet
        if size != layout.size:
            yield replace(roomiest, size=size), Mention("page", name), Mention("per_page", 1)


def manifest(book: Contents) -> dict[str, Any]:
    """A description of the book and of each puzzle, ready for JSON."""
    listed = [
        _entry(book.puzzles[index], index + 1, page_number)
        for page_number, page in enumerate(book.layout.pages, 1)
        if page.kind == "puzzles"
        for index in page.puzzles
    ]
    values = book.order.values
    return {
        "title": book.title,
        "layout": values["layout"],
        "seed": values["seed"],
        "pages": len(book.layout.pages),
        "puzzles": listed,
    }


def _entry(puzzle: Puzzle, number: int, page: int) -> dict[str, Any]:
    entry = {
        "number": number,
        "recipe": str(puzzle.maze.recipe),
        "page": page,
        "difficulty": puzzle.difficulty,
        "level": levels.NAMES[puzzle.level],
    }
    extras = {"trail": list(puzzle.look["trail"]), "text": puzzle.words, "caption": puzzle.caption}
    extras["answers"] = list(inks.items_of(puzzle)) if puzzle.look["quiz"] else []
    return entry | {name: value for name, value in extras.items() if value}


def as_pdf(book: Contents, sheets: list[Sheet]) -> bytes:
    values = book.order.values
    kind = "worksheets" if book.layout.is_worksheet else "book"
    subject = f"Hedgerow {kind}, seed {values['seed']}"
    # Each page would otherwise hold a second copy of its art, which trebles the file.
    return pdf_file.write(sheets, book.title, subject, values["author"] or "", holds_art=False)


def interior(book: Contents) -> list[Sheet]:
    if book.layout.card_sheet:
        return pages.set_cards(book, book.layout.card_sheet)
    return pages.set_pages(book, book.layout.pages)


def key(book: Contents) -> list[Sheet]:
    return pages.set_pages(book, book.layout.key_pages)


def wrap(book: Contents) -> list[Sheet]:
    return [cover.set_cover(book)]


def picture_names(count: int, format: str) -> dict[tuple[int, str], str]:
    """The file name for each puzzle's index, and "puzzle" or "solution"."""
    digits = max(len(str(count)), _FEWEST_DIGITS)
    return {
        (index, kind): f"{kind}-{index + 1:0{digits}}.{format}"
        for index, kind in product(range(count), ("puzzle", "solution"))
    }


def pictures(book: Contents, format: str) -> dict[str, bytes]:
    """A picture of each puzzle and of its solution, by file name, as large as on its page."""
    found, names = {}, picture_names(len(book.puzzles), format)
    for page in (page for page in book.layout.pages if page.kind == "puzzles"):
        layout = book.for_page(page).layout
        box = layout.maze_box(layout.puzzle_slots(1, page.part)[0], page.part)
        for index, kind in product(page.puzzles, ("puzzle", "solution")):
            progress.report("Drawing puzzles", index / len(book.puzzles))
            puzzle = book.puzzles[index]
            room = words.around(puzzle.maze.plan, puzzle.look, box).maze_box
            room = room.turned() if puzzle.is_turned else room
            drawing, cell = inks.drawn(replace(puzzle, is_turned=False), room, kind == "solution")
            if question_list.is_needed(puzzle.look):  # without its list, the picture is no puzzle
                look = puzzle.look | {"solution": kind == "solution"}
                drawing = notes.under(drawing, puzzle.maze.plan, look, cell, _LIST_TYPE)
            found[names[index, kind]] = (
                png.for_print(drawing, cell / paper.INCH, _DPI, puzzle.maze)
                if format == "png"
                else svg.render(drawing, cell, puzzle.maze, "pt").encode()
            )
    return found
