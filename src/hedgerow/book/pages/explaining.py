"""The pages that tell the solver what comes next: the rules, dividers, and lessons."""

from dataclasses import replace

from hedgerow.book import inks, lessons
from hedgerow.book.contents import Contents, label, start_icons
from hedgerow.book.layout import BASIC_LESSONS, Lessons, Page
from hedgerow.book.pages import parts
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import Paper

_MOST_SECTION_ICONS = 3
# In points:
_LARGEST_TYPE, _LARGEST_TYPE_FOR_A_CHILD = 14, 18
_LARGEST_SECTION_TITLE, _LARGEST_SECTION_TITLE_FOR_A_CHILD = 34, 42
_BETWEEN_LESSONS, _PADDING, _CORNER, _BORDER = 8, 7, 12, 1
_BORDER_COLOUR = "#8c8c8c"
_DEEPEST_LESSON, _DEEPEST_LESSON_FOR_A_CHILD = 0.36, 0.85  # of its width
_STACKED_FROM = 0.58  # likewise; so deep a one has its words under its example
_LEAST_STACKED, _FOR_STACKED_WORDS = 200, 5.5  # points, and ems
_FOR_THE_EXAMPLE = 0.44  # of a lesson's width
_ROOMY_LESSON = 130  # a divider's heading gives way until its lessons are so deep
_LEAST_FOR_A_HEADING = 0.34  # of a divider


def rules_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame = book.layout.frame(number)
    key_page = 1 + [one.kind for one in book.layout.pages].index("answers")
    lines = [label("answers_begin", page=key_page)]
    if own := book.order.values["rules"]:
        lines.insert(0, f"{own}\n")
    elif book.shows_levels and len({puzzle.level for puzzle in book.puzzles}) > 1:
        lines.insert(0, label("stars_rule"))
    _how_to_play(paper, book, page.lessons, frame, "\n".join(lines))


def lessons_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    _how_to_play(paper, book, page.lessons, book.layout.frame(number), "")


def _how_to_play(paper: Paper, book: Contents, taught: Lessons, frame: Box, rest: str) -> None:
    """Set a heading, lessons and the `rest`, a little above the middle of the frame."""
    size = _type_for(book, frame)
    first = len(paper.layers)
    heading, accent = label("how_to_play"), parts.accent_of(book)
    room = frame.at_most(max(frame.height / 8, 2 * SMALLEST_TYPE))
    box = frame.below(paper.paragraph(heading, room, 2 * size, "labels", True, accent) + size / 2)
    for_the_rest = min(4.5 * size, box.height / 4) if rest else 0
    box = box.below(_lessons(paper, book, taught, box.at_most(box.height - for_the_rest)))
    if rest:
        box = box.below(size / 2)
        box = box.below(paper.paragraph(rest, box, size, "rules"))
    paper.layers[first:] = [one.placed(1, 0, box.height / 3) for one in paper.layers[first:]]


def divider(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.sections[page.part].values
    numbers = book.layout.puzzles_of(page.part)
    largest = _LARGEST_SECTION_TITLE_FOR_A_CHILD if book.is_for_children else _LARGEST_SECTION_TITLE
    size = min(frame.width / (11 if book.is_for_children else 13), frame.height / 10, largest)
    small = max(0.45 * size, book.least_type)
    for_lessons = min(_ROOMY_LESSON * len(page.lessons), (1 - _LEAST_FOR_A_HEADING) * frame.height)
    box, first = frame.at_most(frame.height - for_lessons).narrowed(0.9), len(paper.layers)
    room = box.at_most(0.4 * box.height)
    accent = parts.accent_of(book)
    box = box.below(paper.paragraph(values["title"], room, size, "title", True, accent) + size / 5)
    paper.rule(frame.middle - size, frame.middle + size, box.top)
    box = box.below(size / 5)
    span = f"{numbers[0] + 1}–{numbers[-1] + 1}" if len(numbers) > 1 else str(numbers[0] + 1)
    box = box.below(paper.paragraph(span, box, small, "title") + size / 4)
    if values["note"]:
        box = box.below(paper.paragraph(values["note"], box, small, "note") + size / 4)
    # What room is left goes to the characters above the title, and then to the lessons.
    cast = start_icons([book.puzzles[index] for index in numbers])[:_MOST_SECTION_ICONS]
    for_icons = min(box.height, 3.6 * size) if cast and box.height > 1.5 * size else 0
    rest = frame.below(box.top - frame.top + size / 4)
    rest = rest.at_most(rest.height - for_icons)
    spare = rest.height - _lessons(paper, book, page.lessons, rest)
    above = 0.4 * spare
    paper.layers[first:] = [one.placed(1, 0, above + for_icons) for one in paper.layers[first:]]
    if for_icons:
        parts.row_of_icons(paper, book, cast, frame.below(above).at_most(0.92 * for_icons))


def _type_for(book: Contents, frame: Box) -> float:
    largest = _LARGEST_TYPE_FOR_A_CHILD if book.is_for_children else _LARGEST_TYPE
    return int(max(min(frame.width / 28, frame.height / 34, largest), book.least_type))


def _lessons(paper: Paper, book: Contents, taught: Lessons, box: Box) -> float:
    """Set lessons in rows from the top of a box, and return their depth."""
    if not taught:
        return 0
    deepest = _DEEPEST_LESSON_FOR_A_CHILD if book.is_for_children else _DEEPEST_LESSON
    pitch = min(box.height / len(taught), max(deepest * box.width, _ROOMY_LESSON))
    for row, (name, first) in enumerate(taught):
        _lesson(paper, book, name, first, box.below(row * pitch).at_most(pitch - _BETWEEN_LESSONS))
    return pitch * len(taught)


def _lesson(paper: Paper, book: Contents, name: str, first: int, box: Box) -> None:
    """Set a solved example, with its kind's name, its rule and its first puzzle."""
    paper.border(box.inset(_BORDER), _BORDER_COLOUR, _BORDER, _CORNER)
    inner = box.inset(_PADDING)
    size = _type_for(book, book.layout.frame(1))
    if box.height > max(_STACKED_FROM * box.width, _LEAST_STACKED):
        drawn = inner.at_most(inner.height - _FOR_STACKED_WORDS * size)
        room, drawn, align = (
            inner.below(drawn.height).narrowed(0.9),
            drawn.rows(0.06, 1).narrowed(0.9),
            0.5,
        )
    else:
        share = min(_FOR_THE_EXAMPLE, 1.8 * inner.height / inner.width)
        drawn, room, align = (
            inner.columns(0, share),
            inner.columns(share + _PADDING / inner.width, 1),
            0,
        )
    _example(paper, lessons.example(name, book.puzzles[first]), drawn)
    title, where = label(f"{name}_title"), f"({label('maze')} {first + 1})"
    if first or name not in BASIC_LESSONS:
        has_one_line = paper.width_of(f"{title} {where}", size, True) <= room.width
        title = f"{title} {where}" if has_one_line else f"{title}\n{where}"
    with paper.centred_in(room):
        accent = parts.accent_of(book)
        rest = room.below(
            paper.paragraph(title, room.rows(0, 0.5), size, "labels", True, accent, align)
        )
        paper.paragraph(label(f"{name}_rule"), rest, size, "labels", align=align)


def _example(paper: Paper, puzzle: Puzzle, box: Box) -> None:
    """Draw a puzzle solved. Letters that are too small for a printer are left out."""
    drawing, cell = inks.drawn(puzzle, box, as_answer=True, is_small=puzzle.maze.plan.reveals)
    legible = [
        layer
        for layer in drawing.layers
        if all(text.size * cell >= SMALLEST_TYPE for text in layer.texts)
    ]
    paper.paint(replace(drawing, layers=legible), box, cell)
