"""Tries each way to see a picture's walls, and keeps the one that makes the best maze."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL.Image import Image
from scipy import ndimage

from hedgerow.drawing.tiles import WALL
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.source import Source
from hedgerow.reading import from_tiles
from hedgerow.reading.pictures import cells, ends, finding, tones, tracing
from hedgerow.reading.pictures.ink import Ink
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.messages import Message

_NARROWEST_TRACED = 3.6  # pixels
# From the best to the worst.
_SOLVED, _TO_THE_CENTRE, _OPEN, _CLOSED, _BLOCKED, _ALONG_LINES, _UNCLEAR = range(7)

_BLANK = Message("this picture is blank, or too faint to read")
_NO_CORRIDORS = Message(
    "no maze found in this picture: nothing in it has walls with corridors between"
)


class _Seen(NamedTuple):
    rank: int
    touches_edge: bool  # as a dark ground does, which a maze's walls mostly do not
    tones: tones.Tones
    found: finding.Found
    ends: ends.Ends


def search(picture: Image, plain: cells.Cells | None) -> cells.Cells | MazeData:
    """The best maze in a picture: as cells if a grid agrees with it, and otherwise traced.

    `plain` is a grid that fits the picture as it is, but gives no way from start to finish.
    """
    best, refusal, last_walls = None, _BLANK, None
    for reading in tones.readings(picture):
        if last_walls is not None and np.array_equal(reading.walls, last_walls):
            continue
        if best and best.rank <= _BLOCKED and reading.walls.mean() > 0.72:
            continue  # it could only be along the lines
        is_first, last_walls = last_walls is None, reading.walls
        seen = _see(reading)
        if isinstance(seen, Message):
            refusal = seen if is_first else refusal
        elif best is None or seen[:2] < best[:2]:
            best = seen
        if best and best.rank <= _TO_THE_CENTRE:
            break
    if best is None:
        if plain:
            return plain
        raise MazeError(refusal)
    grid = cells.read([_ink(best)], is_maze_alone=True)
    for reading_of_cells in (grid, plain):
        if reading_of_cells and _agree(reading_of_cells, best):
            return _with_ends(reading_of_cells, best)
    if best.found.corridor * best.found.step * best.tones.step < _NARROWEST_TRACED:
        raise MazeError("this maze's corridors are too fine to follow; use a larger picture of it")
    return _traced(best, picture)


def _see(reading: tones.Tones) -> _Seen | Message:
    """The maze that one reading of the tones shows, or the reason that it shows none."""
    found = finding.find(reading.walls)
    if found and not found.inside.doors and not ends.choose(found, reading.marks).are_joined:
        for change in (_opened, _filled):
            walls = change(found, reading.walls)
            again = None if walls is None else finding.find(walls)
            if again and len(again.inside.doors) in (1, 2) and _area(again) > 0.85 * _area(found):
                found = again
                break
    if found and found.inside.sealed >= 0.5:
        return cells.BOXES
    if not found or not finding.is_maze_like(found):
        return _NO_CORRIDORS
    chosen, doors = ends.choose(found, reading.marks), len(found.inside.doors)
    # The corridors of any maze, taken for light walls, look like this.
    if reading.light_walls and (doors > 2 or found.inside.is_ragged):
        return Message("no maze found in this picture: its outer wall is full of gaps")
    if doors > 8 and not chosen.are_joined:
        return Message("no maze found in this picture: its outer wall is full of gaps, or cut off")
    if found.inside.is_ragged and chosen.basis is not ends.Basis.MARKS:
        chosen = ends.Ends(None, None)
    rank = _rank(found.inside, chosen)
    if rank > _OPEN and np.mean((reading.darkness > 50) & (reading.darkness < 170)) > 0.3:
        return Message("no maze found in this picture: it has soft shapes, and no plain walls")
    own, enclosed = found.walls, ~found.inside.outside
    if np.mean(found.inside.room[enclosed] > 0) < 0.25:
        # Either the lines are the paths, or they are the walls of a maze that has no way through.
        if rank > _SOLVED:
            return _NO_CORRIDORS
        rank = _ALONG_LINES
    touches_edge = all(side.any() for side in (own[0], own[-1], own[:, 0], own[:, -1]))
    return _Seen(rank, touches_edge, reading, found, chosen)


def _rank(inside: finding.Inside, chosen: ends.Ends) -> int:
    if chosen.are_joined:
        if len(inside.doors) > 4 or inside.is_ragged:
            return _OPEN
        return _TO_THE_CENTRE if chosen.basis is ends.Basis.DOOR_AND_CENTRE else _SOLVED
    if chosen.basis:
        return _BLOCKED
    return _UNCLEAR if inside.doors else _CLOSED


def _area(found: finding.Found) -> float:
    return float(found.inside.floor.sum() * found.step**2)


def _filled(found: finding.Found, walls: Bools) -> Bools | None:
    """The walls filled in, if they seem drawn in outline, round a floor of their own."""
    spaces, _ = ndimage.label(np.pad(~walls, 1, constant_values=True))
    filled: Bools = spaces[1:-1, 1:-1] != spaces[0, 0]
    box = ndimage.find_objects(found.walls.view(np.uint8))[0]
    return filled if filled[box].mean() < 0.5 else None


def _opened(found: finding.Found, walls: Bools) -> Bools | None:
    """The walls, cut out of a dark surround so that their doors open; or None if none would.

    Where such a surround runs into the outer wall, a door is a stub that reaches further out.
    """
    floor = found.inside.floor
    if not floor.any():
        return None
    rows, columns = ndimage.find_objects(floor.view(np.uint8))[0]
    turns = [np.rot90(floor[rows, columns], turn) for turn in range(4)]  # top, right, bottom, left
    stubs = [_stub(side.sum(axis=1), side.shape[1], found.corridor) for side in turns]
    if not any(stubs):
        return None
    out = [(int(found.inside.gap) + (0 if stub else max(stubs))) * found.step for stub in stubs]
    top, bottom = (found.origin[0] + place * found.step for place in (rows.start, rows.stop))
    left, right = (found.origin[1] + place * found.step for place in (columns.start, columns.stop))
    box = np.s_[max(top - out[0], 0) : bottom + out[2], max(left - out[3], 0) : right + out[1]]
    opened = np.zeros_like(walls)
    opened[box] = walls[box]
    return opened


def _stub(floor_by_row: Ints, length: int, corridor: float) -> int:
    """How far a door's width of floor runs in, before a whole corridor's length of it begins."""
    depth = int((floor_by_row > 2.5 * corridor).argmax())
    is_sudden = (
        floor_by_row[depth : depth + 3].max()
        > 0.35 * length
        > 1.5 * floor_by_row[max(depth - 2, 0)]
    )
    return depth if is_sudden and 0.25 * corridor < depth < 6 * corridor else 0


def _ink(seen: _Seen) -> Ink:
    """The ink of the maze alone."""
    reading, walls = seen.tones, seen.found.walls
    others = reading.walls & ~walls
    darkness = np.where(walls | ~ndimage.maximum_filter(others, 3), reading.darkness, 0)
    box = ndimage.find_objects(ndimage.maximum_filter(walls, 5).view(np.uint8))[0]
    return Ink(darkness, reading.hues, scale=reading.step).part(*box)


def _agree(grid: cells.Cells, seen: _Seen) -> bool:
    """Whether a grid covers the maze that was found, with its cells on the floor, and its doors."""
    found, (rows, columns) = seen.found, _samples(grid, seen)
    floor, room = found.inside.floor, found.inside.room[np.ix_(rows, columns)]
    covered = floor[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].sum() / floor.sum()
    is_same = np.where(grid.tiles == WALL, room < 1.5, room > 0).mean() > 0.9 and covered > 0.9
    has_ends = grid.plan.start is not None and grid.plan.finish is not None
    has_doors = len(grid.plan.doors) == len(found.inside.doors)
    return bool(is_same and (has_ends or has_doors or seen.rank > _SOLVED))


def _samples(grid: cells.Cells, seen: _Seen) -> tuple[Ints, Ints]:
    """The rows and columns of samples at the middles of the tiles."""
    rows, columns = (
        (line // seen.tones.step - origin) // seen.found.step
        for line, origin in zip(grid.lines, seen.found.origin, strict=True)
    )
    return rows, columns


def _with_ends(grid: cells.Cells, seen: _Seen) -> cells.Cells:
    """The grid with the ends that only tracing made out, such as letters."""
    plan = grid.plan
    if None not in (plan.start, plan.finish) or seen.rank != _SOLVED:
        return grid
    members = np.flatnonzero(plan.grid.topology.members)
    middles = from_tiles.located(plan, grid.tiles, _samples(grid, seen)).points(plan, members)
    start, finish = (
        int(members[np.hypot(*(middles[:, ::-1] - end).T).argmin()])
        for end in np.array(seen.ends[:2])
    )
    return grid._replace(plan=replace(plan, start=start, finish=finish))


def _traced(seen: _Seen, picture: Image) -> MazeData:
    found, plan = seen.found, tracing.trace(seen.found.inside)
    start, finish = (at and at[0] * plan.grid.width + at[1] for at in seen.ends[:2])
    scale = found.step * seen.tones.step
    rows, columns = (
        (np.arange(count) * scale + origin * seen.tones.step + scale // 2).clip(0, length - 1)
        for count, origin, length in zip(
            plan.grid.shape, found.origin, picture.size[::-1], strict=True
        )
    )
    note = tr("No grid fits this maze, so it is traced, and positions are pixels.")
    if seen.ends.basis:
        note += " " + tr(seen.ends.basis.value)
    source = Source(
        columns,
        rows,
        is_lattice=False,
        picture=picture,
        corridor=found.corridor * scale,
        is_traced=True,
    )
    return MazeData(replace(plan, start=start, finish=finish), None, source, (note,))
