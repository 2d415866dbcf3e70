"""The mms simulator's .num files: a line `X Y N E S W` a cell, from the bottom left."""

import re

import numpy as np

from hedgerow.formats import from_tiles
from hedgerow.formats.spec import Line
from hedgerow.formats.text.number_table import read_table, refuse_values
from hedgerow.formats.text.sheet import damaged
from hedgerow.grids.plan import Plan

_CELL = re.compile(r"\s*(\d+)[ ,;]+(\d+)(?:[ ,;]+[01]){4}")


def recognises(lines: list[Line]) -> bool:
    """Six columns of tiles look much the same, but their first two do not count up from 0 0."""
    places = [
        match.groups() for line in lines if (match := _CELL.fullmatch(line.text.expandtabs()))
    ]
    counts_up = len(set(places)) == len(places) or any(set(at) - {"0", "1"} for at in places)
    return ("0", "0") in places and counts_up and 2 * len(set(places)) > len(places) + 0.5


def read(lines: list[Line]) -> Plan:
    table, lines = read_table(lines)
    if table.shape[1] != 6:
        raise damaged(lines[0].number, 1, "expected six numbers: X Y N E S W")
    refuse_values((table > 1) & (np.arange(6) > 1), lines, "a wall is 0 or 1")
    refuse_values(table >= max(len(table), 2), lines, "expected a cell of this maze")
    x, y = table[:, :2].T.astype(np.int64)
    width, height = int(x.max()) + 1, int(y.max()) + 1
    cells = (height - 1 - y) * width + x
    order = np.argsort(cells, kind="stable")
    repeats = order[1:][np.diff(cells[order]) == 0]
    if len(repeats):
        raise damaged(lines[repeats[0]].number, 1, "this cell is listed twice")
    if len(cells) != width * height:
        fault = f"a {width}x{height} maze has {width * height} cells, but {len(cells)} are listed"
        raise damaged(lines[-1].number, 1, fault)
    walls = (table[order, 2:] @ (1, 2, 4, 8)).astype(np.uint8).reshape(height, width)
    return from_tiles.from_walls(walls, lambda x, y: (lines[order[y * width + x]].number, 1))
