"""A page of puzzles, with their numbers, levels, captions and instructions."""

from hedgerow.book import layout as sizes
from hedgerow.book import levels
from hedgerow.book.contents import Contents, label
from hedgerow.book.layout import Page
from hedgerow.book.pages import parts
from hedgerow.formats.print import words
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import Paper

# In points:
_LARGEST_CAPTION, _LARGEST_CAPTION_FOR_A_CHILD, _OVER_A_CAPTION, _ROUND_A_CAPTION = 18, 24, 3, 2
_SHEET_TITLE_TYPE, _NAME_LINE_DROP, _NAME_TYPE, _NAME_TYPE_FOR_A_CHILD = 20, 14, 10, 14
_SMALLEST_NUMBER, _LARGEST_NUMBER, _NUMBER_DROP = 8, 13, 14


def puzzles_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    layout = book.layout
    if layout.is_worksheet:
        _sheet_header(paper, book, page, layout.frame(number))
    for index, slot in zip(page.puzzles, layout.puzzle_slots(number, page.part), strict=False):
        puzzle = book.puzzles[index]
        if not layout.card_sheet:
            _number_and_level(paper, book, slot, index)
        if puzzle.caption:
            depth = layout.parts[page.part].caption_depth - _ROUND_A_CAPTION
            room = slot.below(sizes.LABEL + _OVER_A_CAPTION).at_most(depth)
            _caption(paper, book, puzzle.caption, room)
        set_words = words.around(puzzle.maze.plan, puzzle.look, layout.maze_box(slot, page.part))
        paper.layers += set_words.layers
        parts.paint(paper, puzzle, set_words.maze_box)


def _caption(paper: Paper, book: Contents, text: str, room: Box) -> None:
    if book.is_for_children:
        size: float = int(min(max(room.width / 21, book.least_type), _LARGEST_CAPTION_FOR_A_CHILD))
        paper.paragraph(text, room, size, "captions", True, parts.accent_of(book))
    else:
        size = min(max(room.width / 26, SMALLEST_TYPE), _LARGEST_CAPTION)
        paper.paragraph(text, room, size, "captions")


def _sheet_header(paper: Paper, book: Contents, page: Page, frame: Box) -> None:
    title = book.order.sections[page.part].values["title"] or book.title
    paper.paragraph(title, frame.at_most(sizes.SHEET_TITLE), _SHEET_TITLE_TYPE, "title", True)
    if book.layout.card_sheet:
        return
    line = frame.at_most(sizes.SHEET_TITLE + _NAME_LINE_DROP)
    size = _NAME_TYPE_FOR_A_CHILD if book.is_for_children else _NAME_TYPE
    parts.line_to_fill_in(paper, "name", line.columns(0, 0.62), size)
    parts.line_to_fill_in(paper, "date", line.columns(0.66, 1), size)


def _number_and_level(paper: Paper, book: Contents, slot: Box, index: int) -> None:
    """Set a puzzle's number and level close together, so that neither seems a neighbour's."""
    size = min(max(slot.width / 20, _SMALLEST_NUMBER), _LARGEST_NUMBER)
    name, baseline = (
        parts.puzzle_name(paper, book, index, size, slot.width * 0.6),
        slot.top + _NUMBER_DROP,
    )
    if not book.shows_levels:
        paper.text(name, slot.middle, baseline, size, bold=True, align=0.5)
        return
    level, small = book.puzzles[index].level, max(size - 3, SMALLEST_TYPE)
    mark = "★" * (level + 1) + "☆" * (len(levels.NAMES) - 1 - level)
    room = slot.width - paper.width_of(name, size, True) - size
    with_its_name = f"{mark}  {label(levels.NAMES[level])}"
    if paper.width_of(with_its_name, small) <= room:
        mark = with_its_name
    left = slot.left + (room - paper.width_of(mark, small)) / 2
    name_width = paper.text(name, left, baseline, size, bold=True)
    paper.text(mark, left + size + name_width, baseline, small)
