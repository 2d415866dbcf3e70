"""How a puzzle is drawn in a book: in black and grey, unless colours were asked for."""

from dataclasses import replace

from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing import style
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.formats.print import paper
from hedgerow.formats.print.paper import MM, Box
from hedgerow.formats.print.pencil import PENCIL, opening

_INKED = ("wall_color", "start_color", "finish_color", "solution_color")
_ANSWER_WALLS = "#8c8c8c"
_TINT = "#e4e4e4"  # printers drop one under a tenth of black
_LARGEST_CELL, _BOLDEST_WALL = 26 * MM, 5.5


def drawn(
    puzzle: Puzzle, box: Box, as_answer: bool = False, is_small: bool = False
) -> tuple[Drawing, float]:
    """With the size of a cell in that box. A key's small answers have no icons and no trail."""
    is_dark = style.has_dark_floor(puzzle.look)
    inks = dict.fromkeys(_INKED, "#ffffff" if is_dark else "#000000")
    plan, look = puzzle.maze.plan, inks | puzzle.look | {"solution": as_answer}
    if as_answer and "wall_color" not in puzzle.look:
        look["wall_color"] = _ANSWER_WALLS
    if is_small:
        look |= dict.fromkeys(("start_icon", "finish_icon", "trail", "wall_width"))
    if (
        look["tint"]
        and plan.grid.has_outline
        and not (as_answer or is_dark or look.get("floor_color"))
    ):
        look["tint_color"] = _TINT
    look.setdefault("tint_color", "none")
    fit = paper.fit(plan.grid, box.turned() if puzzle.is_turned else box, look, _LARGEST_CELL)
    if puzzle.level == 1 and not is_small and not look.get("wall_width"):
        bolder = fit._replace(wall=max(min(fit.cell / 6.5, _BOLDEST_WALL / 2), fit.wall))
        fit = bolder if opening(plan.grid, look, bolder) >= PENCIL else fit
    if puzzle.level == 0 and not is_small and not look.get("wall_width"):
        bold = fit._replace(wall=max(min(fit.cell / 6.5, _BOLDEST_WALL), fit.wall))
        rounded = look | {"style": look.get("style") or ("inset" if plan.grid.has_tiles else None)}
        if not look["trail"] and opening(plan.grid, rounded, bold) >= 2 * PENCIL:
            look = rounded
        fit = bold if opening(plan.grid, look, bold) >= PENCIL else fit
    drawing = fit.draw(plan, look | {"soft_corners": puzzle.level < 2 and not is_small}).cropped()
    if plan.reveals and is_small:  # at this size, walls across the picture would hide it
        drawing = replace(
            drawing, layers=sorted(drawing.layers, key=lambda one: one.role == "solution")
        )
    drawing = drawing.turned() if puzzle.is_turned else drawing
    cell = min(box.width / drawing.size[0], box.height / drawing.size[1], _LARGEST_CELL)
    return drawing, max(cell, fit.cell)
