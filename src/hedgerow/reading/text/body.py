"""Finds the rows of a maze among titles, size headers, underlines and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from hedgerow.reading.text.sheet import BLANK, MOST_STRAYS, SAMPLE, UNKNOWN_LAYOUT
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.messages import Message

Row = tuple[int, Sequence[str]]  # a line's number, and its symbols

_MOST_KINDS = 6  # different symbols in a row: with more, it is prose
_LEAST_USUAL = 0.04  # of all symbols: a rarer one is a mark or a stray
LEAST_WALLED = 0.7  # of a side: with this much wall, it is the outer wall
_LEAST_SOLID = 0.85  # of a row under a rule: with more wall, that row is the outer wall
_LEAST_POSTS = 0.4  # of the rows: in a lattice, about half are rows of posts
_LEAST_ROWS = 3  # of a second maze, and of what is left under a title's underline
_SIZE = re.compile(r"\s*\(?(?!00)\d{1,4}(?:[\s,;x×]+\d{1,4}){0,3}\)?[\s,;]*")
_RULE = re.compile(r" *(\S)(?:\1{2,}+|(?: \1){2,}+)")
_LONE_MARKS = re.compile(r"""[^\W\d_]{1,2}|[^\d\[\]{}()"'`,;]""")  # and not a size, or code


def find(rows: list[Row], is_table: bool) -> list[Row]:
    """The rows that are the maze. A blank one is kept only where it is floor."""
    filled = [row for row in rows if set(row[1]) - {BLANK}]
    usual, width = _usual(filled)
    outermost = filled[:_LEAST_ROWS] + filled[-_LEAST_ROWS:]  # where a size or a place may be

    def belongs(row: Row) -> bool:
        symbols, kinds = row[1], set(row[1]) - {BLANK}
        count = len(symbols) - symbols.count(BLANK)
        is_short = is_table and 2 * len(symbols) <= width and row in outermost
        if is_short and any(map(str.isdecimal, kinds)):
            return False
        if len(symbols) < width - 1 and _SIZE.fullmatch(str(symbols)):
            return False
        strays = sum(map(symbols.count, kinds - usual))
        if strays == count:
            return bool(_LONE_MARKS.fullmatch("".join(symbols).replace(BLANK, "")))
        return strays <= max(2, MOST_STRAYS * count)

    fits = list(map(belongs, filled))
    for y in range(1, len(filled) - 1):  # a lone row of the maze's width is no caption
        fits[y] |= fits[y - 1] and fits[y + 1] and abs(len(filled[y][1]) - width) <= 1
    stretches = groupby(range(len(filled)), fits.__getitem__)
    found = [[filled[y] for y in stretch] for is_maze, stretch in stretches if is_maze]
    runs = [part for run in found for part in _parted(run)]
    if not runs:
        raise MazeError(UNKNOWN_LAYOUT)
    body, *others = sorted(runs, key=lambda run: -sum(len(row) for _, row in run))
    if others and len(others[0]) >= _LEAST_ROWS:
        first, second = sorted((body[0][0], others[0][0][0]))
        raise MazeError(
            "there are mazes at line {first} and at line {second}; give one at a time",
            first=first,
            second=second,
        )
    has_title, has_footer = body[0] != filled[0], body[-1] != filled[-1]
    if not is_table:
        _refuse_cut_row(body, filled)
        body = _without_rule(_without_rule(body, has_title)[::-1], has_footer)[::-1]
    return _with_blank_floor(body, rows, width)


def _usual(rows: list[Row]) -> tuple[set[str], int]:
    """The common symbols and the commonest width, among rows that are not prose."""
    sample = [row for _, row in rows[:SAMPLE]]
    plain = [row for row in sample if len(set(row)) <= _MOST_KINDS] or sample
    counts = Counter(symbol for row in plain for symbol in row if symbol != BLANK)
    widths = Counter(map(len, plain))
    width = max(widths, key=lambda one: (widths[one], one), default=0)
    least = max(_LEAST_USUAL * counts.total(), 1)
    return {name for name, count in counts.items() if count > least}, width


def _parted(run: list[Row]) -> list[list[Row]]:
    """A run, cut in two where an empty line lies between two outer walls."""
    gaps = [y for y in range(1, len(run)) if run[y][0] - run[y - 1][0] > 1]
    for y in gaps if 2 * len(gaps) < len(run) - 1 else ():  # or else it is double-spaced
        count = max(Counter([*run[y - 1][1], *run[y][1]]).values())
        is_inside = _LEAST_ROWS <= y <= len(run) - _LEAST_ROWS
        if is_inside and count > _LEAST_SOLID * 2 * len(run[y][1]):
            return [run[:y], run[y:]]
    return [run]


def _refuse_cut_row(body: list[Row], rows: list[Row]) -> None:
    """Refuse a "title" or "footer" that carries on both side walls of a maze that is still open."""
    by_number = dict(rows)
    for (number, edge), step in ((body[0], -1), (body[-1], 1)):
        drawn, beside = str(edge).strip(), str(by_number.get(number + step, ""))
        wall, left = drawn[0], str(edge).index(drawn[0])
        sides = beside[left : left + 1] + beside[left + len(drawn) - 1 :][:1]
        tiles = drawn if drawn[1::2].strip() else drawn[::2]  # its symbols may be spaced
        is_open = tiles.count(wall) < min(_LEAST_SOLID * len(tiles), len(tiles) - 1)
        if is_open and sides == 2 * wall == wall + drawn[-1]:
            fault = Message("this row of the maze has words in it; mark each end with one letter")
            raise damaged(number + step, left + 1, fault)


def _without_rule(body: list[Row], is_by_words: bool) -> list[Row]:
    """The rows without a first one that only underlines a title, or rules off a footer."""
    line, rest = body[0][1], body[1:]
    if len(rest) < _LEAST_ROWS or not (rule := _RULE.fullmatch(str(line))):
        return body
    mark, rows = rule[1], [str(row) for _, row in rest[:SAMPLE]]
    is_uneven = abs(len(line) - max(map(len, rows[:-1]))) > 1  # the last may be a rule too
    rows = [row.strip() for row in rows]
    is_spaced = not any(row[1::2].strip() for row in rows[:-1]) and BLANK not in rule[0].strip()
    if is_spaced or not any(mark in row and len(set(row)) > 1 for row in rows):
        is_rule = is_by_words or is_uneven
    else:
        # It may be the outer wall, unless the next row is one: where a lattice has its posts.
        solid = rows[0].count(mark) / max(map(len, rows[:-1]))
        posts = [sum(set(row[::2]) == {mark} for row in rows[first::2]) for first in (0, 1)]
        is_shifted = posts[0] > max(posts[1] + 1, _LEAST_POSTS * len(rows)) and solid > LEAST_WALLED
        is_rule = is_shifted or (solid > _LEAST_SOLID and is_by_words)
    return _without_rule(rest, is_by_words=False) if is_rule else body


def _with_blank_floor(body: list[Row], rows: list[Row], width: int) -> list[Row]:
    """The maze's rows, with the blank ones among them that are floor and not empty lines."""
    lines = [row for _, row in body]
    left = min(next(x for x, symbol in enumerate(row) if symbol != BLANK) for row in lines)
    sides = sum(len(row) >= width and BLANK not in (row[left], row[-1]) for row in lines)
    is_walled = sides >= LEAST_WALLED * len(lines)
    first, last = (next(y for y, row in enumerate(rows) if row is body[end]) for end in (0, -1))
    width = max(map(len, lines))
    while not is_walled and first and _is_floor(rows[first - 1], width):
        first -= 1
    while not is_walled and last + 1 < len(rows) and _is_floor(rows[last + 1], width):
        last += 1
    filled, within = set(map(id, body)), rows[first : last + 1]
    kept = [
        (row[0], row[1][:width]) for row in within if id(row) in filled or _is_floor(row, width)
    ]
    empty = [y for y, row in enumerate(within) if id(row) not in filled and len(row[1]) < width]
    if is_walled:  # a lattice may lack a row of cells: a corridor from door to door
        return within if len(empty) == 1 and len(within) % 2 and empty[0] % 2 else kept
    if 0 < len(empty) < len(kept) - 1:  # more than that, and the text is double-spaced
        fault = Message("this row is empty; fill it with spaces if it is floor, or else delete it")
        raise damaged(within[empty[0]][0], 1, fault)
    return kept


def _is_floor(row: Row, width: int) -> bool:
    return len(row[1]) >= width and set(row[1]) == {BLANK}
