"""Stages a puzzle on its page: large characters at its doors, and scenery in the room left over.

Lengths are in cells. What is taken is found on a coarse map, in which each figure has a square.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, cycle, islice
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import icons, parts
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.formats.print.paper import MM, Box
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.art import Art
from hedgerow.grids.items import START, of_kind
from hedgerow.grids.plan import Door, Plan
from hedgerow.support import images
from hedgerow.support.arrays import Bools, Floats, Ints
from hedgerow.support.colours import is_grey
from hedgerow.support.options import Values

_MAP_SIDE, _MAP_MARGIN = 100, 75  # pixels along the maze's longer side, and round it
_SAMPLES = 4  # of the art, along each side of such a pixel
_EDGE = 0.12  # cells round the whole, for the thickness of a wall
# As shares of the shorter side of the box:
_CHARACTERS = (0.34, 0.3, 0.26, 0.23, 0.2, 0.17, 0.14, 0.11)  # the sizes to choose among
_LARGE = 0.2  # a smaller character must gain the maze much
_ARROW = 1 / 15
_SCENERY, _SMALLEST_SCENERY, _ROUND_SCENERY, _BETWEEN_SCENERY = 0.1, 0.065, 0.04, 0.13
_ARROWS = (0.6, 1.8)  # cells: the shortest and the longest
_SHORTEST_ARROW = 5 * MM
_MOST_SCENERY = 6
_ONE_OF_SEVERAL = 0.55  # the size of a character at each of several starts, to the usual
_WORTH_OF_SIZE = 0.33  # the power of the characters' size that is weighed against the maze's
_COST_OF_STRAYING, _COST_OF_TURNING = 1.2, 0.08  # for a character, against the room that it takes
# A door is chosen for lying towards a corner, for facing the spare room, and for being clear.
_SLANT, _WORTH_OF_FACING, _COST_OF_ART = 0.7, 0.65, 4
_RATHER_ABOVE = 1.4  # times as much room is needed at the sides, for doors to be there
_WAY_OUT = np.linspace(0.04, 0.3, 10)  # of the maze's longer side
_BESIDE_THE_WAY = np.array((-0.03, 0, 0.03))


class Spot(NamedTuple):
    """A square for a figure."""

    middle: Floats
    size: float


class Staging(NamedTuple):
    """Where everything goes."""

    cell: float  # points
    arrow_length: float
    characters: list[Spot]  # one for each door
    scenery: list[Spot]
    corner: Floats  # the top left of the whole
    extent: Floats


class _Map(NamedTuple):
    """Which pixels are taken, in and round a maze."""

    taken: Bools
    pixel: float

    def middles(self, numbers: Ints) -> Floats:
        """Where the middles of some rows, or of some columns, lie."""
        middles: Floats = (numbers + 0.5 - _MAP_MARGIN) * self.pixel
        return middles

    def between(self, low: Floats, high: Floats) -> tuple[Ints, Ints]:
        """The rows and the columns of a rectangle."""
        ends = (np.array([low, high]) / self.pixel + _MAP_MARGIN).clip(0, self.taken.shape[::-1])
        (left, top), (right, bottom) = ends
        return np.arange(int(top), math.ceil(bottom)), np.arange(int(left), math.ceil(right))

    def at(self, places: Floats) -> Bools:
        """Whether each of some places, given as complex numbers, is taken."""
        x, y = ((one / self.pixel + _MAP_MARGIN).astype(int) for one in (places.real, places.imag))
        found: Bools = self.taken[y, x]
        return found

    def room(self) -> Floats:
        """The side of the largest free square round each pixel."""
        from scipy import ndimage

        sides: Floats = (
            2 * np.asarray(ndimage.distance_transform_cdt(~self.taken)) - 2
        ) * self.pixel
        return sides

    def with_box(self, low: Floats, high: Floats) -> "_Map":
        taken = self.taken.copy()
        taken[np.ix_(*self.between(low, high))] = True
        return self._replace(taken=taken)


@lru_cache(maxsize=64)
def _map_of(grid: Grid, art: Art | None) -> _Map:
    from PIL import Image, ImageDraw

    pixel = max(grid.geometry.extent) / _MAP_SIDE
    wide, high = (max(round(length / pixel), 1) for length in grid.geometry.extent)
    if art:
        samples = images.open_picture(art.picture).resize((_SAMPLES * wide, _SAMPLES * high))
        taken = samples.convert("RGBA").getchannel("A").reduce(_SAMPLES)
    else:
        taken = Image.new("L", (wide, high))
    pen = ImageDraw.Draw(taken)
    for outline in parts.floors(grid, np.flatnonzero(grid.topology.members)).split():
        pen.polygon((outline / pixel).ravel().tolist(), 255, 255)
    return _Map(np.pad(np.asarray(taken) > 0, _MAP_MARGIN), pixel)


def ends_for(grid: Grid, box: Box) -> Values:
    """A start and a finish in opposite corners, with clear doors that face the box's spare room."""
    rim, extent = np.flatnonzero(grid.topology.exits), np.array(grid.geometry.extent)
    if len(rim) < 2:
        return {}
    sides = np.array([endpoints.outward_side(grid, cell, True, None) for cell in rim.tolist()])
    middles, outs = np.zeros((2, len(rim)), complex)
    for side in np.unique(sides).tolist():
        tails, _, heads = (one @ (1, 1j) for one in grid.side_points(rim[sides == side], side))
        middles[sides == side] = (tails + heads) / 2
        outs[sides == side] = np.exp(1j * np.angle(tails - heads)) * 1j
    way_out = (_WAY_OUT[:, None] + 1j * _BESIDE_THE_WAY).ravel() * extent.max()
    covered = _map_of(grid, grid.art).at(middles[:, None] + outs[:, None] * way_out).mean(axis=1)
    places = np.column_stack((middles.real, middles.imag)) / extent * 2 - 1
    has_room_above = _RATHER_ABOVE * box.height / extent[1] > box.width / extent[0]
    onward, facing = (
        (np.array((0, 1)), outs.imag) if has_room_above else (np.array((1, 0)), outs.real)
    )
    choices = []
    for slant in (_SLANT, -_SLANT):
        along = places @ (onward + slant * onward[::-1]) + _WORTH_OF_FACING * facing
        as_start, as_finish = (way * along - _COST_OF_ART * covered for way in (-1, 1))
        as_finish[as_start.argmax()] = -np.inf
        choices.append((as_start.max() + as_finish.max(), as_start.argmax(), as_finish.argmax()))
    _, start, finish = max(choices)
    return {"start": grid.position(int(rim[start])), "finish": grid.position(int(rim[finish]))}


def suits(plan: Plan) -> bool:
    """Whether a maze lies on one floor, has nothing written round it, and has a door."""
    is_plain = not (plan.grid.has(LinkKind.STAIR) or plan.grid.has(LinkKind.SEAM))
    return is_plain and bool(plan.doors)


def arranged(plan: Plan, look: Values, box: Box, cells: tuple[float, float]) -> Staging:
    """The staging that fills a box best. `cells` are the least and the most for a cell's size."""
    doors = tuple(
        (door, _share_for(plan, door, look), door[0] != plan.finish) for door in plan.doors
    )
    return _arranged(plan.grid, plan.grid.art, doors, (box.width, box.height), cells)


def _share_for(plan: Plan, door: Door, look: Values) -> float:
    """The size of a door's character, as a share of the usual."""
    if door[0] == plan.finish:
        return 1 if look.get("finish_icon") else 0
    if not look.get("start_icon"):
        return 0
    return _ONE_OF_SEVERAL if of_kind(plan.items, START) else 1


@lru_cache(maxsize=64)
def _arranged(
    grid: Grid,
    art: Art | None,
    doors: tuple[tuple[Door, float, bool], ...],
    size: tuple[float, float],
    cells: tuple[float, float],
) -> Staging:
    extent, box, (least, most) = np.array(grid.geometry.extent), np.array(size), cells
    plain = _map_of(grid, art)
    inked = plain.middles(np.argwhere(plain.taken)[:, ::-1])
    corners = [inked.min(axis=0) - plain.pixel / 2, inked.max(axis=0) + plain.pixel / 2]
    side = box.min() / min((box / extent).min(), most)  # the box's shorter one
    arrow = float(np.clip(max(_ARROW, _SHORTEST_ARROW / box.min()) * side, *_ARROWS))
    for door, _, inwards in doors:
        points = parts.arrow(grid, door, inwards, arrow).points
        plain = plain.with_box(points.min(axis=0), points.max(axis=0))
        corners += [points.min(axis=0), points.max(axis=0)]
    ways = [(parts.doorway(grid, door), share) for door, share, _ in doors]
    room, choices = plain.room(), []
    for share in _CHARACTERS:
        spots = _characters(plain, room, ways, arrow, share * side, extent, box)
        reach = np.array(corners + [corner for spot in spots for corner in _corners(spot)])
        low, high = reach.min(axis=0) - _EDGE, reach.max(axis=0) + _EDGE
        cell = float(min((box / (high - low)).min(), most))
        merit = cell * (share * cell) ** _WORTH_OF_SIZE * min(share / _LARGE, 1)
        merit = merit if cell >= least else -1 / cell
        choices.append((merit, Staging(cell, arrow, spots, [], low, high - low)))
    best = max(choices, key=lambda choice: choice[0])[1]
    whole = box / best.cell
    corner = best.corner - (whole - best.extent) / 2
    for spot in best.characters:
        plain = plain.with_box(*_corners(spot))
    return best._replace(scenery=_scenery(plain, corner, whole))


def _corners(spot: Spot, apart: float = 0) -> tuple[Floats, Floats]:
    return spot.middle - spot.size / 2 - apart, spot.middle + spot.size / 2 + apart


def _characters(
    plain: _Map,
    room: Floats,
    ways: Sequence[tuple[tuple[Floats, Floats], float]],
    arrow: float,
    usual: float,
    extent: Floats,
    box: Floats,
) -> list[Spot]:
    """A free square at the tip of each door's arrow, where it makes the maze shrink least."""
    spots: list[Spot] = []
    for (middle, out), share in ways:
        size, tip = usual * share, middle + out * arrow
        if not size:
            spots.append(Spot(middle, 0))
            continue
        rows, columns = plain.between(*_corners(Spot(tip, 2 * size)))
        x, y = plain.middles(columns)[None], plain.middles(rows)[:, None]
        is_free = room[rows[:, None], columns] >= size
        if not is_free.any():  # the door opens into a narrow bay
            rows, columns = map(np.arange, room.shape)
            x, y, is_free = plain.middles(columns)[None], plain.middles(rows)[:, None], room >= size
        for other in spots:
            apart = np.maximum(abs(x - other.middle[0]), abs(y - other.middle[1]))
            is_free &= apart >= (size + other.size) / 2
        across, down = 2 * abs(x - extent[0] / 2) + size, 2 * abs(y - extent[1] / 2) + size
        shrinking = np.maximum(across / box[0], down / box[1]) / (extent / box).max()
        straying = np.hypot(*((abs(one) - size / 2).clip(0) for one in (x - tip[0], y - tip[1])))
        ahead = tip + out * size / 2
        costs = shrinking.clip(1) + _COST_OF_TURNING * np.hypot(x - ahead[0], y - ahead[1]) / size
        costs += _COST_OF_STRAYING * straying / size
        row, column = np.unravel_index(np.where(is_free, costs, np.inf).argmin(), costs.shape)
        spots.append(Spot(np.array([x[0, column], y[row, 0]]), size))
    return spots


def _scenery(taken: _Map, corner: Floats, extent: Floats) -> list[Spot]:
    """Squares in the largest gaps of a frame, well clear of all else."""
    side, spots = extent.min(), list[Spot]()
    rows, columns = taken.between(corner, corner + extent)
    x, y = taken.middles(columns)[None], taken.middles(rows)[:, None]
    (left, top), (right, bottom) = corner, corner + extent
    from_the_frame = np.minimum(np.minimum(x - left, right - x), np.minimum(y - top, bottom - y))
    room = taken.room()[np.ix_(rows, columns)] - 2 * _ROUND_SCENERY * side
    room = np.minimum(room, 2 * from_the_frame)
    while len(spots) < _MOST_SCENERY and room.max() >= _SMALLEST_SCENERY * side:
        row, column = np.unravel_index(room.argmax(), room.shape)
        spot = Spot(np.array([x[0, column], y[row, 0]]), min(room.max(), _SCENERY * side))
        apart = np.maximum(abs(x - spot.middle[0]), abs(y - spot.middle[1]))
        room = np.minimum(room, 2 * (apart - _BETWEEN_SCENERY * side) - spot.size)
        spots.append(spot)
    return spots


def _near_its_door(icon: Layer, spot: Spot, door: Floats) -> Floats:
    """The middle for an icon. One that does not fill its square moves to the door's side of it."""
    spare = (spot.size - np.ptp(icon.paths.points, axis=0)) / 2
    middle: Floats = spot.middle + (door - spot.middle).clip(-spare, spare)
    return middle


def dressed(drawing: Drawing, plan: Plan, look: Values, staging: Staging, turn: int) -> Drawing:
    """A drawing with the staging's figures in place of its own icons. `turn` varies the scenery."""
    ends = ["finish" if cell == plan.finish else "start" for cell, _ in plan.doors]
    replaced = tuple(f"{end}.icon" for end in ends)
    layers = [layer for layer in drawing.layers if not layer.name.startswith(replaced)]
    for number, (end, door, spot) in enumerate(
        zip(ends, plan.doors, staging.characters, strict=True)
    ):
        colour, icon = look[f"{end}_color"], look.get(f"{end}_icon")
        if icon:
            middle = _near_its_door(
                icon.layer(end, colour, *spot), spot, parts.doorway(plan.grid, door)[0]
            )
            layers.append(icon.layer(f"{end}.icon-{number}", colour, middle, spot.size))
    spots = staging.scenery if any(look.get("scenery", ())) else []
    horizon = staging.corner[1] + staging.extent[1] / 2
    overhead, underfoot = look.get("scenery", ((), ()))
    # The first thing overhead is a sun or a moon, of which there is only one.
    supplies = chain(overhead[:1], cycle(overhead[1:])), islice(cycle(underfoot), turn, None)
    for number, spot in enumerate(spots):
        icon = icons.faded(next(supplies[int(spot.middle[1] > horizon)]))
        icon = icon.shaded() if is_grey(look["finish_color"]) else icon
        layers.append(icon.layer(f"scenery.{number}", look["finish_color"], *spot))
    reach = [staging.corner, staging.corner + staging.extent]
    reach += [corner for spot in spots for corner in _corners(spot)]
    middle = staging.corner + staging.extent / 2  # it stays the middle, as the room was found so
    half_extent = abs(np.array(reach) - middle).max(axis=0)
    layers = [layer.placed(1, *(half_extent - middle)) for layer in layers]
    return replace(drawing, layers=layers, extent=tuple((2 * half_extent).tolist()), margin=0)
