"""Mazes too tall to hold, row by row, from Eller's algorithm."""

from collections.abc import Callable, Iterator

import numpy as np

from hedgerow.algorithms.eller import stream_blocks
from hedgerow.formats.text import blocks, posts
from hedgerow.formats.text.characters import to_text
from hedgerow.generation.options import SEED
from hedgerow.grids import Square, tiles
from hedgerow.support.arrays import Array, Bytes
from hedgerow.support.options import choice, whole

_ENDLESS = 2**62
_WIDTH = whole("width", "Cells across.", 1, 1_000_000)
_HEIGHT = whole("height", "Cells down.", 1, _ENDLESS)
_CHARACTERS: dict[str, Callable[[Bytes], Array]] = {
    "box": lambda window: posts.characters(window, posts.BOX),
    "ascii": lambda window: posts.characters(window, posts.ASCII),
    "blocks": blocks.characters,
}
_FORMAT = choice("format", "A text format that can be streamed.", _CHARACTERS)


def stream_rows(width: int, height: int | None = None, *, seed: int) -> Iterator[Bytes]:
    """The rows of `generate(width, height, algorithm="eller", seed=seed)`; endless by default.

    A row is a byte a cell, of open sides: N=1, E=2, S=4, W=8.

    >>> [row.tolist() for row in stream_rows(3, 1, seed=0)]
    [[2, 10, 8]]
    """
    return (row for block in _blocks(width, height, seed) for row in block)


def stream_text(width: int, height: int, seed: int, format: str) -> Iterator[bytes]:
    """The same maze as text, in pieces."""
    return _as_text(_blocks(width, height, seed), _CHARACTERS[_FORMAT.parse(format)])


def _blocks(width: int, height: int | None, seed: int) -> Iterator[Bytes]:
    rows = _ENDLESS if height is None else _HEIGHT.parse(height)
    return stream_blocks(_WIDTH.parse(width), rows, SEED.parse(seed))


def _as_text(source: Iterator[Bytes], characters: Callable[[Bytes], Array]) -> Iterator[bytes]:
    """Each block's text. A line of posts needs the rows on both sides, so blocks overlap by one."""
    above: list[Bytes] = []
    for block in source:
        window = np.vstack([*above, block])
        lines = characters(tiles.from_openings(Square(*window.shape[::-1]), window, False)[0])
        yield to_text(lines[2 * len(above) : -1])
        above = [block[-1]]
    yield to_text(lines[-1:])
