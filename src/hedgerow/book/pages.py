"""Sets a book's pages."""

from typing import NamedTuple

import numpy as np

from hedgerow.book import inks, levels
from hedgerow.book import layout as sizes
from hedgerow.book.layout import Layout, Page
from hedgerow.book.options import LABELS
from hedgerow.book.order import Order
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.trails import Items
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import BLACK, Paper
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import make
from hedgerow.grids import LinkKind
from hedgerow.support import progress
from hedgerow.support.languages import tr, tr_count


class Contents(NamedTuple):
    order: Order
    layout: Layout
    puzzles: list[Puzzle]

    @property
    def title(self) -> str:
        return str(self.order.values["title"] or tr("Mazes"))

    def label(self, name: str) -> str:
        return str(self.order.values["labels"].get(name) or tr(LABELS[name]))

    def summary(self) -> str:
        found = [puzzle.level for puzzle in self.puzzles]
        first, last = (self.label(levels.NAMES[level]) for level in (min(found), max(found)))
        count = tr_count("{count} maze", "{count} mazes", len(self.puzzles))
        return f"{count} · {first}" + f" – {last}" * (last != first)


def set_pages(book: Contents, pages: list[Page]) -> list[Drawing]:
    paper = Paper(book.layout.size, book.order.values["font"])
    for number, page in enumerate(pages, 1):
        progress.report("Setting pages", number / len(pages))
        frame = book.layout.frame(number)
        if page.kind != "blank":
            _SETTERS[page.kind](paper, book, page, number)
        if page.puzzles:
            paper.text(str(number), frame.middle, frame.top + frame.height - 3, 9, align=0.5)
        paper.end_page()
    return paper.pages


def _title_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.values
    size, box = min(frame.width / 10, frame.height / 12, 44), frame.below(0.08 * frame.height)
    box = box.below(
        paper.paragraph(book.title, box.at_most(0.3 * frame.height), size, "title", True)
    )
    for text, share, name in (
        (values["subtitle"], 0.48, "subtitle"),
        (book.summary(), 0.36, "labels"),
    ):
        if text:
            box = box.below(0.3 * size)
            box = box.below(
                paper.paragraph(text, box.at_most(0.12 * frame.height), max(share * size, 7), name)
            )
    if values["author"]:
        foot = frame.below(0.92 * frame.height)
        paper.paragraph(values["author"], foot, max(0.48 * size, 7), "author", True)
    box = box.below(0.6 * size).at_most(box.height - 0.6 * size - 0.11 * frame.height).narrowed(0.8)
    if book.puzzles[0].look.get("start_icon"):
        paper.paint(*_placed(book.puzzles[0], box, False))
    else:
        maze = make(
            recipe.resolve(
                {"width": 9, "grid": "polar", "seed": values["seed"], "endpoints": "center"}
            )
        )
        paper.paint(*_placed(Puzzle(maze, 10, {"tint": False}), box, True))


def _copyright_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame = book.layout.frame(number)
    paper.paragraph(
        book.order.values["copyright"],
        frame.below(0.68 * frame.height).narrowed(0.9),
        9,
        "copyright",
    )


def _rules_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame = book.layout.frame(number)
    size = max(min(frame.width / 28, frame.height / 34, 16), SMALLEST_TYPE)
    box = frame.below(0.2 * frame.height).narrowed(0.86)
    box = box.below(
        paper.paragraph(book.label("how_to_play"), box, 1.6 * size, "labels", True) + size
    )
    key_page = 1 + [one.kind for one in book.layout.pages].index("answers")
    rules = book.order.values["rules"] or "\n\n".join(_usual_rules(book.puzzles))
    where = tr("The answers begin on page {page}.", page=key_page)
    paper.paragraph(f"{rules}\n\n{where}", box, size, "rules")


def _usual_rules(puzzles: list[Puzzle]) -> list[str]:
    plans = [puzzle.maze.plan for puzzle in puzzles]
    has_icons = [bool(one.look.get("start_icon") or one.look.get("finish_icon")) for one in puzzles]
    rules = {
        tr("Begin at the dot ● and find your way to the star ★ without crossing a wall."): not all(
            has_icons
        ),
        tr("Follow the arrows from one picture to the other without crossing a wall."): any(
            has_icons
        ),
        tr("Shade in your path to see a picture."): any(plan.reveals for plan in plans),
        tr("The letters or numbers show the way."): any(one.look["trail"] for one in puzzles),
        tr("Paths cross over and under each other."): any(
            plan.grid.has(LinkKind.UNDERPASS) for plan in plans
        ),
        tr("A path that leaves by one edge comes in at the other."): any(
            p.grid.has(LinkKind.SEAM) for p in plans
        ),
        tr("A stair leads to the one with the same letter or number."): any(
            p.grid.has(LinkKind.STAIR) for p in plans
        ),
        tr("More stars mean a harder maze."): len({puzzle.level for puzzle in puzzles}) > 1,
    }
    return [rule for rule in rules if rules[rule]]


def _section_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, values = book.layout.frame(number), book.order.sections[page.part].values
    size = min(frame.width / 13, 34)
    first = sum(part.puzzles for part in book.layout.parts[: page.part])
    own = book.puzzles[first : first + values["count"]]
    box = frame.below(0.3 * frame.height).narrowed(0.86)
    icons = list(
        {id(icon): icon for icon in (one.look.get("start_icon") for one in own) if icon}.values()
    )[:3]
    for place, icon in enumerate(icons):
        centre = np.array(
            [frame.middle + (place - (len(icons) - 1) / 2) * 3.2 * size, box.top - 1.9 * size]
        )
        paper.layers.append(icon.layer("icon", BLACK, centre, 2.5 * size))
    box = box.below(
        paper.paragraph(values["title"], box.at_most(0.25 * frame.height), size, "title", True)
        + size / 3
    )
    numbers = "–".join(dict.fromkeys((str(first + 1), str(first + len(own)))))
    paper.rule(frame.middle - size, frame.middle + size, box.top)
    box = box.below(size / 3)
    box = box.below(paper.paragraph(numbers, box, max(0.45 * size, 7), "title") + size / 2)
    if values["note"]:
        paper.paragraph(values["note"], box, max(0.45 * size, 7), "note")


def _puzzles_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    layout = book.layout
    if layout.is_worksheet:
        _sheet_header(paper, book, page, layout.frame(number))
    for index, slot in zip(page.puzzles, layout.puzzle_slots(number, page.part), strict=False):
        puzzle = book.puzzles[index]
        _label(paper, book, slot, index)
        if puzzle.caption:
            room = slot.below(sizes.LABEL + 3).at_most(sizes.CAPTION - 2)
            paper.paragraph(puzzle.caption, room, min(slot.width / 26, 18), "captions")
        paper.paint(*_placed(puzzle, layout.maze_box(slot, page.part), False))


def _sheet_header(paper: Paper, book: Contents, page: Page, frame: Box) -> None:
    title = book.order.sections[page.part].values["title"] or book.title
    paper.paragraph(title, frame.at_most(sizes.SHEET_TITLE), 20, "title", True)
    baseline = frame.top + sizes.SHEET_TITLE + 14
    for name, first, last in (("name", 0, 0.62), ("date", 0.66, 1)):
        left = frame.left + first * frame.width
        left += paper.text(book.label(name), left, baseline, 10) + 5
        paper.rule(left, frame.left + last * frame.width, baseline + 2)


def _label(paper: Paper, book: Contents, slot: Box, index: int) -> None:
    """The number and the level stand together, so that neither seems to be a neighbour's."""
    puzzle, size = book.puzzles[index], min(max(slot.width / 20, 8), 13)
    small, name = max(size - 3, SMALLEST_TYPE), _name(paper, book, index, size, slot.width * 0.6)
    mark = "★" * (puzzle.level + 1) + "☆" * (len(levels.NAMES) - 1 - puzzle.level)
    room = slot.width - paper.width_of(name, size, True) - size
    for extra in (
        book.label(levels.NAMES[puzzle.level]),
        _following(paper, puzzle.look["trail"], small, room / 2.5),
    ):
        if extra and paper.width_of(f"{mark}  {extra}", small) <= room:
            mark = f"{mark}  {extra}"
    left = slot.left + (room - paper.width_of(mark, small)) / 2
    paper.text(
        mark, left + size + paper.text(name, left, slot.top + 14, size, True), slot.top + 14, small
    )


def _name(paper: Paper, book: Contents, index: int, size: float, room: float) -> str:
    name, words = f"{book.label('maze')} {index + 1}", book.puzzles[index].words
    is_named = words and paper.width_of(f"{name} · {words}", size, True) < room
    return f"{name} · {words}" if is_named else name


def _following(paper: Paper, trail: Items, size: float, room: float) -> str:
    """A child must know what to follow."""
    between, text = "" if all(len(item) == 1 and item.isalpha() for item in trail) else ", ", ""
    for count in range(len(trail), 0, -1):
        text = between.join(trail[:count]) + "…" * (count < len(trail))
        if paper.width_of(text, size) <= room:
            break
    return text and "· " + tr("Follow {trail}", trail=text)


def _answers_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    frame, heading = book.layout.frame(number), book.label("answers")
    if book.layout.is_worksheet:
        title = " ".join(book.title.replace("\\n", " ").split())
        heading = f"{title if len(title) < 70 else title[:68] + '…'} · {heading}"
    paper.paragraph(heading, frame.at_most(sizes.KEY_HEADER - 4), 14, "title", True)
    for index, slot in zip(page.puzzles, book.layout.answer_slots(number), strict=False):
        name = _name(paper, book, index, 8, slot.width)
        paper.text(name, slot.middle, slot.top + 10, 8, True, 0.5)
        drawing, cell = inks.drawn(
            book.puzzles[index], box := slot.below(sizes.KEY_LABEL), True, True
        )
        # Close under its label, so that no label seems to belong to the maze above it.
        paper.paint(drawing, box.at_most(drawing.size[1] * cell), cell)


def _placed(puzzle: Puzzle, box: Box, as_answer: bool) -> tuple[Drawing, Box, float]:
    drawing, cell = inks.drawn(puzzle, box, as_answer, as_answer)
    return drawing, box, cell


_SETTERS = {
    "title": _title_page,
    "copyright": _copyright_page,
    "rules": _rules_page,
    "section": _section_page,
    "puzzles": _puzzles_page,
    "answers": _answers_page,
}
