"""Text where `_` is a cell's south wall, and `|` its east wall. A cell may take several of each."""

import re

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.grids.plan import Plan
from hedgerow.reading import from_tiles
from hedgerow.reading.text.sheet import (
    GAPS_IN_THE_BOTTOM_WALL,
    ONLY_A_TOP_WALL,
    OUT_OF_LINE,
    Line,
    Sheet,
    TextReader,
    body,
    filled,
)
from hedgerow.support.errors import damaged

_ALPHABET = "_| ."
_LABEL = re.compile(r"[^\W\d_]+")


def read(lines: list[Line]) -> Plan:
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
    pitch = pitch if 2 < pitch < 6 else 2
    # With a door in the only row, the text may begin or end a column short.
    before = 1 if columns[0] % pitch == pitch - 1 and not uprights[:, 0].any() else 0
    after = -(floors.shape[1] + before - 1) % pitch
    out_of_line = uprights & ((np.arange(floors.shape[1]) + before) % pitch != 0)
    sheet.refuse(out_of_line, OUT_OF_LINE)
    floors, uprights = (np.pad(part, ((0, 0), (before, after))) for part in (floors, uprights))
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
    return from_tiles.lattice(tiles)


READER = TextReader(re.compile(r"(?=.*[_|])\s*+[a-zA-Z]*+(?:[_| .]++[a-zA-Z]?)++[a-zA-Z]*+"), read)
