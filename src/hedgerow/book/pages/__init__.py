"""Sets a book's pages: a function for each kind, in the files beside this one."""

from hedgerow.book import inks
from hedgerow.book.contents import Contents
from hedgerow.book.layout import Page
from hedgerow.book.pages import answers, explaining, front, keepsakes, own, puzzle_pages
from hedgerow.formats.print import cards
from hedgerow.formats.print.typeset import Paper, Sheet
from hedgerow.support import progress

_FOLIO_TYPE, _FOLIO_RISE = 9, 3  # points
_PAGES_PREPARED = 6  # at a time; the art of so many is kept until it is drawn
_SETTERS = {
    "title": front.title_page,
    "copyright": front.copyright_page,
    "bookplate": keepsakes.bookplate,
    "rules": explaining.rules_page,
    "section": explaining.divider,
    "lessons": explaining.lessons_page,
    "puzzles": puzzle_pages.puzzles_page,
    "answers": answers.answers_page,
    "certificate": keepsakes.certificate,
    "own": own.own_page,
}


def set_pages(book: Contents, pages: list[Page]) -> list[Sheet]:
    paper = Paper(book.layout.size, book.font)
    for number, page in enumerate(pages, 1):
        progress.report("Setting pages", number / len(pages))
        if number % _PAGES_PREPARED == 1:
            _prepare(book, pages[number - 1 :][:_PAGES_PREPARED])
        on_its_sheet = book.for_page(page)
        paper.size, frame = on_its_sheet.layout.size, on_its_sheet.layout.frame(number)
        if page.kind != "blank":
            _SETTERS[page.kind](paper, on_its_sheet, page, number)
        if page.puzzles and not book.layout.card_sheet:
            baseline = frame.bottom - _FOLIO_RISE
            paper.text(str(number), frame.middle, baseline, _FOLIO_TYPE, align=0.5)
        paper.mazes += [book.puzzles[index].maze for index in page.puzzles]
        paper.end_page()
    return paper.pages


def _prepare(book: Contents, pages: list[Page]) -> None:
    shown = ((index, page.kind == "answers") for page in pages for index in page.puzzles)
    inks.prepare([(book.puzzles[index], is_an_answer) for index, is_an_answer in shown])


def set_cards(book: Contents, sheet: tuple[float, float]) -> list[Sheet]:
    """Each page as the front of a card, with its puzzle's answer on the back."""
    pages, backs = book.layout.pages, Paper(book.layout.size, book.font)
    for number, page in enumerate(pages, 1):
        if page.puzzles:
            answers.back_of_a_card(backs, book, page, number)
        backs.end_page()
    sides = zip(set_pages(book, pages), backs.pages, strict=True)
    return [cards.folded(one, other, sheet) for one, other in sides]
