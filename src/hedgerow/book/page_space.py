"""The room that a puzzle has on its page and in the key, and whether a grid is usable there."""

from typing import NamedTuple

from hedgerow.book.layout import KEY_LABEL, Layout
from hedgerow.drawing import style
from hedgerow.drawing.trails import type_size
from hedgerow.formats.print import paper, words
from hedgerow.formats.print.paper import MM, Box
from hedgerow.formats.print.pencil import PENCIL, opening
from hedgerow.grids import Grid, LinkKind
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

# The least sizes that are legible, in points.
_KEY_CELL = 2.6  # a cell in the key
_KEY_CELL_WITH_LANES = 2.4 * MM  # where a task's solution may double back
_ITEM_CELL = 5.5 * MM  # a cell that may hold a treasure or a hazard
_STAIR_CELL = 5 * MM  # a cell that may hold a stair and its letter
_TRAIL_TYPE = 10  # the letters of a trail, and a quiz's


class MisfitError(MazeError):
    """A refusal that a larger page, or fewer puzzles on it, might end."""


class PageSpace(NamedTuple):
    """The boxes for a puzzle and for its answer, and the look that it is drawn in."""

    puzzle: Box  # for the maze alone
    answer: Box
    look: Values
    with_words: Box  # for the maze, its instruction and its questions
    on_a_turned_page: "PageSpace | None" = None  # where a sheet may be turned for its words

    @classmethod
    def in_part(cls, layout: Layout, part: int, look: Values) -> "PageSpace":
        whole = layout.maze_box(layout.puzzle_slots(1, part)[0], part)
        looks = (look | {"trail": trail} for trail in look.get("trails") or [None])
        boxes = (words.around(None, one, whole).maze_box for one in looks)
        puzzle = min(boxes, key=lambda box: box.height)
        return cls(puzzle, layout.answer_slots(1)[0].below(KEY_LABEL), look, whole)

    def turned(self) -> "PageSpace":
        return self._replace(puzzle=self.puzzle.turned(), answer=self.answer.turned())

    def spare(self, grid: Grid) -> float:
        """About how many times as wide the grid could be; under 1, it does not fit."""
        fit = paper.fit(grid, self.puzzle, self.look)
        if fit.cell < 1:  # before any work on a grid that is far too large
            return 0
        shares = [
            opening(grid, self.look, fit) / PENCIL,
            paper.fit(grid, self.answer, {}).cell / _KEY_CELL,
        ]
        if grid.has(LinkKind.STAIR):
            shares.append(fit.cell / _STAIR_CELL)
        for trail in self.look.get("trails") or ():
            size = type_size(trail, self.look["font"], style.is_inset(grid, self.look))
            shares.append(fit.cell * size / _TRAIL_TYPE)
        if self.look.get("quiz"):
            shares.append(fit.cell * style.type_size(grid, self.look) / _TRAIL_TYPE)
        if self.look.get("task"):
            least = style.least_cell_for_items(grid, self.look, paper.SMALLEST_TYPE)
            shares.append(fit.cell / max(least, _ITEM_CELL))
            shares.append(paper.fit(grid, self.answer, {}).cell / _KEY_CELL_WITH_LANES)
        return min(shares)
