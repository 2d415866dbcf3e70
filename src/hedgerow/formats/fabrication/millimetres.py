"""Real sizes, for plotters, lasers and 3D printers."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import openings
from hedgerow.drawing import parts, style
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats, places_within
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import speaking, tr
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values, number

_SMALLEST_CELL_MM = 0.2

SCALE = (
    number(
        "cell_mm", "Millimetres from one wall to the next; 8 by default.", _SMALLEST_CELL_MM, 1000
    ),
    number("width_mm", "The whole width in millimetres, in place of cell_mm.", 1, 100_000),
)
WALL = number(
    "wall_mm",
    "Wall thickness in millimetres; a quarter of a cell, or 0.4 for a plotter.",
    0.05,
    500,
)
BALL = number("ball_mm", "Make a marble maze for a ball of this diameter.", 1, 200)

_CELL_MM, _WALL_SHARE = 8.0, 0.25
_THINNEST_TOY_WALL, _LEAST_OPENING = 0.8, 0.05  # mm
_USUAL_TOY_WALL = 1.6  # mm, or a third of the ball if that is more
_TOY_WALLS_TRIED = 13  # from the usual thickness down to the thinnest
_POINT_SPACING = 0.06  # cells


class Spares(NamedTuple):
    """What the whole width holds besides the cells and one wall."""

    cells: float = 0
    mm: float = 0


class Sizes(NamedTuple):
    """The lengths of a maze as it will be made, in millimetres."""

    plan: Plan  # as it is built
    cell: float
    wall: float
    opening: float  # the narrowest
    ball: float | None

    def remark(self) -> str:
        """What the maker should know, in the language being spoken."""
        return tr(
            "The narrowest opening is {opening:g} mm, "
            "with cells of {cell:.3g} mm and walls of {wall:.3g} mm.",
            opening=math.floor(round(self.opening * 10, 6)) / 10,
            cell=self.cell,
            wall=self.wall,
        )


def in_english(remark: Callable[[Sizes], str], sizes: Sizes) -> str:
    """A remark to write into a file, which must be the same whoever asks for it."""
    with speaking("en"):
        return remark(sizes)


def room_for(ball: float) -> float:
    """The opening that a ball needs, with clearance for a printer's or a cutter's error."""
    return ball + max(1, ball / 8)


def cell_and_wall(grid: Grid, options: Values, spares: Spares) -> tuple[float, float]:
    """The cell's size and the wall's thickness as they were asked for, whatever a ball needs."""
    cell, width, wall = options["cell_mm"], options["width_mm"], options["wall_mm"] or 0
    if width:
        cells = grid.geometry.extent[0] + spares.cells + (0 if wall else _WALL_SHARE)
        cell = (width - wall - spares.mm) / cells
        if cell < _SMALLEST_CELL_MM:
            raise MazeError(
                "{width:g} mm is too narrow for a {grid}", "width_mm", width=width, grid=grid
            )
    cell = cell or _CELL_MM
    if not options.get("ball_mm"):
        style.require_corridor(cell, wall, "wall_mm")
    return cell, wall or cell * _WALL_SHARE


def sized(plan: Plan, options: Values, spares: Spares) -> Sizes:
    cell, wall = cell_and_wall(plan.grid, options, spares)
    if ball := options.get("ball_mm"):
        plan = replace(plan, doors=())
    gap = _narrowest(plan)
    if ball:
        cell, wall = _for_a_ball(plan.grid, min(gap, 1), options, spares)
    if gap * cell - wall < _LEAST_OPENING:
        raise MazeError(
            "walls of {wall:.3g} mm would close an opening that is {opening:.3g} mm wide; "
            "use thinner walls or larger cells",
            "wall_mm",
            wall=wall,
            opening=gap * cell,
        )
    return Sizes(plan, cell, wall, gap * cell - wall, ball)


def _for_a_ball(grid: Grid, gap: float, options: Values, spares: Spares) -> tuple[float, float]:
    """A cell and a wall that let the ball through. At a given size, walls may get thinner."""
    ball = options["ball_mm"]
    walls = [options["wall_mm"]] if options["wall_mm"] else _toy_walls_to_try(ball)
    if not options["cell_mm"] and not options["width_mm"]:
        return _up_to_a_tenth((room_for(ball) + walls[0]) / gap), walls[0]
    for wall in walls:
        cell = cell_and_wall(grid, options | {"wall_mm": wall}, spares)[0]
        if gap * cell - wall >= room_for(ball) - 1e-9:
            return cell, wall
    needed = (room_for(ball) + wall) / gap
    name = "cell_mm" if options["cell_mm"] else "width_mm"
    if name == "width_mm":
        needed = needed * (grid.geometry.extent[0] + spares.cells) + wall + spares.mm
    raise MazeError(
        "a ball of {ball:g} mm needs openings of {room:.3g} mm, and the narrowest would be "
        "{opening:.2g} mm; give {size} or more, or no size",
        name,
        ball=ball,
        room=room_for(ball),
        opening=max(gap * cell - wall, 0),
        size=Mention(name, f"{_up_to_a_tenth(needed):g}"),
    )


def _toy_walls_to_try(ball: float) -> list[float]:
    thickest = max(ball / 3, _USUAL_TOY_WALL)
    walls: list[float] = np.linspace(thickest, _THINNEST_TOY_WALL, _TOY_WALLS_TRIED).tolist()
    return walls


def _up_to_a_tenth(length: float) -> float:
    return math.ceil(length * 10) / 10


@lru_cache(maxsize=1)  # each file asks more than once
def _narrowest(plan: Plan) -> float:
    """The narrowest gap between walls of no thickness, in cells."""
    grid = plan.grid
    if grid.has(LinkKind.STAIR):
        return openings.narrowest_side(grid)
    at_sides = openings.narrowest_side(grid, plan.openings())
    if grid.geometry.is_regular or grid.cell_count < 2:
        return at_sides
    # An organic outline may narrow within a cell, too.
    centres = grid.geometry.centres(np.flatnonzero(grid.topology.members))
    return min(at_sides, openings.narrowest_neck(_points_along_walls(plan), centres))


def _points_along_walls(plan: Plan) -> Floats:
    lines = parts.walls(plan.grid, plan.open_sides)
    tails, heads = lines.points[:-1][~lines.begins[1:]], lines.points[1:][~lines.begins[1:]]
    counts = np.ceil(np.hypot(*(heads - tails).T) / _POINT_SPACING).astype(int) + 1
    shares = places_within(counts) / np.maximum(counts - 1, 1).repeat(counts)
    points = tails.repeat(counts, 0) + (heads - tails).repeat(counts, 0) * shares[:, None]
    return np.unique(points.round(6), axis=0)
