"""Rows of whole numbers, with commas, semicolons, tabs or spaces between."""

import re
from collections import Counter

import numpy as np

from hedgerow.reading.text.sheet import Line, body, uneven_row
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import damaged
from hedgerow.support.messages import Message

_SEPARATORS = ' ,;"[]'
_TO_SPACES = str.maketrans(_SEPARATORS, " " * len(_SEPARATORS))
ROW = re.compile(r'[ ,;"\[]*+(?:[0-9]{1,9}+(?:\.0++)?+(?:[eE]\+?0++)?+(?:[ ,;"\]]++|$))++')


def read_table(lines: list[Line]) -> tuple[Ints, list[Line]]:
    """The numbers, and the line that each row came from."""
    lines = body(
        [Line(number, text.expandtabs()) for number, text in lines],
        "0123456789.eE+" + _SEPARATORS,
        "0123456789",
    )
    lines = [line for line in lines if line.text.strip(_SEPARATORS)]
    rows = []
    for number, text in lines:
        if not ROW.fullmatch(text):
            good = ROW.match(text)
            column = good.end() + 1 if good else 1
            raise damaged(number, column, Message("expected a whole number"))
        rows.append(np.array(text.translate(_TO_SPACES).split(), float).astype(np.int32))
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual:
            raise damaged(line.number, len(line.text), uneven_row(len(row), usual))
    return np.array(rows), lines


def refuse_values(wrong: Bools, lines: list[Line], fault: str) -> None:
    """Raise at the first wrong number, if any. It is `{found}` in the template `fault`."""
    if wrong.any():
        row, column = np.argwhere(wrong)[0].tolist()
        found = list(re.finditer(r"[\d.eE+]+", lines[row].text))[column]
        raise damaged(lines[row].number, found.start() + 1, Message(fault, found=found[0]))
