"""Text with a character a tile."""

import re

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats import from_tiles
from hedgerow.formats.spec import TEXT, Format, Line, TextReader, asked_solution
from hedgerow.formats.text.sheet import Sheet, body, code_points, damaged, filled, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes
from hedgerow.support.options import Values

_WALLS = "#*█▓"
_MARKS = {t.START: "SP", t.FINISH: "EGF"}
_LETTERS = "".join(_MARKS.values())
_ALPHABET = _WALLS + " .+XO·" + _LETTERS


def characters(tiles: Bytes) -> Array:
    with limits.memory_for(16 * tiles.size, "this much text"):
        return code_points(" #SE+")[tiles]


def write(maze: MazeData, options: Values) -> bytes:
    return to_text(characters(t.mark(t.solid(maze.plan), maze.plan, asked_solution(maze, options))))


def read(lines: list[Line]) -> Plan:
    sheet = _sheet(lines)
    walls, blank = sheet.among(_WALLS), sheet.among(" ")
    spaced = walls.shape[1] > 2 and blank[:, 1::2].all()
    if not (blank[:, ::2] if spaced else blank)[:, :-1].any():
        sheet.require_even_rows(slack=int(not sheet.among(".").any()))
    elif not spaced:
        _refuse_ragged_edge(sheet, walls)
    tiles = walls.astype(np.uint8)
    for code, marks in _MARKS.items():
        tiles[sheet.among(marks)] = code
    if spaced:
        tiles = np.ascontiguousarray(tiles[:, ::2])
    elif np.array_equal(walls[:, ::2], walls[:, 1::2]):  # doubled, to look square
        halved = np.maximum(tiles[:, ::2], tiles[:, 1::2])
        tiles = halved if from_tiles.fits_lattice(halved) else tiles
    _refuse_lost_row(sheet, tiles == t.WALL)
    return from_tiles.read_tiles(tiles)


def _sheet(lines: list[Line]) -> Sheet:
    """In a map with no outer wall, even a row with no wall in it belongs."""
    either_case = _ALPHABET + _ALPHABET.lower()
    walled = rows = body(lines, either_case, _WALLS)
    sheet = Sheet.of(filled(rows), _ALPHABET)
    if sheet.among(_WALLS)[:, 0].mean() < 0.6:
        rows = body(lines, either_case, _WALLS + "." + _LETTERS + _LETTERS.lower())
    elif any("." in row.text for row in rows):
        rows = body(lines, either_case, _WALLS + ".")
    if _has_blank_corridor(rows):
        return Sheet.of(rows, _ALPHABET)
    return sheet if rows == walled else Sheet.of(filled(rows), _ALPHABET)


def _has_blank_corridor(lines: list[Line]) -> bool:
    """A corridor from door to door is a blank line: the one that the lattice is short of."""
    if len(lines) - len(filled(lines)) != 1:
        return False
    tiles = Sheet.of(lines, _ALPHABET).among(_WALLS).astype(np.uint8)
    gaps = sum(int((edge == 0).sum()) for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))
    return gaps == 2 and from_tiles.fits_lattice(tiles)


def _refuse_ragged_edge(sheet: Sheet, walls: Bools) -> None:
    """Where the right side is one wall, a row may stop short of it only for a door."""
    right = int(walls.sum(axis=0).cumsum().argmax())
    right -= bool(right and walls[:, right].mean() < 0.5 < walls[:, right - 1].mean())
    if len(walls) < 5 or not right or walls[:, right].mean() < 0.7:
        return
    columns = np.arange(walls.shape[1])
    sheet.refuse(walls & (columns > right), "{found} is past the outer wall")
    leads_to_a_wall = walls[:, right - 1] & sheet.among(" ")[:, right]
    sheet.refuse(np.outer(leads_to_a_wall, columns == right), "this row is shorter than the others")


def _refuse_lost_row(sheet: Sheet, walls: Bools) -> None:
    """Rows of posts and rows of cells take turns in a lattice, but for a lost or doubled one."""
    of_posts, of_cells = walls[:, ::2].all(axis=1), ~walls[:, 1::2].any(axis=1)
    if min(walls.shape) < 8 or len(walls) % 2 or not (of_posts | of_cells).all():
        return
    expected = np.where(np.arange(len(walls)) % 2, of_cells, of_posts)
    row = len(walls) - 1 if expected.all() else int(expected.argmin())
    raise damaged(sheet.lines[row].number, 1, "a row is missing or repeated about here")


READER = TextReader(re.compile(f"(?=.*[{_WALLS}])[{re.escape(_ALPHABET)}]+", re.I), read)
FORMATS = (Format("blocks", "Text, blocks", "txt", TEXT, write, (SOLUTION,), "square cells"),)
