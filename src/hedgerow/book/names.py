"""Reads a class list: a file, or text that was pasted. It says what it took and what it left."""

import re
import unicodedata
from typing import Any, NamedTuple

from hedgerow.book import list_rows, list_words
from hedgerow.shaping import masks
from hedgerow.support import limits, tables
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.languages import tr, tr_count
from hedgerow.support.options import Option
from hedgerow.support.tables import Row

_NUMBERING = re.compile(r"^(\d+\s*[.):]?|[a-z]\)|[-*•–])\s+(?=\S)|^\d+[.)](?=[^\W\d]{2})")
_ADDRESS = re.compile(r"\s*<[^<>\s]*@[^<>\s]*>$")
_ROW_NUMBER = re.compile(r"\d+[.)]?")
_MOST_LINES_QUOTED = 12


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
    rows = list_rows.split(text)
    heading = _heading(rows)
    if heading and len(heading.filled) > 1:
        found = _under_headings(rows[rows.index(heading) :])
    elif heading and not _is_among_the_names(heading, rows):
        found = _without_headings(rows[rows.index(heading) + 1 :])
    else:
        found = _without_headings(_without_titles(rows))
    if not found and len(rows) == 1 and len(rows[0].filled) == 1:  # any word can be a maze
        found = [_Found(rows[0].filled[0], rows[0].line, 0)]
    if not found:
        raise MazeError("this list has no names in it")
    return _class_list(found, rows, heading)


def _heading(rows: list[Row]) -> Row | None:
    """The row with the most fitting heading that has names below it."""
    candidates = []
    for place, row in enumerate(rows[: tables.MOST_ABOVE_A_HEADING]):
        is_alone = len(row.filled) == 1
        for rank, column in _name_columns(row):
            if is_alone or len(rows) == 1 or _has_names(rows[place + 1 :], column):
                candidates.append((is_alone, rank, place))
    return rows[min(candidates)[-1]] if candidates else None


def _name_columns(row: Row) -> list[tuple[int, int]]:
    """The rank and the column of each heading over names, with the most fitting first."""
    ranks = (list_words.heading_rank(cell) for cell in row.cells)
    return sorted(
        (rank, column)
        for column, rank in enumerate(ranks)
        if rank is not None and not _NUMBERING.match(row.cells[column])
    )


def _has_names(rows: list[Row], column: int) -> bool:
    return any(_name_in(row.cell(column)) for row in rows)


def _is_among_the_names(heading: Row, rows: list[Row]) -> bool:
    """Whether names stand above a heading, as when a spreadsheet has sorted it in with them."""
    above = rows[: rows.index(heading)]
    if not above or any(list_words.is_title(row.filled[0]) for row in above):
        return False
    words = [tables.plain(row.filled[0]) for row in rows]
    return len(above) > 1 or words == sorted(words)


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


def _has_no_pupil(row: Row) -> bool:
    first = row.filled[0]
    return list_words.is_total(first) or (len(row.filled) == 1 and list_words.is_divider(first))


def _name_in(cell: str) -> str:
    """The cell without its numbering; or nothing, if it is a number, a class or an address."""
    name = _ADDRESS.sub("", _NUMBERING.sub("", cell))
    has_letter_or_emoji = any(one.isalpha() or unicodedata.category(one) == "So" for one in name)
    return name if has_letter_or_emoji and not name[0].isdigit() and "@" not in name else ""


def _under_headings(rows: list[Row]) -> list[_Found]:
    """The names in a table whose first row has headings. A later row may have new ones."""
    blocks = [[rows[0]]]
    for row in rows[1:]:
        if row.filled == rows[0].filled or len(_name_columns(row)) > 1:
            blocks.append([row])
        elif not _has_no_pupil(row):
            blocks[-1].append(row)
    return [one for heading, *below in blocks for one in _in_block(heading, below)]


def _in_block(heading: Row, rows: list[Row]) -> list[_Found]:
    """The names under the most fitting heading, and under any other that heads the same."""
    for row in rows:
        if any(map(_name_in, row.cells[len(heading.cells) :])):
            raise tables.too_many_columns(row.line)
    best = next((column for _, column in _name_columns(heading) if _has_names(rows, column)), None)
    if best is None:
        return []
    found = []
    for column, cell in enumerate(heading.cells[best:], best):
        if list_words.is_about_a_grown_up(cell):
            break
        if list_words.head_the_same(heading.cells[best], cell):
            found += [_Found(_name_in(row.cell(column)), row.line, column) for row in rows]
    found = [one for one in found if one.name]
    if all(list_words.is_about_a_pupil(one.name) for one in found):
        raise MazeError("this list has a column for each pupil; give each a row instead")
    return found


def _without_headings(rows: list[Row]) -> list[_Found]:
    """The names in a list. A row has one, unless each is numbered or it is the only row."""
    rows, found = [row for row in rows if not _has_no_pupil(row)], []
    for row in rows:
        cells = (_Found(_name_in(cell), row.line, n) for n, cell in enumerate(row.cells))
        worded = [one for one in cells if one.name]
        numbered = [one for one in worded if _ROW_NUMBER.fullmatch(["", *row.cells][one.column])]
        is_a_list = len(rows) == 1 and not numbered
        if worded and numbered == worded[:1]:  # one pupil's record, where M or F is no name
            found.append(next((one for one in worded if len(one.name) > 1), worded[0]))
        elif len(worded) <= 1 or is_a_list or all(map(_NUMBERING.match, row.filled)):
            found += worded
        else:  # "Smith, Tom" may be one name, two names, or a name and something else
            raise MazeError(
                "line {line} of the list has several columns, as in {cells}; put one name in "
                "quotation marks, or give every column a heading, with Name above the one to use",
                line=row.line,
                cells=quoted(", ".join(one.name for one in worded)),
            )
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
        raise tables.stray_quote(found.line)
    try:
        return str(masks.TEXT.convert(" ".join(found.name.split())))
    except ValueError as error:
        raise MazeError(
            "line {line} of the list is too long for a name: {text}",
            line=found.line,
            text=quoted(found.name),
        ) from error


def _shown(text: str, longest: int = 40) -> str:
    """The text on one short line, with nothing that a terminal would take for a command."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _from_file(source: Any) -> ClassList:
    if isinstance(source, ClassList):
        return source
    return read(tables.text_in(source, limits.NAME_LIST_BYTES))


NAMES = Option(
    "names",
    "A text or CSV file of names, for a puzzle each.",
    "a file with a name on each line",
    _from_file,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown("A file of names")
