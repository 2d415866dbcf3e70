"""Rows of whole numbers, with commas, semicolons, tabs or spaces between."""

import re
from collections import Counter

import numpy as np

from hedgerow.formats.spec import Line
from hedgerow.formats.text.sheet import body, damaged
from hedgerow.support.arrays import Bools, Ints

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
            raise damaged(number, (good.end() if good else 0) + 1, "expected a whole number")
        rows.append(np.array(text.translate(_TO_SPACES).split(), float).astype(np.int32))
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual:
            fault = f"this row has {len(row)} numbers, and most have {usual}"
            raise damaged(line.number, len(line.text), fault)
    return np.array(rows), lines


def refuse_values(wrong: Bools, lines: list[Line], fault: str) -> None:
    for row, column in np.argwhere(wrong)[:1].tolist():
        found = list(re.finditer(r"[\d.eE+]+", lines[row].text))[column]
        raise damaged(lines[row].number, found.start() + 1, f"{fault}, not {found[0]}")
