"""How a puzzle is drawn in a book: in black and grey, unless colours were asked for."""

from collections.abc import Sequence
from dataclasses import replace

from hedgerow.book import levels, stage
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing import artwork, icons, items, style, trails
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.teaching import items_in_cells, signposts
from hedgerow.formats.print import letter_tint, paper
from hedgerow.formats.print.paper import MM, Box, Fit
from hedgerow.formats.print.pencil import PENCIL, opening
from hedgerow.grids import Grid
from hedgerow.grids.items import START, of_kind, task_of
from hedgerow.support.colours import is_grey
from hedgerow.support.options import Values
from hedgerow.support.threads import Threads

_INKED = ("wall_color", "start_color", "finish_color", "solution_color")
_COLOURS = {"start_color": "#2b9348", "finish_color": "#e03131", "solution_color": "#d6249f"}
_ICONS = tuple(option.name for option in (*icons.OPTIONS, *items.OPTIONS))
_SMALL_ART = 460  # pixels, at the least, along an answer in the key
_ANSWER_WALLS, _ANSWER_WALLS_ON_ART = "#8c8c8c", "#707070"
_TINT = "#e4e4e4"  # printers drop one under a tenth of black
_LARGEST_CELL = 26 * MM
_SMALL_CELL = 6 * MM  # one whose walls are in proportion to it
_LEAST_KEY_TYPE = 8.5  # points; a cramped cell's is smaller
# Children's puzzles have bold walls: up to a share of a cell, and up to so many points.
_BOLD_WALLS_A_CELL = 6.5
_BOLDEST_WALLS = {levels.BEGINNER: 5.5, levels.EASY: 2.75}
_LEAST_TUBE = 2 * PENCIL  # a beginner's passages are drawn as tubes only if they stay so wide


def drawn(
    puzzle: Puzzle,
    box: Box,
    as_answer: bool = False,
    is_small: bool = False,
    in_color: bool = False,
) -> tuple[Drawing, float]:
    """The puzzle's drawing, and the size of a cell at which it fits the box.

    A key's small answers have no icons, and only the right items of a trail or a quiz.
    `in_color` draws it as a book with `color` would, whatever its own book has.
    """
    if in_color:
        puzzle = replace(puzzle, look=puzzle.look | {"color": True})
    plan, look = puzzle.maze.plan, _look(puzzle, as_answer, is_small)
    room = box.turned() if puzzle.is_turned else box
    fit, staging = paper.fit(plan.grid, room, look, _LARGEST_CELL), None
    is_a_scene = puzzle.scene or plan.grid.is_illustrated
    if is_a_scene and not is_small and not look.get("quiz") and stage.suits(plan):
        staging = stage.arranged(plan, look, room, (_least_cell(plan.grid, look), _LARGEST_CELL))
        fit = paper.at_cell(staging.cell, look, staging.arrow_length)
    if is_small and not shows_its_items(puzzle, box):
        look |= {"trail": None, "quiz": None, "unlettered": True}
    is_for_a_child = puzzle.level in _BOLDEST_WALLS and not is_small and not look.get("quiz")
    if is_for_a_child and not look.get("wall_width"):
        look, fit = _bolder(plan.grid, puzzle.level, look, fit)
    drawing = fit.draw(plan, look | {"soft_corners": is_for_a_child})
    drawing = letter_tint.on_letters_only(drawing, puzzle.maze, look)
    if staging:
        drawing = stage.dressed(drawing, plan, look, staging, int(plan.open_sides.sum()))
    else:
        drawing = drawing.cropped()
    if as_answer and is_grey(look["finish_color"]):
        drawing = replace(drawing, layers=[_in_black_ink(one, look) for one in drawing.layers])
    if plan.reveals and is_small:  # at this size, walls across the picture would hide it
        solution_on_top = sorted(drawing.layers, key=lambda layer: layer.role == "solution")
        drawing = replace(drawing, layers=solution_on_top)
    if puzzle.is_turned:
        drawing = drawing.turned()
    cell = min(box.width / drawing.size[0], box.height / drawing.size[1], _LARGEST_CELL)
    return drawing, max(cell, fit.cell)


def prepare(puzzles: Sequence[tuple[Puzzle, bool]]) -> None:
    """Paint the art of a few puzzles, or of their answers, on all cores. `drawn` finds it kept."""

    def paint(puzzle: Puzzle, as_answer: bool) -> None:
        artwork.layers(puzzle.maze.plan, _look(puzzle, as_answer, is_small=as_answer))

    if illustrated := [pair for pair in puzzles if pair[0].maze.plan.grid.is_illustrated]:
        with Threads(None) as pool:
            list(pool.map(paint, *zip(*illustrated, strict=True)))


def _in_black_ink(layer: Layer, look: Values) -> Layer:
    """An item's picture has its walls' colour, and a PDF makes it grey only if that is black."""
    is_shaded_item = layer.picture and layer.role == "item" and not style.has_dark_floor(look)
    return replace(layer, colour="#000000") if is_shaded_item else layer


def _least_cell(grid: Grid, look: Values) -> float:
    """The size of a cell that leaves room for a pencil. Characters shrink sooner than the maze."""
    some = paper.at_cell(_SMALL_CELL, look, 1)
    return _SMALL_CELL * PENCIL / max(opening(grid, look, some), 1)


def shows_its_items(puzzle: Puzzle, box: Box) -> bool:
    """Whether an answer in this box has room for a trail, a quiz's answers or a task's letters."""
    plan, look = puzzle.maze.plan, _look(puzzle, as_answer=True, is_small=True)
    fit = paper.fit(plan.grid, box.turned() if puzzle.is_turned else box, look, _LARGEST_CELL)
    if plan.items:
        task = {"task": task_of(plan.items)}
        return fit.cell >= style.least_cell_for_items(plan.grid, look | task, _LEAST_KEY_TYPE)
    listed = items_of(puzzle)
    size = listed and items_in_cells.type_size(plan.grid, listed, look)
    return bool(size and size * fit.cell >= _LEAST_KEY_TYPE)


def items_of(puzzle: Puzzle) -> trails.Items:
    """A trail's items, or the right answers to a quiz in order, or the true start's letter."""
    plan = puzzle.maze.plan
    if plan.items:
        return tuple(one.label for one in of_kind(plan.items, START) if one.cell == plan.start)
    if not puzzle.look.get("quiz"):
        return tuple(puzzle.look.get("trail") or ())
    right = signposts.right_answers(puzzle.maze.plan, puzzle.look)
    return tuple(right[cell] for cell in puzzle.maze.path().tolist() if cell in right)


def _look(puzzle: Puzzle, as_answer: bool, is_small: bool) -> Values:
    """The puzzle's drawing options, with a book's inks for the colours that were not asked for."""
    is_dark = style.has_dark_floor(puzzle.look)
    inks = dict.fromkeys(_INKED, "#ffffff" if is_dark else "#000000")
    is_in_color = puzzle.look.get("color")
    if is_in_color:
        inks |= _COLOURS
    look: Values = inks | puzzle.look | {"solution": as_answer}
    if as_answer and "wall_color" not in puzzle.look:
        look["wall_color"] = _ANSWER_WALLS_ON_ART if puzzle.maze.plan.grid.art else _ANSWER_WALLS
    if is_small:
        look |= dict.fromkeys(("start_icon", "finish_icon", "wall_width"))
        look |= {"answers_only": True, "art_pixels": _SMALL_ART}
    grid = puzzle.maze.plan.grid
    for name in _ICONS:
        ink = look["start_color" if name == "start_icon" else "finish_color"]
        if look.get(name) and is_grey(ink) and not is_dark:
            look[name] = look[name].shaded()
    if grid.is_illustrated:
        look["art"] = "gray" if is_grey(look["finish_color"]) and not is_in_color else "color"
    has_white_floor = not (is_dark or look.get("floor_color"))
    if look["tint"] and grid.has_outline and not grid.art and has_white_floor and not as_answer:
        look["tint_color"] = style.MASK_TINT if is_in_color else _TINT
    look.setdefault("tint_color", "none")
    return look


def _bolder(grid: Grid, level: int, look: Values, fit: Fit) -> tuple[Values, Fit]:
    """A look and a fit with bold walls, and tubes for a beginner, if a pencil still passes."""
    wall = min(fit.cell / _BOLD_WALLS_A_CELL, _BOLDEST_WALLS[level])
    bold = fit._replace(wall=max(wall, fit.wall))
    needs_its_floor = look["trail"] or look.get("quiz") or look.get("task") or grid.art
    if (
        level == levels.BEGINNER
        and grid.has_tiles
        and not look.get("style")
        and not needs_its_floor
    ):
        tubes = look | {"style": "inset"}
        if opening(grid, tubes, bold) >= _LEAST_TUBE:
            look = tubes
    return look, bold if opening(grid, look, bold) >= PENCIL else fit
