"""Which pages a book has, and where things go on them, in points."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hedgerow.formats.print.paper import INCH, Box
from hedgerow.support.caching import cached_property

PUZZLES_A_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows, upright
ANSWERS_A_PAGE = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
LABEL, KEY_LABEL, CAPTION = 20.0, 13.0, 26.0
FOOTER, KEY_HEADER = 20.0, 30.0
SHEET_TITLE, NAME_LINE = 46.0, 32.0

_MARGIN, _GAP = 0.5 * INCH, 10.0
# What print-on-demand services bind. The least inside margin is in inches, up to so many pages.
_FEWEST_PAGES, _MOST_PAGES, _WIDEST = 24, 828, 8.5 * INCH
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, _MOST_PAGES: 0.875}
_MOST_PAGES_FROM_WIDTH = ((8.4 * INCH, 590), (8.2 * INCH, 780))

Kind = Literal["title", "copyright", "rules", "section", "puzzles", "answers", "blank"]


class Part(NamedTuple):
    """What the layout needs of a section."""

    puzzles: int
    per_page: int
    has_title: bool
    has_captions: bool


class Page(NamedTuple):
    kind: Kind
    part: int = 0
    puzzles: range = range(0)


@dataclass(frozen=True)
class Layout:
    size: tuple[float, float]
    parts: tuple[Part, ...]
    answers_per_page: int
    is_worksheet: bool
    has_copyright: bool = False
    has_blank_backs: bool = False

    @cached_property
    def pages(self) -> list[Page]:
        """Those of the book, or the worksheets without their key."""
        pages: list[Page] = []

        def add(page: Page, on_the_right: bool) -> None:
            pages.extend([Page("blank")] * (on_the_right and len(pages) % 2) + [page])

        if not self.is_worksheet:
            pages += [Page("title"), *[Page("copyright")] * self.has_copyright]
            add(Page("rules"), False)
        first = 0
        for index, part in enumerate(self.parts):
            if part.has_title and not self.is_worksheet:
                add(Page("section", index), True)
            for some in _runs(range(first, first := first + part.puzzles), part.per_page):
                add(Page("puzzles", index, some), self.has_blank_backs)
        for place, page in enumerate(() if self.is_worksheet else self.key_pages):
            add(page, self.has_blank_backs and not place)
        return pages + [Page("blank")] * (self.has_blank_backs and len(pages) % 2)

    @cached_property
    def key_pages(self) -> list[Page]:
        everything = range(sum(part.puzzles for part in self.parts))
        return [Page("answers", 0, some) for some in _runs(everything, self.answers_per_page)]

    def frame(self, number: int) -> Box:
        """A page within its margins. Odd pages are on the right, so their gutter is on the left."""
        fitting = (inches for most, inches in _GUTTERS.items() if len(self.pages) <= most)
        least = next(fitting, _GUTTERS[_MOST_PAGES])
        inside = _MARGIN if self.is_worksheet else (least + 0.25) * INCH
        width, height = self.size
        left = inside if number % 2 else _MARGIN
        return Box(left, _MARGIN, width - inside - _MARGIN, height - 2 * _MARGIN)

    def puzzle_slots(self, number: int, part: int) -> list[Box]:
        header = SHEET_TITLE + NAME_LINE if self.is_worksheet else 0
        return self._slots(number, header, PUZZLES_A_PAGE[self.parts[part].per_page])

    def answer_slots(self, number: int) -> list[Box]:
        return self._slots(number, KEY_HEADER, ANSWERS_A_PAGE[self.answers_per_page])

    def maze_box(self, slot: Box, part: int) -> Box:
        return slot.below(LABEL + CAPTION * self.parts[part].has_captions)

    def binding_faults(self) -> list[str]:
        """What a print-on-demand service would refuse."""
        width, count = self.size[0], len(self.pages)
        most = next((n for least, n in _MOST_PAGES_FROM_WIDTH if width >= least), _MOST_PAGES)
        faults = [f"needs {_FEWEST_PAGES} to {most} pages at this size"] * (
            not _FEWEST_PAGES <= count <= most
        )
        return faults + ["must be at most 8.5 in wide"] * (width > _WIDEST + 0.1)

    def _slots(self, number: int, header: float, arrangement: tuple[int, int]) -> list[Box]:
        columns, rows = arrangement[:: 1 if self.size[0] <= self.size[1] else -1]
        frame = self.frame(number).below(header)
        across, down = (frame.width + _GAP) / columns, (frame.height - FOOTER + _GAP) / rows
        return [
            Box(frame.left + column * across, frame.top + row * down, across - _GAP, down - _GAP)
            for row in range(rows)
            for column in range(columns)
        ]


def _runs(items: range, length: int) -> list[range]:
    return [items[first : first + length] for first in range(0, len(items), length)]
