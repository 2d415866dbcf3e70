"""Splits text into a grid of symbols: characters, spaced or delimited fields, or nested lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from hedgerow.reading.text import body, remarks
from hedgerow.reading.text.body import Row
from hedgerow.reading.text.sheet import (
    BLANK,
    SAMPLE,
    SEVERAL_TABLES,
    UNKNOWN_LAYOUT,
    Line,
    margins,
    realigned,
    require_rectangle,
)
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError, damaged, quoted
from hedgerow.support.messages import Message

_MOST_KINDS = 40  # different symbols: a text with more is no maze
_LEAST_WIDTH = 3  # fields: a shorter row is a size or a place
_LEAST_LABELS = 5  # numbers that count up: fewer may be tiles
_LONGEST_FIELD = 12  # characters, on average: with fewer delimiters, the text is no table
_MOST_WORDS = 5  # in a program's whole text, for each item of the lists that are its maze
_LEAST_QUOTED = 1 / 3  # of a program's characters, in the strings that are its maze
_LEAST_DIFFERENT = 0.2  # of those strings: if fewer differ, each is a tile and not a row
_NARROW = 5  # characters: in no wider a text, every other column may be floor by chance
_LEAST_EVEN = 0.7  # of the words: a spaced table has this many in rows of one length
_PLAIN_WALLS = ("1", "#", "X", "x")
_INNERMOST_LIST = re.compile(r"""[\[{(]((?:[^\[\]{}()"']++|"[^"\n]*+"|'[^'\n]*+')++)[\]})]""")
_NAMED_FIELD = re.compile(r"""\{\s*["']?\w+["']?\s*:""")
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_ITEM = re.compile(_STRING.pattern + r"|([^\s,;]+)")
_TYPESET = str.maketrans("\xa0“”„‘’–—−", ' """\'\'---')
_EMOJI_TRIMMINGS = re.compile("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ROWS_IN_ONE_STRING = re.compile(
    "|".join(rf"{quote}((?:[^{quote}\\]++\\n){{2,}}+[^{quote}\\]*+){quote}" for quote in "\"'")
)
_END_OF_A_TABLE = re.compile(r"[\s,]*+[\]}]")  # after a row: the list of rows ends
_LONG_QUOTE = re.compile(r"""^[\w ]*= *r?("{3}|'{3})\\?|("{3}|'{3}).*""")
_MARKDOWN_RULE = re.compile(r"\s*(\| ?:?-+:? ?){2,}\|")
_DECIMAL = re.compile(r"\d\.\d+(?:e[-+]\d+)?")
_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?(e[-+]?\d+)?", re.I)


@dataclass(frozen=True)
class Symbols:
    ids: Array  # for each tile, an index into `names`
    names: list[str]
    numbers: list[int]  # each row's line in the file
    indent: int = 0
    pitch: int = 1  # characters from one column to the next
    is_table: bool = False

    def among(self, names: Iterable[str]) -> Bools:
        found: Bools = np.isin(self.names, list(names))[self.ids]
        return found

    def counts(self) -> dict[str, int]:
        """How many tiles have each symbol, the commonest first."""
        counts = np.bincount(self.ids.reshape(-1), minlength=len(self.names))
        return {
            self.names[i]: int(counts[i]) for i in np.argsort(-counts, stable=True) if counts[i]
        }

    def refuse(self, wrong: Bools, fault: str, option: str | None = None, **values: str) -> None:
        """Raise at the first wrong tile, if any. Its symbol is `{found}` in the template."""
        if wrong.any():
            row, column = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
            found = quoted(self.names[self.ids[row, column]])
            place = self.indent + column * self.pitch + 1
            raise damaged(self.numbers[row], place, Message(fault, found=found, **values), option)


def simplified(text: str) -> str:
    """The text with plain quotes and dashes, one character for each emoji, and no colours."""
    text = _TERMINAL_COLOUR.sub("", text)
    return text if text.isascii() else _EMOJI_TRIMMINGS.sub("", text.translate(_TYPESET))


def split(texts: list[str]) -> Symbols:
    lines = _unquoted([Line(number, text) for number, text in enumerate(texts, 1)])
    # Only the length of a row of spaces tells it from an empty line.
    lines = _unnumbered([Line(number, text.rstrip() or text) for number, text in lines])
    rows = markdown(lines) or _nested(lines) or _delimited(lines) or _spaced(lines)
    return _table(rows) if rows else _characters(lines)


def of_values(values: Sequence[object]) -> Symbols:
    """The symbols in a Python list of rows."""
    if all(isinstance(row, str) for row in values):
        return split([simplified(str(row)) for row in values])
    rows = [row for row in values if isinstance(row, Sequence | np.ndarray)]
    if len(rows) < len(values) or not all(map(len, rows)):
        raise MazeError("expected a list of rows, each a text or a list of tiles")
    if any(isinstance(row[0], list | tuple | np.ndarray) for row in rows):
        raise MazeError(SEVERAL_TABLES)
    return _table([(number, list(map(str, row))) for number, row in enumerate(rows, 1)])


def _unnumbered(lines: list[Line]) -> list[Line]:
    """A drawing in characters, without the row numbers before it and the ruler above it."""
    found = {
        line: at
        for line in lines
        if (at := re.match(r" *(\d+)[:.|]? +(?=\S{5}|[^\d\s])", line.text))
    }
    if not _counts_up([at[1] for at in found.values()]):
        return lines
    return [Line(line.number, line.text[at.end() :]) for line, at in found.items()]


def markdown(lines: list[Line]) -> list[Row]:
    """The rows of a Markdown table, if there is one."""
    rules = [place for place, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line.text)]
    if len(rules) != 1 or not rules[0] or "--" in lines[rules[0] - 1].text:
        return []
    head, _, *rows = (
        (number, [field.strip() for field in text.strip().strip("|").split("|")])
        for number, text in lines[rules[0] - 1 :]
    )
    return [head, *rows] if any(head[1]) else [*rows]


def _nested(lines: list[Line]) -> list[Row]:
    text = "\n".join(line.text for line in lines)
    if text.count("[") == 1:  # as in MATLAB
        text = re.sub(r"\[[\d\s,;]+\]", lambda rows: re.sub(r";(\s*)", r"]\1[", rows[0]), text)
    tables: list[list[Row]] = [[]]
    number, counted, end = 1, 0, 0
    for found in _INNERMOST_LIST.finditer(text):
        if _END_OF_A_TABLE.match(text, end):
            tables.append([])
        end = found.end()
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        if not _NAMED_FIELD.match(found[0]):
            tables[-1].append((number, ["".join(item) for item in _ITEM.findall(found[1])]))
    rows = [row for table in tables for row in table]
    width = _usual_width(rows)
    long = [row for row in rows if len(row[1]) >= min(width, _LEAST_WIDTH)]
    if len(rows) == 2 * len(long) > 2 * _LEAST_WIDTH:  # a place beside each list: they are cells
        raise MazeError(UNKNOWN_LAYOUT)
    items = sum(len(row) for _, row in long)
    if len(long) < 2 or min(width, _MOST_WORDS) * items <= len(text.split()):
        return []
    heights = [sum(len(row) == width for _, row in table) for table in tables]
    if width >= _LEAST_WIDTH and sum(height >= _LEAST_WIDTH for height in heights) > 1:
        raise MazeError(SEVERAL_TABLES)
    return long


def _delimited(lines: list[Line]) -> list[Row]:
    texts = [line.text for line in lines[:SAMPLE]]
    delimiter = max(",;\t", key=lambda one: sum(text.strip().count(one) for text in texts))
    fields = sum(text.strip().count(delimiter) for text in texts)
    shortened = _DECIMAL.sub("0", "".join(texts))  # NumPy writes 24 characters for each
    if fields < max(2, len("".join(shortened.split())) / _LONGEST_FIELD):
        return []
    try:
        split = csv.reader(
            (line.text for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        return [(line.number, row) for line, row in zip(lines, split, strict=True)]
    except (csv.Error, ValueError) as error:
        raise MazeError("this table has a quotation mark that is never closed") from error


def _spaced(lines: list[Line]) -> list[Row]:
    """The rows of a table of words or numbers. Other spaced characters are read as characters."""
    rows: list[Row] = [(number, text.split()) for number, text in lines[:SAMPLE]]
    width = _usual_width(rows)
    words = [word for _, row in rows if len(row) == width for word in row]
    are_symbols = all(_NUMBER.fullmatch(word) or len(word) == 1 or word.isalpha() for word in words)
    is_most = len(words) > _LEAST_EVEN * sum(len(row) for _, row in rows)
    if width < _LEAST_WIDTH or not are_symbols or not is_most:
        return []
    is_table = any(len(word) > 1 or word.isdecimal() for word in words)
    return [(number, text.split()) for number, text in lines] if is_table else []


def _unquoted(lines: list[Line]) -> list[Line]:
    """The rows in a program's strings: each is a row, or one holds them all."""
    for number, text in lines[:SAMPLE]:
        if whole := _ROWS_IN_ONE_STRING.search(text):
            return [Line(number, row) for row in (whole[1] or whole[2]).split("\\n")]
    if sum(len(_LONG_QUOTE.findall(line.text)) for line in lines) == 2:
        return [Line(number, _LONG_QUOTE.sub("", text)) for number, text in lines]
    sample = " ".join(line.text for line in lines[:SAMPLE])
    strings = ["".join(found) for found in _STRING.findall(sample)]
    long = [string for string in strings if len(string) >= _LEAST_WIDTH]
    is_most = len("".join(long)) > _LEAST_QUOTED * len("".join(sample.split()))
    if not is_most or len(set(long)) < _LEAST_DIFFERENT * len(long):
        return lines
    return [
        Line(number, "".join(found).removesuffix("\\n"))
        for number, text in lines
        for found in _STRING.findall(text)
    ]


def _usual_width(rows: Iterable[Row]) -> int:
    """The width that most of the symbols are in rows of."""
    widths = Counter(len(symbols) for _, symbols in rows)
    return max(widths, key=lambda width: (widths[width] > 1, widths[width] * width), default=0)


def name_of(field: str) -> str:
    field = simplified(field).strip()
    if _NUMBER.fullmatch(field) and float(field).is_integer():
        return str(int(float(field)))
    return {"true": "1", "false": "0"}.get(field.lower(), field) or BLANK


def _table(rows: list[Row]) -> Symbols:
    names = {field: name_of(field) for field in {field for _, fields in rows for field in fields}}
    rows = [(number, [names[field] for field in fields]) for number, fields in rows]
    rows = _without_labels(rows)
    is_padded = "" in names  # a field that holds a space is a tile, even at the edge
    if is_padded:
        rows = [(number, row[: len(row) - _indent(row[::-1])] or row) for number, row in rows]
    rows = body.find(rows, is_table=True)
    kinds = _kinds(name for _, row in rows for name in row)
    width = max(len(row) for _, row in rows)
    require_rectangle([(number, len(row)) for number, row in rows])
    index = {name: place for place, name in enumerate(kinds)}
    ids = np.full((len(rows), width), index[BLANK], np.uint8)
    for place, (_, row) in enumerate(rows):
        ids[place, : len(row)] = [index[name] for name in row]
    indent = min(_indent(row) for _, row in rows) if is_padded else 0
    ids = ids[:, indent:]
    # Blank last fields are stray commas, unless the outer wall should be there.
    walls = np.isin(kinds, _PLAIN_WALLS)[ids]
    *others, right = (
        side.mean() > body.LEAST_WALLED for side in (*walls[[0, -1]], *walls.T[[0, -1]])
    )
    if is_padded and all(others) and not right and ids.shape[1] % 2 == 0:
        fault = Message("the last column is blank, where the outer wall would be")
        raise damaged(rows[0][0], 2 * width + 1, fault)
    return Symbols(ids, kinds, [number for number, _ in rows], 2 * indent, 2, True)


def _without_labels(rows: list[Row]) -> list[Row]:
    """The rows without the numbers that a spreadsheet or a data frame gives columns and rows."""
    rows = [row for row in rows if not _counts_up(row[1])]
    if _counts_up([row[0] for _, row in rows if row]):
        return [(number, row[1:]) for number, row in rows]
    return rows


def _counts_up(names: Sequence[str]) -> bool:
    names = [name for name in names if name != BLANK]
    wanted = ([str(first + n) for n in range(len(names))] for first in (0, 1))
    return len(names) >= _LEAST_LABELS and names in wanted


def _characters(lines: list[Line]) -> Symbols:
    lines = remarks.without_remarks([Line(number, text.expandtabs()) for number, text in lines])
    rows = body.find([*lines], is_table=False)
    lines = realigned([Line(number, str(text)) for number, text in rows])
    indent, width = margins(lines)
    padded = "".join(text[indent:].ljust(width) for _, text in lines)
    kinds = _kinds(padded)
    numbered = padded.translate({ord(kind): place for place, kind in enumerate(kinds)})
    ids = np.frombuffer(numbered.encode(), np.uint8).reshape(len(lines), width)
    symbols = Symbols(ids, kinds, [number for number, _ in lines], indent)
    blank = symbols.among(BLANK)
    has_solid_edge = not blank[[0, -1], ::2].any(axis=1).all()
    if blank[:, 1::2].all() and (width > _NARROW or has_solid_edge):
        return replace(symbols, ids=ids[:, ::2], pitch=2)
    return symbols


def _kinds(symbols: Iterable[str]) -> list[str]:
    kinds = sorted({*symbols, BLANK})
    if len(kinds) > _MOST_KINDS:
        raise MazeError(UNKNOWN_LAYOUT)
    return kinds


def _indent(row: Sequence[str]) -> int:
    return len(list(takewhile(BLANK.__eq__, row)))
