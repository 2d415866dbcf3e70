"""Reads any text or table that has a symbol a tile."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing import tiles as t
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.reading import from_tiles
from hedgerow.reading.text import hints
from hedgerow.reading.text import legend as legends
from hedgerow.reading.text.body import BLANK
from hedgerow.reading.text.symbols import Symbols
from hedgerow.support.arrays import Bools, Bytes, Ints, rim
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.languages import tr
from hedgerow.support.messages import Message, later

_UNEVEN = later("this row is not as long as most")


def read(symbols: Symbols, given: legends.Legend | None, text: str = "") -> MazeData:
    if min(symbols.ids.shape) < 2:
        raise MazeError("no maze found here: a maze has at least two rows and two columns")
    inner, margin = _without_margin(symbols)
    places = hints.places(text, margin)
    legend = legends.work_out(inner, given or hints.key(text, inner.counts()), places)
    tiles = legends.tiles_of(inner, legend)
    _refuse_damage(inner, tiles == t.WALL, legend)
    notes = [tr("Legend: {legend}", legend=legends.spelled(legend))]
    notes += _add_named_places(tiles, places, text, legend)
    if np.count_nonzero(tiles == t.START) > 1:
        notes.append(tr("Of several starts, the one nearest a finish is used."))
    tiles, (rows, columns) = _narrowed(tiles) if symbols.is_table else _halved(tiles)
    plan = from_tiles.read_tiles(tiles)
    if corners := _from_corner_to_corner(plan, tiles):
        plan = corners
        notes.append(tr("With no marks and no outer wall, it runs from top left to bottom right."))
    if plan.start is not None and plan.finish is None and (doors := _other_doors(plan)):
        plan = replace(plan, finish=endpoints.nearest_goal(replace(plan, goals=doors), plan.start))
        notes.append(tr("With no finish marked, it ends at the nearest door."))
    source = from_tiles.located(plan, tiles, (rows + margin, columns + margin))
    return MazeData(plan, None, source, tuple(notes))


def _without_margin(symbols: Symbols) -> tuple[Symbols, int]:
    """The symbols without a ring of floor round the outer wall, and the number of rings removed."""
    ids = symbols.ids
    if min(ids.shape) < 9:
        return symbols, 0
    outer, inner = rim(ids), rim(ids[1:-1, 1:-1])
    is_floor = symbols.names[outer[0]] in (BLANK, "0", ".")
    if not is_floor or np.ptp(outer) or np.count_nonzero(inner == outer[0]) > 2:
        return symbols, 0
    indent = symbols.indent + symbols.pitch
    return replace(symbols, ids=ids[1:-1, 1:-1], numbers=symbols.numbers[1:-1], indent=indent), 1


def _add_named_places(
    tiles: Bytes, named: hints.Places, text: str, legend: legends.Legend
) -> list[str]:
    places = named if named.by_kind else hints.bare_places(text, tiles.shape, named.margin)
    if all(kind in tiles for kind in places.by_kind):
        return []
    order = places.mark(tiles)
    if order is hints.Order.ROW_FIRST:
        return [tr("The places that the file names are read as (row, column), from 0.")]
    if order is hints.Order.X_FIRST:
        return [tr("The places that the file names are read as (x, y), from 0.")]
    if places is not named:  # bare numbers may mean something else
        return []
    raise MazeError(
        "read as {legend}, the start or finish that this file names "
        "is in a wall, or outside the maze",
        legend=legends.spelled(legend),
    )


def _from_corner_to_corner(plan: Plan, tiles: Bytes) -> Plan | None:
    is_open = len(plan.doors) != 1 and (tiles[[0, -1], [0, -1]] == t.FLOOR).all()
    if plan.start is not None or plan.finish is not None or not is_open:
        return None
    last = plan.grid.size - 1
    return replace(plan, start=0, finish=last) if routes.distances(plan, 0)[last] > 0 else None


def _other_doors(plan: Plan) -> tuple[int, ...]:
    return tuple(sorted({cell for cell, _ in plan.doors if cell != plan.start}))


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
    for wall, corridor in np.ndindex(65, 65):
        pitch = wall + corridor
        if wall and corridor and pitch > 2 and all(cut % pitch in (0, wall) for cut in cuts):
            rows, columns = (np.flatnonzero(np.isin(line % pitch, (0, wall))) for line in whole)
            narrow = tiles[np.ix_(rows, columns)]
            is_same = np.array_equal(t.widen(narrow, corridor, wall), tiles)
            if is_same and from_tiles.fits_lattice(narrow):
                return narrow, (rows, columns)
    return tiles, whole


def _refuse_damage(symbols: Symbols, walls: Bools, legend: legends.Legend) -> None:
    blank = symbols.among(BLANK)
    floors = [name for name, kind in legend.items() if kind == t.FLOOR]
    if blank.any() and floors[:1] != [BLANK] and legend.get(BLANK) != t.WALL:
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
    if right and walls[:, right].mean() < 0.5 < walls[:, right - 1].mean():
        right -= 1
    if len(walls) < 5 or not right or walls[:, right].mean() < 0.7 or not blank[:, -1].any():
        return
    columns = np.arange(walls.shape[1])
    if blank[:, right + 1 :].mean(axis=0).min(initial=1) > 0.7:
        symbols.refuse(walls & (columns > right), later("{found} is past the outer wall"))
    leads_to_a_wall = walls[:, right - 1] & blank[:, right]
    symbols.refuse(np.outer(leads_to_a_wall, columns == right), _UNEVEN)


def _refuse_lost_row(symbols: Symbols, walls: Bools) -> None:
    """Refuse a lattice whose rows of posts and of cells stop taking turns."""
    of_posts, of_cells = walls[:, ::2].all(axis=1), ~walls[:, 1::2].any(axis=1)
    is_closed = min(walls[0].mean(), walls[-1].mean()) > 0.8 and walls.shape[1] % 2
    if min(walls.shape) < 8 or len(walls) % 2 or not is_closed or not (of_posts | of_cells).all():
        return
    expected = np.where(np.arange(len(walls)) % 2, of_cells, of_posts)
    is_stretched = (walls[1:] == walls[:-1]).all(axis=1).any()  # which changes no route
    if not expected.all() and not is_stretched:
        fault = Message("a row is missing or repeated about here")
        raise damaged(symbols.numbers[expected.argmin()], 1, fault)
