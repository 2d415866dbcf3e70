"""Reads a maze from a picture: as cells where a grid truly fits it, and otherwise by tracing it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.analysis import routes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.reading import from_tiles
from hedgerow.reading.pictures import cells, layouts, odd_cells
from hedgerow.reading.pictures.ink import inks
from hedgerow.support import images
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS_OF_A_PHOTO = 4_000_000  # to try a grid on as it is
_MOST_PIXELS_OF_A_SKETCH = 20_000_000


def read(picture: "Image") -> MazeData:
    return layouts.read(images.on_white(images.upright(picture)), _read_flat)


def _read_flat(picture: "Image") -> MazeData:
    plain = cells.read(inks(picture)) if _needs_every_pixel(picture) else None
    if plain and _is_solved(plain):
        return _as_maze(plain, picture)
    if plain and picture.width > 2000 and picture.width < 6 * plain.plan.grid.width:
        _refuse_boxes(plain.plan)
        return _as_maze(plain, picture)  # too fine to trace
    from hedgerow.reading.pictures import searching

    found = searching.search(picture, plain)
    if not isinstance(found, cells.Cells):
        return found
    if found is plain or not _is_solved(found):
        _refuse_boxes(found.plan)
    return _as_maze(found, picture)


def _needs_every_pixel(picture: "Image") -> bool:
    """Whether to try a grid at full size: not on a large photo, or a huge drawing of few lines."""
    pixels = picture.width * picture.height
    if pixels <= _MOST_PIXELS_OF_A_PHOTO:
        return True
    if picture.resize((200, 200), 0).getcolors(64) is None:
        return False
    if pixels <= _MOST_PIXELS_OF_A_SKETCH:
        return True
    across = (picture.resize(size, 0) for size in ((picture.width, 41), (41, picture.height)))
    rows, columns = (np.asarray(lines.convert("L")) > 127 for lines in across)
    return bool(max(np.diff(lines).sum(axis=1).max() for lines in (rows, columns.T)) > 100)


def _is_solved(found: cells.Cells) -> bool:
    plan = found.plan
    if plan.start is None or plan.finish is None:
        return False
    return bool(routes.distances(plan, plan.start)[plan.finish] >= 0)


def _refuse_boxes(plan: Plan) -> None:
    labels, count = routes.regions(plan)
    sizes = np.bincount(labels[labels >= 0])
    is_cut_up = plan.start is not None and plan.finish is not None and sizes.mean() > 10
    if count > 3 and sizes.max() < 0.3 * sizes.sum() and not is_cut_up:
        raise MazeError(cells.BOXES)


def _as_maze(found: cells.Cells, picture: "Image") -> MazeData:
    plan, notes = found.plan, []
    source = from_tiles.located(plan, found.tiles, found.lines)
    corridor = np.diff(source.columns).mean() * (1.3 if source.is_lattice else 1)
    source = replace(source, picture=picture, corridor=float(corridor))
    if plan.start is None or plan.finish is None:
        plan = odd_cells.marked(plan, source, picture)
    if (plan.start, plan.finish) == (None, None) and len(plan.doors) == 1:
        centre = plan.grid.nearest(plan.grid.width / 2, plan.grid.height / 2)
        plan = replace(plan, start=plan.doors[0][0], finish=centre)
        notes.append(tr("It has one door, so its finish is taken to be its centre."))
    is_bare = (plan.start, plan.finish, plan.doors) == (None, None, ())
    door_tiles = from_tiles.located(plan, found.tiles).door_tiles
    source = replace(
        source, door_tiles=door_tiles, is_bare=is_bare and odd_cells.is_bare(source, picture)
    )
    return MazeData(plan, None, source, tuple(notes))
