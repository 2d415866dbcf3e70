"""The pages that a child writes its name on: the bookplate and the certificate."""

import numpy as np

from hedgerow.book.contents import Contents, label
from hedgerow.book.layout import Page
from hedgerow.book.pages import parts
from hedgerow.drawing import icons
from hedgerow.drawing.layers import draw
from hedgerow.formats.print.paper import SMALLEST_TYPE, THINNEST_LINE, Box
from hedgerow.formats.print.typeset import BLACK, Paper
from hedgerow.generation import pipeline, recipe
from hedgerow.support.options import Values

_TROPHY = "🏆"
_CELLS_ACROSS, _RINGS = 30, 2  # of the maze that runs round the page, on its shorter side
_WALL = 0.16  # of a cell
_ROOMY = 12  # the least type, in points, for which these pages are laid out in full


def bookplate(paper: Paper, book: Contents, page: Page, number: int) -> None:
    box = _within_a_border(paper, book, book.layout.frame(number))
    size = min(box.width / 11, box.height / 10)
    first, *others = book.cast(4)
    if book.is_for_children:
        parts.row_of_icons(paper, book, [first], box.rows(0.05, 0.32))
        parts.row_of_icons(paper, book, others, box.rows(0.76, 0.93))
    _words(paper, label("belongs_to"), box.rows(0.35, 0.52), size, True, parts.accent_of(book))
    paper.rule(box.left, box.right, box.rows(0, 0.65).bottom)


def certificate(paper: Paper, book: Contents, page: Page, number: int) -> None:
    box = _within_a_border(paper, book, book.layout.frame(number))
    size, accent = min(box.width / 8, box.height / 9), parts.accent_of(book)
    _words(paper, label("certificate"), box.rows(0, 0.15), size, True, accent)
    parts.row_of_icons(paper, book, [icons.as_icon(_TROPHY)], box.rows(0.16, 0.38))
    if book.is_for_children:
        for icon, side in zip(book.cast(2), ((0, 0.28), (0.72, 1)), strict=True):
            parts.row_of_icons(paper, book, [icon], box.rows(0.23, 0.38).columns(*side))
    _words(paper, label("well_done"), box.rows(0.4, 0.51), 0.62 * size, True, accent)
    paper.rule(box.left, box.right, box.rows(0, 0.61).bottom)
    text_type = max(0.38 * size, book.least_type)
    _words(paper, label("solved_all"), box.rows(0.62, 0.77), text_type)
    _words(paper, book.title_on_one_line, box.rows(0.77, 0.87), text_type, True, option="title")
    foot, small = box.rows(0, 0.97), max(0.26 * size, SMALLEST_TYPE)
    parts.line_to_fill_in(paper, "date", foot.columns(0, 0.4), small)
    parts.line_to_fill_in(paper, "signed", foot.columns(0.46, 1), small)


def _words(
    paper: Paper,
    text: str,
    box: Box,
    size: float,
    bold: bool = False,
    colour: str = BLACK,
    option: str = "labels",
) -> None:
    """Set words in the middle of a band. On a tiny page they may take more than the band."""
    with paper.centred_in(box):
        room = box._replace(height=max(box.height, 3 * _ROOMY))
        paper.paragraph(text, room, max(size, SMALLEST_TYPE), option, bold, colour)


def _within_a_border(paper: Paper, book: Contents, frame: Box) -> Box:
    """Draw a maze round the edge of a frame, and return the room inside it."""
    cell = min(frame.width, frame.height) / (_CELLS_ACROSS + _WALL)
    width, height = (int(round(length / cell - _WALL, 6)) for length in frame[2:])
    mask = np.ones((height, width), bool)
    mask[_RINGS:-_RINGS, _RINGS:-_RINGS] = False
    plan = pipeline.carve(recipe.resolve({"mask": mask, "seed": 1}))
    look: Values = {"wall_color": parts.accent_of(book), "floor_color": "none"}
    paper.paint(draw(plan, look, max(_WALL, THINNEST_LINE / cell)), frame, cell)
    return frame.inset(2 * _RINGS * cell)
