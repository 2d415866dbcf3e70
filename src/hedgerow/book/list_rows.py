"""Splits a class list's text into rows of cells, however people have separated them."""

import re

from hedgerow.book import list_words
from hedgerow.support.tables import MOST_ABOVE_A_HEADING, Row, lines_in, split_at

_SEPARATORS = "\t|;,"  # a later one may be only punctuation within a cell
_IN_OTHER_SCRIPTS = str.maketrans("，、،；؛", ",,,;;")
_GAP_BETWEEN_COLUMNS = re.compile(r"(?<=\S)( {3,}+| ++(?=\d+[.)] +\S))")


def split(text: str) -> list[Row]:
    """The rows that have something in them, split by the separator that the heading has."""
    lines = lines_in(text.translate(_IN_OTHER_SCRIPTS))
    present = [one for one in _SEPARATORS if any(one in line for line in lines)]
    if not present:
        return split_at("\t", [_GAP_BETWEEN_COLUMNS.sub("\t", line) for line in lines])
    top = [line.replace('"', "") for line in lines if line.strip(_SEPARATORS)]
    for separator in present:
        for cells in (line.split(separator) for line in top[:MOST_ABOVE_A_HEADING]):
            if len(cells) > 1 and any(list_words.heading_rank(cell) is not None for cell in cells):
                return split_at(separator, lines)
    return split_at(present[0], lines)
