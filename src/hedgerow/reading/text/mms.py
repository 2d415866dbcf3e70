"""The mms simulator's .num files: a line `X Y N E S W` a cell, from the bottom left."""

import re

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import from_tiles
from hedgerow.reading.text import ends
from hedgerow.reading.text.sheet import Line, body, filled
from hedgerow.support.errors import damaged
from hedgerow.support.messages import Message

_CELL = re.compile(r"\s*(\d{1,9})[\s,;]+(\d{1,9})" + r"[\s,;]+([01])" * 4)
_PAIRS_OF_TILES = 4  # the ways in which a row of 0 and 1 can begin


def recognises(lines: list[Line]) -> bool:
    """Whether the lines are those of a .num file.

    Six columns of tiles look much the same, but their first two do not count up from 0 0.
    """
    places = {match.group(1, 2) for line in lines if (match := _CELL.fullmatch(line.text))}
    xs, ys = ({place[axis] for place in places} for axis in (0, 1))
    of_six = sum(len(re.findall(r"[^\s,;]+", line.text)) == 6 for line in lines)
    counts_up = len(places) == of_six == len(xs) * len(ys) or len(places) > _PAIRS_OF_TILES
    return ("0", "0") in places and counts_up


def read(lines: list[Line]) -> MazeData:
    lines = filled(body(lines, "0123456789 \t,;", "01"))
    rows = []
    for number, text in lines:
        if not (cell := _CELL.fullmatch(text)):
            raise damaged(number, 1, Message("expected X Y N E S W, where each wall is 0 or 1"))
        rows.append(cell.groups())
    table = np.array(rows, np.int64)
    x, y = table[:, :2].T
    walls, numbers = table[:, 2:] @ (1, 2, 4, 8), [line.number for line in lines]
    plan = from_tiles.from_listed_cells(x, y.max() - y, walls, numbers)
    return ends.settled(plan, is_directed=False)
