"""Splits text into a grid of symbols: characters, spaced or delimited fields, or nested lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from hedgerow.reading.text import body
from hedgerow.reading.text.body import BLANK, Row
from hedgerow.reading.text.sheet import Line, realigned, require_rectangle, uneven_row
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError, damaged, quoted
from hedgerow.support.messages import Message

_MOST_KINDS = 40
_LINES_TO_JUDGE_BY = 300
_INNERMOST_LIST = re.compile(r"""[\[{(]((?:[^\[\]{}()"']++|"[^"\n]*+"|'[^'\n]*+')++)[\]})]""")
_NAMED_FIELD = re.compile(r"""\{\s*["']?\w+["']?\s*:""")
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_ITEM = re.compile(_STRING.pattern + r"|([^\s,;]+)")
_TYPESET = str.maketrans("\xa0“”„‘’–—−", ' """\'\'---')
_EMOJI_TRIMMINGS = re.compile("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]")
_LONG_QUOTE = re.compile(r"""^[\w ]*= *r?("{3}|'{3})\\?|("{3}|'{3}).*""")
_MARKDOWN_RULE = re.compile(r"\s*(\| ?:?-+:? ?){2,}\|")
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

    def refuse(self, wrong: Bools, fault: str, option: str | None = None) -> None:
        """Raise at the first wrong tile, if any. Its symbol is `{found}` in the template."""
        if wrong.any():
            row, column = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
            found = quoted(self.names[self.ids[row, column]])
            place = self.indent + column * self.pitch + 1
            raise damaged(self.numbers[row], place, Message(fault, found=found), option)


def simplified(text: str) -> str:
    """The text with plain quotes and dashes, and with one character for each emoji."""
    return text if text.isascii() else _EMOJI_TRIMMINGS.sub("", text.translate(_TYPESET))


def split(lines: list[Line]) -> Symbols:
    lines = _unnumbered(_unquoted(lines))
    rows = markdown(lines) or _nested(lines) or _delimited(lines) or _spaced(lines)
    return _table(rows) if rows else _characters(lines)


def of_values(values: Sequence[object]) -> Symbols:
    """The symbols in a Python list of rows."""
    if all(isinstance(row, str) for row in values):
        return split([Line(n, simplified(str(row)).rstrip()) for n, row in enumerate(values, 1)])
    rows = [row for row in values if isinstance(row, Sequence | np.ndarray)]
    if len(rows) < len(values) or not all(map(len, rows)):
        raise MazeError("expected a list of rows, each a text or a list of tiles")
    return _table([(number, list(map(str, row))) for number, row in enumerate(rows, 1)])


def _unnumbered(lines: list[Line]) -> list[Line]:
    """A drawing in characters, without the row numbers before it and the ruler above it."""
    found = {
        line: at
        for line in lines
        if (at := re.match(r" *(\d+)[:.|]? +(?=\S{5}|[^\d\s])", line.text))
    }
    labels = [at[1] for at in found.values()]
    if not _counts_up(labels) or any(re.search(r"[,;\t]", line.text) for line in found):
        return lines
    return [Line(line.number, line.text[at.end() :]) for line, at in found.items()]


def markdown(lines: list[Line]) -> list[Row]:
    """The rows of a Markdown table, if there is one. Its head counts only if it is like them."""
    rules = [place for place, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line.text)]
    if len(rules) != 1 or not rules[0] or "--" in lines[rules[0] - 1].text:
        return []
    head, _, *rows = (
        (number, [field.strip() for field in text.strip().strip("|").split("|")])
        for number, text in lines[rules[0] - 1 :]
    )
    kinds = {field for _, row in rows for field in row}
    return [head, *rows] if len(set(head[1]) - kinds) < min(3, len(set(head[1]))) else [*rows]


def _nested(lines: list[Line]) -> list[Row]:
    text = "\n".join(line.text for line in lines)
    if text.count("[") == 1:  # as in MATLAB
        text = re.sub(r"\[[\d\s,;]+\]", lambda rows: re.sub(r";(\s*)", r"]\1[", rows[0]), text)
    rows: list[Row] = []
    number, counted = 1, 0
    for found in _INNERMOST_LIST.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        if not _NAMED_FIELD.match(found[0]):
            rows.append((number, ["".join(item) for item in _ITEM.findall(found[1])]))
    width = _usual_width(rows)
    rows = [row for row in rows if len(row[1]) >= min(width, 3)]  # not a size, or a start's place
    is_most = min(width, 5) * sum(len(items) for _, items in rows) > len(text.split()) and width > 1
    return rows if len(rows) > 1 and is_most else []


def _delimited(lines: list[Line]) -> list[Row]:
    texts = [line.text for line in lines[:_LINES_TO_JUDGE_BY]]
    delimiter = max(",;\t", key=lambda one: sum(text.strip().count(one) for text in texts))
    fields = sum(text.strip().count(delimiter) for text in texts)
    if fields < max(2, len("".join("".join(texts).split())) / 12):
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
    sample = [(number, text.split()) for number, text in lines[:_LINES_TO_JUDGE_BY]]
    width = _usual_width(sample)
    even = [words for _, words in sample if len(words) == width]
    words = [word for row in even for word in row]
    are_symbols = all(_NUMBER.fullmatch(word) or len(word) == 1 or word.isalpha() for word in words)
    is_most = len(words) > 0.7 * sum(len(row) for _, row in sample if len(set(row)) < 6)
    is_plain = are_symbols and len({name_of(word) for word in words}) > 1
    if width < 3 or len(even) < 2 or not is_most or not is_plain:
        return []
    if not any(len(word) > 1 for word in words) and not any(map(_NUMBER.fullmatch, words)):
        return []
    return [(number, text.split()) for number, text in lines]


def _unquoted(lines: list[Line]) -> list[Line]:
    """The rows in a program's strings: each is a row, or one holds them all."""
    for number, text in lines[:_LINES_TO_JUDGE_BY]:
        if whole := re.search(r'"((?:[^"\\]++\\n){2,}+[^"\\]*+)"', text):
            return [Line(number, row.rstrip()) for row in whole[1].split("\\n")]
    if sum(len(_LONG_QUOTE.findall(line.text)) for line in lines) == 2:
        return [Line(number, _LONG_QUOTE.sub("", text)) for number, text in lines]
    sample = " ".join(line.text for line in lines[:_LINES_TO_JUDGE_BY])
    strings = ["".join(found) for found in _STRING.findall(sample)]
    long = [string for string in strings if len(string) > 2]
    is_most = 3 * len("".join(long)) > len("".join(sample.split())) and 2 * len(long) > len(strings)
    if len(long) < 2 or not is_most or len(set(long)) < 0.2 * len(long):
        return lines
    return [
        Line(number, "".join(found).removesuffix("\\n").rstrip())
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
    rows = _without_labels([row for row in rows if set(row[1]) - {BLANK}])
    ends_blank = all(row[-1] == BLANK for _, row in rows[len(rows) // 2 :])
    rows = body.find([(number, row[: _filled_length(row)]) for number, row in rows], is_table=True)
    kinds = sorted({name for _, row in rows for name in row} | {BLANK})
    _require_few(len(kinds))
    has_blanks = any(BLANK in row[_indent(row) :] for _, row in rows)
    width = max(len(row) for _, row in rows) if has_blanks else _usual_width(rows)
    for number, row in rows:
        if len(row) != width and not has_blanks:
            raise damaged(number, 2 * len(row), uneven_row(len(row), width))
    require_rectangle([(number, len(row)) for number, row in rows])
    index = {name: place for place, name in enumerate(kinds)}
    ids = np.full((len(rows), width), index[BLANK], np.uint8)
    for place, (_, row) in enumerate(rows):
        ids[place, : len(row)] = [index[name] for name in row]
    indent = min(_indent(row) for _, row in rows)
    table = Symbols(ids[:, indent:], kinds, [number for number, _ in rows], 2 * indent, 2, True)
    if ends_blank:
        _refuse_lost_column(table)
    return table


def _refuse_lost_column(table: Symbols) -> None:
    """Refuse blank last fields where the outer wall should be. Elsewhere they are stray commas."""
    ids = table.ids
    shares = [(side == ids[0, 0]).mean() for side in (ids[0], ids[-1], ids[:, 0], ids[:, -1])]
    if min(shares[:3]) > 0.7 and shares[3] < 0.7 and ids.shape[1] % 2 == 0:
        place = table.indent + 2 * ids.shape[1] + 1
        fault = Message("the last column is blank, where the outer wall would be")
        raise damaged(table.numbers[0], place, fault)


def _without_labels(rows: list[Row]) -> list[Row]:
    """The rows without the numbers that a spreadsheet or a data frame gives columns and rows."""
    rows = [row for place, row in enumerate(rows) if place > 3 or not _counts_up(row[1])]
    if _counts_up([row[0] for _, row in rows]):
        return [(number, row[1:]) for number, row in rows]
    return rows


def _counts_up(names: Sequence[str]) -> bool:
    names = [name for name in names if name != BLANK]
    wanted = ([str(first + n) for n in range(len(names))] for first in (0, 1))
    return len(names) > 4 and names in wanted


def _characters(lines: list[Line]) -> Symbols:
    rows = body.find([(number, text.expandtabs()) for number, text in lines], is_table=False)
    lines = realigned([Line(number, str(text)) for number, text in rows])
    indent = min(_indent(text) for _, text in lines if text)
    require_rectangle([(number, len(text)) for number, text in lines])
    width = max(len(text) for _, text in lines) - indent
    padded = "".join(text[indent:].ljust(width) for _, text in lines)
    kinds = sorted(set(padded) | {BLANK})
    _require_few(len(kinds))
    numbered = padded.translate({ord(kind): place for place, kind in enumerate(kinds)})
    ids = np.frombuffer(numbered.encode(), np.uint8).reshape(len(lines), width)
    symbols = Symbols(ids, kinds, [number for number, _ in lines], indent)
    if width > 2 and symbols.among(BLANK)[:, 1::2].all():
        return replace(symbols, ids=ids[:, ::2], pitch=2)
    return symbols


def _require_few(kinds: int) -> None:
    if kinds > _MOST_KINDS:
        raise MazeError(
            "this is not a maze: it has {count:,} different symbols, and a maze has few",
            count=kinds,
        )


def _indent(row: Sequence[str]) -> int:
    return len(list(takewhile(BLANK.__eq__, row)))


def _filled_length(row: Sequence[str]) -> int:
    return len(row) - _indent(row[::-1])
