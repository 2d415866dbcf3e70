"""What is written or marked in a picture: endpoints, stairs and floors' numbers."""

from collections.abc import Iterable
from itertools import combinations
from string import ascii_uppercase

import numpy as np

from hedgerow.drawing import glyphs, icons, parts, style
from hedgerow.drawing.corridors import Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.items import START, cells_of
from hedgerow.grids.plan import Door, Plan
from hedgerow.support.arrays import Floats
from hedgerow.support.fonts.typesetting import CAP_HEIGHT
from hedgerow.support.options import Values

_STAIR_LETTERS = [letter for letter in ascii_uppercase if letter not in "IOQ"]
_HUB_WIDTH = 2  # cells across the middle one of a round maze
_CAPTION_SIZE = 1.2  # cells
_OFF_THE_POINT = 0.05  # cells by which a stair's letter stands back from its sign's point
# As shares of the room in a corridor: two radii, and the most that a stair's letters take.
_DISC, _STAR = 0.33, 0.48
_STAIR_TYPE, _STAIR_TEXT_WIDTH = 0.7, 1.15
_BESIDE_A_QUIZ, _UNDER_A_QUESTION = 0.5, 0.1  # of a mark's usual size
_POINTING_UP = np.array(
    [(0, -0.52), (0.42, -0.14), (0.42, 0.42), (-0.42, 0.42), (-0.42, -0.14), (0, -0.52)]
)


def _centred(
    name: str, colour: str, labels: Iterable[tuple[str, Floats, float]], font: bytes | None = None
) -> Layer:
    """A layer of labels, each given as its text, its middle and its size."""
    lines = ((text, x, y + CAP_HEIGHT * size / 2, size) for text, (x, y), size in labels)
    return glyphs.lettered(name, colour, lines, font)


def floors(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """The floors' numbers, and at both ends of a stair its letter on a sign for up or down."""
    grid, ink = plan.grid, look["wall_color"]
    if not grid.has(LinkKind.STAIR):
        return []
    places = grid.floor_captions()
    captions = ((str(floor), at, _CAPTION_SIZE) for floor, at in enumerate(places, 1))
    layers = [_centred("labels.floors", ink, captions)]
    signs, labels, room = [], [], corridors.room
    written = [*(look["trail"] or ()), *(item.label for item in plan.items)]
    has_letters = any(map(str.isalpha, "".join(written)))  # so stairs take numbers
    for place, (lower, upper) in enumerate(grid.stairs(plan.open_sides).tolist()):
        text = str(place + 1) if has_letters else _stair_letter(place)
        for centre, way in zip(corridors.places(np.array([lower, upper])), (1, -1), strict=True):
            signs.append(Paths.line(centre + _POINTING_UP * room * (1, way)))
            size = room * min(_STAIR_TYPE, _STAIR_TEXT_WIDTH / len(text))
            labels.append((text, np.add(centre, (0, _OFF_THE_POINT * way)), size))
    if signs:
        layers.append(Layer("labels.stairs", Paths.together(signs), ink, filled=True))
        layers.append(_centred("label-ground.stairs", style.paper_of(look), labels))
    return layers


def _stair_letter(place: int) -> str:
    """The name of a stair: A to Z, then A1 to Z1, and so on."""
    lap, letter = divmod(place, len(_STAIR_LETTERS))
    return f"{_STAIR_LETTERS[letter]}{lap}" if lap else _STAIR_LETTERS[letter]


def _share_of_the_room(plan: Plan, look: Values, is_start: bool, doors: list[Door]) -> float:
    """A mark leaves room for a quiz's arrows. Under a question, it shows only if no arrow does."""
    if not look["quiz"]:
        return 1
    if is_start and np.bitwise_count(plan.open_sides[plan.start]) > 1:
        return _UNDER_A_QUESTION if doors else 1
    return _BESIDE_A_QUIZ


def ends(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    """A disc and a star, which differ in black and white too; and arrows and icons at the doors."""
    grid, reach, layers = plan.grid, style.arrow_length(plan.grid, look), []
    finishes = list(plan.goals) or ([] if plan.finish is None else [plan.finish])
    rivals = cells_of(plan.items, START)  # all are drawn alike, with their letters as their marks
    starts = rivals or ([] if plan.start is None else [plan.start])
    first_doors = dict(reversed(plan.doors))
    entrances = [(cell, first_doors[cell]) for cell in starts if cell in first_doors]
    exits = [door for door in plan.doors if door[0] in finishes and door not in entrances]
    for name, cells, doors, mark, radius in (
        ("start", [] if rivals else starts, entrances, parts.disc, _DISC),
        ("finish", finishes, exits, parts.star, _STAR),
    ):
        icon, colour = look[f"{name}_icon"], look[f"{name}_color"]
        centres = corridors.places(np.array(cells, int))
        room = corridors.room * _share_of_the_room(plan, look, name == "start", doors)
        shapes = [] if icon else [mark(centre, radius * room) for centre in centres]
        shapes += [parts.arrow(grid, door, name == "start", reach) for door in doors]
        if shapes:
            layers.append(Layer(name, Paths.together(shapes), colour, filled=True))
        if icon and doors:
            layers += _icons_at(grid, doors if name == "start" else doors[:1], name, look)
        elif icon and cells:
            is_hub = grid.is_round and cells[0] % grid.storey.size == 0
            has_wide_floor = is_hub and not style.is_inset(grid, look)
            size = corridors.square_room * (_HUB_WIDTH if has_wide_floor else 1)
            size *= room / corridors.room
            if look["solution"]:
                disc = parts.disc(centres[0], size / 2)
                layers.append(
                    Layer(f"label-ground.{name}", disc, style.paper_of(look), filled=True)
                )
            layers.append(icon.layer(f"{name}.icon", colour, centres[0], size))
    return layers


def _icons_at(grid: Grid, doors: list[Door], end: str, look: Values) -> list[Layer]:
    """An end's icon outside each of its doors. Several are made small enough not to overlap."""
    reach, usual = style.arrow_length(grid, look), icons.size_on(grid, look)
    doorways = [parts.doorway(grid, door) for door in doors]
    gaps = [np.abs(one - other).max() for (one, _), (other, _) in combinations(doorways, 2)]
    size, layers = float(min([usual, *gaps])), []
    for number, (middle, out) in enumerate(doorways):
        centre = icons.place_beside(grid, middle + out * reach, out, size, reach + usual)
        name = f"{end}.icon-{number}" if number else f"{end}.icon"
        layers.append(look[f"{end}_icon"].layer(name, look[f"{end}_color"], centre, size))
    return layers
