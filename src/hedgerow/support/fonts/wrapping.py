"""Breaks text into lines of a given width."""

import re

from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

LEADING = 1.3  # ems from one baseline to the next
_NARROWING, _NARROWEST = 0.95, 0.5  # shares of a width

_BREAKING_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}]+")
# French sets these marks off with a space, and most people type an ordinary one.
_BETWEEN_PHRASES = re.compile(r"(?<!«) (?![:;?!»](?!\w))")


def phrases(text: str) -> list[str]:
    """The text's words, with those together that belong on one line.

    >>> phrases("Prêt ? En route !")
    ['Prêt ?', 'En', 'route !']
    """
    spaced = _BREAKING_SPACES.sub(" ", text).strip()
    return [one for one in _BETWEEN_PHRASES.split(spaced) if one.strip()]


def wrapped(text: str, ems: float, font: bytes | None, bold: bool = False) -> list[str]:
    """The text in lines of at most so many ems. A word that is wider is broken anywhere."""

    def fits(line: str) -> bool:
        return typesetting.set_line(line, font, bold).width <= ems

    lines = []
    for paragraph in lines_of(text) or [""]:
        lines.append("")
        words = (
            one
            for whole in phrases(paragraph)
            for one in ([whole] if fits(whole) else whole.split())
        )
        for word in words:
            space = " "
            for piece in [word] if fits(word) else typesetting.clusters(word):
                if fits(longer := f"{lines[-1]}{space}{piece}".lstrip()):
                    lines[-1] = longer
                else:
                    lines.append(piece)
                space = ""
    return lines


def balanced(text: str, ems: float, font: bytes | None, bold: bool = False) -> list[str]:
    """The lines of `wrapped`, evened out so that no word is left alone at a paragraph's end."""
    lines = []
    for paragraph in lines_of(text) or [""]:
        best, width = wrapped(paragraph, ems, font, bold), ems * _NARROWING
        while len(best) > 1 and width > _NARROWEST * ems:
            narrower = wrapped(paragraph, width, font, bold)
            if len(narrower) > len(best) or " ".join(narrower) != " ".join(best):  # a word broke
                break
            best, width = narrower, width * _NARROWING
        lines += best
    return lines
