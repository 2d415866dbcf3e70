"""Refuses a picture whose ways are linked in a manner that a flat maze's are not."""

from itertools import product

import numpy as np
from PIL import Image

from hedgerow.analysis import routes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Square, spelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Bools, Ints
from hedgerow.support.errors import MazeError

_WORKING_SIDE = 1000  # pixels; a picture of twice this is halved
_NARROWEST_WAY = 6  # pixels; anything finer is grain or lettering
_THICKEST_EDGE = 0.5  # of a bridge's width; a tile map's walls are as thick as its ways
_MOST_LOOSE = 0.02  # of the edges: walls often have one room on both sides, outlines never
_TILTS = np.arange(-6, 6.1, 0.5)  # degrees
_OUTER_WALL = 0.2  # of the most ink in any line; an arrow or a speck has less
_STRAIGHT_WALL = 0.25  # of its length; less of a round wall lies in any one line
_GAP_DEPTH = 0.6  # cells; the next wall is a whole cell in
_FEWEST_GAPS = 2  # in a seam; one pair of facing gaps is only two doors
_OWN_DOOR = 2  # corridors; a gap that is no further from an end is its door
_MOST_UNMATCHED = 0.4  # of a seam's gaps, where marks hide some; chance leaves more


def ink_of(picture: Image.Image) -> Bools:
    """The rarer of a picture's two tones, in any light."""
    grey = picture.convert("L")
    light = grey.resize((6, 6), Image.Resampling.BOX).resize(grey.size, Image.Resampling.BILINEAR)
    detail = np.asarray(grey, np.int16) - np.asarray(light) // 2
    dark: Bools = detail < np.percentile(detail[::3, ::3], (1, 99)).mean()
    return dark if dark.mean() < 0.5 else ~dark


def _small_ink(picture: Image.Image) -> tuple[Bools, int]:
    step = max(max(picture.size) // _WORKING_SIDE, 1)
    return ink_of(picture.convert("L").reduce(step)), step


def refuse_crossings(picture: Image.Image) -> None:
    """Raise an error if ways in the picture pass over each other."""
    ink, step = _small_ink(picture)
    for ways in (~ink, ink):  # between outlines, or as solid pipes
        grid = Square(ways.shape[1], ways.shape[0], ways)
        regions = routes.regions(Plan(grid, grid.topology.sides))[0].reshape(ways.shape)
        if places := [*_bridges(regions), *_bridges(regions.T)[:, ::-1]]:
            raise MazeError(
                "ways pass over each other in this maze, as at pixel {place}, "
                "which Hedgerow cannot follow in a picture",
                place=spelled(places[0] * step),
            )


def refuse_seams(picture: Image.Image) -> None:
    """Raise an error if the maze in the picture has wrapped edges."""
    ink = _levelled(_small_ink(picture)[0])
    if _has_seam(ink) or _has_seam(ink.T):
        raise MazeError(
            "the gaps in this maze's opposite walls face each other, so its edges seem to wrap "
            "round, which Hedgerow cannot follow in a picture"
        )


def refuse_ways_round(maze: MazeData, gaps: Ints) -> None:
    """Raise an error if only a way through spare gaps in the outer wall could join the ends.

    `gaps` are the cells that lie open to the outside. To say "no path" might then be wrong.
    """
    plan, source = maze.plan, maze.source
    if not source or plan.start is None or plan.finish is None or not len(gaps):
        return
    ends = np.array([plan.start, plan.finish])
    offsets = source.points(plan, gaps)[:, None] - source.points(plan, ends)
    if np.linalg.norm(offsets, axis=2).min(axis=1).max() <= _OWN_DOOR * source.corridor:
        return
    regions = routes.regions(plan)[0]
    if regions[plan.start] != regions[plan.finish] and np.isin(regions[ends], regions[gaps]).all():
        raise MazeError(
            "no path joins this maze's ends inside its outer wall, but that wall has other gaps; "
            "in a picture, Hedgerow cannot follow a way that goes outside or wraps round the edges"
        )


def _bridges(regions: Ints) -> Ints:
    """The pixels where a level way stops at an upright one as wide, and goes on beyond it.

    Plain walls form this figure too, but then its four corners belong to the same floor.
    """
    rows, edges = np.nonzero(np.diff(regions >= 0))
    stop, left, right, resume = (edges[first:][: max(len(edges) - 3, 0)] for first in range(4))
    y, x, width, edge = rows[:-3], (left + right + 1) / 2, right - left, left - stop
    fits = (rows[3:] == y) & (width >= _NARROWEST_WAY) & (edge < _THICKEST_EDGE * width)
    fits &= abs(resume - right - edge) <= 1 + edge // 3
    before = regions[y, stop]
    loose = edge[fits & (before == regions[y, right]) & ~np.isin(before, (-1, regions[0, 0]))]
    fits &= before != regions[y, resume + 1]
    if not fits.any():
        return np.empty((0, 2), int)
    y, x, width, edge = (values[fits] for values in (y, x, width, edge))

    def at(values: Ints, across: Array | float, down: Array | float) -> Ints:
        places = np.rint([y + down, x + across]).astype(int).T.clip(0, np.subtract(values.shape, 1))
        found: Ints = values[tuple(places.T)]
        return found

    # The bridge runs straight on, both stumps are as wide, and no corner is part of these three.
    stump, corner = 0.6 * width + edge + 1, 0.5 * width + 1.5 * edge + 1
    ways = [at(regions, across, 0) for across in (-stump, 0, stump)]
    walls_above, fits = (regions < 0).cumsum(axis=0, dtype=np.int32), np.min(ways, axis=0) >= 0
    corners = []
    for side, end, out, up in product((-1, 1), (-1, 1), (0, width / 6), (0, width / 6)):
        for across, down in ((side * out, stump + up), (side * (stump + out), up)):
            fits &= at(walls_above, across, end * down) == at(walls_above, across, 0)
        fits &= at(regions, side * (width + edge) / 2, end * 2 * up) < 0
        fits &= at(walls_above, side * stump, end * corner) != at(walls_above, side * stump, 0)
        corners.append(at(regions, side * (corner + out), end * (corner + up)))
    is_apart = (np.array(corners)[:, None] != ways).all(axis=1)
    # A door joins its way to the paper round the maze, which may reach some of the corners.
    has_others = (is_apart & np.greater_equal(corners, 0)).mean(axis=0) >= 0.5
    fits &= (is_apart | (has_others & np.equal(corners, regions[0, 0]))).all(axis=0)
    fits &= np.sort(loose).searchsorted(edge + 1, "right") < _MOST_LOOSE * len(edges)
    return np.column_stack((x[fits].astype(int), y[fits]))


def _levelled(ink: Bools) -> Bools:
    """The ink, turned so that its columns are at their sharpest."""
    y, x = np.nonzero(ink[::7])
    slants = (x + 7 * y * np.tan(np.radians(tilt)) + len(ink) for tilt in _TILTS)
    tilt = _TILTS[np.argmax([np.square(np.bincount(one.astype(int))).sum() for one in slants])]
    return np.asarray(Image.fromarray(ink).rotate(tilt, expand=True))


def _has_seam(ink: Bools) -> bool:
    """Whether the left and right walls have several gaps, in the same places."""
    pitches = np.diff(np.flatnonzero(ink[:, 1:] > ink[:, :-1]))
    if not len(pitches):
        return False
    depth, counts = int(_GAP_DEPTH * np.percentile(pitches, 25)) + 1, ink.sum(axis=0)
    first, last = np.flatnonzero(counts >= _OUTER_WALL * counts.max())[[0, -1]]
    if last - first < depth:
        return False
    left, right = ink[:, first:][:, :depth], ink[:, last::-1][:, :depth]
    walls = np.flatnonzero((left | right).any(axis=1))
    if min(side.sum(axis=0).max() for side in (left, right)) < _STRAIGHT_WALL * np.ptp(walls):
        return False
    gaps = np.column_stack((walls[:-1], walls[1:]))[np.diff(walls) > depth]
    # A notch, or the space between two inset corridors, has walls that run in from both its lips.
    lips = (np.s_[max(row - depth // 2, 0) : row + depth // 2 + 1, -1] for row in gaps.flat)
    if len(gaps) < _FEWEST_GAPS or all(left[lip].any() and right[lip].any() for lip in lips):
        return False
    unmatched = np.count_nonzero(left.any(axis=1) != right.any(axis=1))
    return bool(unmatched < _MOST_UNMATCHED * min(np.diff(gaps).sum(), len(walls)))
