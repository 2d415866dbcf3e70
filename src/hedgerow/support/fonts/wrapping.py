"""Breaks text into lines of a given width."""

from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

LEADING = 1.3  # ems from one baseline to the next
_NARROWING, _NARROWEST = 0.95, 0.5  # shares of a width


def wrapped(text: str, ems: float, font: bytes | None, bold: bool = False) -> list[str]:
    """The text in lines of at most so many ems. A word that is wider is broken anywhere."""

    def fits(line: str) -> bool:
        return typesetting.set_line(line, font, bold).width <= ems

    lines = []
    for paragraph in lines_of(text) or [""]:
        lines.append("")
        for word in paragraph.split():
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
