"""Reads a straight-on picture of a rectangular maze, or refuses it.

The edges of the ink suggest a few grids. One counts only if every cell in it is plainly clear, and
every side plainly wall or plainly open.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.formats import from_tiles
from hedgerow.formats.image.scan import rulings
from hedgerow.formats.image.scan.ink import Ink, inks
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Bools, Bytes, Ints
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

# Darkness, out of 255: the most for a floor, and how much more is still floor or surely wall.
_DARKEST_FLOOR, _STILL_OPEN, _SURELY_WALL = 110, 28, 56
_MOST_PIXELS_TO_ENLARGE = 1_000_000


def read(picture: "Image") -> Plan:
    ways = []
    for ink in inks(picture):
        if plan := _as_lattice(ink):
            return plan
        ways.append(ink)
    for ink in ways:  # where cells are a few pixels wide, edges must be found within a pixel
        if ink.darkness.size <= _MOST_PIXELS_TO_ENLARGE and (plan := _as_lattice(ink.enlarged(4))):
            return plan
    for ink in ways:
        if not ink.light_walls and (plan := _as_tile_map(ink)):
            return plan
    raise MazeError(
        "cannot read a maze's grid in this picture with confidence; it must show one straight-on, "
        "rectangular maze of square cells, so crop away any title or frame"
    )


def _as_lattice(ink: Ink) -> Plan | None:
    for threshold in (128, 64):  # walls thinner than a pixel come out pale
        if not (part := ink.cropped(threshold)):
            continue
        for down, across in rulings.lattices(part.darkness >= threshold):
            # Read this way, the corridors of any maze on a dark ground are a maze too.
            if ink.light_walls and not (down.has_thin_walls and across.has_thin_walls):
                continue
            rows, columns = down.cuts(), across.cuts()
            tiles = _lattice_tiles(part.darkness, rows, columns)
            if tiles is None:
                continue
            if rulings.stretch((down, across)) < 0.04 or _shows_its_lines(tiles):
                _add_marks(tiles, part, rows, columns, t.CELLS)
                return from_tiles.lattice(tiles)
    return None


def _lattice_tiles(darkness: Bytes, rows: Ints, columns: Ints) -> Bytes | None:
    lying, upright = _strongest(darkness, rows, columns), _strongest(darkness.T, columns, rows)
    cells = np.maximum(lying[1::2], upright[1::2].T).reshape(-1)
    marked = 2 if cells.size >= 25 else 0  # a dark start and finish
    floor = np.partition(cells, cells.size - 1 - marked)[-1 - marked]
    if floor > _DARKEST_FLOOR:
        return None
    tiles = np.zeros((len(rows) - 1, len(columns) - 1), np.uint8)
    for sides, place in ((lying[::2], tiles[::2, 1::2]), (upright[::2], tiles[1::2, ::2].T)):
        # A wall is about as dark as the others in its line; a paler one has a gap in it.
        above = sides - floor
        darkest = above.max(axis=1, keepdims=True)
        place[:] = above >= np.maximum(0.6 * darkest, max(0.35 * darkest.max(), _SURELY_WALL))
        if ((place == t.FLOOR) & (above > np.maximum(0.3 * darkest, _STILL_OPEN))).any():
            return None
    posts = _maxima(_maxima(darkness, rows)[::2].T, columns)[::2].T
    tiles[t.POSTS] = posts > floor + _STILL_OPEN
    # A grid finer than the true one has few of its posts, and a wall always has both of its own.
    inner, touched = tiles[t.POSTS][1:-1, 1:-1], t.arms(tiles == t.WALL)[t.POSTS] != 0
    if (inner.size and inner.mean() < 0.7) or (touched & (tiles[t.POSTS] == t.FLOOR)).any():
        return None
    return tiles if _is_walled_in(tiles) else None


def _strongest(darkness: Array, rows: Ints, columns: Ints) -> Array:
    """For each band of rows in each column of cells, the darkest line that crosses the column."""
    means = _means(darkness.T, columns[1:-1:2], columns[2:-1:2]).T
    return _maxima(means, rows).astype(np.int16)


def _maxima(values: Array, cuts: Ints) -> Array:
    """The greatest in each band of rows."""
    maxima, lengths = values[cuts[:-1]], np.diff(cuts)
    for step in range(1, lengths.max()):
        longer = lengths > step
        maxima[longer] = np.maximum(maxima[longer], values[cuts[:-1][longer] + step])
    return maxima


def _means(values: Array, firsts: Ints, ends: Ints) -> Array:
    """The mean of each run of rows."""
    lengths = ends - firsts
    if (lengths == 1).all():
        return values[firsts]
    total = np.zeros((len(firsts), values.shape[1]), np.float32)
    for step in range(lengths.min()):  # the odd longer run loses its last row
        total += values[firsts + step]
    means: Array = total / lengths.min()
    return means


def _tile_means(values: Array, rows: Ints, columns: Ints) -> Array:
    """The mean of each tile, leaving out its blurred rim."""
    for cuts in (rows, columns):
        rim = (np.diff(cuts) + 1) // 4
        values = _means(values, cuts[:-1] + rim, cuts[1:] - rim).T
    return values


def _as_tile_map(ink: Ink) -> Plan | None:
    part = ink.cropped(128)
    lines = part and rulings.equal_tiles(part.darkness >= 128)
    if not part or not lines:
        return None
    darkness = _tile_means(part.darkness, *lines)
    tiles: Bytes = np.ascontiguousarray(darkness >= 128).view(np.uint8)
    if ((darkness > 64) & (darkness < 192)).any() or not _is_walled_in(tiles) or tiles.all():
        return None
    # Any two-tone picture is a map of one-pixel tiles, so ask for a maze's narrow corridors.
    floor: Bools = tiles == t.FLOOR
    wide = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    if len(tiles) > len(part.darkness) / 3 and wide.sum() > 0.1 * floor.sum():
        return None
    _add_marks(tiles, part, *lines, np.s_[:, :])
    return from_tiles.read_tiles(tiles)


def _add_marks(tiles: Bytes, ink: Ink, rows: Ints, columns: Ints, places: Any) -> None:
    """One green and one red tile are the endpoints; more of a colour are a drawn path."""
    for code, found in ink.marks.items():
        marked = (_tile_means(found, rows, columns) > 0.3)[places] & (tiles[places] != t.WALL)
        if marked.sum() == 1:
            tiles[places][marked] = code


def _shows_its_lines(tiles: Bytes) -> bool:
    """Long bare corridors could be cut into any number of cells, unless those are square."""
    return all(turned[::2, 1::2].any(axis=1).mean() > 0.8 for turned in (tiles, tiles.T))


def _is_walled_in(tiles: Bytes) -> bool:
    edges = (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1])
    gaps = sum(int((edge != t.WALL).sum()) for edge in edges)
    return gaps <= min(max(3, sum(map(len, edges)) // 12), 8)
