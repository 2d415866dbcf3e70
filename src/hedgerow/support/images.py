"""Opening a user's picture, for a mask or an icon, or to read a maze from."""

import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.support import limits
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

_PILLOW_S_KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
KINDS = (*_PILLOW_S_KINDS, "HEIC", "SVG")
_NEARLY = 32  # of alpha; reducing the colours may shift it so far
_PALEST_TINT = 228  # out of 255; printers drop one under a tenth of black
_QUICK_COMPRESSION = 3  # zlib's level

_FOR_PILLOW = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM.{0,14}\0", re.S
)
# The brands mif1 and msf1 name only the container, which AVIF shares.
_HEIC = re.compile(rb"....ftyp(he[iv][cxms]|m[is]f1(?!.{4,24}avi[fs]))", re.S)
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].{0,4000}?)?<(\w+:)?svg\b", re.S)


def has_pixels(data: bytes) -> bool:
    """Whether a file is one of the `KINDS` other than SVG."""
    return bool(_FOR_PILLOW.match(data) or _HEIC.match(data))


def is_svg(data: bytes) -> bool:
    return bool(_SVG.match(data))


def is_picture(value: object) -> bool:
    """Whether a value is a Pillow image. Asking this way does not import Pillow."""
    return hasattr(value, "getexif")


def open_picture(data: bytes, last_frame: bool = False) -> "Image":
    """The picture in a file of any of the `KINDS`. An SVG keeps its transparency."""
    from PIL import Image, UnidentifiedImageError

    if is_svg(data):
        from hedgerow.support.rendering import capped, renderer

        data = capped.svg(data, renderer.USUAL_SIDE)
    try:
        with warnings.catch_warnings(action="ignore"):  # the limit below speaks for itself
            picture = _not_yet_decoded(data)
        pixels = picture.width * picture.height
        limits.READ_PIXELS.check(pixels)
        with limits.memory_for(16 * pixels, "reading this picture"):
            if last_frame and picture.format == "GIF":
                frames = getattr(picture, "n_frames", 1)
                limits.FRAME_PIXELS.check(pixels * (frames - 1))
                picture.seek(frames - 1)
            picture.load()
            if picture.mode == "LAB":
                return _lab_as_rgb(picture)
    except MazeError:
        raise
    except UnidentifiedImageError as error:
        raise MazeError(
            "this is not a picture ({kinds}), or it is damaged", kinds=list(KINDS)
        ) from error
    except Image.DecompressionBombError as error:
        limit = limits.READ_PIXELS.in_force
        raise MazeError(
            "too many pixels in this picture: the limit is {limit:,}", limit=limit
        ) from error
    except Exception as error:  # Pillow's decoders raise many kinds
        raise MazeError("this picture is damaged: {cause}", cause=error) from error
    return picture


def _not_yet_decoded(data: bytes) -> "Image":
    from PIL import Image

    if _HEIC.match(data):
        from pillow_heif import HeifImageFile

        # It decodes the picture upright. Its plugin would change Pillow for the whole program.
        return HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    return Image.open(io.BytesIO(data), formats=_PILLOW_S_KINDS)


def _lab_as_rgb(picture: "Image") -> "Image":
    from PIL import ImageCms

    lab, rgb = ImageCms.createProfile("LAB"), ImageCms.createProfile("sRGB")
    return ImageCms.buildTransform(lab, rgb, "LAB", "RGB").apply(picture)


def upright(picture: "Image") -> "Image":
    """The picture as a viewer shows it: turned as the camera noted, with 8 bits a channel."""
    from PIL import Image, ImageOps

    try:
        if picture.getexif():
            picture = ImageOps.exif_transpose(picture)
    except Exception as error:
        raise MazeError("this picture's camera data is damaged: {cause}", cause=error) from error
    if picture.mode.startswith(("I", "F")):  # converting would clip these, not scale them
        levels = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
        return Image.fromarray((levels * (255 / max(levels.max(), 1e-9))).astype(np.uint8))
    return picture


def on_white(picture: "Image") -> "Image":
    from PIL import Image

    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    return picture


def in_grey(picture: "Image", contrast: float = 0.88) -> "Image":
    """A picture in greys, of which even the lightest is dark enough to print."""
    return picture.convert("L").point(
        lambda level: min(255 - contrast * (255 - level), _PALEST_TINT)
    )


def as_small_png(picture: "Image") -> bytes:
    return as_png(with_a_palette(picture))


def with_a_palette(picture: "Image") -> "Image":
    """An RGBA picture in few colours, in which what was clear or opaque stays so."""
    reduced = picture.quantize()
    colours = np.array(reduced.getpalette("RGBA"), np.uint8).reshape(-1, 4)
    colours[colours[:, 3] < _NEARLY, 3] = 0
    colours[colours[:, 3] > 255 - _NEARLY, 3] = 255
    reduced.putpalette(colours.tobytes(), "RGBA")
    return reduced


def as_png(picture: "Image") -> bytes:
    picture.save(file := io.BytesIO(), "PNG", compress_level=_QUICK_COMPRESSION)
    return file.getvalue()
