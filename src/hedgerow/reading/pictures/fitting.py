"""Fits a grid of cells to a maze that was found among other things, if one truly fits."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from hedgerow.grids.tiles import WALL
from hedgerow.reading import from_tiles
from hedgerow.reading.pictures import cells, ends
from hedgerow.reading.pictures.ink import Ink
from hedgerow.reading.pictures.searching import Seen
from hedgerow.support.arrays import Ints

_AGREEMENT = 0.9  # the least share of tiles that look as traced, and of the floor that they cover
_BESIDE_A_WALL = 1.5  # samples


def grid_for(seen: Seen, plain: cells.Cells | None) -> cells.Cells | None:
    """The maze as cells, with the ends that only tracing makes out, such as letters or a room."""
    chosen = ends.choose(seen.found, seen.tones.marks)
    for grid in filter(None, (cells.read([_ink(seen)], is_maze_alone=True), plain)):
        plan = grid.plan
        if not _covers(grid, seen):
            continue
        if not chosen.basis or None not in (plan.start, plan.finish):
            return grid
        if len(plan.doors) == len(seen.found.inside.doors):
            members = np.flatnonzero(plan.grid.topology.members)
            located = from_tiles.located(plan, grid.tiles, _samples(grid, seen))
            middles = located.points(plan, members)[:, ::-1]
            start, finish = (
                int(members[np.hypot(*(middles - at).T).argmin()]) for at in np.array(chosen[:2])
            )
            return grid._replace(plan=replace(plan, start=start, finish=finish), notes=chosen.notes)
    return None


def _ink(seen: Seen) -> Ink:
    """The ink of the maze alone."""
    reading, walls = seen.tones, seen.found.walls
    others = reading.walls & ~walls
    darkness = np.where(walls | ~ndimage.maximum_filter(others, 3), reading.darkness, 0)
    box = ndimage.find_objects(ndimage.maximum_filter(walls, 5).view(np.uint8))[0]
    return Ink(darkness, reading.hues, scale=reading.step).part(*box)


def _covers(grid: cells.Cells, seen: Seen) -> bool:
    """Whether a grid covers the maze that was found, with its cells on the floor."""
    rows, columns = _samples(grid, seen)
    floor, room = seen.found.inside.floor, seen.found.inside.room[np.ix_(rows, columns)]
    covered = floor[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].sum() / floor.sum()
    is_alike = np.where(grid.tiles == WALL, room < _BESIDE_A_WALL, room > 0)
    return bool(min(is_alike.mean(), covered) > _AGREEMENT)


def _samples(grid: cells.Cells, seen: Seen) -> tuple[Ints, Ints]:
    """The rows and columns of samples at the middles of the tiles."""
    rows, columns = (
        (line // seen.tones.step - origin) // seen.found.step
        for line, origin in zip(grid.lines, seen.found.origin, strict=True)
    )
    return rows, columns
