"""Tells the kinds of text maze apart."""

import re
from collections.abc import Callable

from hedgerow.generation.maze_data import MazeData
from hedgerow.reading.text import (
    compact_box,
    hex_digits,
    mms,
    moving_ai,
    posts,
    pyamaze,
    remarks,
    symbols,
    tile_text,
    underscores,
)
from hedgerow.reading.text.legend import Legend
from hedgerow.reading.text.sheet import SAMPLE, Line, filled
from hedgerow.support import limits

_KNOWN_AT_SIGHT = (moving_ai, mms, pyamaze, compact_box)
_PROSE = re.compile(r"[a-zA-Z][a-z]{2}.*[ :]\w|^\s*([-=*#~])\1+$")  # or its underline
_NEAR = 2000  # characters: a key or a place is within this many of the text's start or end
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # those of `str.splitlines`


def read(text: str, legend: Legend | None) -> MazeData:
    """The maze in a text. If a legend is given, or no other kind fits, each symbol is a tile."""
    limits.LINES.check(sum(map(text.count, _LINE_ENDS)) - text.count("\r\n"))
    rows = remarks.without_quoting(symbols.simplified(text).splitlines())
    with limits.memory_for(200 * len(rows) + 40 * len(text), "reading this text"):
        lines = [Line(number, row.rstrip()) for number, row in enumerate(rows, 1)]
        sample = filled(lines)[:SAMPLE]
        for kind in () if legend else _KNOWN_AT_SIGHT:
            if kind.recognises(sample):
                maze: MazeData = kind.read(lines)
                return maze
        if not (legend or symbols.markdown(sample)) and (reader := _reader_of_walls(sample)):
            return reader(lines)
        words = text if len(text) < 2 * _NEAR else f"{text[:_NEAR]}…{text[-_NEAR:]}"
        return tile_text.read(symbols.split(rows), legend, "\n".join(words.splitlines()))


def _reader_of_walls(sample: list[Line]) -> Callable[[list[Line]], MazeData] | None:
    """The reader whose pattern has most of the text that is not prose, if any has."""
    texts = [line.text.expandtabs()[:_NEAR] for line in sample]
    by_underscores, by_posts = (
        sum(len(text.strip()) for text in texts if kind.ROW.fullmatch(text))
        for kind in (underscores, posts)
    )
    top_wall = next((text for text in texts if "_" in text or "|" in text), None)
    if top_wall is None or "|" in top_wall:
        by_underscores = 0
    if not any(re.search("[-+\u2500-\u257f]", text) for text in texts):
        by_posts = 0
    drawn = "".join(text for text in texts if not _PROSE.search(text))
    is_most = 2 * max(by_underscores, by_posts) > len("".join(drawn.split()))
    if is_most and re.search(r"[|+│┃║\u250c-\u257f]", drawn):
        return posts.read if by_posts > by_underscores else underscores.read
    return hex_digits.read if hex_digits.recognises(sample) else None
