"""An animated GIF of the maze being carved, or of a solver at work in it."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.drawing import film, stills, style
from hedgerow.drawing.flipbook import Flipbook
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.layers import draw, pixel_size
from hedgerow.formats.image import png
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.solvers import SOLVER, SOLVERS
from hedgerow.story.board import OPENINGS, THREADS
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, number, whole

if TYPE_CHECKING:
    from PIL.Image import Image

_LAST_FRAME_MS = 3000
_TICK_MS, _FEWEST_TICKS = 10, 2  # browsers show a frame of one tick for ten


def _sizes(grid: Grid, look: Values) -> tuple[int, float, int]:
    """The cell size, the wall width and the pixels in a frame."""
    if look["background"] == "none":
        raise MazeError("a GIF needs a background colour", "background")
    cell, wall = style.pixel_sizes(grid, look, 6, 720)
    width, height = pixel_size(grid, look, cell, wall)
    limits.GIF_SIDE.check(max(width, height), "cell_size")
    limits.SMOOTH_PIXELS.check(width * height)
    return cell, wall, width * height


def write(maze: MazeData, options: Values) -> bytes:
    cell, wall, frame_pixels = _sizes(maze.plan.grid, options)
    solver = options["solver"] and SOLVERS[options["solver"]]
    reel = film.of_search(maze.plan, solver) if solver else film.of_carving(maze)
    last, ticks = int(reel.beats[-1]), round(options["seconds"] * 1000 / _TICK_MS)
    count = min(options["frames"] - 1, last, ticks // _FEWEST_TICKS)
    steps = np.linspace(0, last, count + 1).round().astype(int)
    durations = np.diff(np.arange(count + 1) * ticks // count) * _TICK_MS
    limits.FRAME_PIXELS.check(frame_pixels * count)
    with limits.memory_for(3 * frame_pixels * count, "this animation"):
        frames = list(_frames(maze.plan, options, reel, steps, cell, wall))
        file = io.BytesIO()
        frames[0].save(
            file,
            "GIF",
            save_all=True,
            append_images=frames[1:],
            duration=[*durations.tolist(), _LAST_FRAME_MS],
            loop=0,
            optimize=False,
        )
    return file.getvalue()


def _frames(
    plan: Plan, options: Values, reel: film.Film, steps: Array, cell: int, wall: float
) -> Iterator["Image"]:
    look = options | {"solution": False, "shade": False, "trail": None}
    grid, frames, flipbook = reel.plan.grid, reel.frames(steps.tolist()), None
    is_plain = grid.is_full_of_tiles and not (style.is_inset(grid, look) or options["solver"])
    if is_plain and wall == int(wall) and style.margin_for(grid, look) == 1:
        flipbook = Flipbook(reel, look, cell, int(wall))
    for step, frame in zip(steps[:-1], frames, strict=False):
        progress.report("Animating", step / steps[-1])
        if flipbook:
            yield flipbook.picture(frame)
        else:
            so_far = plan if options["solver"] else Plan(grid, frame.planes[OPENINGS].astype("u1"))
            yield _frame(draw(so_far, look, wall / cell, stills.overlay(reel, frame)), cell)
    end = next(frames)
    if options["solver"]:
        path = SOLVERS[options["solver"]].explore(plan).path()
        plan, options = replace(plan, route=path), options | {"solution": len(path) > 0}
        end.planes[THREADS] *= not len(path)
    overlay = stills.overlay(reel, end) if options["solver"] else None
    yield _frame(draw(plan, options, wall / cell, overlay), cell, is_exact=bool(flipbook))


def _frame(drawing: Drawing, cell: int, is_exact: bool = False) -> "Image":
    """The quick palette is a shade off, which shows only beside frames that are not."""
    from PIL import Image

    picture = Image.open(io.BytesIO(png.rasterise(drawing, cell))).convert("RGB")
    method = Image.Quantize.MEDIANCUT if is_exact else Image.Quantize.FASTOCTREE
    return picture.quantize(method=method, dither=Image.Dither.NONE)


_OPTIONS = (
    *style.PICTURE,
    whole("frames", "The most frames in an animation.", 2, 5000, 120),
    number("seconds", "How long the carving or the search takes in an animation.", 0.1, 600, 8.0),
    SOLVER,
)
FORMATS = (
    Format(
        "gif",
        "Animated GIF",
        "gif",
        "image/gif",
        write,
        _OPTIONS,
        most_cells=limits.ANIMATED_CELLS,
        check=_sizes,
    ),
)
