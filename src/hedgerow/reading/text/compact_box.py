"""Box drawing with no rows for the cells: each line is a row of posts, whose arms are the walls."""

import unicodedata

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import from_tiles
from hedgerow.reading.text import ends
from hedgerow.reading.text.sheet import ONLY_A_TOP_WALL, Line, Sheet, body, filled
from hedgerow.support.errors import damaged

_BOXES = "".join(map(chr, range(0x2500, 0x2580)))
_ARMS = {"UP": 1, "RIGHT": 2, "DOWN": 4, "LEFT": 8, "VERTICAL": 5, "HORIZONTAL": 10}
_MOST_BLANK = 0.2  # of the characters: with more, each box character is a tile
_TURNS = "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╯╰╴╵╶╷╸╹╺╻"


def recognises(lines: list[Line]) -> bool:
    """Whether the lines are compact box drawing.

    In the usual kind, every other row has only uprights; with a box a tile, most is blank.
    """
    places = [place for place, line in enumerate(lines) if not set(line.text).isdisjoint(_TURNS)]
    rows = [lines[place].text.strip() for place in places]
    if not any(np.diff(places) == 1):
        return False
    text = "".join(rows)
    at_odd_places = any(one in _TURNS for row in rows if row[0] in _TURNS for one in row[1::2])
    return not at_odd_places or text.count(" ") < _MOST_BLANK * len(text) or _is_regular(rows)


def _is_regular(rows: list[str]) -> bool:
    return not any(one in _TURNS and place % 3 for row in rows for place, one in enumerate(row))


def read(lines: list[Line]) -> MazeData:
    sheet = Sheet.of(filled(body(lines, _BOXES + " SEGF", _BOXES)), _BOXES + " SEGF")
    by_code = [
        sum(bits for word, bits in _ARMS.items() if word in unicodedata.name(one).split())
        for one in _BOXES
    ]
    arms = np.where(sheet.among(_BOXES), np.take(by_code, sheet.codes - 0x2500, mode="clip"), 0)
    pitch = int(np.gcd.reduce(np.flatnonzero((arms & 5).any(axis=0)))) or 1
    posts = arms[:, ::pitch]
    if min(posts.shape) < 2:
        raise damaged(sheet.lines[-1].number, 1, ONLY_A_TOP_WALL)
    tiles = np.zeros((2 * len(posts) - 1, 2 * posts.shape[1] - 1), np.uint8)
    tiles[1::2, ::2] = (posts[:-1] & 4 > 0) & (posts[1:] & 1 > 0)
    lying = (posts[:, :-1] & 2 > 0) & (posts[:, 1:] & 8 > 0)
    tiles[::2, 1::2] = lying if pitch == 1 else arms[:, 1::pitch][:, : lying.shape[1]] & 10 > 0
    for code, marks in ((t.START, "S"), (t.FINISH, "EGF")):
        for y, x in np.argwhere(sheet.among(marks)).tolist():
            tiles[2 * y, min(x // pitch * 2 + 1, tiles.shape[1] - 2)] = code
    return ends.settled(from_tiles.lattice(tiles), is_directed=t.START in tiles)
