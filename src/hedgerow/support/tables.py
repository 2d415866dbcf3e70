"""Tables as people save them: text with a row on each line, and a separator between its cells."""

import csv
import io
import re
import unicodedata
from typing import Any, NamedTuple

from hedgerow.support import files, limits
from hedgerow.support.errors import MazeError

MOST_ABOVE_A_HEADING = 10  # rows

_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.$", re.M)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def text_in(source: Any, limit: limits.Limit) -> str:
    """The text of a file, or of the bytes of an upload."""
    data = source if isinstance(source, bytes) else files.read_bytes(source, limit)
    limit.check(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MazeError("the list is not UTF-8 text; save it as “CSV UTF-8” or UTF-8") from error


def lines_in(text: str) -> list[str]:
    text = io.StringIO(text, newline=None).read()
    return [line.rstrip() for line in _EXCEL_SEPARATOR_LINE.sub("", text).split("\n")]


def split_at(separator: str, lines: list[str]) -> list[Row]:
    """The rows that have something in them."""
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


def stray_quote(line: int) -> MazeError:
    return MazeError("line {line} of the list has a stray quotation mark; take it out", line=line)


def too_many_columns(line: int) -> MazeError:
    return MazeError(
        "line {line} of the list has more columns than its headings; "
        "put any cell with a comma in quotation marks",
        line=line,
    )


def plain(text: str) -> str:
    """The text's words in small letters, with no accents, punctuation or part in brackets."""
    text = unicodedata.normalize("NFKD", re.sub(r"\([^()]*\)", "", text).casefold())
    text = "".join(one for one in text if not unicodedata.combining(one))
    return " ".join(re.findall(r"[^\W_]+", text))
