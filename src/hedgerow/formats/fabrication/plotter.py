"""SVG for a pen plotter: centre lines in millimetres, each drawn once, and a layer a pen."""

from hedgerow.drawing import style
from hedgerow.drawing.layers import draw
from hedgerow.formats.fabrication import millimetres
from hedgerow.formats.image import svg
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.options import Values

_PEN_MM = 0.4


def _cell(grid: Grid, options: Values) -> float:
    return millimetres.cell_size(grid, options, 2 * style.margin_for(grid, options))


def write(maze: MazeData, options: Values) -> bytes:
    drawing = draw(maze.plan, options | style.LINES_ONLY, 0)
    cell = _cell(maze.plan.grid, options)
    margin, groups = drawing.margin * cell, []
    for layer in sorted(drawing.layers, key=lambda layer: layer.name != "walls"):
        strokes = layer.paths.ordered_for_pen().placed(cell, margin, margin)
        paint = f'fill="none" stroke="{layer.colour}" stroke-width="{_PEN_MM}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"'
        lines = svg.path_data(strokes).split("M")[1:]
        groups.append(svg.group(layer.name, paint, (f'<path d="M{line}"/>' for line in lines)))
    width, height = (round(length * cell, 3) for length in drawing.size)
    return svg.document(width, height, "mm", groups, maze).encode()


_OPTIONS = (style.SOLUTION, *millimetres.SCALE)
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
        check=_cell,
    ),
)
