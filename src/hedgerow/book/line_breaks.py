"""The ways to set a name in lines: on one, broken at its spaces and hyphens, or hyphenated."""

import math
import re
from typing import NamedTuple

from hedgerow.book import syllables
from hedgerow.shaping import lettering
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

_HYPHEN = "-"
_BALANCING_STEP = 0.1  # ems


class Setting(NamedTuple):
    """Words in lines."""

    hyphens: int  # that were added
    lines: tuple[str, ...]

    @property
    def rank(self) -> tuple[int, int]:
        """The lower, the better."""
        return self.hyphens, len(self.lines)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def ems_wide(self, font: bytes | None) -> float:
        return max(_width_of(line, font) for line in self.lines)


def within(text: str, font: bytes | None, ems: float) -> Setting:
    """The text in lines at most `ems` wide. A word is broken only if it is wider than that."""
    lines: list[str] = []
    hyphens = 0
    for paragraph in lines_of(text):
        lines.append("")
        for word in re.findall(r"[^ -]+[ -]*|[ -]+", paragraph):
            if _width_of(lines[-1] + word, font) <= ems:
                lines[-1] += word
            else:
                pieces = _hyphenated(word, font, ems)
                lines += pieces
                hyphens += len(pieces) - 1
    return Setting(hyphens, tuple(line.strip() for line in lines if line.strip()))


def _width_of(line: str, font: bytes | None) -> float:
    return lettering.as_line(line.strip(), font).width


def _hyphenated(word: str, font: bytes | None, ems: float) -> list[str]:
    """A word in the fewest pieces that fit, as even as its syllables allow."""
    if _width_of(word, font) <= ems:
        return [word]
    parts = syllables.of(word)
    if any(_width_of(part + _HYPHEN, font) > ems for part in parts):
        parts = typesetting.clusters(word.strip())
    best = _filled(parts, font, ems)
    for step in range(1, math.ceil(ems / _BALANCING_STEP)):
        narrower = _filled(parts, font, ems - step * _BALANCING_STEP)
        if len(narrower) > len(best):
            break
        best = narrower
    return best


def _filled(parts: list[str], font: bytes | None, ems: float) -> list[str]:
    """The parts of a word in lines, each as full as it can be, with hyphens between."""
    lines = parts[:1]
    for count, part in enumerate(parts[1:], 2):
        ending = _HYPHEN if count < len(parts) else ""
        if _width_of(lines[-1] + part + ending, font) <= ems:
            lines[-1] += part
        else:
            lines[-1] += _HYPHEN
            lines.append(part)
    return lines
