"""pyamaze's CSV: a line `"(row, column)",E,W,N,S` a cell, counted from 1, where 1 is open."""

import re
from dataclasses import replace

import numpy as np

from hedgerow.formats import from_tiles
from hedgerow.formats.spec import Line
from hedgerow.formats.text.sheet import damaged, filled
from hedgerow.grids.plan import Plan

_CELL = re.compile(r'\s*"?\((\d{1,5}), ?(\d{1,5})\)"?' + r'\s*[,;\t]\s*"?([01])"?' * 4 + r"[\s,;]*")


def recognises(lines: list[Line]) -> bool:
    return 2 * sum(bool(_CELL.fullmatch(line.text)) for line in lines) > len(lines)


def read(lines: list[Line]) -> Plan:
    """As in pyamaze, it runs from the bottom right to the top left."""
    listed = [(line.number, _CELL.fullmatch(line.text)) for line in filled(lines)]
    numbers = np.array([number for number, cell in listed if cell])
    table = np.array([cell.groups() for _, cell in listed if cell], np.int64)
    y, x = table[:, :2].T - 1
    width, height = int(x.max()) + 1, int(y.max()) + 1
    if min(x.min(), y.min()) < 0 or not len(set(y * width + x)) == len(table) == width * height:
        raise damaged(numbers[-1], 1, f"a {width}x{height} maze must list each of its cells once")
    order = np.argsort(y * width + x)
    walls = ((1 - table[order, 2:]) @ (2, 8, 1, 4)).astype(np.uint8).reshape(height, width)
    plan = from_tiles.from_walls(walls, lambda x, y: (numbers[order[y * width + x]], 1))
    return replace(plan, start=width * height - 1, finish=0)
