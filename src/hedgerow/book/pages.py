"""Sets a book's pages, in black and grey."""

from collections.abc import Callable
from dataclasses import replace

from hedgerow.book import layout as sizes
from hedgerow.book import levels
from hedgerow.book.layout import Layout
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.layers import draw
from hedgerow.drawing.trails import Items
from hedgerow.formats.print.paper import BOLD, MM, Box, Paper, cell_size, wall_for
from hedgerow.generation import pipeline, recipe
from hedgerow.grids.plan import Plan
from hedgerow.support import progress

_INKS = {f"{name}_color": "#000000" for name in ("wall", "start", "finish")}
_ANSWER_INKS = {"solution": True, "solution_color": "#000000", "wall_color": "#8c8c8c"}
_TINT = "#efefef"
_LARGEST_CELL = 22 * MM
_RULES = ("Begin at the dot ● and", "find your way to the star ★", "without crossing a wall.")


def set_book(layout: Layout, puzzles: list[Puzzle], title: str, seed: int) -> bytes:
    paper = Paper(layout.page, title, f"Hedgerow book, seed {seed}")
    _title_page(paper, layout.frame(1), title, puzzles, seed)
    _rules_page(paper, layout, puzzles)
    _puzzle_pages(paper, layout, puzzles, lambda frame: None)
    _key_pages(paper, layout, puzzles, layout.page_of(len(puzzles) - 1) + 1)
    return paper.finish()


def set_worksheets(
    layout: Layout, puzzles: list[Puzzle], title: str, seed: int
) -> tuple[bytes, bytes]:
    """The sheets, and their key."""
    sheets, key = (Paper(layout.page, title, f"Hedgerow worksheets, seed {seed}") for _ in range(2))

    def header(frame: Box) -> None:
        sheets.heading(title, frame._replace(height=sizes.SHEET_TITLE), 20)
        baseline = frame.top + sizes.SHEET_TITLE + 14
        for label, first, last in (("Name", 0, 0.62), ("Date", 0.66, 1)):
            left = frame.left + first * frame.width
            left += sheets.text(label, left, baseline, 10) + 5
            sheets.rule(left, frame.left + last * frame.width, baseline + 2)

    _puzzle_pages(sheets, layout, puzzles, header)
    _key_pages(key, layout, puzzles, 1)
    return sheets.finish(), key.finish()


def _title_page(paper: Paper, frame: Box, title: str, puzzles: list[Puzzle], seed: int) -> None:
    middle, size = frame.left + frame.width / 2, min(frame.width / 10, 40)
    box = frame.below(0.1 * frame.height)
    box = box.below(paper.heading(title, box._replace(height=0.36 * frame.height), round(size)))
    span = " to ".join(dict.fromkeys(levels.NAMES[p.level] for p in (puzzles[0], puzzles[-1])))
    line = f"{len(puzzles):,} maze{'s' * (len(puzzles) > 1)}, {span}"
    paper.text(line, middle, box.top + size * 0.8, max(size * 0.38, 7), align=0.5)
    box = box.below(1.4 * size)
    emblem = pipeline.carve(
        recipe.resolve({"width": 9, "grid": "polar", "seed": seed, "endpoints": "center"})
    )
    _maze(
        paper,
        emblem,
        Box(box.left + box.width * 0.1, box.top, box.width * 0.8, box.height * 0.88),
        True,
    )
    paper.end_page()


def _rules_page(paper: Paper, layout: Layout, puzzles: list[Puzzle]) -> None:
    frame = layout.frame(2)
    middle, size = (
        frame.left + frame.width / 2,
        max(min(frame.width / 26, frame.height / 30, 14), 7),
    )
    y, grids = frame.top + 0.25 * frame.height, [puzzle.maze.plan.grid for puzzle in puzzles]
    paper.text("How to play", middle, y, 1.5 * size, BOLD, 0.5)
    y += size
    key_page = layout.page_of(len(puzzles) - 1) + 1
    for line in (
        *_RULES,
        "",
        *["Shade in your path to see a picture."] * any(p.maze.plan.reveals for p in puzzles),
        *["The letters or numbers show the way."] * any(p.trail for p in puzzles),
        *["Paths cross over and under each other."] * any(grid.is_woven for grid in grids),
        *["Leave by one edge, come in at the other."] * any(grid.period[0] for grid in grids),
        *["A stair leads to the one with its letter."] * any(grid.floors > 1 for grid in grids),
        "More stars mean a harder maze.",
        f"The answers begin on page {key_page}.",
    ):
        y += 1.6 * size
        paper.text(line, middle, y, size, align=0.5)
    paper.end_page()


def _puzzle_pages(
    paper: Paper, layout: Layout, puzzles: list[Puzzle], header: Callable[[Box], None]
) -> None:
    for first in range(0, len(puzzles), layout.per_page):
        progress.report("Setting puzzles", first / len(puzzles))
        number = layout.page_of(first)
        header(layout.frame(number))
        for index, slot in zip(
            range(first, len(puzzles)), layout.puzzle_slots(number), strict=False
        ):
            puzzle = puzzles[index]
            _label(paper, slot, index + 1, puzzle)
            _maze(
                paper,
                puzzle.maze.plan,
                slot.below(sizes.LABEL),
                False,
                puzzle.trail,
                layout.is_inset,
            )
        _end_numbered_page(paper, layout, number)


def _label(paper: Paper, slot: Box, number: int, puzzle: Puzzle) -> None:
    """The number and the level stand together, so that neither seems to be a neighbour's."""
    level, size = puzzle.level, min(max(slot.width / 20, 8), 13)
    small = max(size - 3, 7)
    name, mark = f"Maze {number}", "★" * (level + 1) + "☆" * (len(levels.NAMES) - 1 - level)
    if slot.width > 170:
        mark = f"{mark}  {levels.NAMES[level].capitalize()}"
    if puzzle.trail:  # a child must know what to follow
        mark += f"    Follow {_abridged(paper, puzzle.trail, small, slot.width * 0.3)}"
    width = paper.width_of(name, size, BOLD) + size + paper.width_of(mark, small)
    left = slot.left + (slot.width - width) / 2
    paper.text(name, left, slot.top + 14, size, BOLD)
    paper.text(mark, left + width, slot.top + 14, small, align=1)


def _abridged(paper: Paper, trail: Items, size: float, room: float) -> str:
    is_word = all(item.isalpha() and len(item) == 1 for item in trail)
    for count in range(len(trail), 0, -1):
        text = ("" if is_word else ", ").join(trail[:count]) + "…" * (count < len(trail))
        if paper.width_of(text, size) <= room:
            break
    return text


def _key_pages(paper: Paper, layout: Layout, puzzles: list[Puzzle], first_page: int) -> None:
    for number, first in enumerate(range(0, len(puzzles), layout.answers_per_page), first_page):
        progress.report("Setting answers", first / len(puzzles))
        frame = layout.frame(number)
        paper.text("Answers", frame.left + frame.width / 2, frame.top + 15, 14, BOLD, 0.5)
        for index, slot in zip(
            range(first, len(puzzles)), layout.answer_slots(number), strict=False
        ):
            plan, box = puzzles[index].maze.plan, slot.below(sizes.KEY_LABEL)
            # Close under its label, so that no label seems to belong to the maze above it.
            box = box._replace(
                height=(plan.grid.geometry.extent[1] + 2) * cell_size(plan.grid, box)
            )
            paper.text(f"Maze {index + 1}", slot.left + slot.width / 2, slot.top + 10, 8, BOLD, 0.5)
            _maze(paper, plan, box, True)
        _end_numbered_page(paper, layout, number)


def _maze(
    paper: Paper, plan: Plan, box: Box, solved: bool, trail: Items = (), is_inset: bool = False
) -> None:
    cell = min(cell_size(plan.grid, box), _LARGEST_CELL)
    tint = {"floor_color": _TINT} if plan.grid.has_outline else {}
    look = _INKS | (_ANSWER_INKS if solved else tint) | {"trail": trail}
    look |= {"style": "inset"} if is_inset else {}
    drawing = draw(plan, look, wall_for(cell) / cell)
    if plan.reveals:  # at this size, walls across the picture would hide it
        drawing = replace(
            drawing, layers=sorted(drawing.layers, key=lambda one: one.name == "solution")
        )
    paper.paint(drawing, box, cell)


def _end_numbered_page(paper: Paper, layout: Layout, number: int) -> None:
    frame = layout.frame(number)
    paper.text(
        str(number), frame.left + frame.width / 2, frame.top + frame.height - 3, 9, align=0.5
    )
    paper.end_page()
