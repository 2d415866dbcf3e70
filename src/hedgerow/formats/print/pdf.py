"""One maze on a page, as vectors. The solution, if asked for, gets a second page.

A page that is cut to its maze is the only one, and has the solution on it.
"""

from hedgerow.drawing import artwork, findings, heat, icons, items, style
from hedgerow.drawing.teaching import signposts
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.print import (
    cards,
    letter_tint,
    paper,
    pencil,
    quiz_sheets,
    words,
)
from hedgerow.formats.print.typeset import BLACK, Paper, Sheet
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.fonts import typesetting
from hedgerow.support.languages import speaking, tr
from hedgerow.support.messages import later
from hedgerow.support.options import Values

_TINT = "#eee2c0"  # printers drop one under a tenth of black
# In points:
_TITLE_TYPE, _UNDER_THE_TITLE = 22, 6
_SOLUTION_TYPE, _SOLUTION_LINE = 11, 16
_KEY_TYPE = 10


def _check(grid: Grid, look: Values) -> None:
    typesetting.require_settable(look["title"] or "", look["font"], "title")


def _page(grid: Grid, look: Values) -> tuple[float, float]:
    """The size of the page that the maze is on: the sheet, or the front of a folded card."""
    sheet = _sheet(grid, look)
    return cards.panel_for(sheet, grid.geometry.extent) if look.get("fold") else sheet


def _sheet(grid: Grid, look: Values) -> tuple[float, float]:
    """The paper's size. By default it is A4, turned for a maze that is wide or needs room."""
    if look["page"]:
        size: tuple[float, float] = look["page"]
        return size
    across, down = grid.geometry.extent
    if look.get("fold"):
        return cards.sheet_for((across, down))
    upright = paper.fit(grid, _begin_puzzle(Paper(paper.UPRIGHT, look["font"]), look), look)
    is_short_of_room = grid.has(LinkKind.STAIR) or upright.cell < pencil.ROOMY_CELL
    widest_upright = down if is_short_of_room else 2 * down
    return paper.LANDSCAPE if across > widest_upright else paper.UPRIGHT


def _margin(sheets: Paper) -> float:
    return min(0.5 * paper.INCH, min(sheets.size) / 8)


def _begin_page(sheets: Paper, look: Values) -> paper.Box:
    """Set the title, and return the room that is left for the puzzle."""
    (width, height), margin = sheets.size, _margin(sheets)
    box = paper.Box(margin, margin, width - 2 * margin, height - 2 * margin)
    if look["title"]:
        room = box._replace(height=box.height / 4)
        depth = sheets.paragraph(look["title"], room, _TITLE_TYPE, "title", bold=True)
        box = box.below(depth + _UNDER_THE_TITLE)
    if _has_an_answer(look):
        box = box._replace(height=box.height - _SOLUTION_LINE)
    if isinstance(look["shade"], heat.Numbers):
        box = box._replace(height=box.height - heat.KEY_DEPTH * _KEY_TYPE)
    return box


def _has_an_answer(look: Values) -> bool:
    return bool(look["solution"] or look.get("fold"))


def _begin_puzzle(
    sheets: Paper, look: Values, plan: Plan | None = None, is_solved: bool = False
) -> paper.Box:
    """Set the title and the puzzle's words, and return the room that is left for the maze."""
    set_words = words.around(plan, look | {"solution": is_solved}, _begin_page(sheets, look))
    sheets.layers += set_words.layers
    return set_words.maze_box


def _fit(grid: Grid, look: Values) -> paper.Fit:
    return paper.fit(grid, _begin_puzzle(Paper(_page(grid, look), look["font"]), look), look)


def _sized(recipe: Recipe, look: Values) -> Recipe:
    if look["page"] == paper.FIT:
        return quiz_sheets.sized(recipe, look)
    if not look["quiz"]:
        return pencil.sized_for_page(recipe, look, _fit)
    page = look["page"] or paper.UPRIGHT
    if look.get("fold"):
        page = cards.panel_of(look["page"] or paper.LANDSCAPE)
    box = _begin_page(Paper(page, look["font"]), look)
    with speaking(look["language"]):
        return quiz_sheets.sized(recipe, look, box)


def write(maze: MazeData, options: Values) -> bytes:
    from hedgerow.formats.print import cropped, pdf_file

    look = options
    if style.is_tinted(maze.plan.grid, look):
        look = look | {"tint_color": _TINT}
    with speaking(look["language"]):
        if look["page"] == paper.FIT:
            pages = [cropped.page(maze, *findings.laid_on(maze.plan, look))]
        else:
            pages = _pages(maze, look)
        # Not as 0.2.0 worded it: that subject is believed, even after the pages have changed.
        subject = f"Hedgerow recipe {maze.recipe}" if maze.recipe else ""
        return pdf_file.write(pages, look["title"] or tr("Maze"), subject)


def _pages(maze: MazeData, look: Values) -> list[Sheet]:
    grid = maze.plan.grid
    if not look["quiz"]:  # its type needs far more room than a pencil does
        pencil.require_room(maze.recipe, look, _fit)
    pencil.require_room_for_a_pen(grid, look, _fit)
    sheets = Paper(_page(grid, look), look["font"])
    for is_solved in (False, True) if _has_an_answer(look) else (False,):
        box = _begin_puzzle(sheets, look, maze.plan, is_solved)
        if is_solved:
            baseline = sheets.size[1] - _margin(sheets) - 3
            sheets.text(tr("Solution"), box.middle, baseline, _SOLUTION_TYPE, align=0.5)
        is_last = is_solved or not _has_an_answer(look)  # a search would give the answer away
        shown = {"solution": is_solved, "solver": look["solver"] if is_last else None}
        _paint_maze(sheets, maze, *findings.laid_on(maze.plan, look | shown), box)
        sheets.mazes.append(maze)
        sheets.end_page()
    if look["fold"]:
        front, back = sheets.pages
        return [cards.folded(front, back, _sheet(grid, look))]
    return sheets.pages


def _paint_maze(sheets: Paper, maze: MazeData, plan: Plan, look: Values, box: paper.Box) -> None:
    grid = plan.grid
    fit = paper.fit(grid, box, look)
    style.require_corridor(fit.cell, fit.wall, "wall_width")
    advice = later("use a maze up to {width} cells wide, shorter items or a larger page")
    style.require_legible(grid, look, fit.cell, paper.SMALLEST_TYPE, advice)
    pencil.require_room_for_items(grid, look, _fit)
    drawing, cell = letter_tint.on_letters_only(fit.draw(plan, look), maze, look), fit.cell
    cramped = signposts.smallest_type(drawing)
    style.require_legible(grid, look, cell, paper.SMALLEST_TYPE, advice, cramped)
    if icons.size_on(grid, look):  # the fit leaves room for one on every side
        drawing = drawing.cropped()
        cell = max(min(box.width / drawing.size[0], box.height / drawing.size[1]), cell)
    sheets.paint(drawing, box, cell)
    if "heat" in look:
        bottom = min(box.centre[1] + drawing.size[1] * cell / 2, box.bottom)
        sheets.layers += heat.key(look["heat"], box.width, _KEY_TYPE, BLACK).placed(
            box.left, bottom
        )


_OPTIONS = (
    style.SOLUTION,
    style.SHADE,
    TRAIL,
    style.FONT,
    style.STYLE,
    artwork.ART,
    *icons.OPTIONS,
    *items.OPTIONS,
    style.WALL_WIDTH.shown("Wall width (points)"),
    *style.COLOURS,
    paper.PAGE_OR_FIT,
    cards.FOLD.shown("Folded card"),
    paper.TITLE,
    *style.WORDED,
)
FORMATS = (
    Format(
        "pdf",
        "PDF page",
        "pdf",
        "application/pdf",
        write,
        findings.options(_OPTIONS),
        most_cells=limits.DRAWN_CELLS,
        check=_check,
        sized=_sized,
        keeps_items=True,
        is_a_puzzle=True,
    ),
)
