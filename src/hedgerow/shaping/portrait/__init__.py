"""The option `photo`: a maze whose walls follow a photograph's edges, and carry its tones."""

import io
import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hedgerow.grids import Admit, Grid
from hedgerow.grids.art import PHOTO as KIND
from hedgerow.grids.art import Art
from hedgerow.grids.organic import Organic, pixels_by_corridors
from hedgerow.shaping.portrait import edges, tones
from hedgerow.support import bit_codes, files, images, limits
from hedgerow.support.arrays import Floats
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 1200  # pixels
_GREYS = 32  # more would only make files larger
_USUAL_SIDES = 80, 110  # at most, in cells: such a maze leaves room for a pen on A4


class Photograph(NamedTuple):
    """A picture in greys, upright, and no larger than any maze needs."""

    picture: "Image"


def _as_photograph(value: Any) -> Photograph:
    if isinstance(value, Photograph):
        return value
    if images.is_picture(value):
        return _of_picture(value)
    if not isinstance(value, str | os.PathLike | bytes):
        raise ValueError
    return _of_file(value if isinstance(value, bytes) else files.read_bytes(value))


@lru_cache(maxsize=1)  # the page sends the same file with every request
def _of_file(data: bytes) -> Photograph:
    return _of_picture(images.open_picture(data))


def _of_picture(picture: "Image") -> Photograph:
    grey = images.on_white(images.upright(picture)).convert("L")
    grey.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    if np.count_nonzero(grey.histogram()) < 2:
        raise MazeError("the {@photo} is blank: it has only one tone", KIND)
    return Photograph(grey)


PHOTO = Option(
    KIND,
    "A photograph, which the walls show from afar by their flow and their weight.",
    "a picture's path or bytes, or a Pillow image",
    _as_photograph,
    names_file=True,
    annotation="str | PathLike[str] | Image | bytes",
).shown("Photograph (a face, a pet or a building)", "shape")


def grid_over(
    photo: Photograph, kind: type[Grid], width: int | None, height: int | None, admit: Admit
) -> Grid:
    """A grid that covers the photograph, with its tones as art. A `height` too may crop it."""
    proportion = photo.picture.height / photo.picture.width
    if not width:
        across = height / proportion if height else _usual_width(proportion)
        width = max(round(across * kind.cells_across), 1)
    height = height or kind.height_for(width, proportion)
    limits.PORTRAIT_CELLS.check(width * height, "width")
    if issubclass(kind, Organic) and kind.paving.flows:
        greys = tones.greys_of(photo.picture, width, height)
        outline = edges.slit_outline(greys, pixels_by_corridors(width, height, kind.paving))
        grid: Grid = kind(width, height, outline=bit_codes.encode(outline))
    else:
        grid = kind(width, height)
        columns, rows = (max(round(length / grid.lane), 1) for length in grid.geometry.extent)
        limits.PORTRAIT_CELLS.check(columns * rows, "width")  # some cells are several lanes wide
        greys = tones.greys_of(photo.picture, columns, rows)
    admit(grid)
    return grid.with_art(Art(KIND, _as_png(tones.evened(greys))))


def _usual_width(proportion: float) -> float:
    shorter, longer = _USUAL_SIDES
    across, down = (shorter, longer) if proportion >= 1 else (longer, shorter)
    return min(across, down / proportion)


def _as_png(greys: Floats) -> bytes:
    from PIL import Image

    levels = np.rint(greys * (_GREYS - 1)) * 255 // (_GREYS - 1)
    file = io.BytesIO()
    Image.fromarray(levels.astype(np.uint8)).save(file, "PNG")
    return file.getvalue()
