"""Which pages a book has, and where things go on them, in points."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hedgerow.formats.print.paper import INCH, Box
from hedgerow.support.caching import cached_property

PUZZLES_A_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows, upright
ANSWERS_A_PAGE = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
# The heights of the bands of text on a page.
LABEL, KEY_LABEL, CAPTION = 20.0, 13.0, 26.0
FOOTER, KEY_HEADER = 20.0, 30.0
SHEET_TITLE, NAME_LINE = 46.0, 32.0

_MARGIN = 0.5 * INCH
_GAP = 10.0  # between two puzzles on a page
# What print-on-demand services bind. The least inside margin is in inches, up to so many pages.
_FEWEST_PAGES, _MOST_PAGES, _WIDEST = 24, 828, 8.5 * INCH
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, _MOST_PAGES: 0.875}
_MOST_PAGES_FROM_WIDTH = ((8.4 * INCH, 590), (8.2 * INCH, 780))  # wide books have fewer
_GUTTER_TO_SPARE = 0.25  # inches more than the least, so that a pencil reaches the inner edge
_ROUNDING = 0.1  # by which a width given in millimetres may pass _WIDEST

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
    """A book's pages and the boxes on them, which are known before any puzzle is chosen."""

    size: tuple[float, float]
    parts: tuple[Part, ...]
    answers_per_page: int
    is_worksheet: bool
    has_copyright: bool = False
    has_blank_backs: bool = False

    @cached_property
    def pages(self) -> list[Page]:
        """The pages of the book, or the worksheets without their key."""
        pages = [] if self.is_worksheet else self._front_pages()

        def turn_to_a_right_hand_page() -> None:
            if len(pages) % 2:
                pages.append(Page("blank"))

        first = 0
        for index, part in enumerate(self.parts):
            if part.has_title and not self.is_worksheet:
                turn_to_a_right_hand_page()
                pages.append(Page("section", index))
            for some in _runs(range(first, first + part.puzzles), part.per_page):
                if self.has_blank_backs:
                    turn_to_a_right_hand_page()
                pages.append(Page("puzzles", index, some))
            first += part.puzzles
        if self.has_blank_backs:
            turn_to_a_right_hand_page()
        if not self.is_worksheet:
            pages += self.key_pages
        if self.has_blank_backs:
            turn_to_a_right_hand_page()
        return pages

    @cached_property
    def key_pages(self) -> list[Page]:
        everything = range(sum(part.puzzles for part in self.parts))
        return [Page("answers", 0, some) for some in _runs(everything, self.answers_per_page)]

    def rearranged(self, part: int, per_page: int, answers_per_page: int) -> "Layout":
        """The layout with other numbers of puzzles on a part's pages, and of answers in the key."""
        parts = list(self.parts)
        parts[part] = parts[part]._replace(per_page=per_page)
        return replace(self, parts=tuple(parts), answers_per_page=answers_per_page)

    def turned(self) -> "Layout":
        """The layout with its pages lying the other way."""
        return replace(self, size=(self.size[1], self.size[0]))

    def frame(self, number: int) -> Box:
        """A page within its margins. Odd pages are on the right, so their gutter is on the left."""
        fitting = (inches for most, inches in _GUTTERS.items() if len(self.pages) <= most)
        least = next(fitting, _GUTTERS[_MOST_PAGES])
        inside = _MARGIN if self.is_worksheet else (least + _GUTTER_TO_SPARE) * INCH
        width, height = self.size
        left = inside if number % 2 else _MARGIN
        return Box(left, _MARGIN, width - inside - _MARGIN, height - 2 * _MARGIN)

    def puzzle_slots(self, number: int, part: int) -> list[Box]:
        header = SHEET_TITLE + NAME_LINE if self.is_worksheet else 0
        return self._slots(number, header, PUZZLES_A_PAGE[self.parts[part].per_page])

    def answer_slots(self, number: int) -> list[Box]:
        return self._slots(number, KEY_HEADER, ANSWERS_A_PAGE[self.answers_per_page])

    def maze_box(self, slot: Box, part: int) -> Box:
        return slot.below(LABEL + CAPTION if self.parts[part].has_captions else LABEL)

    def binding_faults(self) -> list[str]:
        """What a print-on-demand service would refuse."""
        width, count = self.size[0], len(self.pages)
        most = next((n for least, n in _MOST_PAGES_FROM_WIDTH if width >= least), _MOST_PAGES)
        faults = []
        if not _FEWEST_PAGES <= count <= most:
            faults.append(f"needs {_FEWEST_PAGES} to {most} pages at this size")
        if width > _WIDEST + _ROUNDING:
            faults.append(f"must be at most {_WIDEST / INCH:g} in wide")
        return faults

    def _front_pages(self) -> list[Page]:
        if self.has_copyright:
            return [Page("title"), Page("copyright"), Page("rules")]
        return [Page("title"), Page("rules")]

    def _slots(self, number: int, header: float, arrangement: tuple[int, int]) -> list[Box]:
        columns, rows = arrangement
        if self.size[0] > self.size[1]:  # the page is on its side
            columns, rows = rows, columns
        frame = self.frame(number).below(header)
        across, down = (frame.width + _GAP) / columns, (frame.height - FOOTER + _GAP) / rows
        return [
            Box(frame.left + column * across, frame.top + row * down, across - _GAP, down - _GAP)
            for row in range(rows)
            for column in range(columns)
        ]


def _runs(items: range, length: int) -> list[range]:
    return [items[first : first + length] for first in range(0, len(items), length)]
