"""The pages of the key, and the answer on the back of a card."""

from hedgerow.book import inks
from hedgerow.book import layout as sizes
from hedgerow.book.contents import Contents, label
from hedgerow.book.layout import Page
from hedgerow.book.pages import parts
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box, fit
from hedgerow.formats.print.typeset import Paper
from hedgerow.support.fonts.wrapping import LEADING, wrapped

_MOST_LINES_OF_ITEMS = 4
_LONGEST_KEY_TITLE = 69  # characters
_HEADING_TYPE, _UNDER_THE_HEADING, _NAME_TYPE, _NAME_DROP = 14, 4, 8, 10  # points


def answers_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    heading = label("answers")
    if book.layout.is_worksheet:
        title = book.title_on_one_line
        if len(title) > _LONGEST_KEY_TITLE:
            title = title[: _LONGEST_KEY_TITLE - 1] + "…"
        heading = f"{title} · {heading}"
    _heading(paper, heading, book.layout.frame(number))
    for index, slot in zip(page.puzzles, _slots_for(book, page, number), strict=False):
        name = parts.puzzle_name(paper, book, index, _NAME_TYPE, slot.width)
        paper.text(name, slot.middle, slot.top + _NAME_DROP, _NAME_TYPE, bold=True, align=0.5)
        box = slot.below(sizes.KEY_LABEL)
        box = box.below(_list_items(paper, book.puzzles[index], box))
        drawing, cell = inks.drawn(book.puzzles[index], box, as_answer=True, is_small=True)
        # Close under its label, so that no label seems to belong to the maze above it.
        paper.paint(drawing, box.at_most(drawing.size[1] * cell), cell)


def _slots_for(book: Contents, page: Page, number: int) -> list[Box]:
    """The usual slots; or a row for each name, if the finest of them is larger that way."""
    puzzles, usual = [book.puzzles[one] for one in page.puzzles], book.layout.answer_slots(number)
    if not all(puzzle.words and not puzzle.is_turned for puzzle in puzzles):
        return usual

    def finest_cell(slots: list[Box]) -> float:
        box = slots[0].below(sizes.KEY_LABEL)
        return min(fit(puzzle.maze.plan.grid, box, {}).cell for puzzle in puzzles)

    return max(usual, book.layout.answer_rows(number, len(usual)), key=finest_cell)


def back_of_a_card(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, puzzle = book.layout.frame(number), book.puzzles[page.puzzles[0]]
    _heading(paper, label("solution"), frame)
    box = frame.below(sizes.KEY_HEADER)
    parts.paint(paper, puzzle, box.below(_list_items(paper, puzzle, box)), as_answer=True)


def _heading(paper: Paper, text: str, frame: Box) -> None:
    room = frame.at_most(sizes.KEY_HEADER - _UNDER_THE_HEADING)
    paper.paragraph(text, room, _HEADING_TYPE, "title", True)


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
