"""The ways to set a name on a page, best first: on one line, at its spaces, turned, or broken."""

import math
import re
from collections.abc import Iterator

from hedgerow.book.room import PENCIL
from hedgerow.formats.print.paper import Box
from hedgerow.grids import Grid
from hedgerow.shaping import lettering
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

_CLEAR, _LEGIBLE, _SMOOTH = 13, 10.3, 11.2  # pencils an em; organic letters keep their form
_MOST_LINES = 5


def ways_to_set(
    text: str, font: bytes | None, box: Box, grid: type[Grid]
) -> Iterator[tuple[str, bool, int]]:
    """The lines, whether they are turned, and the least width. The last way is always given."""
    typesetting.require_settable(text, font, "text")
    own = lines_of(text)
    at_spaces, broken = [own], []
    if len(own) == 1:
        words, letters = re.findall(r"[^ -]+[ -]*|[ -]+", text), typesetting.clusters(text)
        at_spaces = [_balanced(words, count, font) for count in range(1, _MOST_LINES)]
        broken = [_balanced(letters, count, font) for count in range(2, _MOST_LINES + 1)]
    fineness = (_SMOOTH,) if grid.takes_any_outline else (_CLEAR, _LEGIBLE)
    can_turn = (False, True) if box.height > box.width else (False,)
    for candidates in (at_spaces, *([lines] for lines in broken)):
        for cells_an_em in fineness:
            for turned, lines in ((turned, lines) for turned in can_turn for lines in candidates):
                ems = max(lettering.as_line(line, font).width for line in lines)
                room, cell = box.turned() if turned else box, cells_an_em * (PENCIL + 0.8)
                if (
                    ems * cell <= room.width
                    and (len(lines) - 0.4) * lettering.LINE_HEIGHT * cell <= room.height
                ):
                    yield "\n".join(lines), turned, _least_width(ems * cells_an_em, grid)
    yield text, False, _least_width(lettering.as_line(own[0], font).width * _LEGIBLE, grid)


def _least_width(cells: float, grid: type[Grid]) -> int:
    return max(math.ceil(cells * (0.45 if grid.takes_any_outline or grid.is_round else 0.97)), 2)


def _balanced(pieces: list[str], count: int, font: bytes | None) -> list[str]:
    """Up to so many lines, of about one width."""
    widths = [lettering.as_line(piece, font).width for piece in pieces]
    lines, done = [""] * count, 0.0
    for piece, width in zip(pieces, widths, strict=True):
        lines[min(int((done + width / 2) / max(sum(widths), 1e-9) * count), count - 1)] += piece
        done += width
    return [line.strip() for line in lines if line.strip()]
