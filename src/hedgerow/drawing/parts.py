"""The paths that make up a picture of a maze, on any grid, in units of a cell."""

import numpy as np

from hedgerow.drawing.paths import Paths
from hedgerow.engine.strokes import join_segments
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.geometry import FIXED, FIXED_TWIN, Segments
from hedgerow.grids.plan import Door, Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes, Floats, Ints

BEND = 0.4  # how far from a turn its curve begins
_PORCH = 0.5  # cells from a passage to where a line turns towards it
_BYTES_A_CELL = 600
_FROM_A_CURVE = 0.005  # cells by which a straight stretch may stray


def walls(grid: Grid, openings: Bytes) -> Paths:
    """Every wall once, joined into long strokes."""
    found = wall_segments(grid, openings)
    ends = np.column_stack((found.tails, found.heads)).astype(np.int32)
    if (is_twin := found.sides == FIXED_TWIN).any():  # it is drawn only if its cell beyond is gone
        ends = ends[~is_twin | ~np.isin(ends @ (1, 1j), ends[:, ::-1] @ (1, 1j))]
    chord = grid.geometry.corner_points(ends[:, 1]) - grid.geometry.corner_points(ends[:, 0])
    degrees = np.degrees(np.arctan2(chord[:, 1], chord[:, 0])).round().astype(np.int32)
    headings = np.column_stack((degrees, degrees + 180)) % 360
    order, begins = join_segments(
        ends.reshape(-1), headings.reshape(-1), grid.geometry.corner_count
    )
    tails, heads = ends.flat[order], ends.flat[order ^ 1]
    return _chained(grid, tails, heads, np.flatnonzero(begins)).without_straight_joints()


def straight_walls(plan: Plan) -> Floats:
    """The two ends of each straight stretch of a maze's walls, as (n, 2, 2)."""
    limits.DRAWN_CELLS.check(plan.grid.size)
    with limits.memory_for(_BYTES_A_CELL * plan.grid.size, "drawing this maze"):
        lines = walls(plan.grid, plan.openings()).flattened(_FROM_A_CURVE)
        heads = np.flatnonzero(~lines.begins)
        return np.stack((lines.points[heads - 1], lines.points[heads]), axis=1)


def wall_segments(grid: Grid, openings: Bytes) -> Segments:
    """The walls side by side. Their owners are cells, and the lower cell owns one between two."""
    topology, cells = grid.topology, np.flatnonzero(grid.topology.members)
    closed = (topology.faces() & ~openings)[cells]
    shared = (topology.sides & ~topology.sides_of(*LinkKind))[cells]
    for side in topology.clockwise:
        is_higher = topology.neighbours(cells, side) < cells
        closed &= ~np.where(is_higher, shared & 1 << side, 0)
    fixed = 1 << FIXED if grid.mask is None else 1 << FIXED | 1 << FIXED_TWIN
    found = grid.geometry.segments(cells, closed | np.uint16(fixed), topology.clockwise)
    return found._replace(owners=cells[found.owners])


def sides(grid: Grid, tails: Ints, heads: Ints) -> Paths:
    """A path for each side, from corner to corner."""
    points = grid.geometry.corner_points(np.column_stack((tails, heads)).ravel())
    bends = np.column_stack((np.zeros(len(tails)), grid.geometry.bends(tails, heads)))
    return Paths(points, bends.ravel(), np.tile([True, False], len(tails)))


def floors(grid: Grid, cells: Ints) -> Paths:
    """The closed outline of each cell, clockwise."""
    tails, heads, owners, _ = grid.outlines(cells)
    begins = (np.diff(owners, prepend=-1) != 0) | (tails != np.roll(heads, 1))
    return _chained(grid, tails, heads, np.flatnonzero(begins))


def _chained(grid: Grid, tails: Ints, heads: Ints, firsts: Ints) -> Paths:
    """Paths of sides that follow on from each other, with a new path at each of `firsts`."""
    return Paths(
        grid.geometry.corner_points(np.insert(heads, firsts, tails[firsts])),
        np.insert(grid.geometry.bends(tails, heads), firsts, 0),
        np.insert(np.zeros(len(heads), bool), firsts, True),
    )


def middles(grid: Grid, cells: Ints, sides: Ints) -> Floats:
    """The middle of one side of each cell."""
    points = np.empty((len(cells), 2))
    for side in np.unique(sides).tolist():
        points[sides == side] = grid.side_points(cells[sides == side], side)[1]
    return points


def spokes(grid: Grid, wanted: Ints, beyond: float = 0) -> Paths:
    """A line from the centre of each cell to the middle of each of its `wanted` sides."""
    cells, sides = np.nonzero(wanted[:, None] >> np.arange(8) & 1)
    centres, ends = grid.geometry.centres(cells), middles(grid, cells, sides)
    return Paths.pairs(np.hstack((centres, ends + (ends - centres) * beyond)).reshape(-1, 2))


def across(grid: Grid, wanted: Ints, beyond: float = 0) -> Paths:
    """A line over each cell that has two `wanted` sides, from one of them to the other."""
    halves = spokes(grid, wanted, beyond)
    return Paths.pairs(halves.points[~halves.begins])


def trail(grid: Grid, path: Ints, through_sides: bool = False, bend: float = BEND) -> Paths:
    """A line along a path. It breaks off at a seam, a stair or a bridge, and goes on beyond it."""
    if grid.geometry.is_regular and grid.is_flat and not through_sides:
        return Paths.line(*grid.geometry.route(path)).without_straight_joints().rounded(bend)
    here, there = path[:-1], path[1:]
    leaving = middles(grid, here, grid.topology.sides_to(here, there))
    entering = middles(grid, there, grid.topology.sides_to(there, here))
    centres = grid.geometry.centres(path)
    steps = [leaving, entering, centres[1:]]
    if grid.geometry.has_long_cells and not through_sides:
        steps = _squarely(grid, path, leaving, entering)
    elif not grid.geometry.is_regular and not through_sides:  # or it would zigzag
        centres[1:-1] = (2 * centres[1:-1] + entering[:-1] + leaving[1:]) / 4
    points = np.vstack((centres[:1], np.hstack(steps).reshape(-1, 2)))
    has_moved = np.append(True, np.abs(np.diff(points, axis=0)).sum(axis=1) > 1e-6)
    is_entering = np.arange(len(points) - 1) % len(steps) == len(steps) // 2
    begins = has_moved & np.append(True, is_entering)
    line = Paths(points, np.zeros(len(points)), begins).only(has_moved)
    return line.without_straight_joints().rounded(bend)


def _squarely(grid: Grid, path: Ints, leaving: Floats, entering: Floats) -> list[Floats]:
    """Five points for each step among long cells, which meet each side at right angles."""
    before, after = porches(grid, path[:-1], path[1:]), porches(grid, path[1:], path[:-1])
    centres = grid.geometry.centres(path[1:])
    is_passed = ((after[:-1] - centres[:-1]) * (before[1:] - centres[:-1])).sum(axis=1) < 0
    centres[:-1][~is_passed] = after[:-1][~is_passed]
    return [before, leaving, entering, after, centres]


def porches(grid: Grid, cells: Ints, others: Ints) -> Floats:
    """The point in each cell that lies just before its passage to another."""
    sides, points = grid.topology.sides_to(cells, others), np.empty((len(cells), 2))
    for side in np.unique(sides).tolist():
        tails, middle, heads = grid.side_points(cells[sides == side], side)
        inwards = (heads - tails)[:, ::-1] * (-1, 1)
        points[sides == side] = middle + _PORCH * inwards / np.hypot(*inwards.T).clip(1e-9)[:, None]
    is_a_stair = grid.topology.sides_of(LinkKind.STAIR)[cells] >> sides & 1 == 1
    return np.where(is_a_stair[:, None], grid.geometry.centres(cells), points)


def centre_lines(plan: Plan) -> Paths:
    """Long strokes that run along every passage once, and out by the doors."""
    grid = plan.grid
    ends = grid.topology.pairs(plan.open_sides).astype(np.int32)
    chords = np.diff(grid.geometry.centres(ends.ravel()) @ (1, 1j))[::2]
    headings = (np.angle(chords, deg=True).round().astype(np.int32)[:, None] + [0, 180]) % 360
    order, begins = join_segments(ends.ravel(), headings.astype(np.int32).ravel(), grid.size)
    strokes = np.split(order, np.flatnonzero(begins))[1:]
    paths = (np.append(ends.flat[one[0]], ends.flat[one ^ 1]) for one in strokes)
    doors = spokes(grid, plan.openings() & ~plan.open_sides)
    return Paths.together([*(trail(grid, path, bend=0) for path in paths), doors])


def disc(centre: Floats, radius: float) -> Paths:
    quarters = np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])
    return Paths.line(centre + radius * quarters, np.array([0, 1, 1, 1, 1]) * radius)


def star(centre: Floats, radius: float) -> Paths:
    angles = np.linspace(0, 2 * np.pi, 11)
    reach = radius * np.resize([1, 0.5], 11)
    return Paths.line(centre + np.column_stack((np.sin(angles), -np.cos(angles))) * reach[:, None])


def doorway(grid: Grid, door: Door) -> tuple[Floats, Floats]:
    """The middle of a door, and the direction out of it."""
    tail, _, head = (points[0] for points in grid.side_points(np.array(door[:1]), door[1]))
    across, down = (head - tail) / np.hypot(*(head - tail))
    return (tail + head) / 2, np.array([down, -across])


def arrow(grid: Grid, door: Door, inwards: bool, length: float) -> Paths:
    """An arrow just outside a door."""
    middle, out = doorway(grid, door)
    half = np.array([(0.08, 0), (0.08, 0.33), (0.25, 0.33), (0, 0.7)])
    corners = np.vstack((half, half[-2::-1] * (-1, 1), half[:1]))
    corners[:, 1] = 0.8 - corners[:, 1] if inwards else 0.14 + corners[:, 1]
    return Paths.line(middle + length * corners @ np.array([(-out[1], out[0]), out]))
