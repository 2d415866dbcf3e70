"""An animated GIF of the maze being carved."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from hedgerow import limits, progress
from hedgerow.arrays import Array
from hedgerow.drawing import film, style
from hedgerow.drawing.picture import Drawing, draw, fills
from hedgerow.errors import MazeError
from hedgerow.formats import png
from hedgerow.formats.spec import Format, Job
from hedgerow.options import number, whole
from hedgerow.plan import Plan

if TYPE_CHECKING:
    from PIL.Image import Image

_LAST_FRAME_MS = 3000


def write(job: Job) -> bytes:
    if job.recipe is None:
        raise MazeError("this maze has no recipe, so there is no carving to animate")
    if job.options["background"] == "none":
        raise MazeError("a GIF needs a background colour", "background")
    reel = film.shoot(job.recipe)
    cell, wall = style.pixel_sizes(job.plan.grid, job.options, 6, 720)
    last = len(reel.ends) - 1
    steps = np.linspace(0, last, min(job.options["frames"], last + 1)).round().astype(int)[:-1]
    finished = draw(job.plan, job.options, wall / cell)
    pixels = int(np.prod(finished.size) * cell**2 * len(steps))
    limits.FRAME_PIXELS.check(pixels)
    with limits.memory_for(3 * pixels, "this animation"):
        frames = [_frame(drawing, cell) for drawing in _drawings(job, reel, steps, wall / cell)]
        each = max(round(job.options["seconds"] * 100 / len(frames)), 2) * 10
        file = io.BytesIO()
        frames[0].save(
            file,
            "GIF",
            save_all=True,
            append_images=[*frames[1:], _frame(finished, cell)],
            duration=[each] * len(frames) + [_LAST_FRAME_MS],
            loop=0,
        )
    return file.getvalue()


def _drawings(job: Job, reel: film.Film, steps: Array, wall: float) -> Iterator[Drawing]:
    grid, state, done = job.plan.grid, reel.beginning.copy(), 0
    positions = grid.positions(np.arange(grid.size))
    look = job.options | {"solution": False, "shade": False}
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
        tones[(tones == film.DONE) | ~grid.members] = -1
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
        "gif", "Animated GIF", "gif", "image/gif", write, _OPTIONS, most_cells=limits.ANIMATED_CELLS
    ),
)
