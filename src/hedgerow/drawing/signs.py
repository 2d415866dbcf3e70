"""What is written or marked in a picture: endpoints, stairs, floors' numbers and a trail."""

from collections.abc import Iterable
from string import ascii_uppercase

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import glyphs, icons, parts, style, trails
from hedgerow.drawing.corridors import Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats
from hedgerow.support.fonts.typesetting import CAP_HEIGHT
from hedgerow.support.options import Values

_STAIR_LETTERS = ascii_uppercase.translate(dict.fromkeys(b"IOQ"))
_HUB_WIDTH = 2  # cells across the middle one of a round maze
_POINTING_UP = np.array(
    [(0, -0.52), (0.42, -0.14), (0.42, 0.42), (-0.42, 0.42), (-0.42, -0.14), (0, -0.52)]
)


def _centred(
    name: str, colour: str, labels: Iterable[tuple[str, Floats, float]], font: bytes | None = None
) -> Layer:
    """Each label is its text, its middle and its size."""
    lines = ((text, x, y + CAP_HEIGHT * size / 2, size) for text, (x, y), size in labels)
    return glyphs.lettered(name, colour, lines, font)


def trail(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    laid = trails.lay(plan, look["trail"], look["font"])
    size = trails.type_size(look["trail"], look["font"], style.is_inset(plan.grid, look))
    cells = np.array(sorted(laid))  # in reading order, which does not give the way away
    centres = corridors.places(cells)
    labels = (
        (laid[cell], centre, size) for cell, centre in zip(cells.tolist(), centres, strict=True)
    )
    layers = [_centred("labels", look["wall_color"], labels, look["font"])]
    if look["solution"]:
        on_it = centres[np.isin(cells, endpoints.solution(plan))]
        discs = Paths.together([parts.disc(centre, 0.47 * corridors.room) for centre in on_it])
        layers.insert(0, Layer("label-ground", discs, _paper(look), filled=True))
    return layers


def floors(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """A stair has the same letter at both its ends, on a sign that points up or down."""
    grid, ink = plan.grid, look["wall_color"]
    if not grid.has(LinkKind.STAIR):
        return []
    places = grid.floor_captions()
    layers = [_centred("labels.floors", ink, ((str(n), at, 1.2) for n, at in enumerate(places, 1)))]
    signs, labels, room = [], [], corridors.room
    has_letters = any(map(str.isalpha, "".join(look["trail"] or ())))  # so stairs take numbers
    for place, (lower, upper) in enumerate(grid.stairs(plan.open_sides).tolist()):
        lap, letter = divmod(place, len(_STAIR_LETTERS))
        text = str(place + 1) if has_letters else _STAIR_LETTERS[letter] + str(lap) * (lap > 0)
        for centre, way in zip(corridors.places(np.array([lower, upper])), (1, -1), strict=True):
            signs.append(Paths.line(centre + _POINTING_UP * room * (1, way)))
            labels.append(
                (text, np.add(centre, (0, 0.05 * way)), room * min(0.7, 1.15 / len(text)))
            )
    if signs:
        layers.append(Layer("labels.stairs", Paths.together(signs), ink, filled=True))
        layers.append(_centred("label-ground.stairs", _paper(look), labels))
    return layers


def _paper(look: Values) -> str:
    return str(look["background"]).replace("none", "#ffffff")


def ends(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """A disc and a star, which differ in black and white too; and arrows and icons at the doors."""
    grid, reach, layers = plan.grid, look.get("arrow_length", 1), []
    finishes = list(plan.goals) or ([] if plan.finish is None else [plan.finish])
    entrance = next((door for door in plan.doors if door[0] == plan.start), None)
    exits = [door for door in plan.doors if door[0] in finishes and door != entrance]
    starts, entrances = [] if plan.start is None else [plan.start], [entrance] if entrance else []
    for name, cells, doors, mark, radius in (
        ("start", starts, entrances, parts.disc, 0.33),
        ("finish", finishes, exits, parts.star, 0.48),
    ):
        icon, colour = look[f"{name}_icon"], look[f"{name}_color"]
        centres = corridors.places(np.array(cells, int))
        shapes = [] if icon else [mark(centre, radius * corridors.room) for centre in centres]
        shapes += [parts.arrow(grid, door, name == "start", reach) for door in doors]
        if shapes:
            layers.append(Layer(name, Paths.together(shapes), colour, filled=True))
        if icon and doors:
            (middle, out), size = parts.doorway(grid, doors[0]), icons.size_on(grid, look)
            centre = icons.place_beside(grid, middle + out * reach, out, size, reach + size)
            layers.append(icon.layer(f"{name}.icon", colour, centre, size))
        elif icon and cells:
            is_hub = grid.is_round and cells[0] % grid.storey.size == 0
            has_wide_floor = is_hub and not style.is_inset(grid, look)
            size = corridors.square_room * (_HUB_WIDTH if has_wide_floor else 1)
            ground = Layer(
                f"label-ground.{name}", parts.disc(centres[0], size / 2), _paper(look), filled=True
            )
            layers += [ground] * look["solution"] + [
                icon.layer(f"{name}.icon", colour, centres[0], size)
            ]
    return layers
