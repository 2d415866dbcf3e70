"""Text of posts and bars: box drawing, ASCII and micromouse files. Two rows a cell."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats import from_tiles
from hedgerow.formats.spec import TEXT, Format, Line, TextReader, asked_solution
from hedgerow.formats.text import legend as legends
from hedgerow.formats.text.sheet import (
    GAPS_IN_THE_BOTTOM_WALL,
    OUT_OF_LINE,
    STRAY,
    Sheet,
    body,
    code_points,
    damaged,
    filled,
    to_text,
)
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bytes
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message, later
from hedgerow.support.options import Values


class Glyphs(NamedTuple):
    posts: str  # by the walls that meet there: N=1, E=2, S=4, W=8
    bar: str
    upright: str
    marks: str  # start, finish, path, and outside a mask


BOX = Glyphs(" ╵╶└╷│┌├╴┘─┴┐┤┬┼", "─", "│", "SE•·")
ASCII = Glyphs("+" * 16, "-", "|", "SE*~")
MICROMOUSE = Glyphs("o" * 16, "-", "|", "SG  ")


def characters(tiles: Bytes, glyphs: Glyphs, columns: int = 4) -> Array:
    """Code points for the tiles, with `columns` characters from post to post."""
    with limits.memory_for(16 * columns * tiles.size, "this much text"):
        walls = tiles == t.WALL
        codes = code_points(f" {glyphs.upright}{glyphs.marks[:3]} ")[tiles]
        codes[::2][walls[::2]] = ord(glyphs.bar)
        joints = t.arms(walls)[t.POSTS]
        posts = np.where(walls[t.POSTS], code_points(glyphs.posts)[joints], ord(" "))
        beyond = tiles[t.POSTS] == t.OUTSIDE
        codes[t.POSTS] = np.where(beyond, ord(glyphs.marks[3]), posts)
        # A gap in the mask needs its own mark if no post has one, or its line would be blank.
        absent = tiles[t.CELLS] == t.OUTSIDE
        unmarked = absent & ~_at_any_corner(beyond) | absent.all(axis=1, keepdims=True)
        codes[t.CELLS][unmarked] = ord(glyphs.marks[3])
        wide = spread(codes, columns)
        # Walls fill their columns; a mark stands in the middle one.
        padding = ~np.isin(np.arange(wide.shape[1]) % columns, (0, columns // 2))
        wide[padding & ~spread(walls, columns)] = ord(" ")
        return wide


def spread(tiles: Array, columns: int) -> Array:
    return tiles.repeat(np.resize([1, columns - 1], tiles.shape[1]), axis=1)


def _at_any_corner(posts: Array) -> Array:
    found: Array = posts[:-1, :-1] | posts[:-1, 1:] | posts[1:, :-1] | posts[1:, 1:]
    return found


def _writer(glyphs: Glyphs, maze: MazeData, options: Values) -> bytes:
    plan = replace(maze.plan, doors=()) if glyphs is MICROMOUSE else maze.plan
    return to_text(
        characters(t.mark(t.outlined(plan), plan, asked_solution(maze, options)), glyphs)
    )


_BARS = "-─━═"
_UPRIGHTS = "|│┃║"
_JOINTS = "+O" + "".join(sorted(set(map(chr, range(0x2500, 0x2580))) - set(_BARS + _UPRIGHTS)))
_OUTSIDE = "·~"
_MARKS = "".join(map(chr, range(ord("!"), ord("a")))) + "•←↑→↓●○★☆☺🐭🐁🧀🏁🚩"
_LINES = _BARS + _UPRIGHTS + _JOINTS + _OUTSIDE
_LABEL = re.compile(r"(?=.*([A-Za-z]{2}|[<>←→]))[-=<>←→:A-Za-z ]+")
_ALPHABET = _LINES + " " + _MARKS


def read(lines: list[Line]) -> Plan:
    usual = _LINES + " *•.X^V<>←↑→↓SGEF"
    lines = _without_labels(lines)
    signs = _JOINTS + "o" + _OUTSIDE
    if _lacks_posts(lines):
        signs += "-"
    lines = body(lines, usual + usual.lower(), signs)
    try:
        return _read(Sheet.of(filled(lines), _ALPHABET))
    except MazeError as error:
        # A row of cells with a door at each end, and no wall between, is a blank line.
        try:
            return _read(Sheet.of(lines, _ALPHABET))
        except MazeError:
            raise error from None


def _without_labels(lines: list[Line]) -> list[Line]:
    """The lines without words and arrows beside the outer wall, such as `IN ->`."""
    walls = (re.fullmatch(f" *([{_JOINTS}o][{_LINES}o ]+)", line.text) for line in lines[:20])
    spans = [wall.span(1) for wall in walls if wall]
    if len(spans) < 2 or len(set(spans)) > 1:
        return lines
    left, right = spans[0]

    def cut(text: str) -> str:
        before, within, after = text[:left], text[left:right], text[right:]
        if not re.search(f"[{_UPRIGHTS}{_JOINTS}]", within):
            return text
        before = " " * left if _LABEL.fullmatch(before) else before
        if _LABEL.fullmatch(within[-1:] + after) or _LABEL.fullmatch(after):
            within, after = re.sub("[-=<]$", "", within), ""
        return (before + within + after).rstrip()

    return [Line(number, cut(text)) for number, text in lines]


def _lacks_posts(lines: list[Line]) -> bool:
    return any(re.fullmatch(r"\s*(-+ +){2,}-+", text) for _, text in lines[:4])


def _marks(sheet: Sheet, places: Array) -> dict[int, Array]:
    """The places of the start and the finishes: rare characters that are not part of the walls."""
    codes, counts = np.unique(sheet.codes[places], return_counts=True)
    found = dict(zip(map(chr, codes.tolist()), counts.tolist(), strict=True))
    rare = [name for name, count in found.items() if count == 1 or name in "EGF"]
    legend = legends.of_marks(
        [name for name in rare if name not in "*•.?"] if set(rare) & set("SEGF") else rare
    )
    strays = [name for name in found if name not in legend and name not in "*•.XO#^V<>←↑→↓"]
    sheet.refuse(sheet.among("".join(strays)) & places, STRAY)
    return {
        kind: sheet.among("".join(name for name in legend if legend[name] == kind)) & places
        for kind in (t.START, t.FINISH)
    }


def _read(sheet: Sheet) -> Plan:
    rows, width = sheet.codes.shape
    bars, uprights, joints = sheet.among(_BARS), sheet.among(_UPRIGHTS), sheet.among(_JOINTS)
    outside, blank = sheet.among(_OUTSIDE), sheet.among(" ")
    in_ascii = bool(sheet.among("+O")[::2].sum() > (joints[::2].sum() - 1) / 2 and joints.any())
    pitch = _pitch(joints[::2] | outside[::2], uprights, in_ascii)
    post_row = (np.arange(rows) % 2 == 0)[:, None]
    post_column = np.arange(width) % pitch == 0
    joints &= post_row | ~sheet.among("O")
    sheet.refuse(
        bars & ~post_row, later("{found} stands in a row of cells; a row may be missing above")
    )
    sheet.refuse((uprights | joints & post_row) & ~post_column, OUT_OF_LINE)
    last_post = (width - 1) // pitch * pitch
    edge = np.isin(np.arange(width), (0, last_post))
    # Between two doors there may be no post.
    walled = np.roll(uprights, 1, axis=0) | np.roll(uprights, -1, axis=0)
    missing = post_row & edge & walled & ~(joints | uprights | bars | outside)
    sheet.refuse(missing & joints.any(), later("expected a post, not {found}"))
    if rows % 2 == 0 or rows < 3 or width <= pitch:
        raise damaged(sheet.lines[-1].number, 1, Message("the maze ends without its bottom wall"))
    sheet.refuse(~blank & (np.arange(width) > last_post), later("{found} is past the outer wall"))

    def by_tile(found: Array) -> Array:
        firsts = np.flatnonzero(post_column | np.roll(post_column, 1) & (np.arange(width) > 0))
        merged: Array = np.logical_or.reduceat(found, firsts, axis=1)
        return merged

    broken = spread(by_tile(bars), pitch) & ~bars & ~post_column
    sheet.refuse(broken, later("{found} is in the middle of a wall"))
    tiles = by_tile(bars | uprights).astype(np.uint8)
    tiles[t.CELLS] = t.FLOOR
    is_drawn = bars | uprights | joints | outside | blank | (post_row & post_column)
    for kind, places in _marks(sheet, ~is_drawn).items():
        tiles[by_tile(places)] = kind
    beyond = by_tile(outside)
    tiles[t.CELLS][beyond[t.CELLS] | _at_any_corner(beyond[t.POSTS])] = t.OUTSIDE
    if (tiles[-1, 1::2] != t.WALL)[tiles[-2, 1::2] != t.OUTSIDE].sum() > 2:
        raise damaged(sheet.lines[-1].number, 1, GAPS_IN_THE_BOTTOM_WALL)
    return from_tiles.lattice(tiles)


def _pitch(joints: Array, uprights: Array, in_ascii: bool) -> int:
    """The number of columns from post to post."""
    if in_ascii:  # every post shows
        gaps = np.diff(np.nonzero(joints[:20])[1])
        usual = Counter(gaps[gaps > 1].tolist()).most_common(1)
        return int(usual[0][0]) if usual else 4
    columns = np.append(np.nonzero(joints)[1], np.nonzero(uprights)[1])
    return max(
        (4, 3, 2), key=lambda pitch: (columns % pitch == 0).sum() * (1.02 if pitch > 2 else 1)
    )


_WALLS_AND_FLOOR = f"[{re.escape(_LINES)} *•.X^V<>←↑→↓SGEF]"
READER = TextReader(
    re.compile(
        f"(?! *[{_BARS}]+$)"  # a title's underline
        f"(?=.*[{re.escape(_BARS + _UPRIGHTS + _JOINTS[2:])}])"
        f"{_WALLS_AND_FLOOR}*+(?:[^#]{_WALLS_AND_FLOOR}*+){{0,4}}",  # with a few other marks
        re.I,
    ),
    read,
)
FORMATS = (
    Format(
        "box",
        "Text, box drawing",
        "txt",
        TEXT,
        partial(_writer, BOX),
        (SOLUTION,),
        "square cells",
    ),
    Format(
        "ascii",
        "Text, ASCII",
        "txt",
        TEXT,
        partial(_writer, ASCII),
        (SOLUTION,),
        "square cells",
    ),
    Format(
        "micromouse",
        "Micromouse text",
        "txt",
        TEXT,
        partial(_writer, MICROMOUSE),
        (),
        "a full rectangle of square cells",
    ),
)
