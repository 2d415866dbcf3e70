"""From an order to its puzzles, and to the files that hold them."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from hedgerow.book import cover, inks, levels, pages, puzzles
from hedgerow.book.layout import ANSWERS_A_PAGE, PUZZLES_A_PAGE, Layout, Part
from hedgerow.book.order import Order, Section, naming
from hedgerow.book.page_space import PageSpace
from hedgerow.book.pages import Contents
from hedgerow.book.puzzles import MisfitError, Puzzle
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.engine.sequence import derive_seeds
from hedgerow.formats.image import png, svg
from hedgerow.formats.print import paper, pdf_file
from hedgerow.shaping import lettering
from hedgerow.support import progress
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import lines_of

_DPI = 300
_EMS_UPRIGHT = 3.4
_LARGER_PAGES = ("A4", "A4-landscape", "A3", "A3-landscape")


def choose(order: Order) -> Contents:
    values = order.values
    parts = tuple(
        Part(
            one["count"],
            int(one["per_page"]),
            bool(one["title"]),
            bool(one["captions"] or one["theme"]),
        )
        for one in (section.values for section in order.sections)
    )
    is_worksheet = values["layout"] == "worksheet"
    layout = Layout(
        values["page"] or paper.UPRIGHT,
        parts,
        int(values["answers_per_page"]),
        is_worksheet,
        bool(values["copyright"]),
        values["blank_backs"],
    )
    if not values["page"] and _has_long_words(order):
        with suppress(MisfitError):  # the longest need more lines than it has
            return _filled(order, replace(layout, size=paper.LANDSCAPE), advise=False)
    return _filled(order, layout, advise=True)


def _filled(order: Order, layout: Layout, advise: bool) -> Contents:
    chosen: list[Puzzle] = []
    taken: set[bytes] = set()
    seeds = derive_seeds(order.values["seed"], 0, len(layout.parts)).tolist()
    for part, section in enumerate(order.sections):
        with naming(section.place):
            try:
                chosen += puzzles.choose(
                    section, _room(layout, part, section), seeds[part], taken, layout.is_worksheet
                )
            except MisfitError as error:
                if not advise:
                    raise
                remedy = _remedy(section, layout, part)
                raise MisfitError(
                    "{fault}; {remedy}", error.option, fault=error, remedy=remedy
                ) from None
    return Contents(order, layout, chosen)


def _room(layout: Layout, part: int, section: Section) -> PageSpace:
    return PageSpace.in_part(layout, part, puzzles.look_of(section))


def _has_long_words(order: Order) -> bool:
    """With no page given, they turn it on its side."""
    values = order.sections[0].values
    lines = (line for text in values["text"] for line in lines_of(text))
    widest = max((lettering.as_line(line, values["font"]).width for line in lines), default=0)
    return len(order.sections) == 1 and values["per_page"] == "1" and widest > _EMS_UPRIGHT


def _remedy(section: Section, layout: Layout, part: int) -> str:
    """Found by trying its hardest puzzle elsewhere."""
    own, level = layout.parts[part], section.values["level"]
    count = len(section.values["text"] or section.values["recipes"] or "1")
    trial = section._replace(
        values=section.values
        | {"count": count, "captions": None, "level": level and (level[1],) * 2}
    )

    def fits(size: tuple[float, float], per_page: int, answers: int) -> bool:
        parts = (*layout.parts[:part], own._replace(per_page=per_page), *layout.parts[part + 1 :])
        other = replace(layout, size=size, parts=parts, answers_per_page=answers)
        try:
            return bool(
                puzzles.choose(trial, _room(other, part, trial), 0, set(), layout.is_worksheet)
            )
        except MazeError:
            return False

    for each, answers in sorted(product(PUZZLES_A_PAGE, ANSWERS_A_PAGE), reverse=True):
        is_roomier = each <= own.per_page and answers <= layout.answers_per_page
        is_new = (each, answers) != (own.per_page, layout.answers_per_page)
        if is_roomier and is_new and fits(layout.size, each, answers):
            key = Mention("answers_per_page", answers)
            return f"what would fit: {Mention('per_page', each)} with {key}"
    for name in _LARGER_PAGES:
        if (size := paper.PAGE.parse(name)) != layout.size and fits(size, 1, 4):
            return f"what would fit: {Mention('page', name)} with {Mention('per_page', 1)}"
    return "ask for smaller or easier puzzles, or a larger page"


def manifest(book: Contents) -> dict[str, Any]:
    pages_of = {
        index: n
        for n, page in enumerate(book.layout.pages, 1)
        if page.kind == "puzzles"
        for index in page.puzzles
    }
    listed = [
        {
            "number": index + 1,
            "recipe": str(puzzle.maze.recipe),
            "page": pages_of[index],
            "difficulty": puzzle.difficulty,
            "level": levels.NAMES[puzzle.level],
        }
        | {
            name: one
            for name, one in (
                ("trail", list(puzzle.look["trail"])),
                ("text", puzzle.words),
                ("caption", puzzle.caption),
            )
            if one
        }
        for index, puzzle in enumerate(book.puzzles)
    ]
    values = book.order.values
    return {
        "title": book.title,
        "layout": values["layout"],
        "seed": values["seed"],
        "pages": len(book.layout.pages),
        "puzzles": listed,
    }


def as_pdf(book: Contents, drawings: list[Drawing]) -> bytes:
    values = book.order.values
    subject = (
        f"Hedgerow {'worksheets' if book.layout.is_worksheet else 'book'}, seed {values['seed']}"
    )
    return pdf_file.write(drawings, book.title, subject, values["author"] or "")


def interior(book: Contents) -> list[Drawing]:
    return pages.set_pages(book, book.layout.pages)


def key(book: Contents) -> list[Drawing]:
    return pages.set_pages(book, book.layout.key_pages)


def wrap(book: Contents) -> list[Drawing]:
    return [cover.set_cover(book)]


def picture_names(count: int, format: str) -> dict[tuple[int, str], str]:
    """The file name for each puzzle's index, and "puzzle" or "solution"."""
    digits = max(len(str(count)), 3)
    return {
        (index, kind): f"{kind}-{index + 1:0{digits}}.{format}"
        for index, kind in product(range(count), ("puzzle", "solution"))
    }


def pictures(book: Contents, format: str) -> dict[str, bytes]:
    """Each puzzle and its solution, by file name, at the size that it has on its page."""
    found, names = {}, picture_names(len(book.puzzles), format)
    for page in (page for page in book.layout.pages if page.kind == "puzzles"):
        box = book.layout.maze_box(book.layout.puzzle_slots(1, page.part)[0], page.part)
        for index, kind in product(page.puzzles, ("puzzle", "solution")):
            progress.report("Drawing puzzles", index / len(book.puzzles))
            puzzle = book.puzzles[index]
            room = box.turned() if puzzle.is_turned else box
            drawing, cell = inks.drawn(replace(puzzle, is_turned=False), room, kind == "solution")
            found[names[index, kind]] = (
                png.for_print(drawing, cell / paper.INCH, _DPI, puzzle.maze)
                if format == "png"
                else svg.render(drawing, cell, puzzle.maze, "pt").encode()
            )
    return found
