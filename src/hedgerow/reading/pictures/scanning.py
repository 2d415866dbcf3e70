"""Reads a maze from a picture: as cells where a grid truly fits it, and otherwise by tracing it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.analysis import routes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.grids.tiles import WALL
from hedgerow.reading.pictures import cells, direction, layouts, links, odd_cells
from hedgerow.reading.pictures.ink import inks
from hedgerow.support import images
from hedgerow.support.arrays import rim
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS_OF_A_PHOTO = 4_000_000  # to try a grid on as it is
_MOST_PIXELS_OF_A_SKETCH = 20_000_000
_MOST_COLOURS_OF_A_DRAWING, _THUMBNAIL = 64, (200, 200)
_MOST_LINES_OF_A_SKETCH, _CUTS = 100, 41  # edges along the busiest of some cuts through it
_WIDEST_TRACED_WHOLE, _FINEST_TRACED_CELL = 2000, 6  # pixels
_SMALLEST_RING = 7  # tiles
_FEWEST_BOXES, _LARGEST_BOX, _BOX_CELLS = 4, 0.3, 10  # a count, a share of all cells, a mean size


def read(picture: "Image") -> MazeData:
    return layouts.read(images.on_white(images.upright(picture)), _read_flat)


def _read_flat(picture: "Image") -> MazeData:
    plain = _plain_grid(picture) if _needs_every_pixel(picture) else None
    if plain and (_is_beyond_doubt(plain) or _is_too_fine_to_trace(plain, picture)):
        return _as_maze(plain, picture)
    from hedgerow.reading.pictures import fitting, searching, tracing

    try:
        seen = searching.search(picture)
    except MazeError:
        if plain:
            return _as_maze(plain, picture)
        raise
    grid = fitting.grid_for(seen, plain)
    return _as_maze(grid, picture) if grid else tracing.traced(seen, picture)


def _needs_every_pixel(picture: "Image") -> bool:
    """Whether to try a grid at full size: not on a large photo, or a huge drawing of few lines."""
    pixels = picture.width * picture.height
    if pixels <= _MOST_PIXELS_OF_A_PHOTO:
        return True
    if picture.resize(_THUMBNAIL, 0).getcolors(_MOST_COLOURS_OF_A_DRAWING) is None:
        return False
    if pixels <= _MOST_PIXELS_OF_A_SKETCH:
        return True
    cuts = (picture.resize(size, 0) for size in ((picture.width, _CUTS), (_CUTS, picture.height)))
    rows, columns = (np.asarray(lines.convert("1", dither=0)) for lines in cuts)  # type: ignore[arg-type]
    edges = max(np.diff(lines).sum(axis=1).max() for lines in (rows, columns.T))
    return bool(edges > _MOST_LINES_OF_A_SKETCH)


def _plain_grid(picture: "Image") -> cells.Cells | None:
    """The grid that fits the picture as it is, the right way round."""
    grid = cells.read(inks(picture))
    if grid and _is_ringed(grid):
        other = cells.read(ink.swapped() for ink in inks(picture))
        if other and not other.plan.is_tile_map and not _is_ringed(other):
            # Islands in an open room are many, and a maze's corridors are one or two.
            return other if routes.regions(other.plan)[1] < _FEWEST_BOXES else grid
    return grid


def _is_ringed(grid: cells.Cells) -> bool:
    """Whether a corridor runs all round a grid but for two gaps, as a true outer wall would."""
    floor = grid.tiles != WALL
    rows, columns = (np.flatnonzero(floor.any(axis=axis)) for axis in (1, 0))
    within = grid.tiles[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    gaps = int((rim(within) == WALL).sum())
    return min(within.shape) >= _SMALLEST_RING and gaps <= 2


def _is_beyond_doubt(grid: cells.Cells) -> bool:
    return None not in (grid.plan.start, grid.plan.finish) and not _is_ringed(grid)


def _is_too_fine_to_trace(grid: cells.Cells, picture: "Image") -> bool:
    return _WIDEST_TRACED_WHOLE < picture.width < _FINEST_TRACED_CELL * grid.plan.grid.width


def _refuse_boxes(plan: Plan) -> None:
    labels, count = routes.regions(plan)
    sizes = np.bincount(labels[labels >= 0])
    is_cut_up = plan.start is not None and plan.finish is not None and sizes.mean() > _BOX_CELLS
    if count >= _FEWEST_BOXES and sizes.max() < _LARGEST_BOX * sizes.sum() and not is_cut_up:
        raise MazeError(cells.BOXES)


def _as_maze(grid: cells.Cells, picture: "Image") -> MazeData:
    _refuse_boxes(grid.plan)
    plan, source = grid.plan, grid.located_in(picture)
    if plan.start is None or plan.finish is None:
        plan = odd_cells.marked(plan, source, picture)
    if (plan.start, plan.finish, plan.doors) == (None, None, ()):
        source = replace(source, is_bare=odd_cells.is_bare(source, picture))
    maze = direction.settled(MazeData(plan, None, source, grid.notes), grid.doors(source))
    links.refuse_ways_round(maze, np.array([cell for cell, _ in plan.doors], int))
    return maze
