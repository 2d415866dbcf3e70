"""The paths that make up a picture of a maze, on any grid, in units of a cell."""

import numpy as np

from hedgerow.drawing.paths import Paths
from hedgerow.engine.strokes import join_segments
from hedgerow.grids import Grid
from hedgerow.grids.plan import Door
from hedgerow.support.arrays import Bytes, Floats, Ints


def walls(grid: Grid, openings: Bytes) -> Paths:
    """Every wall once, joined into long strokes."""
    closed = (grid.topology.faces() & ~openings) * grid.topology.members
    segments = []
    for side in grid.topology.clockwise:
        cells = np.flatnonzero(closed & (1 << side))
        shared = grid.topology.sides[cells] & (1 << side) != 0
        own = cells[~shared | (grid.topology.neighbours(cells, side) > cells)]
        segments.append(np.column_stack(grid.geometry.side_corners(own, side)))
    ends = np.concatenate(segments).astype(np.int32)
    chord = grid.geometry.corner_points(ends[:, 1]) - grid.geometry.corner_points(ends[:, 0])
    degrees = np.degrees(np.arctan2(chord[:, 1], chord[:, 0])).round().astype(np.int32)
    headings = np.column_stack((degrees, degrees + 180)) % 360
    order, begins = join_segments(
        ends.reshape(-1), headings.reshape(-1), grid.geometry.corner_count
    )
    tails, heads = ends.flat[order], ends.flat[order ^ 1]
    return _chained(grid, tails, heads, np.flatnonzero(begins)).without_straight_joints()


def floors(grid: Grid, cells: Ints) -> Paths:
    """The closed outline of each cell, clockwise."""
    has = (grid.topology.faces()[cells, None] >> np.array(grid.topology.clockwise) & 1) == 1
    corners = np.stack(
        [grid.geometry.side_corners(cells, side) for side in grid.topology.clockwise], axis=-1
    )
    tails, heads = corners[0][has], corners[1][has]
    counts = has.sum(axis=1)
    return _chained(grid, tails, heads, np.cumsum(counts) - counts)


def _chained(grid: Grid, tails: Ints, heads: Ints, firsts: Ints) -> Paths:
    """Sides that follow on from each other, with a new path at each of `firsts`."""
    return Paths(
        grid.geometry.corner_points(np.insert(heads, firsts, tails[firsts])),
        np.insert(grid.geometry.bends(tails, heads), firsts, 0),
        np.insert(np.zeros(len(heads), bool), firsts, True),
    )


def sides(grid: Grid, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
    """Where one side of each cell begins, its middle and where it ends, going clockwise."""
    corners = grid.geometry.side_corners(cells, side)
    tails, heads = map(grid.geometry.corner_points, corners)
    chords, radii = heads - tails, grid.geometry.bends(*corners)
    lengths = np.maximum(np.hypot(*chords.T), 1e-9)
    bulges = radii - np.sign(radii) * np.sqrt(np.maximum(radii**2 - lengths**2 / 4, 0))
    return (
        tails,
        (tails + heads) / 2 + chords[:, ::-1] * (1, -1) * (bulges / lengths)[:, None],
        heads,
    )


def spokes(grid: Grid, wanted: Ints) -> Paths:
    """A line from the centre of each cell to the middle of each of its `wanted` sides."""
    ends = []
    for side in grid.topology.clockwise:
        cells = np.flatnonzero(wanted >> side & 1)
        ends.append(np.hstack((grid.geometry.centres(cells), sides(grid, cells, side)[1])))
    points = np.concatenate(ends).reshape(-1, 2)
    return Paths(points, np.zeros(len(points)), np.arange(len(points)) % 2 == 0)


def trail(grid: Grid, path: Ints) -> Paths:
    return Paths.line(*grid.geometry.route(path)).without_straight_joints().rounded(0.4)


def disc(centre: Floats, radius: float) -> Paths:
    quarters = np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])
    return Paths.line(centre + radius * quarters, np.array([0, 1, 1, 1, 1]) * radius)


def star(centre: Floats, radius: float) -> Paths:
    angles = np.linspace(0, 2 * np.pi, 11)
    reach = radius * np.resize([1, 0.5], 11)
    return Paths.line(centre + np.column_stack((np.sin(angles), -np.cos(angles))) * reach[:, None])


def arrow(grid: Grid, door: Door, inwards: bool) -> Paths:
    """An arrow just outside a door."""
    cell, side = door
    tail, head = grid.geometry.corner_points(
        np.concatenate(grid.geometry.side_corners(np.array([cell]), side))
    )
    along = (head - tail) / np.hypot(*(head - tail))
    out = np.array([along[1], -along[0]])
    half = np.array([(0.08, 0), (0.08, 0.33), (0.25, 0.33), (0, 0.7)])
    corners = np.vstack((half, half[-2::-1] * (-1, 1), half[:1]))
    corners[:, 1] = 0.8 - corners[:, 1] if inwards else 0.14 + corners[:, 1]
    return Paths.line((tail + head) / 2 + corners @ np.array([along, out]))
