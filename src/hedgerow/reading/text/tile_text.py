"""Reads any text or table that has a symbol a tile."""

from dataclasses import replace
from itertools import product

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.reading import from_tiles, seams
from hedgerow.reading.text import ends, hints
from hedgerow.reading.text import legend as legends
from hedgerow.reading.text.body import LEAST_WALLED
from hedgerow.reading.text.likeness import has_open_corners, has_outer_wall
from hedgerow.reading.text.sheet import BLANK, UNKNOWN_LAYOUT
from hedgerow.reading.text.symbols import Symbols
from hedgerow.support.arrays import Bools, Bytes, Ints, rim
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.languages import tr
from hedgerow.support.messages import Message, later

_UNEVEN = later("this row is not as long as most")
_READ_AS = {
    hints.Order.ROW_FIRST: later(
        "The places that the file names are read as (row, column), from 0."
    ),
    hints.Order.X_FIRST: later("The places that the file names are read as (x, y), from 0."),
}
_LEAST_WITH_MARGIN = 9  # tiles a side: in a smaller table, a ring of floor is the maze's own
_LEAST_LATTICE = 13  # tiles a side: a smaller drawing may be nearly a lattice by chance
_WIDEST = 64  # tiles, of the walls and corridors that Hedgerow writes


def read(symbols: Symbols, given: legends.Legend | None, text: str = "") -> MazeData:
    if min(symbols.ids.shape) < 2:
        raise MazeError(UNKNOWN_LAYOUT)
    inner, margin = _without_margin(symbols)
    places = hints.places(text, margin)
    stated = given or hints.key(text, inner.counts())
    legend = legends.work_out(inner, stated, places)
    tiles = legends.tiles_of(inner, legend)
    _refuse_damage(inner, tiles == t.WALL, legend)
    notes = []
    if legend.get("1") == t.WALL and t.WALL not in stated.values() and not has_outer_wall(tiles):
        notes.append(tr("No outer wall shows which number is wall, so 1 is taken to be."))
    placed = _with_places(tiles, places, text, legend)
    is_stated = bool(placed) or not {t.START, t.FINISH}.isdisjoint(stated.values())
    is_in_doubt = len(placed) > 1
    if is_in_doubt:
        notes.append(tr("The places that the file names may be (row, column) or (x, y)."))
    elif placed:
        order, tiles = placed.popitem()
        notes.append(tr(_READ_AS[order]))
    if t.FINISH not in tiles:  # its mark may be where the file says that it starts
        legend = {name: t.START if kind == t.FINISH else kind for name, kind in legend.items()}
    notes.insert(0, tr("Legend: {legend}", legend=legends.spelled(legend)))
    if np.count_nonzero(tiles == t.START) > 1:
        notes.append(tr("Of several starts, the one nearest a finish is used."))
    tiles, (rows, columns) = _narrowed(tiles) if symbols.is_table else _halved(tiles)
    plan = from_tiles.read_tiles(tiles)
    lines = rows + margin, columns + margin
    if is_in_doubt:  # no door or corner may stand in for the places
        plan = replace(plan, start=None, finish=None, goals=())
        source = from_tiles.located(plan, tiles, lines)
        return MazeData(plan, None, source, tuple(notes), is_in_doubt=True)
    if symbols.is_table and (joined := seams.wrapped(plan, tiles, notes)):
        return joined
    if has_open_corners(tiles):
        plan = replace(plan, start=0, finish=plan.grid.size - 1)
        notes.append(tr("With no marks, it runs from top left to bottom right."))
    maze = ends.settled(plan, is_stated or ends.show_direction(legend), notes)
    return maze._replace(source=from_tiles.located(plan, tiles, lines))


def _without_margin(symbols: Symbols) -> tuple[Symbols, int]:
    """The symbols without a ring of floor round the outer wall, and the number of rings removed."""
    ids = symbols.ids
    if min(ids.shape) < _LEAST_WITH_MARGIN:
        return symbols, 0
    outer, inner = rim(ids), rim(ids[1:-1, 1:-1])
    is_floor = symbols.names[outer[0]] in (BLANK, "0", ".")
    if not is_floor or np.ptp(outer) or np.count_nonzero(inner == outer[0]) > 2:
        return symbols, 0
    indent = symbols.indent + symbols.pitch
    return replace(symbols, ids=ids[1:-1, 1:-1], numbers=symbols.numbers[1:-1], indent=indent), 1


def _with_places(
    tiles: Bytes, named: hints.Places, text: str, legend: legends.Legend
) -> dict[hints.Order, Bytes]:
    """The different ways to add the ends that the file gives in numbers, if it lacks them."""
    places = named if named.by_kind else hints.bare_places(text, tiles, named)
    if all(kind in tiles for kind in places.by_kind):
        return {}
    readings = places.readings(tiles)
    if not readings and named.by_kind:  # bare numbers may mean something else
        raise MazeError(
            "read as {legend}, the start or finish that this file names "
            "is in a wall, or outside the maze",
            legend=legends.spelled(legend),
        )
    if len({marked.tobytes() for marked in readings.values()}) < len(readings):
        del readings[hints.Order.X_FIRST]  # the order makes no difference
    return readings


def _halved(tiles: Bytes) -> tuple[Bytes, tuple[Ints, Ints]]:
    """Undo the doubling that makes characters look square; with the rows and columns kept."""
    walls = tiles == t.WALL
    if np.array_equal(walls[:, ::2], walls[:, 1::2]):
        halved = np.maximum(tiles[:, ::2], tiles[:, 1::2])
        tiles = halved if from_tiles.fits_lattice(halved) else tiles
    return tiles, (np.arange(len(tiles)), np.arange(tiles.shape[1]))


def _narrowed(tiles: Bytes) -> tuple[Bytes, tuple[Ints, Ints]]:
    """Undo `tiles.widen`, if the tiles can have come from it; with the rows and columns kept."""
    whole = np.arange(len(tiles)), np.arange(tiles.shape[1])
    if (tiles[t.POSTS] == t.WALL).all() and (tiles[t.CELLS] != t.WALL).all():
        return tiles, whole
    edges = [np.flatnonzero(np.diff(tiles, axis=a).any(axis=1 - a)) + 1 for a in (0, 1)]
    cuts = np.concatenate([tiles.shape, *edges]).tolist()
    for wall, corridor in product(range(1, _WIDEST + 1), repeat=2):
        pitch = wall + corridor
        if all(cut % pitch in (0, wall) for cut in cuts):
            rows, columns = (np.flatnonzero(np.isin(line % pitch, (0, wall))) for line in whole)
            narrow = tiles[np.ix_(rows, columns)]
            is_same = np.array_equal(t.widen(narrow, corridor, wall), tiles)
            if is_same and from_tiles.fits_lattice(narrow):
                return narrow, (rows, columns)
    return tiles, whole


def _refuse_damage(symbols: Symbols, walls: Bools, legend: legends.Legend) -> None:
    blank = symbols.among(BLANK)
    floors = [name for name, kind in legend.items() if kind == t.FLOOR]
    has_blank_floor = floors[:1] in ([BLANK], ["+"])  # a drawn path may cover nearly all of it
    if not has_blank_floor and legend.get(BLANK) != t.WALL:
        is_padding = np.logical_and.accumulate(blank[:, ::-1], axis=1)[:, ::-1]
        if symbols.is_table or np.array_equal(blank, is_padding):
            lengths = (~is_padding).sum(axis=1)
            usual = np.bincount(lengths).argmax()
            uneven = np.arange(blank.shape[1]) == np.minimum(lengths, usual)[:, None]
            symbols.refuse(uneven & (lengths != usual)[:, None], _UNEVEN)
            symbols.refuse(blank, later("this tile is blank"))
    _refuse_ragged_edge(symbols, walls, blank)
    _refuse_lost_row(symbols, walls)


def _refuse_ragged_edge(symbols: Symbols, walls: Bools, blank: Bools) -> None:
    """Refuse a row that passes a straight right wall, or stops short of it but for a door."""
    right = int(walls.sum(axis=0).cumsum().argmax())
    if right and walls[:, right].sum() < walls[:, right - 1].sum() / 2:  # one row is too long
        right -= 1
    if min(walls[:, 0].mean(), walls[:, right].mean()) < LEAST_WALLED:
        return
    columns = np.arange(walls.shape[1])
    if blank[:, right + 1 :].mean(axis=0).min(initial=1) > LEAST_WALLED:
        symbols.refuse(walls & (columns > right), later("{found} is past the outer wall"))
    leads_to_a_wall = walls[:, right - 1] & blank[:, right]
    symbols.refuse(np.outer(leads_to_a_wall, columns == right), _UNEVEN)


def _refuse_lost_row(symbols: Symbols, walls: Bools) -> None:
    """Refuse a lattice whose rows of posts and of cells stop taking turns."""
    of_posts, of_cells = walls[:, ::2].all(axis=1), ~walls[:, 1::2].any(axis=1)
    if min(walls.shape) < _LEAST_LATTICE or len(walls) % 2 or not (of_posts | of_cells).all():
        return
    expected = np.where(np.arange(len(walls)) % 2, of_cells, of_posts)
    is_stretched = (walls[1:] == walls[:-1]).all(axis=1).any()  # which changes no route
    if not expected.all() and not is_stretched:
        fault = Message("a row is missing or repeated about here")
        raise damaged(symbols.numbers[expected.argmin()], 1, fault)
