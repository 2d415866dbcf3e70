"""Moving AI benchmark maps. They have no marks, and gaps in their borders are not doors."""

import re

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import from_tiles
from hedgerow.reading.text.sheet import Line, Sheet, filled
from hedgerow.support.errors import damaged
from hedgerow.support.messages import Message, later

_PASSABLE, _BLOCKED = ".GS", "@OTW"
_SIZE = re.compile(r"\s*(height|width)\s+(\d{1,9})", re.I)


def recognises(lines: list[Line]) -> bool:
    return any(line.text.lower().split() == ["type", "octile"] for line in lines)


def read(lines: list[Line]) -> MazeData:
    lines = filled(lines)
    split = next((i for i, line in enumerate(lines) if line.text.strip().lower() == "map"), 0)
    sizes = {m[1].lower(): int(m[2]) for _, text in lines[:split] if (m := _SIZE.fullmatch(text))}
    rows = lines[split + 1 :]
    if len(sizes) < 2 or not rows:
        fault = Message('expected the lines "height", "width" and "map", and then the map')
        raise damaged(lines[split].number, 1, fault)
    sheet = Sheet.of(rows, _PASSABLE + _BLOCKED + " ")
    sheet.require_full_rows(later("this tile is blank"))
    height, width = sheet.codes.shape
    if (height, width) != (sizes["height"], sizes["width"]):
        fault = Message(
            "the map is {size}, but its header says {claimed}",
            size=f"{width}x{height}",
            claimed=f"{sizes['width']}x{sizes['height']}",
        )
        raise damaged(rows[-1].number, 1, fault)
    tiles = sheet.among(_BLOCKED).astype(np.uint8)
    plan = from_tiles.tile_map(tiles, gaps_are_doors=False)
    return MazeData(plan, None, from_tiles.located(plan, tiles))
