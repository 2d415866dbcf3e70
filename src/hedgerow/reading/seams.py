"""Recognises the tiles of a wrapped maze, whose opposite edges have the same gaps."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import routes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.grids.plan import Plan
from hedgerow.grids.wrapped import LEAST_CELLS_ROUND, Wrapped
from hedgerow.reading import from_tiles
from hedgerow.support.arrays import Bools, Bytes
from hedgerow.support.languages import tr


def wrapped(plan: Plan, tiles: Bytes, notes: list[str]) -> MazeData | None:
    """The wrapped maze that these tiles show, if they do. `plan` is their reading as a flat one."""
    if plan.is_tile_map or min(plan.grid.shape) < LEAST_CELLS_ROUND:
        return None
    is_open = tiles != t.WALL
    left, right, top, bottom = is_open[:, 0], is_open[:, -1], is_open[0], is_open[-1]
    is_marked = all(mark in tiles[t.CELLS] for mark in (t.START, t.FINISH))

    def is_a_seam(one: Bools, other: Bools, *, is_across: bool) -> bool:
        """A lone pair of gaps may be two doors, unless the ends are marked and it joins parts."""
        if not np.array_equal(one, other) or not one.any():
            return False
        return bool(one.sum() > 1 or (is_marked and _needs_a_seam(plan, one, is_across)))

    is_torus = is_a_seam(top, bottom, is_across=False) and np.array_equal(left, right)
    if not is_torus and not is_a_seam(left, right, is_across=True):
        return None
    grid = Wrapped(plan.grid, "torus" if is_torus else "cylinder")
    openings, sides = from_tiles.openings(tiles), grid.topology.sides
    doors = tuple((cell, side) for cell, side in plan.doors if not sides[cell] >> side & 1)
    joined = replace(plan, grid=grid, open_sides=openings.ravel() & sides, doors=doors)
    if not is_marked:  # ends that were taken from the gaps may lie at the seam
        ends = [cell for cell, _ in doors] if len(doors) == 2 else [None, None]
        joined = replace(joined, start=ends[0], finish=ends[1], goals=())
    note = tr("Opposite edges have the same gaps, so it is read as a {grid}.", grid=grid)
    return MazeData(joined, notes=(*notes, note))


def _needs_a_seam(plan: Plan, gaps: Bools, is_across: bool) -> bool:
    """Whether a lone pair of gaps joins two separate parts, and is not just the ends' doors."""
    numbers = np.arange(plan.grid.size).reshape(plan.grid.shape)
    line = (numbers if is_across else numbers.T)[int(gaps.argmax()) // 2]
    regions = routes.regions(plan)[0]
    are_the_ends = {line[0], line[-1]} == {plan.start, plan.finish}
    return bool(regions[line[0]] != regions[line[-1]]) and not are_the_ends
