"""Sets a book's pages."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hedgerow.book import inks, levels
from hedgerow.book import layout as sizes
from hedgerow.book.layout import Layout, Page
from hedgerow.book.options import LABELS
from hedgerow.book.order import Order
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print import words
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import BLACK, Paper, Sheet
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import make
from hedgerow.grids import LinkKind
from hedgerow.support import progress
from hedgerow.support.fonts.wrapping import LEADING, wrapped
from hedgerow.support.languages import tr, tr_count

_EMBLEM = {"width": 9, "grid": "polar", "endpoints": "center"}  # the maze on the title page
_EMBLEM_DIFFICULTY = 10  # it is drawn as an easy puzzle is
_MOST_SECTION_ICONS = 3
_MOST_LINES_OF_ITEMS = 4
_LONGEST_KEY_TITLE = 69  # characters


class Contents(NamedTuple):
    """All that goes into a book, ready to be set."""

    order: Order
    layout: Layout
    puzzles: list[Puzzle]

    @property
    def title(self) -> str:
        return str(self.order.values["title"] or tr("Mazes"))

    @property
    def title_on_one_line(self) -> str:
        return " ".join(self.title.replace("\\n", " ").split())

    def for_page(self, page: Page) -> "Contents":
        """The book with the layout that a page has, as a worksheet may be turned for its name."""
        is_turned = page.kind == "puzzles" and self.puzzles[page.puzzles[0]].turns_the_page
        return self._replace(layout=self.layout.turned()) if is_turned else self

    def label(self, name: str) -> str:
        """The user's word for one of the `LABELS`, or else the usual one."""
        return str(self.order.values["labels"].get(name) or tr(LABELS[name]))

    def summary(self) -> str:
        """A line with the number of puzzles and their range of levels."""
        found = [puzzle.level for puzzle in self.puzzles]
        first, last = (self.label(levels.NAMES[level]) for level in (min(found), max(found)))
        count = tr_count("{count} maze", "{count} mazes", len(self.puzzles))
        return f"{count} · {first}" if first == last else f"{count} · {first} – {last}"


def set_pages(book: Contents, pages: list[Page]) -> list[Sheet]:
    paper = Paper(book.layout.size, book.order.values["font"])
    for number, page in enumerate(pages, 1):
        progress.report("Setting pages", number / len(pages))
        own = book.for_page(page)
        paper.size, frame = own.layout.size, own.layout.frame(number)
        if page.kind != "blank":
            _SETTERS[page.kind](paper, own, page, number)
        if page.puzzles:
            paper.text(str(number), frame.middle, frame.top + frame.height - 3, 9, align=0.5)
        paper.mazes += [book.puzzles[index].maze for index in page.puzzles]
        paper.end_page()
    return paper.pages


def _title_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.values
    size, box = min(frame.width / 10, frame.height / 12, 44), frame.below(0.08 * frame.height)
    box = box.below(
        paper.paragraph(book.title, box.at_most(0.3 * frame.height), size, "title", True)
    )
    for text, share, name in (
        (values["subtitle"], 0.48, "subtitle"),
        (book.summary(), 0.36, "labels"),
    ):
        if text:
            box = box.below(0.3 * size)
            box = box.below(
                paper.paragraph(text, box.at_most(0.12 * frame.height), max(share * size, 7), name)
            )
    if values["author"]:
        foot = frame.below(0.92 * frame.height)
        paper.paragraph(values["author"], foot, max(0.48 * size, 7), "author", True)
    box = box.below(0.6 * size).at_most(box.height - 0.6 * size - 0.11 * frame.height).narrowed(0.8)
    if book.puzzles[0].look.get("start_icon") and not book.puzzles[0].look["quiz"]:
        _paint(paper, book.puzzles[0], box)
    else:
        maze = make(recipe.resolve(_EMBLEM | {"seed": values["seed"]}))
        _paint(paper, Puzzle(maze, _EMBLEM_DIFFICULTY, {"tint": False}), box, as_answer=True)


def _copyright_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame = book.layout.frame(number)
    paper.paragraph(
        book.order.values["copyright"],
        frame.below(0.68 * frame.height).narrowed(0.9),
        9,
        "copyright",
    )


def _rules_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame = book.layout.frame(number)
    size = max(min(frame.width / 28, frame.height / 34, 16), SMALLEST_TYPE)
    box = frame.below(0.2 * frame.height).narrowed(0.86)
    box = box.below(
        paper.paragraph(book.label("how_to_play"), box, 1.6 * size, "labels", True) + size
    )
    key_page = 1 + [one.kind for one in book.layout.pages].index("answers")
    rules = book.order.values["rules"] or "\n\n".join(_usual_rules(book.puzzles))
    where = tr("The answers begin on page {page}.", page=key_page)
    paper.paragraph(f"{rules}\n\n{where}", box, size, "rules")


def _usual_rules(puzzles: list[Puzzle]) -> Iterator[str]:
    """The rules that at least one of the puzzles needs."""
    plans = [puzzle.maze.plan for puzzle in puzzles]
    has_icons = [bool(one.look.get("start_icon") or one.look.get("finish_icon")) for one in puzzles]
    if not all(has_icons):
        yield tr("Begin at the dot ● and find your way to the star ★ without crossing a wall.")
    if any(has_icons):
        yield tr("Follow the arrows from one picture to the other without crossing a wall.")
    if any(plan.items for plan in plans):
        yield tr("Some mazes have a task, which stands above them.")
    if any(plan.reveals for plan in plans):
        yield tr("Shade in your path to see a picture.")
    if any(puzzle.look["trail"] for puzzle in puzzles):
        yield tr("The letters or numbers show the way.")
    if any(plan.grid.has(LinkKind.UNDERPASS) for plan in plans):
        yield tr("Paths cross over and under each other.")
    if any(plan.grid.has(LinkKind.SEAM) for plan in plans):
        yield tr("A path that leaves by one edge comes in at the other.")
    if any(plan.grid.has(LinkKind.STAIR) for plan in plans):
        yield tr("A stair leads to the one with the same letter or number.")
    if len({puzzle.level for puzzle in puzzles}) > 1:
        yield tr("More stars mean a harder maze.")


def _section_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.sections[page.part].values
    size = min(frame.width / 13, 34)
    first = sum(part.puzzles for part in book.layout.parts[: page.part])
    own = book.puzzles[first : first + values["count"]]
    box = frame.below(0.3 * frame.height).narrowed(0.86)
    _row_of_icons(paper, own, frame.middle, box.top - 1.9 * size, size)
    box = box.below(
        paper.paragraph(values["title"], box.at_most(0.25 * frame.height), size, "title", True)
        + size / 3
    )
    numbers = f"{first + 1}–{first + len(own)}" if len(own) > 1 else str(first + 1)
    paper.rule(frame.middle - size, frame.middle + size, box.top)
    box = box.below(size / 3)
    box = box.below(paper.paragraph(numbers, box, max(0.45 * size, 7), "title") + size / 2)
    if values["note"]:
        paper.paragraph(values["note"], box, max(0.45 * size, 7), "note")


def _row_of_icons(paper: Paper, puzzles: list[Puzzle], x: float, y: float, size: float) -> None:
    """Draw the first few of the puzzles' different start icons, centred on a point."""
    starts = [puzzle.look.get("start_icon") for puzzle in puzzles]
    different = {id(icon): icon for icon in starts if icon}
    icons = list(different.values())[:_MOST_SECTION_ICONS]
    for place, icon in enumerate(icons):
        centre = np.array([x + (place - (len(icons) - 1) / 2) * 3.2 * size, y])
        paper.layers.append(icon.layer("icon", BLACK, centre, 2.5 * size))


def _puzzles_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    layout = book.layout
    if layout.is_worksheet:
        _sheet_header(paper, book, page, layout.frame(number))
    for index, slot in zip(page.puzzles, layout.puzzle_slots(number, page.part), strict=False):
        puzzle = book.puzzles[index]
        _label(paper, book, slot, index)
        if puzzle.caption:
            room = slot.below(sizes.LABEL + 3).at_most(sizes.CAPTION - 2)
            paper.paragraph(puzzle.caption, room, min(slot.width / 26, 18), "captions")
        set_words = words.around(puzzle.maze.plan, puzzle.look, layout.maze_box(slot, page.part))
        paper.layers += set_words.layers
        _paint(paper, puzzle, set_words.maze_box)


def _sheet_header(paper: Paper, book: Contents, page: Page, frame: Box) -> None:
    title = book.order.sections[page.part].values["title"] or book.title
    paper.paragraph(title, frame.at_most(sizes.SHEET_TITLE), 20, "title", True)
    baseline = frame.top + sizes.SHEET_TITLE + 14
    for name, first, last in (("name", 0, 0.62), ("date", 0.66, 1)):
        left = frame.left + first * frame.width
        left += paper.text(book.label(name), left, baseline, 10) + 5
        paper.rule(left, frame.left + last * frame.width, baseline + 2)


def _label(paper: Paper, book: Contents, slot: Box, index: int) -> None:
    """Set a puzzle's number and level close together, so that neither seems a neighbour's."""
    puzzle, size = book.puzzles[index], min(max(slot.width / 20, 8), 13)
    small, name = max(size - 3, SMALLEST_TYPE), _name(paper, book, index, size, slot.width * 0.6)
    mark = "★" * (puzzle.level + 1) + "☆" * (len(levels.NAMES) - 1 - puzzle.level)
    room = slot.width - paper.width_of(name, size, True) - size
    with_its_name = f"{mark}  {book.label(levels.NAMES[puzzle.level])}"
    if paper.width_of(with_its_name, small) <= room:
        mark = with_its_name
    left = slot.left + (room - paper.width_of(mark, small)) / 2
    baseline = slot.top + 14
    name_width = paper.text(name, left, baseline, size, bold=True)
    paper.text(mark, left + size + name_width, baseline, small)


def _name(paper: Paper, book: Contents, index: int, size: float, room: float) -> str:
    """A puzzle's number, and the words that it is made of if there is room for them."""
    name, text = f"{book.label('maze')} {index + 1}", book.puzzles[index].words
    is_named = text and paper.width_of(f"{name} · {text}", size, True) < room
    return f"{name} · {text}" if is_named else name


def _answers_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, heading = book.layout.frame(number), book.label("answers")
    if book.layout.is_worksheet:
        title = book.title_on_one_line
        if len(title) > _LONGEST_KEY_TITLE:
            title = title[: _LONGEST_KEY_TITLE - 1] + "…"
        heading = f"{title} · {heading}"
    paper.paragraph(heading, frame.at_most(sizes.KEY_HEADER - 4), 14, "title", True)
    for index, slot in zip(page.puzzles, book.layout.answer_slots(number), strict=False):
        name = _name(paper, book, index, 8, slot.width)
        paper.text(name, slot.middle, slot.top + 10, 8, bold=True, align=0.5)
        box = slot.below(sizes.KEY_LABEL)
        box = box.below(_list_items(paper, book.puzzles[index], box))
        drawing, cell = inks.drawn(book.puzzles[index], box, as_answer=True, is_small=True)
        # Close under its label, so that no label seems to belong to the maze above it.
        paper.paint(drawing, box.at_most(drawing.size[1] * cell), cell)


def _list_items(paper: Paper, puzzle: Puzzle, box: Box) -> float:
    """Set a trail or a quiz's answers above an answer too small to hold them; return the depth."""
    if not (items := inks.items_of(puzzle)) or inks.shows_its_items(puzzle, box):
        return 0
    size = SMALLEST_TYPE
    lines = wrapped(" · ".join(items), box.width / size, paper.font)
    if len(lines) > _MOST_LINES_OF_ITEMS:
        lines = [*lines[: _MOST_LINES_OF_ITEMS - 1], "…"]
    for row, line in enumerate(lines):
        paper.text(line, box.middle, box.top + size * (1 + LEADING * row), size, align=0.5)
    return len(lines) * LEADING * size


def _paint(paper: Paper, puzzle: Puzzle, box: Box, as_answer: bool = False) -> None:
    drawing, cell = inks.drawn(puzzle, box, as_answer, is_small=as_answer)
    paper.paint(drawing, box, cell)


_SETTERS = {
    "title": _title_page,
    "copyright": _copyright_page,
    "rules": _rules_page,
    "section": _section_page,
    "puzzles": _puzzles_page,
    "answers": _answers_page,
}
