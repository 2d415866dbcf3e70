"""Reads text that draws walls with posts and bars, or with box drawing."""

import re
from collections import Counter

import numpy as np

from hedgerow.formats.text.posts import at_any_corner, spread
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import from_tiles
from hedgerow.reading.text import ends
from hedgerow.reading.text.sheet import (
    GAPS_IN_THE_BOTTOM_WALL,
    OUT_OF_LINE,
    SAMPLE,
    STRAY,
    Line,
    Sheet,
    body,
    filled,
)
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.messages import Message, later

_BARS = "-─━═"
_UPRIGHTS = "|│┃║"
_JOINTS = "+O" + "".join(sorted(set(map(chr, range(0x2500, 0x2580))) - set(_BARS + _UPRIGHTS)))
_OUTSIDE = "·~"
_MARKS = "".join(map(chr, range(ord("!"), ord("a")))) + "•←↑→↓●○★☆☺🐭🐁🧀🏁🚩"
_LINES = _BARS + _UPRIGHTS + _JOINTS + _OUTSIDE
_LABEL = re.compile(r"(?=.*([A-Za-z]{2}|[<>←→]))[-=<>←→:A-Za-z ]+")
_ALPHABET = _LINES + " " + _MARKS
_USUAL = _LINES + " *•.X^V<>←↑→↓SGEF"
_USUAL_RUN = f"[{re.escape(_USUAL)}]*+"
ROW = re.compile(
    f"(?! *[{_BARS}]+$)"  # a title's underline
    f"(?=.*[{re.escape(_BARS + _UPRIGHTS + _JOINTS[2:])}])"
    f"{_USUAL_RUN}(?:[^#]{_USUAL_RUN}){{0,4}}",  # with a few other marks
    re.I,
)


def read(lines: list[Line]) -> MazeData:
    lines = _without_labels(lines)
    signs = _JOINTS + "o" + _OUTSIDE
    if _lacks_posts(lines):
        signs += "-"
    lines = body(lines, _USUAL + _USUAL.lower(), signs)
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
    walls = (re.fullmatch(f" *([{_JOINTS}o][{_LINES}o ]+)", line.text) for line in lines[:SAMPLE])
    spans = [wall.span(1) for wall in walls if wall]
    if len(spans) < 2 or len(set(spans)) > 1:
        return lines
    left, right = spans[0]

    def cut(text: str) -> str:
        before, within, after = text[:left], text[left:right], text[right:]
        before = " " * left if _LABEL.fullmatch(before) else before
        if _LABEL.fullmatch(after):
            within, after = re.sub("[-=<]$", "", within), ""
        return (before + within + after).rstrip()

    return [Line(number, cut(text)) for number, text in lines]


def _lacks_posts(lines: list[Line]) -> bool:
    return any(re.fullmatch(r"\s*(-+ +){2,}-+", text) for _, text in lines[:4])


def _marks(sheet: Sheet, places: Array) -> dict[str, int]:
    """The legend of the start and the finishes: rare characters that are not part of the walls."""
    codes, counts = np.unique(sheet.codes[places], return_counts=True)
    found = dict(zip(map(chr, codes.tolist()), counts.tolist(), strict=True))
    rare = [name for name, count in found.items() if count == 1 or name in "EGF"]
    legend = ends.of_marks(rare)
    strays = [name for name in found if name not in legend and name not in "*•.XO#^V<>←↑→↓"]
    sheet.refuse(sheet.among("".join(strays)) & places, STRAY)
    return legend


def _read(sheet: Sheet) -> MazeData:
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
    marks = _marks(sheet, ~is_drawn)
    for name, kind in marks.items():
        tiles[by_tile(sheet.among(name) & ~is_drawn)] = kind
    beyond = by_tile(outside)
    tiles[t.CELLS][beyond[t.CELLS] | at_any_corner(beyond[t.POSTS])] = t.OUTSIDE
    if (tiles[-1, 1::2] != t.WALL)[tiles[-2, 1::2] != t.OUTSIDE].sum() > 2:
        raise damaged(sheet.lines[-1].number, 1, GAPS_IN_THE_BOTTOM_WALL)
    return ends.settled(from_tiles.lattice(tiles), ends.show_direction(marks))


def _pitch(joints: Array, uprights: Array, in_ascii: bool) -> int:
    """The number of columns from post to post."""
    if in_ascii:  # every post shows
        gaps = np.diff(np.nonzero(joints[:SAMPLE])[1])
        usual = Counter(gaps[gaps > 1].tolist()).most_common(1)
        return int(usual[0][0]) if usual else 4
    columns = np.append(np.nonzero(joints)[1], np.nonzero(uprights)[1])
    return max((4, 3, 2), key=lambda pitch: np.count_nonzero(columns % pitch == 0))
