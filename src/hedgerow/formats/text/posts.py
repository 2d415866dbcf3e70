"""Text of posts and bars: box drawing, ASCII and micromouse files. Two rows a cell."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.spec import TEXT, Format, asked_solution
from hedgerow.formats.text.characters import code_points, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bytes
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
        unmarked = absent & ~at_any_corner(beyond) | absent.all(axis=1, keepdims=True)
        codes[t.CELLS][unmarked] = ord(glyphs.marks[3])
        wide = spread(codes, columns)
        # Walls fill their columns; a mark stands in the middle one.
        padding = ~np.isin(np.arange(wide.shape[1]) % columns, (0, columns // 2))
        wide[padding & ~spread(walls, columns)] = ord(" ")
        return wide


def spread(tiles: Array, columns: int) -> Array:
    return tiles.repeat(np.resize([1, columns - 1], tiles.shape[1]), axis=1)


def at_any_corner(posts: Array) -> Array:
    found: Array = posts[:-1, :-1] | posts[:-1, 1:] | posts[1:, :-1] | posts[1:, 1:]
    return found


def write(glyphs: Glyphs, maze: MazeData, options: Values) -> bytes:
    plan = replace(maze.plan, doors=()) if glyphs is MICROMOUSE else maze.plan
    return to_text(
        characters(t.mark(t.outlined(plan), plan, asked_solution(maze, options)), glyphs)
    )


FORMATS = (
    Format(
        "box",
        "Text, box drawing",
        "txt",
        TEXT,
        partial(write, BOX),
        (SOLUTION,),
        "square cells",
    ),
    Format(
        "ascii",
        "Text, ASCII",
        "txt",
        TEXT,
        partial(write, ASCII),
        (SOLUTION,),
        "square cells",
    ),
    Format(
        "micromouse",
        "Micromouse text",
        "txt",
        TEXT,
        partial(write, MICROMOUSE),
        (),
        "a full rectangle of square cells",
    ),
)
