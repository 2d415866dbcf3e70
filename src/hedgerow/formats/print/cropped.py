"""A page that is cut to its maze, to be placed in a document. In points."""

from dataclasses import replace

import numpy as np

from hedgerow.drawing import style
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.teaching import notes
from hedgerow.formats.print import letter_tint, paper
from hedgerow.formats.print.paper import MM, Box
from hedgerow.formats.print.typeset import Paper, Sheet
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.options import Values, lines_of

_USUAL_CELL, _CELL_WITH_SIGNS, _FINEST_CELL = 5 * MM, 7 * MM, 0.5 * MM
_TEXT_BLOCK = (150 * MM, 200 * MM)  # of a usual report, which a larger maze shrinks to fit
_LONGEST_SIDE = 190 * paper.INCH  # PDF readers and TeX stop at little more than 200
_EDGE = 2.0
_TYPE, _TITLE_TYPE, _UNDER_THE_TITLE = 9, 12, 4
_NARROWEST_TITLE, _DEEPEST_TITLE = 50 * MM, 100 * MM
_FOR_TWO_LINES = 0.6  # of a title's length, as it breaks only between words
_SHORTEST_ARROW = 3 * MM
_ARC_TOLERANCE = 0.01  # cells


def page(maze: MazeData, plan: Plan, look: Values) -> Sheet:
    """The page for a maze that is drawn as `plan`, with only the words that belong to it."""
    cell = _cell_for(plan.grid, look)
    fit = paper.at_cell(cell, look, max(style.shortest_arrow(look), _SHORTEST_ARROW / cell))
    style.require_corridor(cell, fit.wall, "wall_width")
    drawing = letter_tint.on_letters_only(fit.draw(plan, look), maze, look)
    drawing = _cut(notes.under(drawing, plan, look, cell, _TYPE), _EDGE / cell)
    wide, high = (length * cell for length in drawing.size)
    sheets, top, width = Paper((wide, high), look["font"]), 0.0, wide
    if look["title"]:
        size, width = _title_sizes(sheets, look["title"], wide)
        room = Box(_EDGE, 0, width - 2 * _EDGE, _DEEPEST_TITLE)
        top = sheets.paragraph(look["title"], room, size, "title", bold=True)
        top += _UNDER_THE_TITLE
    sheets.paint(drawing, Box(0, top, width, high), cell)
    return Sheet(sheets.layers, (width, top + high), 0, "none", (maze,))


def _title_sizes(sheets: Paper, title: str, figure_width: float) -> tuple[float, float]:
    """A title's type and the page's width. A long title is small, and takes about two lines."""
    width = max(figure_width, _NARROWEST_TITLE)
    ems = max(sheets.width_of(line, 1, bold=True) for line in lines_of(title))
    if ems * _TITLE_TYPE <= width - 2 * _EDGE:
        return _TITLE_TYPE, width
    return _TYPE, max(width, min(_FOR_TWO_LINES * ems * _TYPE, _TEXT_BLOCK[0]))


def _cell_for(grid: Grid, look: Values) -> float:
    """The usual cell, or less to fit a report's page; but never too small for what is in it."""
    has_signs = look.get("task") or grid.floors > 1 or style.is_inset(grid, look)
    margins = 2 * style.margin_for(grid, look)
    lengths = [cells + margins for cells in grid.geometry.extent]
    fitting = min(room / cells for room, cells in zip(_TEXT_BLOCK, lengths, strict=True))
    type_size = style.type_size(grid, look)
    least = max(
        _FINEST_CELL,
        style.least_cell_for_items(grid, look, paper.SMALLEST_TYPE),
        _TYPE / type_size if type_size else 0,
        2 * paper.PEN / grid.lane if grid.is_portrait else 0,
    )
    cell = max(min(_CELL_WITH_SIGNS if has_signs else _USUAL_CELL, fitting), least)
    return min(cell, _LONGEST_SIDE / max(lengths))


def _cut(drawing: Drawing, edge: float) -> Drawing:
    """The drawing within the bounds of its ink, with a margin of `edge` cells."""
    corners = []
    for layer in (one for one in drawing.layers if len(one.paths.points)):
        paths = layer.paths.flattened(_ARC_TOLERANCE) if layer.paths.bends.any() else layer.paths
        reach = layer.width / 2
        corners += [paths.points.min(axis=0) - reach, paths.points.max(axis=0) + reach]
    bounds = np.array(corners or [(0, 0), drawing.extent])  # a torus may have no wall at all
    low, high = bounds.min(axis=0), bounds.max(axis=0)
    layers = [layer.placed(1, *-low) for layer in drawing.layers]
    return replace(drawing, layers=layers, extent=tuple((high - low).tolist()), margin=edge)
