"""A class list, from a file."""

import csv
import io
import re
from typing import Any

from hedgerow.shaping import masks
from hedgerow.support import files
from hedgerow.support.errors import MazeError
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
                    return [one[place] for one in table[top + 1 :] if len(one) > place]
    words = [[cell for cell in row if any(map(str.isalpha, cell))] for row in table]
    if len(words) == 1:
        return words[0]
    if any(len(row) > 1 for row in words):
        raise MazeError(f"{path} has several columns; put the heading Name above the one to use")
    if words and words[0] and re.search(r"\d|:$", _NUMBERING.sub("", words[0][0])):  # "Class 3B"
        words = words[1:]
    return [cell for row in words for cell in row]


NAMES = Option(
    "names",
    "A text or CSV file of names, for a puzzle each.",
    "a file with a name on each line",
    _read,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown("A file of names")
