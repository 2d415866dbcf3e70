"""The ways to set a name on a page: on one line, at its spaces, turned, or with words broken."""

import math
import re
from typing import NamedTuple

from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.pencil import PENCIL
from hedgerow.grids import Grid
from hedgerow.shaping import lettering
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

_SQUARE, _ORGANIC = (13, 17, 23, 10.3), (11.6, 13)  # pencils an em, best first
_CLEAR = 11


class Way(NamedTuple):
    is_coarse: bool
    breaks: int  # within words
    lines: str
    is_turned: bool
    least_width: int


def ways_to_set(text: str, font: bytes | None, box: Box, grid: type[Grid]) -> list[Way]:
    """Those that should fit, best first; or else one that will not."""
    typesetting.require_settable(text, font, "text")
    sizes = _ORGANIC if grid.takes_any_outline else _SQUARE
    found: dict[tuple[str, bool], Way] = {}
    cells_a_pencil = 0.44 if grid.takes_any_outline or grid.is_round else 0.97
    for pencils in sizes:
        for turned in (False, True) if box.height > box.width else (False,):
            room, em = box.turned() if turned else box, pencils * (PENCIL + 0.8)
            lines, breaks = _wrapped(text, font, room.width / em)
            if (len(lines) - 0.4) * lettering.LINE_HEIGHT * em <= room.height:
                ems = max(lettering.as_line(line, font).width for line in lines)
                least = max(math.ceil(ems * min(pencils, sizes[0]) * cells_a_pencil), 2)
                way = Way(pencils < _CLEAR, breaks, "\n".join(lines), turned, least)
                found.setdefault((way.lines, turned), way)
    return sorted(found.values(), key=lambda way: way[:2]) or [Way(True, 0, text, False, 10**4)]


def _wrapped(text: str, font: bytes | None, ems: float) -> tuple[list[str], int]:
    lines: list[str] = []
    breaks = 0
    for paragraph in lines_of(text):
        lines.append("")
        for word in re.findall(r"[^ -]+[ -]*|[ -]+", paragraph):
            if lettering.as_line((lines[-1] + word).strip(), font).width <= ems:
                lines[-1] += word
            else:
                lines += (pieces := _broken(word, font, ems))
                breaks += len(pieces) - 1
    return [line.strip() for line in lines if line.strip()], breaks


def _broken(word: str, font: bytes | None, ems: float) -> list[str]:
    """Into the fewest pieces that fit, of about one width."""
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
