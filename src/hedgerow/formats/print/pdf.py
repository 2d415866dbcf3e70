"""One maze on a page, as vectors. The solution, if asked for, gets a second page."""

from hedgerow.drawing import style
from hedgerow.drawing.layers import draw
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.image import svg
from hedgerow.formats.print import paper
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.options import Values


def _page(grid: Grid, look: Values) -> tuple[float, float]:
    paper.check_title(look["title"])
    style.is_inset(grid, look)
    across, down = grid.geometry.extent
    size: tuple[float, float] = look["page"] or (
        paper.LANDSCAPE if across > (1 if grid.floors > 1 else 2) * down else paper.UPRIGHT
    )
    return size


def write(maze: MazeData, options: Values) -> bytes:
    look, title = options, options["title"]
    width, height = _page(maze.plan.grid, look)
    margin = min(0.5 * paper.INCH, width / 8, height / 8)
    sheets = paper.Paper((width, height), title or "Maze", svg.describe(maze) or "")
    for solved in (False, True)[: 1 + look["solution"]]:
        box = paper.Box(margin, margin, width - 2 * margin, height - 2 * margin)
        if title:
            box = box.below(sheets.heading(title, box._replace(height=box.height / 4), 22) + 6)
        if solved:
            sheets.text("Solution", width / 2, height - margin - 3, 11, align=0.5)
        box = box._replace(height=box.height - 16 * look["solution"])
        cell = paper.cell_size(maze.plan.grid, box)
        wall = look["wall_width"] or min(paper.wall_for(cell), cell / 3)
        style.require_corridor(cell, wall, "wall_width")
        advice = "use a maze up to {width} cells wide, shorter items or a larger page"
        style.require_legible(maze.plan.grid, look, cell, paper.SMALLEST_TYPE, advice)
        sheets.paint(draw(maze.plan, look | {"solution": solved}, wall / cell), box, cell)
        sheets.end_page()
    return sheets.finish()


_OPTIONS = (
    style.SOLUTION,
    style.SHADE,
    TRAIL,
    style.STYLE,
    style.WALL_WIDTH,
    *style.COLOURS,
    paper.PAGE,
    paper.TITLE,
)
FORMATS = (
    Format(
        "pdf",
        "PDF page",
        "pdf",
        "application/pdf",
        write,
        _OPTIONS,
        most_cells=limits.DRAWN_CELLS,
        check=_page,
    ),
)
