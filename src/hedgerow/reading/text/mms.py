"""The mms simulator's .num files: a line `X Y N E S W` a cell, from the bottom left."""

import re

import numpy as np

from hedgerow.grids.plan import Plan
from hedgerow.reading import from_tiles
from hedgerow.reading.text.number_table import read_table, refuse_values
from hedgerow.reading.text.sheet import Line, badly_listed
from hedgerow.support.errors import damaged
from hedgerow.support.messages import Message, later

_CELL = re.compile(r"\s*(\d+)[ ,;]+(\d+)(?:[ ,;]+[01]){4}")


def recognises(lines: list[Line]) -> bool:
    """Whether the lines are those of a .num file.

    Six columns of tiles look much the same, but their first two do not count up from 0 0.
    """
    places = [
        match.groups() for line in lines if (match := _CELL.fullmatch(line.text.expandtabs()))
    ]
    counts_up = len(set(places)) == len(places) or any(set(at) - {"0", "1"} for at in places)
    return ("0", "0") in places and counts_up and 2 * len(set(places)) > len(places) + 0.5


def read(lines: list[Line]) -> Plan:
    table, lines = read_table(lines)
    if table.shape[1] != 6:
        raise damaged(lines[0].number, 1, Message("expected six numbers: X Y N E S W"))
    refuse_values((table > 1) & (np.arange(6) > 1), lines, later("a wall is 0 or 1, not {found}"))
    is_outside = table >= max(len(table), 2)
    refuse_values(is_outside, lines, later("expected a cell of this maze, not {found}"))
    x, y = table[:, :2].T.astype(np.int64)
    width, height = int(x.max()) + 1, int(y.max()) + 1
    cells = (height - 1 - y) * width + x
    order = np.argsort(cells, kind="stable")
    repeats = order[1:][np.diff(cells[order]) == 0]
    if len(repeats):
        raise damaged(lines[repeats[0]].number, 1, Message("this cell is listed twice"))
    if len(cells) != width * height:
        raise damaged(lines[-1].number, 1, badly_listed(width, height, len(cells)))
    walls = (table[order, 2:] @ (1, 2, 4, 8)).astype(np.uint8).reshape(height, width)
    return from_tiles.from_walls(walls, lambda x, y: (lines[order[y * width + x]].number, 1))
