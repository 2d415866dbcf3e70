"""Cuts a user's drawing out of its background."""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from hedgerow.shaping.figure import figure_of
from hedgerow.support import images
from hedgerow.support.arrays import Bools
from hedgerow.support.errors import MazeError

_TWO_TONES = [0] * 128 + [255] * 128
_SAMPLES = (300, 300)  # pixels, in which to judge a figure and its background
_LEAST_IN_ONE_PIECE = 0.9  # the share of a whole figure that its largest piece has
_ANOTHER_COLOUR = 60  # out of 255, in the channel that differs most
_MOST_IN_OTHER_COLOURS = 0.2  # the share of a plain background


def cut_out(picture: Image.Image, longest_side: int) -> Image.Image:
    """The picture's figure on a clear ground, cropped and scaled to `longest_side` pixels."""
    picture = images.upright(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((2 * longest_side,) * 2)
    found = figure_of(picture)
    if _is_a_scene(picture, found):
        found = np.ones_like(found)
    figure = Image.fromarray(found).convert("L").resize(picture.size)
    if not (box := figure.getbbox()):
        raise MazeError(
            "the {@picture} is empty: nothing in it stands out from its background", "picture"
        )
    # An outline drawn on a clear ground has paper inside it.
    cutout = images.on_white(picture).crop(box)
    times = longest_side / max(cutout.size)
    size = [max(round(length * times), 1) for length in cutout.size]
    cutout = cutout.resize(size, Image.Resampling.LANCZOS)
    edge = figure.crop(box).resize(size).filter(ImageFilter.GaussianBlur(max(times, 1)))
    cutout.putalpha(edge.point(_TWO_TONES).filter(ImageFilter.GaussianBlur(1)))
    return cutout


def _is_a_scene(picture: Image.Image, figure: Bools) -> bool:
    """Whether a picture has no one figure: what was found is in pieces, with colours between."""
    figure = np.asarray(Image.fromarray(figure).resize(_SAMPLES))
    sizes = np.bincount(ndimage.label(figure)[0].reshape(-1))[1:]
    if not len(sizes) or sizes.max() >= _LEAST_IN_ONE_PIECE * sizes.sum():
        return False
    samples = images.on_white(picture.resize(_SAMPLES, Image.Resampling.NEAREST)).convert("RGB")
    (box,) = ndimage.find_objects(figure.astype(np.uint8))
    between = np.asarray(samples)[box][~figure[box]]
    differences = np.abs(between - np.median(between, axis=0)).max(axis=1)
    return bool((differences > _ANOTHER_COLOUR).mean() > _MOST_IN_OTHER_COLOURS)
