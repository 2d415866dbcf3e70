"""Writes a trail's items, or a key's answers, in cells and clear of their walls."""

from collections.abc import Iterable

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import glyphs, parts, style, trails
from hedgerow.drawing.clearance import Clearance
from hedgerow.drawing.corridors import Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.fonts import typesetting
from hedgerow.support.fonts.typesetting import CAP_HEIGHT
from hedgerow.support.options import Values

_USUAL_SHARE = 0.35  # of the cells may be too small for the usual type, before it all shrinks
_CRAMPED = 0.85  # a cell is avoided if it needs type under this share of the others'
_LARGEST_ANSWER = 0.36  # cells; between larger ones, the solution would look like a minus sign
_LEAST_RADIUS = 0.02  # cells
_GROUND_BEYOND = 0.03  # cells by which the disc that hides the solution passes an item


def type_size(grid: Grid, texts: trails.Items, look: Values) -> float:
    """The size in cells of a trail's items or a quiz's answers, where they are not cramped."""
    size = trails.type_size(texts, look["font"], style.is_inset(grid, look))
    return min(size, _LARGEST_ANSWER) if look.get("quiz") else size


def trail(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    items, font = look["trail"], look["font"]
    size = type_size(plan.grid, items, look)
    room = _Room(plan, corridors, size, _reach(trails.all_written(items, font), font))
    laid = trails.lay(plan, items, font, room.sizes < _CRAMPED * room.usual_size)
    if look.get("answers_only"):
        laid = {cell: laid[cell] for cell in endpoints.solution(plan).tolist() if cell in laid}
    return _layers(plan, laid, look, room)


def answers(plan: Plan, laid: dict[int, str], look: Values, corridors: Walled) -> list[Layer]:
    texts, font = tuple(laid.values()), look["font"]
    size = type_size(plan.grid, texts, look)
    return _layers(plan, laid, look, _Room(plan, corridors, size, _reach(texts, font)))


class _Room:
    """Where an item would stand in each cell, and the size of type that has room there."""

    def __init__(self, plan: Plan, corridors: Walled, size: float, reach: float) -> None:
        cells = np.flatnonzero(plan.grid.topology.members)
        self.reach = reach
        self.places, self.sizes = np.zeros((plan.grid.size, 2)), np.zeros(plan.grid.size)
        self.places[cells], radii = Clearance(plan, corridors).roomiest_near(
            corridors.places(cells), size * reach
        )
        sizes = radii.clip(_LEAST_RADIUS) / reach
        self.usual_size = float(np.quantile(sizes, _USUAL_SHARE))
        self.sizes[cells] = sizes.clip(max=self.usual_size)


def _reach(texts: Iterable[str], font: bytes | None) -> float:
    """How far the ink of any of the texts lies from its middle, in ems."""
    lines = [typesetting.set_line(text, font) for text in set(texts)]
    offsets = (glyphs.paths_of(one).points - (one.width / 2, -CAP_HEIGHT / 2) for one in lines)
    return max(float(np.hypot(*points.T).max(initial=CAP_HEIGHT / 2)) for points in offsets)


def _layers(plan: Plan, laid: dict[int, str], look: Values, room: _Room) -> list[Layer]:
    cells = np.array(sorted(laid))  # in reading order, which does not give the way away
    lines = (
        (laid[cell], x, y + CAP_HEIGHT * size / 2, size)
        for cell, (x, y), size in zip(cells, room.places[cells], room.sizes[cells], strict=True)
    )
    ink = look["solution_color" if look.get("answers_only") else "wall_color"]
    layers = [glyphs.lettered("labels", ink, lines, look["font"])]
    if look["solution"]:
        discs = [
            parts.disc(room.places[cell], room.sizes[cell] * room.reach + _GROUND_BEYOND)
            for cell in np.intersect1d(cells, endpoints.solution(plan))
        ]
        layers.insert(
            0, Layer("label-ground", Paths.together(discs), style.paper_of(look), filled=True)
        )
    return layers
