"""A hex digit a cell, with a set bit for each wall; then the entry, the exit and the path."""

import re
from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.formats import from_tiles
from hedgerow.formats.spec import TEXT, Format, Line, TextReader
from hedgerow.formats.text.sheet import Sheet, body, code_points, damaged, filled, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.messages import Message, later
from hedgerow.support.options import Values

_DIGITS = "0123456789ABCDEF"
_POSITION = re.compile(r"\s*\(?(\d{1,9})\s*[,;]\s*(\d{1,9})\)?")


def write(maze: MazeData, options: Values) -> bytes:
    plan = maze.plan
    rows = to_text(code_points(_DIGITS)[15 - plan.open_sides.reshape(plan.grid.shape)])
    if plan.start is None or plan.finish is None:
        return rows
    try:
        moves = np.diff(plan.grid.positions(endpoints.solution(plan)), axis=0)
    except NoPathError:
        moves = np.empty((0, 2), int)
    letters: bytes = np.frombuffer(b"NW.ES", np.uint8)[moves[:, 0] + 2 * moves[:, 1] + 2].tobytes()
    ends = "\n{},{}\n{},{}\n".format(
        *plan.grid.position(plan.start), *plan.grid.position(plan.finish)
    )
    return rows + ends.encode() + letters + b"\n"


def recognises(lines: list[Line]) -> bool:
    """Whether the lines have a hex digit for each cell.

    Rows of tiles may be digits too, but then the top row is not all walled on the north.
    """
    rows = [text.strip() for _, text in lines if re.fullmatch(r"\s*[0-9a-f]+", text, re.I)]
    rows = [row for row in rows if len(row) >= max(map(len, rows)) - 1]
    if len(rows) == 1 and rows[0].lstrip("0").startswith("1234"):  # a ruler over the columns
        return False
    if not rows or not any(READER.pattern.fullmatch(row) for row in rows):
        return False
    outer = [int(digit, 16) & 1 for digit in rows[0]] + [int(digit, 16) & 4 for digit in rows[-1]]
    outer += [int(row[0], 16) & 8 for row in rows]
    return outer.count(0) <= min(2, len(outer) // 4) or len(set("".join(rows).lower())) > 7


def read(lines: list[Line]) -> Plan:
    lines = filled(lines)
    first_row = next(i for i, line in enumerate(lines) if READER.pattern.fullmatch(line.text))
    places = [(i, m) for i, line in enumerate(lines) if (m := _POSITION.fullmatch(line.text))]
    places = [(index, match) for index, match in places if index > first_row]
    rows = lines[: places[0][0]] if places else lines
    sheet = Sheet.of(body(rows, _DIGITS + _DIGITS.lower() + " ", _DIGITS + "abcdef"), _DIGITS + " ")
    sheet.require_even_rows()
    sheet.refuse(sheet.among(" "), later("expected a hex digit"))
    walls = np.searchsorted(code_points(_DIGITS), sheet.codes).astype(np.uint8)
    if min(walls.shape) == 1 and not (walls[[0, -1]] & [[1], [4]]).all():
        raise MazeError("no maze found here: a maze has rows, and an outer wall")
    plan = from_tiles.from_walls(walls, lambda x, y: (sheet.lines[y].number, sheet.indent + x + 1))
    if len(places) not in (0, 2):
        fault = Message("expected two positions: entry, then exit")
        raise damaged(lines[places[-1][0]].number, 1, fault)
    ends = []
    for index, match in places:
        try:
            ends.append(plan.grid.cell((int(match[1]), int(match[2]))))
        except MazeError as error:
            raise damaged(lines[index].number, 1, error.message) from error
    return replace(plan, start=ends[0], finish=ends[1]) if ends else plan


READER = TextReader(re.compile(r"\s*+(?=.*[2-9a-f])[0-9a-f]+", re.I), read)
FORMATS = (
    Format("hex-digits", "Hex digits", "hex", TEXT, write, (), "a full rectangle of square cells"),
)
