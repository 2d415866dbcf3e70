"""Cuts a user's drawing out of its background."""

from PIL import Image, ImageFilter

from hedgerow.shaping.figure import figure_of
from hedgerow.support import images
from hedgerow.support.errors import MazeError

_TWO_TONES = [0] * 128 + [255] * 128


def cut_out(picture: Image.Image, longest_side: int) -> Image.Image:
    """The picture's figure on a clear ground, cropped and scaled to `longest_side` pixels."""
    picture = images.upright(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((2 * longest_side,) * 2)
    figure = Image.fromarray(figure_of(picture)).convert("L").resize(picture.size)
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
