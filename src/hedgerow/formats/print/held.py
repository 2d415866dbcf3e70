"""The mazes that a page of a PDF holds, in a comment at the end of the code that draws it.

There they print nothing, and go with the page when another program moves or extracts it. A program
that redraws the page drops the comment, and any other edit spoils the checksum in it.
"""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from hedgerow.formats import native
from hedgerow.formats.image import svg
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.recipe_text import is_recipe
from hedgerow.support.errors import MazeError

# Up to here a maze is quick to make again, and its recipe alone keeps a book small.
_MOST_CELLS_BY_RECIPE = 10_000


def comment(
    mazes: Sequence[MazeData], code: str, size: tuple[float, float], with_art: bool = True
) -> str:
    """The comment for a page with this code. A page with no maze has one too, which says so."""
    from hedgerow.support.rendering.renderer import OUR_COMMENT, page_checksum

    words = [page_checksum(code.encode(), *size), *(_as_word(one, with_art) for one in mazes)]
    return OUR_COMMENT.decode() + " ".join(words)


def _as_word(maze: MazeData, with_art: bool) -> str:
    needs_art = with_art and maze.plan.grid.art
    if maze.recipe and maze.plan.grid.size <= _MOST_CELLS_BY_RECIPE and not needs_art:
        return str(maze.recipe)
    return base64.b64encode(native.pack(maze)).decode()


class Held(NamedTuple):
    """What a page's comment says."""

    mazes: list[str]  # each a recipe, or a packed maze; in reading order
    is_edited: bool  # then the page may show other mazes

    @classmethod
    def parse(cls, text: str, checksum_now: str) -> "Held":
        checksum, _, mazes = text.strip().partition(" ")
        return cls(mazes.split(), is_edited=checksum != checksum_now)

    def first_maze(self) -> MazeData:
        if is_recipe(word := self.mazes[0]):
            return make(svg.drawn_recipe(word))
        try:
            packed = base64.b64decode(word)
        except ValueError as error:
            raise MazeError(native.CUT_SHORT) from error
        return native.unpack(packed)
