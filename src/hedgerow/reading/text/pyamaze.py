"""pyamaze's CSV: a line `"(row, column)",E,W,N,S` a cell, counted from 1, where 1 is open."""

import re
from dataclasses import replace

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import from_tiles
from hedgerow.reading.text.sheet import Line
from hedgerow.reading.text.symbols import name_of
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import damaged
from hedgerow.support.messages import Message

_CELL = re.compile(r"\((\d{1,5}), ?(\d{1,5})\)")
_SIDES = ("e", "w", "n", "s")


def recognises(lines: list[Line]) -> bool:
    rows = [line.text for line in lines if len(_CELL.findall(line.text)) == 1]
    return 2 * sum(len(_fields(row)) >= len(_SIDES) for row in rows) > len(lines)


def _fields(text: str) -> list[str]:
    return [field.strip(' "').lower() for field in re.split("[,;\t]", _CELL.sub("", text))]


def _table(lines: list[Line]) -> tuple[list[int], Ints]:
    """The line numbers; and a row, a column and the four sides from each."""
    columns, numbers = [1, 2, 3, 4], []
    rows: list[list[str]] = []
    for number, text in lines:
        fields = _fields(text)
        if set(_SIDES) <= set(fields):
            columns = [fields.index(side) for side in _SIDES]
        elif cell := _CELL.search(text):
            sides = [name_of(fields[column]) for column in columns if column < len(fields)]
            if len(sides) < 4 or not set(sides) <= {"0", "1"}:
                raise damaged(number, 1, Message("each of a cell's E, W, N and S must be 0 or 1"))
            numbers.append(number)
            rows.append([*cell.groups(), *sides])
    return numbers, np.array(rows, np.int64)


def read(lines: list[Line]) -> MazeData:
    """The maze, which runs from the bottom right to the top left, as it does in pyamaze."""
    numbers, table = _table(lines)
    y, x = table[:, :2].T - 1
    plan = from_tiles.from_listed_cells(x, y, (1 - table[:, 2:]) @ (2, 8, 1, 4), numbers)
    return MazeData(replace(plan, start=plan.grid.size - 1, finish=0))
