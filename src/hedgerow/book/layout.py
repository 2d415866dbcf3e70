"""Which pages a book has, and where things go on them, in points."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hedgerow.book import binding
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
# More than the least, so that a pencil reaches the inner edge. It also covers the few pages of
# lessons, which are counted only after the margins are fixed.
_GUTTER_TO_SPARE = 0.25 * INCH
_LEAST_LESSON = 112.0  # the height of a lesson's row
_FOR_LESSONS, _FOR_LESSONS_ON_A_DIVIDER = 0.78, 0.64  # shares of the frame

BASIC_LESSONS = ("plain", "icons")  # every puzzle needs one of these
AT_THE_FRONT, AT_THE_BACK = -1, -2  # places for the user's own pages

Kind = Literal[
    "title", "copyright", "bookplate", "rules", "section", "lessons", "puzzles", "answers",
    "certificate", "own", "blank",
]  # fmt: skip
Lessons = tuple[tuple[str, int], ...]  # each one's name, and the first puzzle that needs it


class Part(NamedTuple):
    """What the layout needs of a section."""

    puzzles: int
    per_page: int
    has_title: bool
    caption_depth: float  # 0 if it has no captions


class Page(NamedTuple):
    kind: Kind
    part: int = 0  # or, for one of the user's own pages, its index among them
    puzzles: range = range(0)
    lessons: Lessons = ()


@dataclass(frozen=True)
class Layout:
    """A book's pages and the boxes on them. The boxes are known before any puzzle is chosen."""

    size: tuple[float, float]
    parts: tuple[Part, ...]
    answers_per_page: int
    is_worksheet: bool
    has_copyright: bool = False
    has_blank_backs: bool = False
    has_bookplate: bool = False
    has_certificate: bool = False
    divides_on_the_right: bool = True
    own_places: tuple[int, ...] = ()  # of the user's pages: at either end, or after so many parts
    card_sheet: tuple[float, float] | None = None  # which is folded to `size`
    lessons: Lessons = ()  # these are known only from the puzzles

    @cached_property
    def pages(self) -> list[Page]:
        """The pages of the book, or the worksheets without their key."""
        pages: list[Page] = []
        for page in self._printed_pages():
            if len(pages) % 2 and self._is_on_the_right(page, pages[-1]):
                pages.append(Page("blank"))
            pages.append(page)
        if self.has_blank_backs and len(pages) % 2:
            pages.append(Page("blank"))
        return pages

    @cached_property
    def key_pages(self) -> list[Page]:
        everything = range(sum(part.puzzles for part in self.parts))
        return [Page("answers", 0, some) for some in _runs(everything, self.answers_per_page)]

    def puzzles_of(self, part: int) -> range:
        first = sum(one.puzzles for one in self.parts[:part])
        return range(first, first + self.parts[part].puzzles)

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
        inside, (width, height) = self._gutter, self.size
        left = inside if number % 2 else _MARGIN
        return Box(left, _MARGIN, width - inside - _MARGIN, height - 2 * _MARGIN)

    def puzzle_slots(self, number: int, part: int) -> list[Box]:
        header = SHEET_TITLE if self.is_worksheet else 0
        if self.is_worksheet and not self.card_sheet:
            header += NAME_LINE
        return self._slots(number, header, PUZZLES_A_PAGE[self.parts[part].per_page])

    def answer_slots(self, number: int) -> list[Box]:
        return self._slots(number, KEY_HEADER, ANSWERS_A_PAGE[self.answers_per_page])

    def answer_rows(self, number: int, count: int) -> list[Box]:
        """Slots for some answers one above another, each as wide as the page."""
        return self._slots(number, KEY_HEADER, (1, count), may_turn=False)

    def maze_box(self, slot: Box, part: int) -> Box:
        return slot.below(LABEL + self.parts[part].caption_depth)

    @cached_property
    def _gutter(self) -> float:
        if self.is_worksheet:
            return _MARGIN
        return binding.least_gutter(len(replace(self, lessons=()).pages)) + _GUTTER_TO_SPARE

    def _is_on_the_right(self, page: Page, before: Page) -> bool:
        if page.kind == "section" and self.divides_on_the_right:
            return True
        if page.kind == "certificate":  # so that it can be cut out
            return True
        is_drawn_on = page.kind == "puzzles" or (
            page.kind == "own" and self.own_places[page.part] >= 0
        )
        return self.has_blank_backs and (is_drawn_on or before.kind == "puzzles")

    def _printed_pages(self) -> Iterator[Page]:
        waiting = list(self.lessons)
        if not self.is_worksheet:
            yield Page("title")
            if self.has_copyright:
                yield Page("copyright")
            if self.has_bookplate:
                yield Page("bookplate")
        yield from self._own_pages(AT_THE_FRONT)
        if not self.is_worksheet:
            only = BASIC_LESSONS if self.parts[0].has_title else None
            yield Page("rules", lessons=self._taken(waiting, 0, _FOR_LESSONS, only))
        for part in range(len(self.parts)):
            yield from self._own_pages(part)
            yield from self._pages_of(part, waiting)
        yield from self._own_pages(len(self.parts))
        if not self.is_worksheet:
            yield from self.key_pages
        yield from self._own_pages(AT_THE_BACK)
        if self.has_certificate and not self.is_worksheet:
            yield Page("certificate")

    def _own_pages(self, place: int) -> list[Page]:
        return [Page("own", index) for index, one in enumerate(self.own_places) if one == place]

    def _pages_of(self, part: int, waiting: list[tuple[str, int]]) -> Iterator[Page]:
        """A part's pages. A lesson that has no room on its divider comes just before its puzzle."""
        if self.parts[part].has_title and not self.is_worksheet:
            lessons = self._taken(waiting, part, _FOR_LESSONS_ON_A_DIVIDER)
            yield Page("section", part, lessons=lessons)
        for some in _runs(self.puzzles_of(part), self.parts[part].per_page):
            while any(first in some for _, first in waiting):
                yield Page(
                    "lessons", part, lessons=self._taken(waiting, part, _FOR_LESSONS, least=1)
                )
            yield Page("puzzles", part, some)

    def _taken(
        self,
        waiting: list[tuple[str, int]],
        part: int,
        share: float,
        only: Container[str] | None = None,
        least: int = 0,
    ) -> Lessons:
        """Remove from `waiting` as many of a part's lessons as fit a share of a page."""
        room = max(int(share * (self.size[1] - 2 * _MARGIN) / _LEAST_LESSON), least)
        due = [one for one in waiting if one[1] in self.puzzles_of(part)]
        taken = tuple(one for one in due if only is None or one[0] in only)[:room]
        waiting[:] = [one for one in waiting if one not in taken]
        return taken

    def _slots(
        self, number: int, header: float, arrangement: tuple[int, int], may_turn: bool = True
    ) -> list[Box]:
        columns, rows = arrangement
        if may_turn and self.size[0] > self.size[1]:  # the page is on its side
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
