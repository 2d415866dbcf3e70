"""Reads the cells of a straight-on, rectangular maze, where a grid truly fits its ink.

The edges of the ink suggest a few grids. One counts only if every cell in it is plainly clear, and
every side plainly wall or plainly open.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hedgerow.generation.source import Source
from hedgerow.grids import tiles as t
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import MOVES
from hedgerow.reading import from_tiles
from hedgerow.reading.pictures import hues, rulings
from hedgerow.reading.pictures.arrows import Door
from hedgerow.reading.pictures.ink import DARK, PALE, Ink
from hedgerow.support.arrays import Array, Bools, Bytes, Ints, rim
from hedgerow.support.darkness import HALF_DARK
from hedgerow.support.messages import Message

if TYPE_CHECKING:
    from PIL.Image import Image

# Darkness, out of 255: the most for a floor, and how much more is still floor or surely wall.
_DARKEST_FLOOR, _STILL_OPEN, _SURELY_WALL = 110, 28, 56
_CORRIDOR_TILES = 1.3  # a lattice's corridor is wider than its mean tile, as walls are thin
_MOST_PIXELS_TO_ENLARGE, _ENLARGEMENT = 1_000_000, 4
_FEWEST_CELLS_WITH_DARK_MARKS = 25
# Darkness, of the darkest side's: a wall in the same line, a wall in any line, and an open side.
_WHOLE_WALL, _PALEST_LINE, _OPEN_SIDE = 0.6, 0.35, 0.3
_WIDE_POST = 7  # pixels; the walls' blur fills in a narrower one
_FEWEST_POSTS = 0.7  # the share of them that a true grid shows
_FINE_TILE, _MOST_HALLS = 3, 0.1  # pixels, and the share of such tiles' floor that is wide
_FAINTEST_MARK, _PART_OF_A_MARK, _HEART_OF_A_MARK = 0.1, 0.4, 0.8  # of a tile, and of the fullest
_DOORS, _TILES_A_DOOR = (3, 8), 6  # gaps allowed in the outer wall, by the tiles along two sides
BOXES = Message(
    "no maze found in this picture: it has only closed boxes, as squared paper or lettering has"
)


class Cells(NamedTuple):
    plan: Plan
    tiles: Bytes
    lines: tuple[Ints, Ints]  # the middles of the tiles' rows and columns, in the picture
    notes: tuple[str, ...] = ()

    def located_in(self, picture: "Image") -> Source:
        source = from_tiles.located(self.plan, self.tiles, self.lines)
        corridor = np.diff(source.columns).mean() * (_CORRIDOR_TILES if source.is_lattice else 1)
        return replace(source, picture=picture, corridor=float(corridor))

    def doors(self, source: Source) -> list[Door]:
        half_a_cell = np.ptp(source.columns) / self.plan.grid.width / 2
        doors = []
        for cell, side in self.plan.doors:
            middle, outwards = source.points(self.plan, np.array([cell]))[0], np.array(MOVES[side])
            doors.append(Door(cell, middle + half_a_cell * outwards, -outwards))
        return doors


def read(inks: Iterable[Ink], is_maze_alone: bool = False) -> Cells | None:
    def readings() -> Iterator[Cells | None]:
        tried = []
        for ink in inks:
            yield _as_lattice(ink, is_maze_alone)
            tried.append(ink)
        for ink in tried:
            for part in ink.cropped(HALF_DARK, is_maze_alone):
                yield _as_tile_map(part)
            if ink.hues is not None and not is_maze_alone:
                yield _as_tile_map(ink, may_be_open=True)
        for ink in tried:  # where cells are a few pixels wide, edges must be found within a pixel
            if ink.darkness.size <= _MOST_PIXELS_TO_ENLARGE:
                yield _as_lattice(ink.enlarged(_ENLARGEMENT), is_maze_alone)

    return next(filter(None, readings()), None)


def _placed(plan: Plan, tiles: Bytes, ink: Ink, cuts: tuple[Ints, Ints]) -> Cells:
    rows, columns = (
        (origin + (one[:-1] + one[1:]) / 2 * ink.scale).astype(int).clip(0)
        for origin, one in zip(ink.origin, cuts, strict=True)
    )
    return Cells(plan, tiles, (rows, columns))


def _as_lattice(ink: Ink, is_maze_alone: bool) -> Cells | None:
    for threshold in (HALF_DARK, PALE):
        for part in ink.cropped(threshold, is_maze_alone):
            for down, across in rulings.lattices(part.darkness >= threshold):
                cuts = down.cuts(), across.cuts()
                tiles = _lattice_tiles(part.darkness, *cuts)
                if tiles is not None:
                    _add_marks(tiles, part, *cuts, t.CELLS)
                    return _placed(from_tiles.lattice(tiles), tiles, part, cuts)
    return None


def _lattice_tiles(darkness: Bytes, rows: Ints, columns: Ints) -> Bytes | None:
    lying, upright = _strongest(darkness, rows, columns), _strongest(darkness.T, columns, rows)
    cells = np.maximum(lying[1::2], upright[1::2].T).reshape(-1)
    marked = 2 if cells.size >= _FEWEST_CELLS_WITH_DARK_MARKS else 0  # a dark start and finish
    floor = np.partition(cells, cells.size - 1 - marked)[-1 - marked]
    if floor > _DARKEST_FLOOR:
        return None
    tiles = np.zeros((len(rows) - 1, len(columns) - 1), np.uint8)
    for sides, place in ((lying[::2], tiles[::2, 1::2]), (upright[::2], tiles[1::2, ::2].T)):
        # A wall is about as dark as the others in its line; a paler one has a gap in it.
        above = sides - floor
        darkest = above.max(axis=1, keepdims=True)
        palest = max(_PALEST_LINE * darkest.max(), _SURELY_WALL)
        place[:] = above >= np.maximum(_WHOLE_WALL * darkest, palest)
        if ((place == t.FLOOR) & (above > np.maximum(_OPEN_SIDE * darkest, _STILL_OPEN))).any():
            return None
    posts = _maxima(_maxima(darkness, rows)[::2].T, columns)[::2].T
    if (np.diff(rows)[2:-2:2] >= _WIDE_POST).all():
        posts = np.minimum(posts, 2 * _tile_means(darkness, rows, columns)[t.POSTS])
    tiles[t.POSTS] = posts > floor + _STILL_OPEN
    # A grid finer than the true one has few of its posts, and a wall always has both of its own.
    inner, touched = tiles[t.POSTS][1:-1, 1:-1], t.arms(tiles == t.WALL)[t.POSTS] != 0
    lacks_a_post = (touched & (tiles[t.POSTS] == t.FLOOR)).any()
    if lacks_a_post or (inner.size and inner.mean() < _FEWEST_POSTS):
        return None
    return tiles if _is_walled_in(tiles) else None


def _strongest(darkness: Array, rows: Ints, columns: Ints) -> Array:
    """The darkest line across each column of cells, in each band of rows."""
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


def _as_tile_map(ink: Ink, may_be_open: bool = False) -> Cells | None:
    """The ink as equal square tiles, if it is. A map with no outer wall needs both its marks."""
    marked = [] if ink.hues is None or not may_be_open else [ink.hues > 0]
    if not (cuts := rulings.equal_tiles(ink.darkness >= HALF_DARK, *marked)):
        return None
    darkness = _tile_means(ink.darkness, *cuts)
    tiles: Bytes = np.ascontiguousarray(darkness >= HALF_DARK).view(np.uint8)
    if ((darkness > PALE) & (darkness < DARK)).any() or tiles.all():
        return None
    if tiles.mean() < np.mean(ink.darkness >= HALF_DARK) / 2:
        return None  # its walls are lines between the tiles
    # Any two-tone picture is a map of one-pixel tiles, so ask for a maze's narrow corridors.
    floor: Bools = tiles == t.FLOOR
    wide = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    if len(tiles) > len(ink.darkness) / _FINE_TILE and wide.sum() > _MOST_HALLS * floor.sum():
        return None
    is_walled_in = _is_walled_in(tiles)
    _add_marks(tiles, ink, *cuts, np.s_[:, :])
    if not (t.START in tiles and t.FINISH in tiles if may_be_open else is_walled_in):
        return None
    return _placed(from_tiles.read_tiles(tiles), tiles, ink, cuts)


def _add_marks(tiles: Bytes, ink: Ink, rows: Ints, columns: Ints, places: Any) -> None:
    """Mark the tiles of a colour that is in one or two places. More is a drawn path, or shading."""
    if ink.hues is None:
        return
    marks = []
    for hue in np.flatnonzero(np.bincount(ink.hues.reshape(-1))[1:]) + 1:
        shares = _tile_means(ink.hues == hue, rows, columns)[places]
        shares[tiles[places] == t.WALL] = 0
        marked = np.argwhere(shares > max(_FAINTEST_MARK, _PART_OF_A_MARK * shares.max()))
        if _is_one_spilt_mark(marked, shares):
            fullest = np.argwhere(shares > _HEART_OF_A_MARK * shares.max())
            from_the_middle = np.abs(2 * fullest + 1 - shares.shape).sum(axis=1)
            marked = fullest[[from_the_middle.argmax()]]
        if len(marked) <= 2:
            marks += [(int(hue), tuple(at)) for at in marked]
    are_alike = len(marks) == 2 and marks[0][0] == marks[1][0]
    at_rim = all(_is_at_rim(at, tiles[places].shape) for _, at in marks)
    if are_alike and _gaps(tiles) == 2 and not at_rim:
        return  # between two doors, these are things to collect
    for code, at in zip((t.START, t.FINISH), hues.start_and_finish(marks), strict=True):
        if at:
            tiles[places][at] = code


def _is_one_spilt_mark(marked: Ints, shares: Array) -> bool:
    """Whether the marked tiles all lie in one block of four, in a maze that is larger than that."""
    return len(marked) > 1 and shares.size > 4 and np.ptp(marked, axis=0).max() <= 1


def _is_at_rim(place: tuple[int, ...], shape: tuple[int, ...]) -> bool:
    return any(at in (0, length - 1) for at, length in zip(place, shape, strict=True))


def _gaps(tiles: Bytes) -> int:
    return int((rim(tiles) != t.WALL).sum())


def _is_walled_in(tiles: Bytes) -> bool:
    return bool(_gaps(tiles) <= np.clip(sum(tiles.shape) // _TILES_A_DOOR, *_DOORS))
