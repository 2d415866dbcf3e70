"""What several kinds of page have on them."""

from collections.abc import Sequence

import numpy as np

from hedgerow.book import inks
from hedgerow.book.contents import Contents, label
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.icons import Icon
from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.typeset import BLACK, Paper

_ACCENT = "#1673b1"
_ICON_PITCH = 1.25  # from one icon of a row to the next, in their own size
_BEFORE_A_LINE, _LINE_DROP = 5, 2  # points


def accent_of(book: Contents) -> str:
    """The ink of headings and ornaments."""
    return _ACCENT if book.is_in_colour else BLACK


def paint(paper: Paper, puzzle: Puzzle, box: Box, as_answer: bool = False) -> None:
    drawing, cell = inks.drawn(puzzle, box, as_answer, is_small=as_answer)
    paper.paint(drawing, box, cell)


def row_of_icons(paper: Paper, book: Contents, icons: Sequence[Icon], box: Box) -> None:
    """Draw icons side by side in the middle of a box, as large as it allows."""
    for place, icon in enumerate(icons):
        size = min(box.height, box.width / (_ICON_PITCH * len(icons)))
        centre = np.add(box.centre, ((place - (len(icons) - 1) / 2) * _ICON_PITCH * size, 0))
        shown = icon if book.is_in_colour else icon.shaded()
        paper.layers.append(shown.layer("icon", accent_of(book), centre, size))


def line_to_fill_in(paper: Paper, name: str, box: Box, size: float) -> None:
    """Set a label at the foot of a box, and a line to write on after it."""
    left = box.left + paper.text(label(name), box.left, box.bottom, size) + _BEFORE_A_LINE
    paper.rule(min(left, box.right), box.right, box.bottom + _LINE_DROP)


def puzzle_name(paper: Paper, book: Contents, index: int, size: float, room: float) -> str:
    """A puzzle's number, and the words that it is made of if there is room for them."""
    name, text = f"{label('maze')} {index + 1}", book.puzzles[index].words
    is_named = text and paper.width_of(f"{name} · {text}", size, True) < room
    return f"{name} · {text}" if is_named else name
