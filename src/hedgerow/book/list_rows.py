"""Splits a class list's text into rows of cells, however people have separated them."""

import csv
import io
import re
from typing import NamedTuple

from hedgerow.book import list_words
from hedgerow.support.errors import MazeError

MOST_ABOVE_A_HEADING = 10  # rows

_SEPARATORS = "\t|;,"  # a later one may be only punctuation within a cell
_IN_OTHER_SCRIPTS = str.maketrans("，、،；؛", ",,,;;")
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.$", re.M)
_GAP_BETWEEN_COLUMNS = re.compile(r"(?<=\S)( {3,}+| ++(?=\d+[.)] +\S))")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(text: str) -> list[Row]:
    """The rows that have something in them, split by the separator that the heading has."""
    text = io.StringIO(text.translate(_IN_OTHER_SCRIPTS), newline=None).read()
    lines = [line.rstrip() for line in _EXCEL_SEPARATOR_LINE.sub("", text).split("\n")]
    present = [one for one in _SEPARATORS if any(one in line for line in lines)]
    if not present:
        return _split_at("\t", [_GAP_BETWEEN_COLUMNS.sub("\t", line) for line in lines])
    top = [line.replace('"', "") for line in lines if line.strip(_SEPARATORS)]
    for separator in present:
        for cells in (line.split(separator) for line in top[:MOST_ABOVE_A_HEADING]):
            if len(cells) > 1 and any(list_words.heading_rank(cell) is not None for cell in cells):
                return _split_at(separator, lines)
    return _split_at(present[0], lines)


def stray_quote(line: int) -> MazeError:
    return MazeError("line {line} of the list has a stray quotation mark; take it out", line=line)


def _split_at(separator: str, lines: list[str]) -> list[Row]:
    spaces_after_a_quote = re.compile(f'" +(?={re.escape(separator)})')
    tidied = (spaces_after_a_quote.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise stray_quote(line) from error
    return [row for row in rows if row.filled]
