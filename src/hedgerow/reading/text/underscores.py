"""Text where `_` is a cell's south wall, and `|` its east wall. A cell may take several of each."""

import re

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import from_tiles
from hedgerow.reading.text import ends
from hedgerow.reading.text.sheet import (
    GAPS_IN_THE_BOTTOM_WALL,
    ONLY_A_TOP_WALL,
    OUT_OF_LINE,
    Line,
    Sheet,
    body,
    filled,
)
from hedgerow.support.errors import damaged

ROW = re.compile(r"(?=.*[_|])\s*+[a-zA-Z]*+(?:[_| .]++[a-zA-Z]?)++[a-zA-Z]*+")
_ALPHABET = "_| ."
_WIDEST_CELL = 5  # columns: uprights that are further apart are several cells apart
_LABEL = re.compile(r"[^\W\d_]+")


def read(lines: list[Line]) -> MazeData:
    lines = filled(body(lines, _ALPHABET, "_|", ignored=_LABEL))
    bare = [
        Line(n, _LABEL.sub(lambda word: " " * len(word[0]), text).rstrip()) for n, text in lines
    ]
    sheet = Sheet.of(bare, _ALPHABET, lead=1)
    floors, uprights = sheet.among("_"), sheet.among("|")
    if len(floors) < 2 or not uprights.any():
        raise damaged(sheet.lines[-1].number, 1, ONLY_A_TOP_WALL)
    columns = np.flatnonzero(uprights.any(axis=0))
    pitch = int(np.gcd.reduce(np.diff(columns))) if len(columns) > 2 else 2
    pitch = pitch if 2 < pitch <= _WIDEST_CELL else 2
    sheet.refuse(uprights & (np.arange(floors.shape[1]) % pitch != 0), OUT_OF_LINE)
    lacking = -(floors.shape[1] - 1) % pitch  # a door may leave the text a column short
    floors, uprights = (np.pad(part, ((0, 0), (0, lacking))) for part in (floors, uprights))
    floors, uprights = floors[:, 1::pitch], uprights[:, ::pitch]
    tall = int(np.gcd.reduce(np.flatnonzero(floors.any(axis=1))))
    tall = 2 if pitch > 2 and tall % 2 == 0 else 1  # wide cells are drawn two rows high
    floors, uprights = floors[::tall], uprights[tall::tall]
    if not floors.size or (~floors[-1]).sum() > 2:
        raise damaged(sheet.lines[-1].number, 1, GAPS_IN_THE_BOTTOM_WALL)
    tiles = np.full((2 * len(floors) - 1, 2 * floors.shape[1] + 1), t.FLOOR, np.uint8)
    tiles[::2, 1::2], tiles[1::2, ::2] = floors, uprights
    cells = tiles[t.CELLS]
    labels = [(y, word) for y, line in enumerate(lines) for word in _LABEL.finditer(line.text)]
    for y, word in labels if len(labels) <= 2 else ():
        at = np.clip(
            ((y - 1) // tall, (word.start() - sheet.indent) // pitch),
            0,
            np.subtract(cells.shape, 1),
        )
        cells[tuple(at)] = t.START if word[0][0] in "Ss" else t.FINISH
    return ends.settled(from_tiles.lattice(tiles), is_directed=t.START in cells)
