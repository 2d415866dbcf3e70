"""Where things go on a book's pages, in points."""

from dataclasses import dataclass

from hedgerow.formats.print.paper import INCH, MM, Box, cell_size
from hedgerow.grids import Grid

PUZZLES_A_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows, upright
ANSWERS_A_PAGE = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
FEWEST_PAGES, MOST_PAGES = 24, 828  # that print-on-demand services bind

# With its wall, the narrowest cell that leaves 3 mm for a pencil, and that a key shows clearly.
PENCIL_CELL, KEY_CELL = 3.4 * MM, 3.2
_ROOMY_CELL = 6 * MM  # for a tube of 3 mm, or a stair's letter
LABEL, KEY_LABEL = 20.0, 13.0
FOOTER, KEY_HEADER = 20.0, 30.0
SHEET_TITLE, NAME_LINE = 46.0, 32.0

_MARGIN, _GAP = 0.5 * INCH, 10.0
_FRONT_PAGES = 2
_TRAIL_TYPE = 10
# The least inside margin, in inches, for books of up to so many pages.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, MOST_PAGES: 0.875}


@dataclass(frozen=True)
class Layout:
    page: tuple[float, float]
    count: int
    per_page: int
    answers_per_page: int
    worksheet: bool
    label_size: float | None = None  # of a trail's type, in cells
    is_inset: bool = False

    @property
    def page_count(self) -> int:
        key = 0 if self.worksheet else -(-self.count // self.answers_per_page)
        return self.page_of(self.count - 1) + key

    def page_of(self, index: int) -> int:
        return _FRONT_PAGES * (not self.worksheet) + index // self.per_page + 1

    def frame(self, number: int) -> Box:
        """A page within its margins. Odd pages are on the right, so their gutter is on the left."""
        least = next(
            (g for pages, g in _GUTTERS.items() if self.page_count <= pages), _GUTTERS[MOST_PAGES]
        )
        inside = _MARGIN if self.worksheet else (least + 0.25) * INCH
        width, height = self.page
        left = inside if number % 2 else _MARGIN
        return Box(left, _MARGIN, width - inside - _MARGIN, height - 2 * _MARGIN)

    def puzzle_slots(self, number: int) -> list[Box]:
        header = SHEET_TITLE + NAME_LINE if self.worksheet else 0
        return self._slots(number, header, PUZZLES_A_PAGE[self.per_page])

    def answer_slots(self, number: int) -> list[Box]:
        return self._slots(number, KEY_HEADER, ANSWERS_A_PAGE[self.answers_per_page])

    def fits(self, grid: Grid) -> bool:
        puzzle, answer = (
            self.puzzle_slots(1)[0].below(LABEL),
            self.answer_slots(1)[0].below(KEY_LABEL),
        )
        least = _ROOMY_CELL if self.is_inset or grid.floors > 1 else PENCIL_CELL
        least = max(least, _TRAIL_TYPE / self.label_size if self.label_size else 0)
        return cell_size(grid, puzzle) >= least and cell_size(grid, answer) >= KEY_CELL

    def _slots(self, number: int, header: float, arrangement: tuple[int, int]) -> list[Box]:
        columns, rows = arrangement[:: 1 if self.page[0] <= self.page[1] else -1]
        frame = self.frame(number).below(header)
        across, down = (frame.width + _GAP) / columns, (frame.height - FOOTER + _GAP) / rows
        return [
            Box(frame.left + column * across, frame.top + row * down, across - _GAP, down - _GAP)
            for row in range(rows)
            for column in range(columns)
        ]
