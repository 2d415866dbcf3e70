"""A flat maze as one watertight solid: a base with the walls on it, in millimetres."""

from typing import Any

from hedgerow.drawing import solids
from hedgerow.formats.fabrication import millimetres
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, number

# The base stands out from the walls by this share of a cell. Faces that only nearly coincided
# would leave slivers, which STL's coarse numbers turn into holes.
RIM = 0.04

_SPARES = millimetres.Spares(2 * RIM)
_POCKET_RADIUS, _POCKET_DEPTH = 0.42, 0.25  # of the ball, which a shake frees again
_RING_RADII = (0.42, 0.3)  # of the ball, for the groove round the start
_LOWEST_WALL = 0.6  # of the ball
_DEEPEST_HOLLOW = 0.6  # of the base
_GROOVE_MM, _LEAST_FLOOR_MM = 0.5, 1.2
_BASE_MM, _HEIGHT_MM = 2, 6

OPTIONS = (
    *millimetres.SCALE,
    millimetres.WALL,
    millimetres.BALL,
    number("height_mm", "The height of the walls above the base; 6 by default.", 0.1, 1000),
    number("base_mm", "The thickness of the base; 2 by default.", 0.1, 1000),
)


def sizes_of(maze: MazeData, options: Values) -> millimetres.Sizes:
    return millimetres.sized(maze.plan, options, _SPARES)


def heights(grid: Grid, options: Values) -> tuple[float, float]:
    """The height of the base, and that of the walls above it."""
    millimetres.cell_and_wall(grid, options, _SPARES)
    ball, height = options["ball_mm"] or 0, options["height_mm"]
    if height and height < _LOWEST_WALL * ball:
        raise MazeError(
            "a ball of {ball:g} mm would roll over walls under {height:.3g} mm high",
            "height_mm",
            ball=ball,
            height=_LOWEST_WALL * ball,
        )
    base = options["base_mm"] or max(_BASE_MM, _POCKET_DEPTH * ball + _LEAST_FLOOR_MM)
    return base, height or (millimetres.room_for(ball) if ball else _HEIGHT_MM)


def _hollows(sizes: millimetres.Sizes, ball: float, base_mm: float) -> Any:
    """A ring that marks the start, and the finish's pocket."""
    plan, cell = sizes.plan, sizes.cell

    def sunk(section: Any, depth: float) -> Any:
        depth = min(depth, _DEEPEST_HOLLOW * base_mm)
        return section.extrude(depth + 1).translate((0, 0, base_mm - depth))

    outer, inner = (solids.disc_at(plan, cell, plan.start, share * ball) for share in _RING_RADII)
    pocket = solids.disc_at(plan, cell, plan.finish, _POCKET_RADIUS * ball)
    return sunk(outer - inner, _GROOVE_MM) + sunk(pocket, _POCKET_DEPTH * ball)


def solid(sizes: millimetres.Sizes, options: Values) -> Any:
    """A manifold3d Manifold of the base and the walls, which reach halfway down into it."""
    plan, cell, wall, _, ball = sizes
    base_mm, height = heights(plan.grid, options)
    section = (
        solids.toy_walls(plan, cell, wall, ball) if ball else solids.wall_section(plan, cell, wall)
    )
    walls = section.extrude(height + base_mm / 2).translate((0, 0, base_mm / 2))
    base = solids.base_section(plan, cell, wall / 2 + RIM * cell)
    if len(base.decompose()) > 1:
        raise MazeError("this maze is in separate pieces, so it cannot be one solid")
    floor = base.extrude(base_mm)
    if ball:
        floor -= _hollows(sizes, ball, base_mm)
    return floor + walls
