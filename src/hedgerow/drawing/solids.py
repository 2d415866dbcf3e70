"""Walls with real thickness, as closed outlines in millimetres with y upwards."""

from typing import Any

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.paths import Paths
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats
from hedgerow.support.extras import import_extra

_TOLERANCE = 0.003  # cells
# A little under and over a ball's radius, as shares of its diameter.
_TIGHT_RADIUS, _LOOSE_RADIUS = 0.49, 0.52
_POINTS_A_CAP, _POINTS_A_DISC = 7, 48


def wall_section(plan: Plan, cell: float, thickness: float) -> Any:
    """A manifold3d CrossSection of the walls."""
    manifold = import_extra("manifold3d")
    lines = upright(parts.walls(plan.grid, plan.openings()), plan, cell)
    stretch = ~lines.begins[1:] & np.diff(lines.points, axis=0).any(axis=1)
    tails, heads = lines.points[:-1][stretch], lines.points[1:][stretch]
    along = (heads - tails) / np.hypot(*(heads - tails).T)[:, None] * thickness / 2
    across = along[:, ::-1] * (1, -1)
    # Each stretch becomes a bar: with square ends on the square grid, and elsewhere round ones.
    turns = np.linspace(0, np.pi, _POINTS_A_CAP)
    cap = [(1, 1), (-1, 1)] if plan.grid.geometry.sharp else np.c_[np.cos(turns), np.sin(turns)]
    ends = np.stack([sideways * across + onwards * along for sideways, onwards in cap], axis=1)
    bars = np.concatenate((heads[:, None] + ends, tails[:, None] - ends), axis=1)
    return manifold.CrossSection(list(bars)).simplify(_TOLERANCE * min(cell, 3 * thickness))


def base_section(plan: Plan, cell: float, beyond: float) -> Any:
    """A CrossSection of the floor, reaching `beyond` past the middle of the outer wall."""
    manifold = import_extra("manifold3d")
    floors = upright(
        parts.floors(plan.grid, np.flatnonzero(plan.grid.topology.members)), plan, cell
    )
    section = manifold.CrossSection([np.array(ring[:0:-1]) for ring in floors.split()])
    return section.offset(beyond, manifold.JoinType.Miter).simplify(_TOLERANCE * cell)


def toy_walls(plan: Plan, cell: float, thickness: float, ball: float) -> Any:
    """The walls, with any nook filled in that a ball could lie in but never reach."""
    walls = wall_section(plan, cell, thickness)
    if plan.grid.geometry.is_regular:
        return walls
    # Where the ball's centre can be. All but the largest piece of that is out of reach.
    centres = (base_section(plan, cell, 0) - walls).offset(-_TIGHT_RADIUS * ball)
    main, *nooks = sorted(centres.decompose(), key=lambda piece: -piece.area())
    for nook in nooks:
        walls += nook.offset(_LOOSE_RADIUS * ball) - main.offset(_LOOSE_RADIUS * ball)
    return walls.simplify(_TOLERANCE * min(cell, 3 * thickness))


def disc_at(plan: Plan, cell: float, at: int | None, radius: float) -> Any:
    """A CrossSection round the middle of a cell."""
    centre = upright(Paths.line(plan.grid.geometry.centres(np.array([at]))), plan, cell).points[0]
    disc = import_extra("manifold3d").CrossSection.circle(radius, _POINTS_A_DISC)
    return disc.translate(tuple(centre))


def upright(paths: Paths, plan: Plan, cell: float) -> Paths:
    """The paths as straight lines in millimetres, with y upwards."""
    flat = paths.flattened(_TOLERANCE)
    points = flat.points * (cell, -cell) + (0, plan.grid.geometry.extent[1] * cell)
    return Paths(points, flat.bends, flat.begins)


def rings(section: Any) -> list[Floats]:
    return [np.asarray(ring, float) for ring in section.to_polygons()]
