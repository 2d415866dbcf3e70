"""One maze on a page, as vectors. The solution, if asked for, gets a second page."""

from hedgerow.drawing import icons, style
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.image import svg
from hedgerow.formats.print import paper, pdf_file
from hedgerow.formats.print.typeset import Paper
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.fonts import typesetting
from hedgerow.support.languages import LANGUAGE, speaking, tr
from hedgerow.support.options import Values

_TINT = "#eee2c0"  # printers drop one under a tenth of black


def _page(grid: Grid, look: Values) -> tuple[float, float]:
    typesetting.require_settable(look["title"] or "", look["font"], "title")
    style.is_inset(grid, look)
    across, down = grid.geometry.extent
    size: tuple[float, float] = look["page"] or (
        paper.LANDSCAPE if across > (1 if grid.floors > 1 else 2) * down else paper.UPRIGHT
    )
    return size


def write(maze: MazeData, options: Values) -> bytes:
    look, title = options, options["title"]
    if style.is_tinted(maze.plan.grid, look):
        look = look | {"tint_color": _TINT}
    sheets = Paper(_page(maze.plan.grid, look), look["font"])
    width, height = sheets.size
    margin = min(0.5 * paper.INCH, width / 8, height / 8)
    with speaking(look["language"]):
        for solved in (False, True)[: 1 + look["solution"]]:
            box = paper.Box(margin, margin, width - 2 * margin, height - 2 * margin)
            if title:
                room = box._replace(height=box.height / 4)
                box = box.below(sheets.paragraph(title, room, 22, "title", bold=True) + 6)
            if solved:
                sheets.text(tr("Solution"), width / 2, height - margin - 3, 11, align=0.5)
            box = box._replace(height=box.height - 16 * look["solution"])
            fit = paper.fit(maze.plan.grid, box, look)
            style.require_corridor(fit.cell, fit.wall, "wall_width")
            advice = "use a maze up to {width} cells wide, shorter items or a larger page"
            style.require_legible(maze.plan.grid, look, fit.cell, paper.SMALLEST_TYPE, advice)
            sheets.paint(fit.draw(maze.plan, look | {"solution": solved}), box, fit.cell)
            sheets.end_page()
        return pdf_file.write(sheets.pages, title or tr("Maze"), svg.describe(maze) or "")


_OPTIONS = (
    style.SOLUTION,
    style.SHADE,
    TRAIL,
    style.FONT,
    style.STYLE,
    *icons.OPTIONS,
    style.WALL_WIDTH.shown("Wall width (points)"),
    *style.COLOURS,
    paper.PAGE,
    paper.TITLE,
    LANGUAGE,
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
