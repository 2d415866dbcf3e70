"""Opening a user's picture, for a mask or to read a maze from."""

import warnings
from typing import IO, TYPE_CHECKING

import numpy as np

from hedgerow.support import limits
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def open_picture(file: IO[bytes], last_frame: bool = False) -> "Image":
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):  # the limit below speaks for itself
            picture = Image.open(file, formats=KINDS)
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
