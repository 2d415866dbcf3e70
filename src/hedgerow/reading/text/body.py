"""Finds the rows of a maze among titles, size headers, underlines and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from hedgerow.support.errors import MazeError

Row = tuple[int, Sequence[str]]  # a line's number, and its symbols

BLANK = " "
_ROWS_TO_JUDGE_BY = 300
_SIZE = re.compile(r"\s*\(?\d{1,4}(?:[\s,;x×]+\d{1,4}){0,3}\)?[\s,;]*")
_RULE = re.compile(r" *(\S)(?:\1{2,}+|(?: \1){2,}+)")
_LONE_MARKS = set("SEGFPABsegfpab")


def find(rows: list[Row], is_table: bool) -> list[Row]:
    """The rows that are the maze. A blank one is kept only where it must be a corridor."""
    filled = [row for row in rows if row[1]]
    usual, width = _usual(filled)

    def belongs(row: Row) -> bool:
        symbols, kinds = row[1], set(row[1]) - {BLANK}
        count = len(symbols) - symbols.count(BLANK)
        if is_table and 2 * len(symbols) <= width and row in (*filled[:3], *filled[-3:]):
            return False
        if not is_table and len(symbols) < 0.8 * width and _SIZE.fullmatch(str(symbols)):
            return False
        strays = sum(map(symbols.count, kinds - usual))
        if strays == count:
            return count <= 2 and kinds <= _LONE_MARKS
        is_even = abs(len(symbols) - width) <= 1 and len(kinds - usual) <= 4
        return strays <= max(2, count // 5) or (is_even and 2 * strays <= count)

    runs = [list(run) for is_maze, run in groupby(filled, belongs) if is_maze]
    runs = _rejoined(runs, filled, width)
    if not runs:
        raise MazeError("no maze found here: no rows are made of a few repeated symbols")
    body, *others = sorted(runs, key=_size, reverse=True)
    if others and len(others[0]) > 2 and _size(others[0]) > _size(body) / 4:
        first, second = sorted((body[0][0], others[0][0][0]))
        raise MazeError(
            "there are mazes at line {first} and at line {second}; give one at a time",
            first=first,
            second=second,
        )
    has_title, has_footer = body[0] != filled[0], body[-1] != filled[-1]
    if not is_table:
        body = _without_rule(_without_rule(body, has_title)[::-1], has_footer)[::-1]
    if not is_table and body[-1][0] - body[0][0] == len(body) and _needs_corridor(body):
        return [row for row in rows if body[0][0] <= row[0] <= body[-1][0]]
    return body


def _size(rows: list[Row]) -> int:
    return sum(len(symbols) for _, symbols in rows)


def _usual(rows: list[Row]) -> tuple[set[str], int]:
    """The common symbols and the commonest width, among rows that are not prose."""
    sample = [row for _, row in rows[:_ROWS_TO_JUDGE_BY]]
    plain = [row for row in sample if len(set(row)) <= 6 and not _has_word(row)] or sample
    counts = Counter(symbol for row in plain for symbol in row[:2000] if symbol != BLANK)
    widths = Counter(map(len, plain))
    width = max(widths, key=lambda one: (widths[one], one), default=0)
    return {name for name, count in counts.items() if count > max(0.04 * counts.total(), 1)}, width


def _has_word(row: Sequence[str]) -> bool:
    words = re.findall(r"[^\W\d_]{3,}", row if isinstance(row, str) else " ".join(row))
    return any(len(set(word.lower())) > 0.7 * len(word) > 2.5 for word in words)


def _rejoined(runs: list[list[Row]], rows: list[Row], width: int) -> list[list[Row]]:
    """The runs, joined over any lone row of the maze's width: that is damage, and no caption."""
    places = {id(row): place for place, row in enumerate(rows)}  # a line may hold several rows
    joined = runs[:1]
    for run in runs[1:]:
        between = rows[places[id(joined[-1][-1])] + 1 : places[id(run[0])]]
        if len(between) == 1 and abs(len(between[0][1]) - width) <= 1:
            joined[-1] += between + run
        else:
            joined.append(run)
    return joined


def _without_rule(body: list[Row], is_by_words: bool) -> list[Row]:
    """The rows without a first one that only underlines a title, or rules off a footer."""
    (number, line), rest = body[0], body[1:]
    if len(body) < 4 or not (rule := _RULE.fullmatch(str(line))):
        return body
    mark, rows = rule[1], [str(row) for _, row in rest[:40]]
    lengths = [len(row) for row in rows[:-1]]  # the last may be a rule too
    slack = 0 if is_by_words else 1
    is_uneven = abs(len(line) - max(lengths)) > slack
    is_apart = abs(rest[0][0] - number) > 1 and abs(rest[-1][0] - rest[0][0]) < 1.5 * len(rest)
    rows = [row.strip() for row in rows]
    is_spaced = not any(row[1::2].strip() for row in rows[:-1]) and BLANK not in rule[0].strip()
    if is_spaced or not any(mark in row and len(set(row)) > 1 for row in rows):
        is_rule = is_by_words or is_uneven or is_apart
    else:
        # It may be the outer wall, unless the next row is one: where a lattice has its posts.
        solid = rows[0].count(mark) / max(len(rows[0]), 1)
        posts = [sum(set(row[::2]) == {mark} for row in rows[first::2]) for first in (0, 1)]
        is_shifted = posts[0] > max(posts[1] + 1, 0.4 * len(rows)) and solid > 0.5
        is_second = solid > 0.85 and (is_by_words or is_apart)
        is_stray = is_uneven and (solid >= 0.7 or (is_by_words and len(set(lengths)) == 1))
        is_rule = is_stray or is_shifted or is_second
    return _without_rule(rest, is_by_words=False) if is_rule else body


def _needs_corridor(body: list[Row]) -> bool:
    """Whether the one blank line is a row that a lattice lacks: a corridor from door to door."""
    solid = [row for _, row in (body[0], body[-1]) if BLANK not in str(row).strip()]
    gap = next(place for place in range(1, len(body)) if body[place][0] - body[place - 1][0] > 1)
    return len(body) % 2 == 0 and gap % 2 == 1 and len(solid) == 2
