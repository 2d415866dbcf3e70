"""The title page and the copyright page."""

from dataclasses import replace

from hedgerow.book.contents import Contents
from hedgerow.book.layout import Page
from hedgerow.book.pages import parts
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print.paper import SMALLEST_TYPE
from hedgerow.formats.print.typeset import Paper
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import make

_EMBLEM = {"width": 9, "grid": "polar", "endpoints": "center"}  # the maze on the title page
_EMBLEM_DIFFICULTY = 10  # it is drawn as an easy puzzle is
_LARGEST_TITLE, _LARGEST_TITLE_FOR_A_CHILD, _COPYRIGHT_TYPE = 44, 54, 9  # points


def title_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.values
    largest = _LARGEST_TITLE_FOR_A_CHILD if book.is_for_children else _LARGEST_TITLE
    size, box = min(frame.width / 10, frame.height / 12, largest), frame.rows(0.08, 1)
    room = box.at_most(0.3 * frame.height)
    box = box.below(paper.paragraph(book.title, room, size, "title", True, parts.accent_of(book)))
    for text, share, name in (
        (values["subtitle"], 0.48, "subtitle"),
        (book.summary(), 0.36, "labels"),
    ):
        if text:
            box = box.below(0.3 * size)
            room = box.at_most(0.12 * frame.height)
            box = box.below(paper.paragraph(text, room, max(share * size, SMALLEST_TYPE), name))
    if values["author"]:
        author_type = max(0.48 * size, SMALLEST_TYPE)
        paper.paragraph(values["author"], frame.rows(0.92, 1), author_type, "author", True)
    box = box.below(0.6 * size).at_most(box.height - 0.6 * size - 0.11 * frame.height).narrowed(0.8)
    first = book.puzzles[0]
    if first.look.get("start_icon") and not first.look["quiz"]:
        # It is only an ornament here, and its keys' letters would be too small to print.
        parts.paint(paper, replace(first, look=first.look | {"unlettered": True}), box)
    else:
        maze = make(recipe.resolve(_EMBLEM | {"seed": values["seed"]}))
        parts.paint(paper, Puzzle(maze, _EMBLEM_DIFFICULTY, {"tint": False}), box, as_answer=True)


def copyright_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    room = book.layout.frame(number).rows(0.68, 1).narrowed(0.9)
    paper.paragraph(book.order.values["copyright"], room, _COPYRIGHT_TYPE, "copyright")
