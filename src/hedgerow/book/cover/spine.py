"""The words on a cover's spine."""

from hedgerow.book.cover.wrap import Wrap
from hedgerow.drawing import glyphs
from hedgerow.formats.print.paper import INCH, SMALLEST_TYPE
from hedgerow.support.fonts import typesetting

_FEWEST_PAGES = 80  # for any text on a spine
_MARGIN = 0.0625 * INCH  # on each side, as the fold may slip so far
_LARGEST_TYPE = 18  # points


def set_spine(wrap: Wrap) -> None:
    """Set the title and the author; or the title alone, or nothing, if they would be too small."""
    if wrap.pages < _FEWEST_PAGES:
        return
    paper, title, author = wrap.paper, wrap.book.title_on_one_line, wrap.book.order.values["author"]
    with_author = [f"{title}   ·   {' '.join(author.split())}"] if author else []
    for text in (*with_author, title):
        line = typesetting.set_line(text, paper.font, True)
        heights = glyphs.paths_of(line).points[:, 1]
        top, foot = heights.min(initial=-typesetting.CAP_HEIGHT), heights.max(initial=0)
        across = (wrap.spine - 2 * _MARGIN) / (foot - top)
        size = min(across, wrap.front.height / max(line.width, 1), _LARGEST_TYPE)
        if size >= SMALLEST_TYPE:
            # It is set on the sheet turned on its side, and turned back to read downwards.
            width, height = paper.size
            paper.text(
                text, height / 2, (width - (top + foot) * size) / 2, size, True, 0.5, wrap.ink
            )
            paper.layers.append(paper.layers.pop().turned((height, width)))
            return
