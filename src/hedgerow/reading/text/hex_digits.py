"""Reads a hex digit a cell, followed by the entry and the exit."""

import re
from dataclasses import replace

import numpy as np

from hedgerow.formats.text.characters import code_points
from hedgerow.formats.text.hex_digits import DIGITS
from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import from_tiles
from hedgerow.reading.text import ends
from hedgerow.reading.text.sheet import Line, Sheet, body, filled
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.messages import Message, later

_ROW = re.compile(r"\s*+(?=.*[2-9a-f])[0-9a-f]+", re.I)
_POSITION = re.compile(r"\s*\(?(\d{1,9})\s*[,;]\s*(\d{1,9})\)?")


def recognises(lines: list[Line]) -> bool:
    """Whether the lines have a hex digit for each cell.

    Rows of tiles may be digits too, but then the top row is not all walled on the north.
    """
    rows = [text.strip() for _, text in lines if re.fullmatch(r"\s*[0-9a-f]+", text, re.I)]
    if not any(map(_ROW.fullmatch, rows)):
        return False
    outer = [int(digit, 16) & 1 for digit in rows[0]] + [int(digit, 16) & 4 for digit in rows[-1]]
    outer += [int(row[0], 16) & 8 for row in rows]
    return outer.count(0) <= min(2, len(outer) // 4)


def read(lines: list[Line]) -> MazeData:
    lines = filled(lines)
    first_row = next(i for i, line in enumerate(lines) if _ROW.fullmatch(line.text))
    places = [(i, m) for i, line in enumerate(lines) if (m := _POSITION.fullmatch(line.text))]
    places = [(index, match) for index, match in places if index > first_row]
    rows = lines[: places[0][0]] if places else lines
    sheet = Sheet.of(body(rows, DIGITS + DIGITS.lower() + " ", DIGITS + "abcdef"), DIGITS + " ")
    sheet.require_full_rows(later("expected a hex digit"))
    walls = np.searchsorted(code_points(DIGITS), sheet.codes).astype(np.uint8)
    plan = from_tiles.from_walls(walls, lambda x, y: (sheet.lines[y].number, sheet.indent + x + 1))
    if len(places) not in (0, 2):
        fault = Message("expected two positions: entry, then exit")
        raise damaged(lines[places[-1][0]].number, 1, fault)
    cells = []
    for index, match in places:
        try:
            cells.append(plan.grid.cell((int(match[1]), int(match[2]))))
        except MazeError as error:
            raise damaged(lines[index].number, 1, error.message) from error
    plan = replace(plan, start=cells[0], finish=cells[1]) if cells else plan
    return ends.settled(plan, is_directed=bool(cells))
