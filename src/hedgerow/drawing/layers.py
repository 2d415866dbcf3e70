"""From a plan to the layers of its picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing import signs, style
from hedgerow.drawing.corridors import Inset, Walled
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.options import Values


class Overlay(NamedTuple):
    """What an animation adds on the floor."""

    tones: Ints  # each cell's place among the colours, or -1
    colours: Sequence[str]
    marks: Sequence[Layer]


def pixel_size(grid: Grid, look: Values, cell: int, wall: float) -> tuple[int, int]:
    """The width and height of a drawing, with cells and walls of so many pixels."""
    width, height = (
        math.ceil((length + 2 * style.margin_for(grid, look)) * cell + wall)
        for length in grid.geometry.extent
    )
    return width, height


def draw(plan: Plan, look: Values, wall: float, overlay: Overlay | None = None) -> Drawing:
    """A picture of a plan with the options in `look`, and walls `wall` cells thick."""
    grid, look = plan.grid, style.DEFAULTS | look
    limits.DRAWN_CELLS.check(grid.size)
    is_inset = style.is_inset(grid, look)
    with limits.memory_for(600 * (1 + look["shade"] + is_inset) * grid.size, "drawing this maze"):
        corridors = (Inset if is_inset else Walled)(plan, look, wall)
        fills = [(overlay.tones, overlay.colours, "tone")] if overlay else []
        fills += [(shade_bands(plan), style.shades(), "shade")] if look["shade"] else []
        path = endpoints.solution(plan) if look["solution"] else None
        if path is not None and plan.reveals and not look.get("lines_only"):
            is_on_it = np.isin(np.arange(grid.size), path)
            fills, path = [*fills, (is_on_it - 1, [look["solution_color"]], "solution")], None
        layers = corridors.ground() + [one for fill in fills for one in corridors.fills(*fill)]
        layers += overlay.marks if overlay else ()
        line = None
        if path is not None:
            line = Layer(
                "solution", corridors.line(path), look["solution_color"], 0.3 * corridors.width
            )
            layers.append(line)
        layers += corridors.walls(fills, line, path)
        layers += signs.floors(plan, look, corridors) + signs.ends(plan, look, corridors)
        layers += signs.trail(plan, look, corridors) if look["trail"] else ()
    layers = [one for one in layers if len(one.paths.points)]  # a torus may have no wall at all
    drawing = Drawing(
        layers, grid.geometry.extent, style.margin_for(grid, look) + wall / 2, look["background"]
    )
    return drawing.repeating(grid.repeat) if look.get("seamless") else drawing


def shade_bands(plan: Plan) -> Ints:
    """Each cell's shade by its distance from the start, or -1 if it has none."""
    start = endpoints.complete(plan).start
    assert start is not None
    steps = routes.distances(plan, start)
    bands = steps // np.float32(max(steps.max(), 1) / (style.SHADES - 0.5))
    return np.where(steps < 0, -1, bands).astype(np.int8)
