"""Takes away the words that are written beside a drawing's rows, such as "<- start"."""

import re
from collections import Counter

from hedgerow.reading.text.sheet import BLANK, SAMPLE, Line

_WORD = re.compile(r"[^\W\d_]{2}")
_QUOTING = re.compile(r"^ *(?:>+|//+)(?: |$)")  # of a quoted e-mail, or a program's comment
_LEAST_ROWS = 3  # that agree on where the drawing's sides are, or on their quoting
_MOST_KINDS = 6  # different symbols in a row: with more, it is prose
_MOST_MARKS = 2  # in a row, that the plain rows lack
_LEAST_SPANNED = 0.5  # of the drawing's width; a word over a door spans less


def without_quoting(texts: list[str]) -> list[str]:
    """The lines without the signs that quote them, if most have such signs."""
    sample = [text for text in texts[:SAMPLE] if text]
    quoted = sum(bool(_QUOTING.match(text)) for text in sample)
    is_quoted = quoted >= _LEAST_ROWS and 2 * quoted > len(sample)
    return [_QUOTING.sub("", text) for text in texts] if is_quoted else texts


def without_remarks(lines: list[Line]) -> list[Line]:
    """The lines, with each row that has words to its left or right cut to the drawing's width."""
    plain = [text for _, text in lines[:SAMPLE] if text.strip() and len(set(text)) <= _MOST_KINDS]
    spans = Counter(map(_span, plain))
    (left, right), count = spans.most_common(1)[0] if spans else ((0, 0), 0)
    if count < _LEAST_ROWS:
        return lines
    symbols = {symbol for text in plain if _span(text) == (left, right) for symbol in text}

    def is_remark(text: str) -> bool:
        return bool(_WORD.search(text)) and not set(text) <= symbols

    def cut(text: str) -> str:
        before, row, after = text[:left], text[left:right], text[right:]
        is_set_off = not (before[-1:].isalnum() or after[:1].isalnum())
        if not is_set_off or not (is_remark(before) or is_remark(after)):
            return text
        marks = sum(symbol not in symbols and symbol != BLANK for symbol in row)
        is_drawn = marks <= _MOST_MARKS and marks < len(row.replace(BLANK, "")) - marks
        if not is_drawn or len(row.strip()) < _LEAST_SPANNED * (right - left):
            return text
        return (BLANK * left if is_remark(before) else before) + (
            row.rstrip() if is_remark(after) else row + after
        )

    return [Line(number, cut(text)) for number, text in lines]


def _span(text: str) -> tuple[int, int]:
    return len(text) - len(text.lstrip()), len(text.rstrip())
