"""Reads a class list: a file, or text that was pasted. It says what it took and what it left."""

import csv
import io
import re
import unicodedata
from typing import Any, NamedTuple

from hedgerow.book import list_words
from hedgerow.shaping import masks
from hedgerow.support import files, limits
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.languages import tr, tr_count
from hedgerow.support.options import Option

_SEPARATORS = "\t;,"  # a later one may be only punctuation within a cell
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.$", re.M)
_NUMBERING = re.compile(r"^(\d+\s*[.):]?|[-*•–])\s+(?=\S)|^\d+[.)](?=[^\W\d]{2})")
_ROW_NUMBER = re.compile(r"\d+[.)]?")
_MOST_ROWS_ABOVE_A_HEADING, _MOST_LINES_QUOTED = 10, 12


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class ClassList(NamedTuple):
    names: tuple[str, ...]
    columns: list[str]  # that the names are from: each one's heading, or else its number
    other_columns: list[str]
    other_rows: list[tuple[int, str]]  # each one's line and text

    def notes(self) -> list[str]:
        """Sentences that say what was read, and what was left out."""
        notes = [
            tr_count(
                "Read {count} name from column {columns}.",
                "Read {count} names from column {columns}.",
                len(self.names),
                columns=", ".join(self.columns),
            )
        ]
        if self.other_columns:
            notes.append(tr("Columns left out: {columns}.", columns=", ".join(self.other_columns)))
        if self.other_rows:
            lines = [
                f"{line} ({text})" if place < _MOST_LINES_QUOTED else str(line)
                for place, (line, text) in enumerate(self.other_rows)
            ]
            notes.append(tr("Lines left out: {lines}.", lines=", ".join(lines)))
        if not self.other_columns and not self.other_rows:
            notes.append(tr("Nothing was left out."))
        return notes


class _Found(NamedTuple):
    name: str
    line: int
    column: int


def read(text: str) -> ClassList:
    """The names in a list or a table, in their order."""
    limits.NAME_LIST_BYTES.check(len(text))
    rows = _rows(text)
    heading, columns = _heading(rows)
    below = rows[rows.index(heading) + 1 :] if heading else _without_titles(rows)
    below = [row for row in below if not _is_total(row) and not _repeats(row, heading)]
    if heading and len(heading.filled) > 1:
        found = _under_headings(below, heading, columns)
    else:
        found = _without_headings(below)
    if not found and len(rows) == 1 and len(rows[0].filled) == 1:  # any word can be a maze
        found = [_Found(rows[0].filled[0], rows[0].line, 0)]
    if not found:
        raise MazeError("this list has no names in it")
    return _class_list(found, rows, heading)


def _rows(text: str) -> list[Row]:
    """The rows that have something in them, split by the separator that the heading has."""
    text = _EXCEL_SEPARATOR_LINE.sub("", io.StringIO(text, newline=None).read())
    lines = [line.rstrip() for line in text.split("\n")]
    present = [one for one in _SEPARATORS if any(one in line for line in lines)] or [","]
    for separator in present:
        top = [line.replace('"', "") for line in lines if line.strip(_SEPARATORS)]
        for line in top[:_MOST_ROWS_ABOVE_A_HEADING]:
            cells = line.split(separator)
            if len(cells) > 1 and any(list_words.heading_rank(cell) is not None for cell in cells):
                return _split(lines, separator)
    return _split(lines, present[0])


def _split(lines: list[str], separator: str) -> list[Row]:
    spaces_after_a_quote = re.compile(f'" +(?={separator})')
    tidied = (spaces_after_a_quote.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _stray_quote(line) from error
    return [row for row in rows if row.filled]


def _stray_quote(line: int) -> MazeError:
    return MazeError(f"line {line} of the list has a stray quotation mark; take it out")


def _heading(rows: list[Row]) -> tuple[Row | None, list[int]]:
    """The row of headings, and the columns of names. Blocks side by side have one heading twice."""
    candidates = []
    for place, row in enumerate(rows[:_MOST_ROWS_ABOVE_A_HEADING]):
        for column, cell in enumerate(row.cells):
            rank, is_alone = list_words.heading_rank(cell), len(row.filled) == 1
            if rank is None or _NUMBERING.match(cell):
                continue
            has_names = any(_name_in(one.cell(column)) for one in rows[place + 1 :])
            if is_alone or has_names or len(rows) == 1:
                candidates.append((is_alone, rank, place, column))
    if not candidates:
        return None, []
    *_, place, column = min(candidates)
    cells = [list_words.plain(cell) for cell in rows[place].cells]
    return rows[place], [other for other, cell in enumerate(cells) if cell == cells[column]]


def _without_titles(rows: list[Row]) -> list[Row]:
    first = 0
    while first < len(rows) and _is_title(rows[first], rows[first + 1 : first + 3]):
        first += 1
    return rows[first:] or rows


def _is_title(row: Row, following: list[Row]) -> bool:
    if len(row.filled) > 1 or _is_numbered(row):
        return False
    is_above_number_one = following and re.match(r"0?1\b", following[0].filled[0])
    if is_above_number_one and all(map(_is_numbered, following)):
        return True
    return list_words.is_title(row.filled[0])


def _is_numbered(row: Row) -> bool:
    return bool(_NUMBERING.match(row.filled[0]) or _ROW_NUMBER.fullmatch(row.filled[0]))


def _is_total(row: Row) -> bool:
    return list_words.is_total(row.filled[0])


def _repeats(row: Row, heading: Row | None) -> bool:
    return heading is not None and row.filled == heading.filled


def _name_in(cell: str) -> str:
    """The cell without its numbering; or nothing, if it is a number, a class or an address."""
    name = _NUMBERING.sub("", cell)
    has_letter_or_emoji = any(one.isalpha() or unicodedata.category(one) == "So" for one in name)
    return name if has_letter_or_emoji and not name[0].isdigit() and "@" not in name else ""


def _under_headings(rows: list[Row], heading: Row, columns: list[int]) -> list[_Found]:
    for row in rows:
        if any(map(_name_in, row.cells[len(heading.cells) :])):
            fault = f"line {row.line} of the list has more columns than its headings"
            raise MazeError(f"{fault}; put any cell with a comma in quotation marks")
    cells = (_Found(_name_in(row.cell(c)), row.line, c) for c in columns for row in rows)
    return [one for one in cells if one.name]


def _without_headings(rows: list[Row]) -> list[_Found]:
    """A row has one name, unless it is the only row and a list in itself."""
    found = []
    for row in rows:
        cells = (_Found(_name_in(cell), row.line, n) for n, cell in enumerate(row.cells))
        worded = [one for one in cells if one.name]
        numbered = [one for one in worded if _ROW_NUMBER.fullmatch(["", *row.cells][one.column])]
        if worded and numbered == worded[:1]:  # one pupil's record
            found.append(worded[0])
        elif len(worded) <= 1 or (len(rows) == 1 and not numbered):
            found += worded
        else:  # "Smith, Tom" may be one name, two names, or a name and something else
            example = quoted(", ".join(one.name for one in worded))
            fault = f"line {row.line} of the list has several columns, as in {example}"
            advice = "give each a heading, with Name above the one to use, or take the commas out"
            raise MazeError(f"{fault}; {advice}")
    return found


def _class_list(found: list[_Found], rows: list[Row], heading: Row | None) -> ClassList:
    def label(column: int) -> str:
        text = heading.cell(column) if heading else ""
        return f"{column + 1} ({_shown(text)})" if text else str(column + 1)

    names = tuple(map(_checked, found))
    lines, columns = {one.line for one in found}, {one.column for one in found}
    taken = {(one.line, one.column) for one in found}
    other_columns = {
        column
        for row in rows
        for column, cell in enumerate(row.cells)
        if cell and row.line in lines and (row.line, column) not in taken
    }
    other_rows = [row for row in rows if row.line not in lines and row is not heading]
    return ClassList(
        names,
        [label(column) for column in sorted(columns)],
        [label(column) for column in sorted(other_columns)],
        [(row.line, _shown(" ".join(row.filled))) for row in other_rows],
    )


def _checked(found: _Found) -> str:
    if "\n" in found.name:
        raise _stray_quote(found.line)
    try:
        return str(masks.TEXT.convert(" ".join(found.name.split())))
    except ValueError as error:
        fault = f"line {found.line} of the list is too long for a name: {quoted(found.name)}"
        raise MazeError(fault) from error


def _shown(text: str, longest: int = 40) -> str:
    """The text on one short line, with nothing that a terminal would take for a command."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _from_file(source: Any) -> ClassList:
    if isinstance(source, ClassList):
        return source
    data = source if isinstance(source, bytes) else files.read_bytes(source, limits.NAME_LIST_BYTES)
    try:
        return read(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise MazeError("the list is not UTF-8 text; save it as “CSV UTF-8” or UTF-8") from error


NAMES = Option(
    "names",
    "A text or CSV file of names, for a puzzle each.",
    "a file with a name on each line",
    _from_file,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown("A file of names")
