"""A class list, from a file."""

import csv
import io
import re
from typing import Any

from hedgerow.shaping import masks
from hedgerow.support import files
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import Option

# In the languages that we print, most fitting first.
_HEADINGS = (
    r"(first|given|christian|fore) ?names?|vornamen?|voornaam|křestní jméno",
    r"(pupil|student|child|learner)?'?s? ?(name)?s?|children|namen?|naam|jméno|nombres?|სახელი",
)
_NUMBERING = re.compile(r"^(\d+\s*[.):]?|[-*•])\s+|^\d+[.)]")


def _read(source: Any) -> tuple[str, ...]:
    is_data = isinstance(source, bytes)
    data, path = (source, "the list") if is_data else (files.read_bytes(source), source)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MazeError(f"{path} is not UTF-8 text; save it as “CSV UTF-8” or UTF-8") from error
    separator = max(",;\t", key=text.count)
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    table = [row for row in ([" ".join(cell.split()) for cell in row] for row in rows) if any(row)]
    names = [_NUMBERING.sub("", name) for name in _column(table, path)]
    names = [name for name in names if any(map(str.isalpha, name)) and name.lower() != "total"]
    if not names:
        raise MazeError(f"{path} has no names in it")
    return tuple(map(masks.TEXT.convert, names))


def _column(table: list[list[str]], path: Any) -> list[str]:
    """What stands above a heading is a title."""
    for pattern in _HEADINGS:
        for top, row in enumerate(table[:6]):
            for place, cell in enumerate(row):
                if cell and re.fullmatch(
                    pattern, cell.replace("_", " ").rstrip(":"), re.IGNORECASE
                ):
                    rows = table[top + 1 :]
                    _require_columns(rows, len(row), path)
                    return [one[place] for one in rows if len(one) > place]
    words = list(map(_worded, table))
    if len(words) == 1:
        return words[0]
    _require_columns(table, 1, path)
    if words and words[0] and re.search(r"\d|:$", _NUMBERING.sub("", words[0][0])):  # "Class 3B"
        words = words[1:]
    return [cell for row in words for cell in row]


def _worded(row: list[str]) -> list[str]:
    return [cell for cell in row if any(map(str.isalpha, cell))]


def _require_columns(rows: list[list[str]], most: int, path: Any) -> None:
    """`Smith, Tom` may be one name, or a name and something else."""
    for cells in (cells for cells in map(_worded, rows) if len(cells) > most):
        fault = f"{path} has several columns, as in {quoted(', '.join(cells))}"
        advice = "give each a heading, with Name above the one to use, or take the commas out"
        raise MazeError(f"{fault}; {advice}")


NAMES = Option(
    "names",
    "A text or CSV file of names, for a puzzle each.",
    "a file with a name on each line",
    _read,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown("A file of names")
