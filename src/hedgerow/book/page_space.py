"""The room that a puzzle has on its page and in the key, and whether a grid is usable there."""

from typing import NamedTuple

from hedgerow.book.layout import KEY_LABEL, Layout
from hedgerow.drawing import style
from hedgerow.drawing.trails import type_size
from hedgerow.formats.print import paper
from hedgerow.formats.print.paper import MM, Box
from hedgerow.formats.print.pencil import PENCIL, opening
from hedgerow.grids import Grid, LinkKind
from hedgerow.support.options import Values

_KEY_CELL, _STAIR_CELL, _TRAIL_TYPE = 2.6, 5 * MM, 10


class PageSpace(NamedTuple):
    puzzle: Box
    answer: Box
    look: Values

    @classmethod
    def in_part(cls, layout: Layout, part: int, look: Values) -> "PageSpace":
        puzzle = layout.maze_box(layout.puzzle_slots(1, part)[0], part)
        return cls(puzzle, layout.answer_slots(1)[0].below(KEY_LABEL), look)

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
        return min(shares)
