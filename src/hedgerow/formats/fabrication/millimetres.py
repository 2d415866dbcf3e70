"""Real sizes, for plotters, lasers and 3D printers."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import openings
from hedgerow.drawing import parts, style
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import places_within
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values, number

SCALE = (
    number("cell_mm", "Millimetres from one wall to the next; 8 by default.", 0.2, 1000),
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
_POINT_SPACING = 0.06  # cells


class Spares(NamedTuple):
    """What the whole width holds besides the cells and one wall."""

    cells: float = 0
    mm: float = 0


class Sizes(NamedTuple):
    plan: Plan  # as it is built
    cell: float
    wall: float
    opening: float  # the narrowest
    ball: float | None

    def remark(self) -> str:
        text = f"The narrowest opening is {math.floor(round(self.opening * 10, 6)) / 10:g} mm"
        sizes = f"cells of {self.cell:.3g} mm and walls of {self.wall:.3g} mm"
        return f"{text}, with {sizes}."


def room_for(ball: float) -> float:
    """With clearance for a printer's or a cutter's error."""
    return ball + max(1, ball / 8)


def cell_and_wall(grid: Grid, options: Values, spares: Spares) -> tuple[float, float]:
    """As they were asked for, before any ball has its say."""
    cell, width, wall = options["cell_mm"], options["width_mm"], options["wall_mm"] or 0
    if width:
        cells = grid.geometry.extent[0] + spares.cells + (0 if wall else _WALL_SHARE)
        if (cell := (width - wall - spares.mm) / cells) < 0.2:
            raise MazeError(f"{width:g} mm is too narrow for a {grid}", "width_mm")
    if not options.get("ball_mm"):
        style.require_corridor(cell or _CELL_MM, wall, "wall_mm")
    return cell or _CELL_MM, wall or (cell or _CELL_MM) * _WALL_SHARE


def sized(plan: Plan, options: Values, spares: Spares) -> Sizes:
    cell, wall = cell_and_wall(plan.grid, options, spares)
    if ball := options.get("ball_mm"):
        plan = replace(plan, doors=())
    gap = _narrowest(plan)
    if ball:
        cell, wall = _for_a_ball(plan.grid, min(gap, 1), options, spares)
    if gap * cell - wall < _LEAST_OPENING:
        fault = f"walls of {wall:.3g} mm would close an opening that is {gap * cell:.3g} mm wide"
        raise MazeError(f"{fault}; use thinner walls or larger cells", "wall_mm")
    return Sizes(plan, cell, wall, gap * cell - wall, ball)


def _for_a_ball(grid: Grid, gap: float, options: Values, spares: Spares) -> tuple[float, float]:
    """Where the size is given, the walls may get thinner to make room."""
    ball, given = options["ball_mm"], options["wall_mm"]
    walls = [given] if given else np.linspace(max(ball / 3, 1.6), _THINNEST_TOY_WALL, 13).tolist()
    if not options["cell_mm"] and not options["width_mm"]:
        return math.ceil((room_for(ball) + walls[0]) / gap * 10) / 10, walls[0]
    for wall in walls:
        cell = cell_and_wall(grid, options | {"wall_mm": wall}, spares)[0]
        if gap * cell - wall >= room_for(ball) - 1e-9:
            return cell, wall
    needed = (room_for(ball) + wall) / gap
    name = "cell_mm" if options["cell_mm"] else "width_mm"
    if name == "width_mm":
        needed = needed * (grid.geometry.extent[0] + spares.cells) + wall + spares.mm
    fault = f"a ball of {ball:g} mm needs openings of {room_for(ball):.3g} mm"
    fault += f", and the narrowest would be {max(gap * cell - wall, 0):.2g} mm"
    advice = f"give {Mention(name, f'{math.ceil(needed * 10) / 10:g}')} or more, or no size"
    raise MazeError(f"{fault}; {advice}", name)


def _narrowest(plan: Plan) -> float:
    """In cells, between thin walls. An organic outline may narrow within a cell, too."""
    grid = plan.grid
    if grid.has(LinkKind.STAIR):
        return openings.narrowest_side(grid)
    at_sides = openings.narrowest_side(grid, plan.openings())
    if grid.geometry.is_regular or grid.cell_count < 2:
        return at_sides
    lines = parts.walls(grid, plan.open_sides)
    tails, heads = lines.points[:-1][~lines.begins[1:]], lines.points[1:][~lines.begins[1:]]
    counts = np.ceil(np.hypot(*(heads - tails).T) / _POINT_SPACING).astype(int) + 1
    shares = places_within(counts) / np.maximum(counts - 1, 1).repeat(counts)
    points = tails.repeat(counts, 0) + (heads - tails).repeat(counts, 0) * shares[:, None]
    centres = grid.geometry.centres(np.flatnonzero(grid.topology.members))
    return min(at_sides, openings.narrowest_neck(np.unique(points.round(6), axis=0), centres))
