"""What is written or marked in a picture: endpoints, stairs, floors' numbers and a trail."""

from collections.abc import Iterable
from string import ascii_uppercase

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import glyphs, parts, style, trails
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.sheet import Layer, Text
from hedgerow.grids.plan import Plan
from hedgerow.grids.storeys import CAPTION
from hedgerow.support.arrays import Floats
from hedgerow.support.options import Values

_STAIR_LETTERS = ascii_uppercase.translate(dict.fromkeys(b"IOQ"))
_POINTING_UP = np.array(
    [(0, -0.52), (0.42, -0.14), (0.42, 0.42), (-0.42, 0.42), (-0.42, -0.14), (0, -0.52)]
)


def lettered(name: str, colour: str, labels: Iterable[tuple[str, Floats, float]]) -> Layer:
    """Each label is its text, its middle and its size."""
    texts, shapes = [], []
    for text, (x, y), size in labels:
        paths, width = glyphs.outline(text)
        texts.append(Text(text, x - width * size / 2, y + glyphs.CAP_HEIGHT * size / 2, size))
        shapes.append(paths.placed(size, texts[-1].left, texts[-1].baseline))
    return Layer(name, Paths.together(shapes), colour, filled=True, texts=texts)


def trail(plan: Plan, look: Values, corridor: float) -> list[Layer]:
    laid, size = (
        trails.lay(plan, look["trail"]),
        trails.type_size(look["trail"], style.is_inset(plan.grid, look)),
    )
    cells = np.array(sorted(laid))  # in reading order, which does not give the way away
    centres = plan.grid.geometry.centres(cells)
    if style.is_inset(plan.grid, look):  # a tube cuts the corner at a bend
        bends = np.flatnonzero(np.bitwise_count(plan.open_sides[cells]) == 2)
        owners, sides = np.nonzero(plan.open_sides[cells[bends], None] >> np.arange(8) & 1)
        middles = parts.middles(plan.grid, cells[bends][owners], sides).reshape(-1, 2, 2)
        centres[bends] += 0.45 * (middles.mean(axis=1) - centres[bends])
    labels = (
        (laid[cell], centre, size) for cell, centre in zip(cells.tolist(), centres, strict=True)
    )
    layers = [lettered("labels", look["wall_color"], labels)]
    if look["solution"]:
        on_it = centres[np.isin(cells, endpoints.solution(plan))]
        radius = (0.38 if style.is_inset(plan.grid, look) else 0.47) * corridor
        discs = Paths.together([parts.disc(centre, radius) for centre in on_it])
        layers.insert(0, Layer("label-ground", discs, _paper(look), filled=True))
    return layers


def floors(plan: Plan, look: Values, corridor: float) -> list[Layer]:
    """A stair has the same letter at both its ends, on a sign that points up or down."""
    grid, ink = plan.grid, look["wall_color"]
    if grid.floors == 1:
        return []
    wide, high = grid.storey.geometry.extent
    firsts = np.arange(grid.floors) * grid.storey.size
    origins = grid.geometry.centres(firsts) - grid.geometry.centres(firsts[:1])
    places = origins + np.array([wide / 2, high + CAPTION - 0.7])
    layers = [lettered("labels.floors", ink, ((str(n), at, 1.2) for n, at in enumerate(places, 1)))]
    signs, labels = [], []
    for place, (lower, upper) in enumerate(grid.stairs(plan.open_sides).tolist()):
        lap, letter = divmod(place, len(_STAIR_LETTERS))
        text = _STAIR_LETTERS[letter] + str(lap) * (lap > 0)
        for centre, way in zip(
            grid.geometry.centres(np.array([lower, upper])), (1, -1), strict=True
        ):
            signs.append(Paths.line(centre + _POINTING_UP * corridor * (1, way)))
            labels.append(
                (text, np.add(centre, (0, 0.05 * way)), corridor * min(0.7, 1.15 / len(text)))
            )
    if signs:
        layers.append(Layer("labels.stairs", Paths.together(signs), ink, filled=True))
        layers.append(lettered("label-ground.stairs", _paper(look), labels))
    return layers


def _paper(look: Values) -> str:
    return str(look["background"]).replace("none", "#ffffff")


def ends(plan: Plan, look: Values, corridor: float) -> list[Layer]:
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
