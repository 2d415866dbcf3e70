"""Tiles as comma-separated numbers: 0 floor, 1 wall, 2 start, 3 finish, 4 the solution."""

import re

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats import from_tiles
from hedgerow.formats.spec import Format, Line, TextReader, asked_solution
from hedgerow.formats.text import number_table
from hedgerow.formats.text.sheet import Sheet, body, filled
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes
from hedgerow.support.options import Values, whole

WIDTHS = (
    whole("corridor_tiles", "The width of a corridor, in tiles.", 1, 64, 1),
    whole("wall_tiles", "The thickness of a wall, in tiles.", 1, 64, 1),
)


def widened(tiles: Bytes, options: Values) -> Bytes:
    return t.widen(tiles, options["corridor_tiles"], options["wall_tiles"])


def tile_count(grid: Grid, options: Values) -> int:
    return t.count(grid, options["corridor_tiles"], options["wall_tiles"])


def _check(grid: Grid, options: Values) -> None:
    limits.TILES.check(tile_count(grid, options))


def write(maze: MazeData, options: Values) -> bytes:
    tiles = widened(t.mark(t.solid(maze.plan), maze.plan, asked_solution(maze, options)), options)
    text = np.full((len(tiles), 2 * tiles.shape[1]), ord(","), np.uint8)
    text[:, ::2], text[:, -1] = tiles + ord("0"), ord("\n")
    return text.tobytes()


def read(lines: list[Line]) -> Plan:
    table, lines = number_table.read_table(lines)
    fault = "a tile is 0 (floor), 1 (wall), 2 (start), 3 (finish) or 4 (path)"
    number_table.refuse_values(table > t.PATH, lines, fault)
    return from_tiles.read_tiles(_narrowed(table.astype(np.uint8)))


def _narrowed(tiles: Bytes) -> Bytes:
    """Undo `widened`, if the tiles can have come from it."""
    if (tiles[t.POSTS] == t.WALL).all() and (tiles[t.CELLS] != t.WALL).all():
        return tiles
    edges = [np.flatnonzero(np.diff(tiles, axis=a).any(axis=1 - a)) + 1 for a in (0, 1)]
    cuts = np.concatenate([tiles.shape, *edges]).tolist()
    for wall, corridor in np.ndindex(65, 65):
        pitch = wall + corridor
        if wall and corridor and pitch > 2 and all(cut % pitch in (0, wall) for cut in cuts):
            rows, columns = (
                np.flatnonzero(np.isin(np.arange(n) % pitch, (0, wall))) for n in tiles.shape
            )
            narrow = tiles[np.ix_(rows, columns)]
            if from_tiles.fits_lattice(narrow) and np.array_equal(
                t.widen(narrow, corridor, wall), tiles
            ):
                return narrow
    return tiles


def _read_bits(lines: list[Line]) -> Plan:
    sheet = Sheet.of(filled(body(lines, "01 ", "01")), "01 ")
    sheet.require_even_rows()
    return from_tiles.read_tiles(sheet.among("1").astype(np.uint8))


READERS = (
    TextReader(re.compile(r"\s*[01]{3,}"), _read_bits),
    TextReader(
        re.compile(r"(?=\D*+\d[\d.]*+\D++\d[\d.]*+\D++\d)" + number_table.ROW.pattern), read
    ),
)
FORMATS = (
    Format(
        "csv",
        "CSV tiles",
        "csv",
        "text/csv",
        write,
        (SOLUTION, *WIDTHS),
        "square cells",
        check=_check,
    ),
)
