"""From a plan to the layers of its picture."""

import math
from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing import (
    artwork,
    heat,
    items_in_place,
    own_route,
    signs,
    style,
    walks,
)
from hedgerow.drawing.corridors import Fill, Inset, Walled
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching import items_in_cells, signposts
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.story.looks import LILAC
from hedgerow.support import limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.options import Values

_BYTES_A_CELL = 600  # for the walls, and as much again for each of shading and tubes
_SOLUTION_WIDTH, _QUIZ_SOLUTION_WIDTH = 0.3, 0.12  # of a corridor
_AMONG_HEAVY_WALLS = 0.6  # of a corridor: the solution's width in a portrait
_UNDER_A_ROUTE, _UNDER_A_ROUTE_ON_SHADES = 0.6, 0.42  # the solution then shows on both sides
_CASING, _VISITED_DOT = 0.1, 0.2  # of a corridor
_SPECK = 0.01  # cells: the length of a line that is to show as a dot
_VISITED_ON_DARK = "#4c3f78"
_CORRIDOR_ROLES = ("art", "floor", "walls", "weights", "tube", "shadow")


def pixel_size(grid: Grid, look: Values, cell: int, wall: float) -> tuple[int, int]:
    """The width and height of a drawing, with cells and walls of so many pixels."""
    width, height = (
        math.ceil((length + 2 * style.margin_for(grid, look)) * cell + wall)
        for length in grid.geometry.extent
    )
    return width, height


def draw(plan: Plan, look: Values, wall: float) -> Drawing:
    """A picture of a plan with the options in `look`, and walls `wall` cells thick."""
    grid, look = plan.grid, style.DEFAULTS | look
    limits.DRAWN_CELLS.check(grid.size)
    is_inset = style.is_inset(grid, look)
    extras = [bool(look["shade"] or look.get("solver")), is_inset].count(True)
    with limits.memory_for(_BYTES_A_CELL * (1 + extras) * grid.size, "drawing this maze"):
        layers = _layers(plan, look, (Inset if is_inset else Walled)(plan, look, wall), wall)
    layers = [one for one in layers if len(one.paths.points)]  # a torus may have no wall at all
    drawing = Drawing(
        layers, grid.geometry.extent, style.margin_for(grid, look) + wall / 2, look["background"]
    )
    return drawing.repeating(grid.repeat) if look.get("seamless") else drawing


def without_corridors(drawing: Drawing) -> Drawing:
    """The signs and the solution of a drawing, on a clear background."""
    layers = [layer for layer in drawing.layers if layer.role not in _CORRIDOR_ROLES]
    return replace(drawing, layers=layers, background="none")


def _layers(plan: Plan, look: Values, corridors: Walled, wall: float) -> list[Layer]:
    fills = [fill] if (fill := shading(plan, look)) else []
    fills += items_in_place.fills(plan, look)
    path = endpoints.solution(plan) if look["solution"] else None
    if path is not None and plan.reveals and not look.get("lines_only"):
        bands = np.full(plan.grid.size, -1)
        bands[path] = 0
        fills.append((bands, [look["solution_color"]], "solution"))
        path = None
    in_lanes: list[Layer] = []
    if path is not None and plan.items and walks.doubles_back(path):
        is_inset = style.is_inset(plan.grid, look)
        in_lanes = walks.layers(plan.grid, path, look["solution_color"], corridors.room, is_inset)
        path = None
    layers = artwork.layers(plan, look) + corridors.ground()
    layers += [one for fill in fills for one in corridors.fills(*fill)]
    if plan.grid.is_portrait and not look.get("lines_only"):
        from hedgerow.drawing import weighted_walls

        layers += weighted_walls.layers(plan, look, wall)
    if look["shade"] and "visited" in look:  # the floor's colour is taken
        off_the_path = look["visited"].copy()
        off_the_path[[] if path is None else path] = False
        layers += _cased([_dots(off_the_path, look["wall_color"], corridors)], look, corridors)
    line = None
    if path is not None:
        share = _AMONG_HEAVY_WALLS if plan.grid.is_portrait else _SOLUTION_WIDTH
        if "walk" in look:
            share = max(share, _UNDER_A_ROUTE_ON_SHADES if look["shade"] else _UNDER_A_ROUTE)
        width = (_QUIZ_SOLUTION_WIDTH if look["quiz"] else share) * corridors.width
        line = Layer("solution", corridors.line(path), look["solution_color"], width)
        needs_casing = "heat" in look and "walk" not in look
        layers += _cased([line], look, corridors) if needs_casing else [line]
    walls = corridors.walls(fills, line, path)
    layers += walls + in_lanes if isinstance(corridors, Inset) else in_lanes + walls
    route = own_route.layers(plan, look, corridors)
    is_on_colours = look["shade"] or plan.grid.is_illustrated
    layers += _cased(route.lines, look, corridors) if is_on_colours else route.lines
    layers += _cased(route.ring, look, corridors)
    ends = signs.ends(plan, look, corridors)
    layers += signs.floors(plan, look, corridors)
    layers += _cased(ends, look, corridors) if "heat" in look else ends
    layers += items_in_place.layers(plan, look, corridors) + _cased(route.crosses, look, corridors)
    if look["trail"]:
        layers += items_in_cells.trail(plan, look, corridors)
    if look["quiz"] and look.get("answers_only"):
        layers += items_in_cells.answers(plan, signposts.right_answers(plan, look), look, corridors)
    elif look["quiz"]:
        layers += signposts.layers(plan, look, corridors)
    return layers


def _cased(layers: list[Layer], look: Values, corridors: Walled) -> list[Layer]:
    """The layers with an edge in the paper's colour, which sets them off from any ground."""
    paper, edge = style.paper_of(look), _CASING * corridors.room
    casings = [
        replace(one, name=f"casing.{one.name}", colour=paper, width=one.width + edge, texts=())
        for one in layers
        if not one.picture
    ]
    return casings + layers


def _dots(cells: Bools, colour: str, corridors: Walled) -> Layer:
    centres = corridors.places(np.flatnonzero(cells))
    ends = (centres[:, None] + [(0, 0), (_SPECK, 0)]).reshape(-1, 2)
    return Layer("visited", Paths.pairs(ends), colour, _VISITED_DOT * corridors.room)


def shading(plan: Plan, look: Values) -> Fill | None:
    """What colours the cells, if anything: numbers, distances, or else a solver's visits."""
    if "heat" in look:
        return look["heat"].bands, heat.COLOURS, "shade"
    if look["shade"]:
        return shade_bands(plan), style.shades(), "shade"
    if "visited" in look:
        colour = _VISITED_ON_DARK if style.has_dark_floor(look) else LILAC
        return np.where(look["visited"], 0, -1), [colour], "visited"
    return None


def shade_bands(plan: Plan) -> Ints:
    """The shade of each cell by its distance from the start, or -1 if it has none."""
    start = endpoints.complete(plan).start
    assert start is not None
    steps = routes.distances(plan, start)
    bands = steps // np.float32(max(steps.max(), 1) / (style.SHADES - 0.5))
    return np.where(steps < 0, -1, bands).astype(np.int8)
