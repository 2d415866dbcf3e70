"""Text with a line a row: `_` is a cell's south wall, and `|` its east wall."""

import re

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.formats import from_tiles
from hedgerow.formats.spec import Line, TextReader
from hedgerow.formats.text.sheet import Sheet, body, damaged, filled
from hedgerow.grids.plan import Plan

_ALPHABET = "_| ."


def read(lines: list[Line]) -> Plan:
    sheet = Sheet.of(filled(body(lines, _ALPHABET, "_|")), _ALPHABET)
    floors, uprights = sheet.among("_"), sheet.among("|")
    if len(floors) < 2 or not uprights.any():
        raise damaged(sheet.lines[-1].number, 1, "the maze ends after its top wall")
    # With a door in the only row, the text may begin or end a column short.
    before = int(np.nonzero(uprights)[1][0] % 2 and not uprights[:, 0].any())
    after = (floors.shape[1] + before + 1) % 2
    sheet.refuse(uprights & (np.arange(floors.shape[1]) % 2 != before), "{found} is out of line")
    floors, uprights = (np.pad(part, ((0, 0), (before, after))) for part in (floors, uprights))
    if floors.shape[1] < 3 or (~floors[-1, 1::2]).sum() > 2:
        raise damaged(
            sheet.lines[-1].number, 1, "the bottom wall is full of gaps; is it cut short?"
        )
    tiles = np.full((2 * len(floors) - 1, floors.shape[1]), t.FLOOR, np.uint8)
    tiles[::2, 1::2], tiles[1::2, ::2] = floors[:, 1::2], uprights[1:, ::2]
    return from_tiles.lattice(tiles)


READER = TextReader(re.compile(r"(?=.*[_|])[_| .]+"), read)
