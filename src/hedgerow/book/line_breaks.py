"""The ways to set a name on a page: on one line, at its spaces, turned, or with words broken."""

import math
import re
from itertools import product
from typing import NamedTuple

from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.pencil import PENCIL
from hedgerow.grids import Grid
from hedgerow.shaping import lettering
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

# The sizes of letters to try, best first, in pencils an em. Fitted cells are cut to the letters.
_SIZES_FOR_REGULAR_CELLS, _SIZES_FOR_FITTED_CELLS = (13, 17, 23, 10.3), (11.6, 13)
_LEAST_CLEAR_SIZE = 11  # smaller letters look coarse
_PENCIL_AND_WALL = PENCIL + 0.8  # in points
# The units of a grid's width for each pencil across it. Fitted cells are large, and a ring counts
# on both sides of the centre.
_WIDTH_A_PENCIL, _WIDTH_A_PENCIL_IF_FITTED_OR_ROUND = 0.97, 0.44
_UNUSED_LEADING = 0.4  # the share of a line's height that is empty above and below the words
_LEAST_WIDTH = 2
_TOO_WIDE = 10**4  # cells; no page holds so many


class Way(NamedTuple):
    """A way to set words as a maze."""

    is_coarse: bool
    breaks: int  # within words
    lines: str
    is_turned: bool
    least_width: int


def ways_to_set(text: str, font: bytes | None, box: Box, grid: type[Grid]) -> list[Way]:
    """The ways that should fit the box, best first; or else one way that will not."""
    typesetting.require_settable(text, font, "text")
    sizes = _SIZES_FOR_FITTED_CELLS if grid.takes_any_outline else _SIZES_FOR_REGULAR_CELLS
    turnings = (False, True) if box.height > box.width else (False,)
    found: dict[tuple[str, bool], Way] = {}
    for size, is_turned in product(sizes, turnings):
        room, em = box.turned() if is_turned else box, size * _PENCIL_AND_WALL
        lines, breaks = _wrapped(text, font, room.width / em)
        if (len(lines) - _UNUSED_LEADING) * lettering.LINE_HEIGHT * em <= room.height:
            least_width = _width_for(lines, font, min(size, sizes[0]), grid)
            way = Way(size < _LEAST_CLEAR_SIZE, breaks, "\n".join(lines), is_turned, least_width)
            found.setdefault((way.lines, is_turned), way)
    if not found:
        return [Way(is_coarse=True, breaks=0, lines=text, is_turned=False, least_width=_TOO_WIDE)]
    return sorted(found.values(), key=lambda way: (way.is_coarse, way.breaks))


def _width_for(lines: list[str], font: bytes | None, size: float, grid: type[Grid]) -> int:
    """The width of the grid on which the lines have letters of this size."""
    pencils = max(lettering.as_line(line, font).width for line in lines) * size
    if grid.takes_any_outline or grid.is_round:
        width = pencils * _WIDTH_A_PENCIL_IF_FITTED_OR_ROUND
    else:
        width = pencils * _WIDTH_A_PENCIL
    return max(math.ceil(width), _LEAST_WIDTH)


def _wrapped(text: str, font: bytes | None, ems: float) -> tuple[list[str], int]:
    """The text in lines at most `ems` wide, and the number of breaks within words."""
    lines: list[str] = []
    breaks = 0
    for paragraph in lines_of(text):
        lines.append("")
        for word in re.findall(r"[^ -]+[ -]*|[ -]+", paragraph):
            if lettering.as_line((lines[-1] + word).strip(), font).width <= ems:
                lines[-1] += word
            else:
                pieces = _broken(word, font, ems)
                lines += pieces
                breaks += len(pieces) - 1
    return [line.strip() for line in lines if line.strip()], breaks


def _broken(word: str, font: bytes | None, ems: float) -> list[str]:
    """A word in the fewest pieces that fit, all of about one width."""
    letters = typesetting.clusters(word)
    widths = [lettering.as_line(letter.strip(), font).width for letter in letters]
    for count in range(1, len(letters) + 1):
        pieces, done = [""] * count, 0.0
        for letter, width in zip(letters, widths, strict=True):
            place = int((done + width / 2) / max(sum(widths), 1e-9) * count)
            pieces[min(place, count - 1)] += letter
            done += width
        if all(lettering.as_line(piece.strip(), font).width <= ems for piece in pieces):
            break
    return pieces
