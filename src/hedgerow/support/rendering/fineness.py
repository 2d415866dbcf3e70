"""Chooses how finely to render a drawing, from how close and how thin its lines come out."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.support import images
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

# In pixels: the least that can be read, and what a finer rendering then aims for.
_LEAST_PITCH, _AMPLE_PITCH = 8, 12  # from line to line; closer walls blur into their corridors
_LEAST_WIDTH, _AMPLE_WIDTH = 0.6, 1.2  # of a line; a thinner one comes out too pale

_MOST_PIXELS = 40_000_000  # which the renderer's memory has room for
_LEAST_GAIN = 1.2  # a rendering that is not so many times finer would show nothing new
_MOST_COLOURS = 64  # a large picture with more is taken for a photograph, and scaled down again
_SAMPLES = 100  # rows, and as many columns
_GROUND_AND_LINE = 0.1, 0.995  # quantiles of the ink, clear of a few dark marks
_ON_A_LINE = 0.4  # of the way from ground to line; less is shading, or a JPEG's ripples
_FEWEST_CROSSINGS = 200  # of lines by the samples; fewer are a detail, and not a maze
_WIDEST_SMEAR = 2  # pixels that a line thinner than one can touch
_CLOSE_SHARE = 0.25  # of a maze's gaps are at most a cell; the rest run along corridors
_WHITE = 255


def fine_enough(render: Callable[[int | None], bytes]) -> "Image":
    """A drawing as finely as its lines need. `render` takes a side, or None for the usual."""
    picture = images.open_picture(render(None))
    while True:
        room = (_MOST_PIXELS / (picture.width * picture.height)) ** 0.5
        gain = min(_gain_needed(picture), room)
        if gain < _LEAST_GAIN:
            return picture
        try:
            finer = images.open_picture(render(int(gain * max(picture.size))))
        except MazeError:  # the caps allow nothing finer
            return picture
        picture = _in_few_colours(finer)


def _gain_needed(picture: "Image") -> float:
    """How many times finer a picture should be."""
    ink = _sampled_ink(picture)
    ground, line = np.quantile(ink, _GROUND_AND_LINE).tolist()
    is_on_a_line = ink > ground + _ON_A_LINE * (line - ground)
    edges = np.flatnonzero(np.diff(is_on_a_line, prepend=False, append=False))
    entries, exits = edges[::2], edges[1::2]
    if len(entries) < _FEWEST_CROSSINGS:
        return 1
    pitch = float(np.quantile(np.diff(entries), _CLOSE_SHARE))
    width = float(np.median(exits - entries))
    if width <= _WIDEST_SMEAR:  # then it is as wide as it is dark
        width = max(line - ground, 1) / _WHITE
    return max(
        _AMPLE_PITCH / pitch if pitch < _LEAST_PITCH else 1,
        _AMPLE_WIDTH / width if width < _LEAST_WIDTH else 1,
    )


def _sampled_ink(picture: "Image") -> Ints:
    """Some rows and columns, end to end, in greys that are higher on the lines."""
    from PIL import Image

    rows, columns = (
        np.asarray(images.on_white(picture.resize(size, Image.Resampling.NEAREST)).convert("L"))
        for size in ((picture.width, _SAMPLES), (_SAMPLES, picture.height))
    )
    greys = np.append(rows, columns.T).astype(int)
    has_light_lines = np.median(greys) < _WHITE / 2
    return greys if has_light_lines else _WHITE - greys


def _in_few_colours(picture: "Image") -> "Image":
    """A picture without the many shades of its smoothed edges."""
    from PIL import Image

    reduced = images.on_white(picture).quantize(_MOST_COLOURS, Image.Quantize.FASTOCTREE)
    return reduced.convert("RGB")
