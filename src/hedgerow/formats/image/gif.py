"""An animated GIF of the maze being carved."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.drawing import film, style
from hedgerow.drawing.layers import Drawing, draw, fills, pixel_size
from hedgerow.formats.image import png
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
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
    width, height = pixel_size(grid, cell, wall)
    limits.GIF_SIDE.check(max(width, height), "cell_size")
    limits.SMOOTH_PIXELS.check(width * height)
    return cell, wall, width * height


def write(maze: MazeData, options: Values) -> bytes:
    if maze.recipe is None:
        raise MazeError("this maze has no recipe, so there is no carving to animate")
    cell, wall, frame_pixels = _sizes(maze.plan.grid, options)
    reel = film.shoot(maze.recipe)
    last, ticks = len(reel.ends) - 1, round(options["seconds"] * 1000 / _TICK_MS)
    count = min(options["frames"] - 1, last, ticks // _FEWEST_TICKS)
    steps = np.linspace(0, last, count + 1).round().astype(int)[:-1]
    durations = np.diff(np.arange(count + 1) * ticks // count) * _TICK_MS
    limits.FRAME_PIXELS.check(frame_pixels * count)
    with limits.memory_for(3 * frame_pixels * count, "this animation"):
        frames = [
            _frame(drawing, cell) for drawing in _drawings(maze, options, reel, steps, wall / cell)
        ]
        file = io.BytesIO()
        frames[0].save(
            file,
            "GIF",
            save_all=True,
            append_images=[*frames[1:], _frame(draw(maze.plan, options, wall / cell), cell)],
            duration=[*durations.tolist(), _LAST_FRAME_MS],
            loop=0,
        )
    return file.getvalue()


def _drawings(
    maze: MazeData, options: Values, reel: film.Film, steps: Array, wall: float
) -> Iterator[Drawing]:
    grid, state, done = maze.plan.grid, reel.beginning.copy(), 0
    positions = grid.positions(np.arange(grid.size))
    look = options | {"solution": False, "shade": False}
    for step in steps:
        progress.report("Animating", step / len(reel.ends))
        changes = slice(done, done := int(reel.ends[step]))
        # The latest change to each target is the one that counts.
        targets, latest = np.unique(reel.targets[changes][::-1], return_index=True)
        state[targets] = reel.values[changes][::-1][latest]
        tones = state[: grid.size].astype(int)
        if reel.spans[step, 0] >= 0:
            first, last = positions[reel.spans[step]]
            tones[((positions >= first) & (positions <= last)).all(axis=1)] = film.SCANNED
        if reel.cursors[step] >= 0:
            tones[reel.cursors[step]] = film.CURSOR
        tones[(tones == film.DONE) | ~grid.topology.members] = -1
        beneath = fills(grid, tones, film.TONES, "tone")
        yield draw(Plan(grid, state[grid.size :].copy()), look, wall, beneath)


def _frame(drawing: Drawing, cell: int) -> "Image":
    from PIL import Image

    picture = Image.open(io.BytesIO(png.rasterise(drawing, cell))).convert("RGB")
    return picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


_OPTIONS = (
    *style.PICTURE,
    whole("frames", "The most frames in an animation.", 2, 5000, 120),
    number("seconds", "How long the carving takes in an animation.", 0.1, 600, 8.0),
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
