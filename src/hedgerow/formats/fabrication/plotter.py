"""SVG for a pen plotter or a router: lines in millimetres, each drawn once, and a layer a tool."""

import numpy as np

from hedgerow.drawing import parts, style
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.layers import draw
from hedgerow.formats.fabrication import millimetres
from hedgerow.formats.image import svg
from hedgerow.formats.print import paper
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Floats
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, flag

_PEN_MM = 0.4
_PAGE_MARGIN_MM = 10  # which a plotter's rollers and clamps need
_ARROW_CELLS = 2  # the doors' arrows take a cell on each side
_CORRIDOR_COLOUR = "#9c36b5"


def _sheet(options: Values) -> tuple[float, float] | None:
    """The size of the page, unless the drawing is to be only as large as the maze."""
    return None if options["page"] == paper.FIT else options["page"]


def _asked(
    grid: Grid, options: Values, has_doors: bool = False
) -> tuple[Values, millimetres.Spares]:
    """The options with a plotter's defaults, and its spares. With no size, a maze fills a page."""
    pen = options["wall_mm"] or (None if options["ball_mm"] else _PEN_MM)
    options, spares = options | {"wall_mm": pen}, millimetres.Spares(_ARROW_CELLS, -(pen or 0))
    if _sheet(options) and not (options["cell_mm"] or options["width_mm"] or options["ball_mm"]):
        room = np.divide(options["page"], paper.MM) - 2 * _PAGE_MARGIN_MM
        cells = np.add(grid.geometry.extent, _ARROW_CELLS if has_doors else 0)
        options["cell_mm"] = float((room / cells).min())
    millimetres.cell_and_wall(grid, options, spares)
    return options, spares


def _sizes(maze: MazeData, options: Values) -> millimetres.Sizes:
    return millimetres.sized(maze.plan, *_asked(maze.plan.grid, options, bool(maze.plan.doors)))


def _require_fit(size: Floats, sheet: Floats, sizes: millimetres.Sizes) -> None:
    """Refuse a drawing that is larger than the page. With no doors, its margin may overhang."""
    inked = size if sizes.plan.doors else size - _ARROW_CELLS * sizes.cell
    if (inked > sheet + 1e-6).any():
        raise MazeError(
            "this maze is {width:.0f} × {height:.0f} mm, which is larger than the {@page}; "
            "give no size, and it will fit",
            "page",
            width=size[0],
            height=size[1],
        )


def write(maze: MazeData, options: Values) -> bytes:
    plan, cell, wall, _, _ = sizes = _sizes(maze, options)
    drawing = draw(plan, options | style.LINES_ONLY, 0)
    layers = sorted(drawing.layers, key=lambda layer: layer.name != "walls")
    if options["center_lines"]:
        layers.append(Layer("corridors", parts.centre_lines(plan), _CORRIDOR_COLOUR))
    size = sheet = np.multiply(drawing.size, cell)
    if _sheet(options):
        sheet = np.divide(options["page"], paper.MM)
        _require_fit(size, sheet, sizes)
    left, top = (sheet - size) / 2 + drawing.margin * cell
    groups = [f"<title>{millimetres.in_english(millimetres.Sizes.remark, sizes)}</title>"]
    for layer in layers:
        strokes = layer.paths.ordered_for_pen().placed(cell, left, top)
        pen = wall if layer.name == "walls" else _PEN_MM
        paint = f'fill="none" stroke="{layer.colour}" stroke-width="{pen:.4g}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"'
        lines = svg.path_data(strokes).split("M")[1:]
        groups.append(svg.group(layer.name, paint, (f'<path d="M{line}"/>' for line in lines)))
    width, height = sheet.round(3).tolist()
    return svg.document(width, height, "mm", groups, maze).encode()


_OPTIONS = (
    style.SOLUTION,
    *millimetres.SCALE,
    millimetres.WALL,
    millimetres.BALL,
    paper.PAGE_OR_FIT,
    flag("center_lines", "Add a layer of the corridors' centre lines, for a router."),
)
FORMATS = (
    Format(
        "plotter",
        "Plotter SVG",
        "svg",
        svg.MEDIA_TYPE,
        write,
        _OPTIONS,
        "mazes with no weave",
        most_cells=limits.DRAWN_CELLS,
        check=_asked,
        is_a_puzzle=True,
        remark=lambda maze, options: _sizes(maze, options).remark(),
    ),
)
