"""A drawing: named layers of paths. Picture formats see this, and never a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing import glyphs, parts, style, trails
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.options import Values

MARGIN = 1.0  # cells, for the arrows at the doors


@dataclass(frozen=True)
class Layer:
    name: str
    paths: Paths
    colour: str
    width: float = 0  # of the line
    filled: bool = False  # by the even-odd rule
    sharp: bool = False  # square ends and corners, in place of round ones
    texts: Sequence["Text"] = ()  # what the paths spell, for searching and for screen readers


class Text(NamedTuple):
    text: str
    left: float
    baseline: float
    size: float


@dataclass(frozen=True)
class Drawing:
    """In units of a cell. The maze covers `extent` from 0,0, and has `margin` all round."""

    layers: Sequence[Layer]
    extent: tuple[float, float]
    margin: float
    background: str

    @property
    def size(self) -> tuple[float, float]:
        return self.extent[0] + 2 * self.margin, self.extent[1] + 2 * self.margin


def pixel_size(grid: Grid, cell: int, wall: float) -> tuple[int, int]:
    """The width and height of a drawing, with cells and walls of so many pixels."""
    width, height = (
        math.ceil((length + 2 * MARGIN) * cell + wall) for length in grid.geometry.extent
    )
    return width, height


def draw(plan: Plan, look: Values, wall: float, beneath: Sequence[Layer] = ()) -> Drawing:
    """A picture of a plan with the options in `look`, and walls `wall` cells thick."""
    grid, look = plan.grid, style.DEFAULTS | look
    limits.DRAWN_CELLS.check(grid.size)
    with limits.memory_for((1200 if look["shade"] else 600) * grid.size, "drawing this maze"):
        layers = [*_floor(grid, look), *beneath]
        if look["shade"]:
            layers += fills(grid, shade_bands(plan), style.shades(), "shade")
        if look["solution"] and plan.reveals and not look.get("lines_only"):
            cells = parts.floors(grid, endpoints.solution(plan))
            layers.append(Layer("solution", cells, look["solution_color"], 0.05, filled=True))
        elif look["solution"]:
            line = parts.trail(grid, endpoints.solution(plan))
            layers.append(Layer("solution", line, look["solution_color"], 0.3 * (1 - wall)))
        lines = parts.walls(grid, plan.openings())
        layers.append(Layer("walls", lines, look["wall_color"], wall, sharp=grid.geometry.sharp))
        layers += _markers(plan, look, 1 - wall)
        if look["trail"]:
            layers += _labels(plan, look, 1 - wall)
    return Drawing(layers, grid.geometry.extent, MARGIN + wall / 2, look["background"])


def shade_bands(plan: Plan) -> Ints:
    """Each cell's shade by its distance from the start, or -1 if it has none."""
    start = endpoints.complete(plan).start
    assert start is not None
    steps = routes.distances(plan, start)
    bands = steps // np.float32(max(steps.max(), 1) / (style.SHADES - 0.5))
    return np.where(steps < 0, -1, bands).astype(np.int8)


def fills(grid: Grid, bands: Ints, colours: Sequence[str], name: str) -> list[Layer]:
    """A layer for the cells of each colour. Their thin outline hides the seams between layers."""
    used = np.flatnonzero(np.bincount(bands[bands >= 0]))
    floors = {band: parts.floors(grid, np.flatnonzero(bands == band)) for band in used.tolist()}
    return [Layer(f"{name}-{band}", floors[band], colours[band], 0.05, True) for band in floors]


def _floor(grid: Grid, look: Values) -> list[Layer]:
    tinted = grid.mask is not None and all(
        look[name] == style.DEFAULTS[name] for name in ("background", "wall_color")
    )
    colour = look["floor_color"] or (style.MASK_TINT if tinted else "none")
    if colour == "none":
        return []
    return [Layer("floor", parts.walls(grid, grid.topology.sides), colour, filled=True)]


def _labels(plan: Plan, look: Values, corridor: float) -> list[Layer]:
    laid, size = trails.lay(plan, look["trail"]), trails.type_size(look["trail"])
    cells = np.array(sorted(laid))  # in reading order, which does not give the way away
    centres, texts, shapes = plan.grid.geometry.centres(cells), [], []
    for cell, (x, y) in zip(cells.tolist(), centres.tolist(), strict=True):
        paths, width = glyphs.outline(laid[cell])
        texts.append(Text(laid[cell], x - width * size / 2, y + glyphs.CAP_HEIGHT * size / 2, size))
        shapes.append(paths.placed(size, texts[-1].left, texts[-1].baseline))
    layers = [Layer("labels", Paths.together(shapes), look["wall_color"], filled=True, texts=texts)]
    if look["solution"]:
        on_it = centres[np.isin(cells, endpoints.solution(plan))]
        discs = Paths.together([parts.disc(centre, 0.47 * corridor) for centre in on_it])
        ground = look["background"].replace("none", "#ffffff")
        layers.insert(0, Layer("label-ground", discs, ground, filled=True))
    return layers


def _markers(plan: Plan, look: Values, corridor: float) -> list[Layer]:
    """A disc and a star, which differ in black and white too."""
    starts = [] if plan.start is None else [plan.start]
    finishes = list(plan.goals) or ([] if plan.finish is None else [plan.finish])
    entrance = next((door for door in plan.doors if door[0] == plan.start), None)
    exits = [door for door in plan.doors if door[0] in finishes and door != entrance]
    discs, stars = (
        plan.grid.geometry.centres(np.array(cells, int)) for cells in (starts, finishes)
    )
    shapes = {
        "start": [parts.disc(centre, 0.33 * corridor) for centre in discs]
        + [parts.arrow(plan.grid, door, inwards=True) for door in [entrance] if door],
        "finish": [parts.star(centre, 0.48 * corridor) for centre in stars]
        + [parts.arrow(plan.grid, door, inwards=False) for door in exits],
    }
    return [
        Layer(name, Paths.together(parts), look[f"{name}_color"], filled=True)
        for name, parts in shapes.items()
        if parts
    ]
