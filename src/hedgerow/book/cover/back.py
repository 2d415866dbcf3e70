"""The back cover: the blurb, and some of the puzzles."""

import math

from hedgerow.book.cover import mazes, ornaments
from hedgerow.book.cover.wrap import Wrap
from hedgerow.formats.print.paper import INCH, SMALLEST_TYPE, Box

_BARCODE_HEIGHT = 1.2 * INCH  # the printer puts it at the foot, beside the spine
_SAMPLES, _SAMPLE_PITCH = 4, 1.06  # two by two; and from one to the next, in their own size
_SMALLEST_SAMPLE = 0.4 * INCH


def set_back(wrap: Wrap) -> None:
    paper, book, box = wrap.paper, wrap.book, wrap.back
    size = max(min(box.width / 27, box.height / 30), SMALLEST_TYPE)
    text = box.rows(0.02, 0.34).narrowed(0.92)
    heading = text.at_most(text.height / 3)
    depth = paper.paragraph(book.title_on_one_line, heading, 1.7 * size, "title", True, wrap.accent)
    text = text.below(depth + size / 2)
    blurb = book.order.values["blurb"] or book.summary()
    top = text.top + paper.paragraph(blurb, text, size, "blurb", True, wrap.ink)
    _samples(wrap, box.at_most(box.height - _BARCODE_HEIGHT).below(top - box.top))
    if book.is_for_children:
        foot = box.below(box.height - _BARCODE_HEIGHT).columns(0, 0.5)
        for place, icon in enumerate(book.cast(4)[2:]):
            ornaments.character(wrap, icon, foot.columns(place / 2, place / 2 + 0.46))


def _samples(wrap: Wrap, box: Box) -> None:
    """Show a puzzle from each quarter of the book, two by two; or all, if it has fewer."""
    side, puzzles = (
        min(0.47 * box.width, box.height / 2.25),
        mazes.one_of_each_scene(wrap.book.puzzles),
    )
    if side < _SMALLEST_SAMPLE:
        return
    upright = [puzzle for puzzle in puzzles if not puzzle.is_turned] or puzzles
    (x, y), count = box.centre, min(len(upright), _SAMPLES)
    for place in range(count):
        row, column = divmod(place, 2)
        columns, rows = min(count - 2 * row, 2), math.ceil(count / 2)
        steps = column - (columns - 1) / 2, row - (rows - 1) / 2  # from the middle of the box
        across, down = (step * _SAMPLE_PITCH * side - side / 2 for step in steps)
        middle_of_its_part = (2 * place + 1) * len(upright) // (2 * count)
        mazes.sample(wrap, upright[middle_of_its_part], Box(x + across, y + down, side, side))
