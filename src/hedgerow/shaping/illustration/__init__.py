"""The option `picture`: a maze that fills the roomy parts of an emoji or a drawing."""

import math
import os
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from hedgerow.grids import Grid
from hedgerow.grids.art import PICTURE as KIND
from hedgerow.grids.art import Art
from hedgerow.grids.organic import Organic, pixels_for
from hedgerow.shaping import organic_outlines, stencil
from hedgerow.support import bit_codes, files, images, limits
from hedgerow.support.arrays import Bools
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import Option

if TYPE_CHECKING:
    from PIL.Image import Image

USUAL_GRID = "contour"

_LONGEST_SIDE = 1400  # pixels, which is 180 dpi across an A4 page
_LARGEST_FRAME = 1650  # pixels, with the clear strip that fills out a row of cells
_MARGIN = 10  # pixels, for the line round the figure
_USUAL_CELLS, _USUAL_WIDTHS = 190, (8, 36)  # under the whole figure, where no size is given
_FEWEST_CELLS = 16
_PICTOGRAPHS, _EXAMPLE = range(0x1F300, 0x1FB00), "🦀"
_LATTICE_PIXELS, _LEAST_PIXELS_A_CELL = 600, 4  # to look for room in


class Cutout:
    """A figure on a clear ground, with no margin. Two with the same pixels are equal."""

    def __init__(self, picture: "Image") -> None:
        self.picture = picture

    @property
    def proportion(self) -> float:
        return self.picture.height / self.picture.width

    @cached_property
    def cover(self) -> float:
        """The share of the picture that the figure covers."""
        return float(np.asarray(self.picture.getchannel("A")).mean() / 255)

    @cached_property
    def in_a_palette(self) -> "Image":
        """The picture with a margin and few colours, as a maze keeps it."""
        from PIL import ImageOps

        return images.with_a_palette(ImageOps.expand(self.picture, _MARGIN))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Cutout) and self.picture == other.picture)

    def __hash__(self) -> int:
        return hash((self.picture.size, self.cover))


def _as_cutout(value: Any) -> Cutout:
    if isinstance(value, Cutout):
        return value
    if typesetting.is_emoji(value):
        return _of_emoji(value.strip())
    if images.is_picture(value):
        return _of_picture(value)
    if isinstance(value, str | os.PathLike) and not (path := files.as_path(value)).is_file():
        if path.name.isalpha():  # a book's file has made it a path already
            raise MazeError(
                "{text} is neither one emoji nor a picture's file; "
                "paste the emoji itself, such as {emoji}",
                text=quoted(value if isinstance(value, str) else path.name),
                emoji=_emoji_called(path.name),
            )
        if isinstance(value, str):
            raise MazeError("{text} is neither one emoji nor a picture's file", text=quoted(value))
    return _of_file(value if isinstance(value, bytes) else files.read_bytes(value))


def _emoji_called(word: str) -> str:
    """The emoji with the shortest name that has the word in it; or else an example."""
    names = {emoji: unicodedata.name(emoji, "") for emoji in map(chr, _PICTOGRAPHS)}
    found = [emoji for emoji, name in names.items() if word.upper() in name.split()]
    drawable = filter(typesetting.is_emoji, found)
    return min(drawable, key=lambda emoji: len(names[emoji]), default=_EXAMPLE)


@lru_cache(maxsize=4)
def _of_emoji(emoji: str) -> Cutout:
    from hedgerow.support.fonts import colour_emoji

    return Cutout(colour_emoji.picture(emoji, _LONGEST_SIDE))


@lru_cache(maxsize=1)  # the page sends the same file with every request
def _of_file(data: bytes) -> Cutout:
    return _of_picture(images.open_picture(data))


def _of_picture(picture: "Image") -> Cutout:
    from hedgerow.shaping.illustration.cutting_out import cut_out

    return Cutout(cut_out(picture, _LONGEST_SIDE))


PICTURE = Option(
    KIND,
    "An emoji or a drawing, which becomes an illustrated maze.",
    "one emoji, or a picture",
    _as_cutout,
    names_file=True,
    annotation="str | PathLike[str] | Image | bytes",
).shown("Illustration (an emoji or a drawing)", "shape")


def grid_over(cutout: Cutout, kind: type[Grid], width: int | None, height: int | None) -> Grid:
    """A grid as large as the picture, with the picture as its art and cells where it has room."""
    proportion = cutout.proportion
    if not width:
        width = max(round(height / proportion), 1) if height else _usual_width(cutout)
        width *= kind.cells_across
    limits.ILLUSTRATED_CELLS.check(width * (height or math.ceil(width * proportion)), "width")
    if issubclass(kind, Organic):
        height = height or max(math.ceil(width * proportion), 1)
        rows, columns = pixels_for(width, height)
        picture = _framed(cutout, rows / columns)
        room = _room_in(picture, columns, rows, kind.paving.corridor(columns // width), width)
        outline = organic_outlines.bridged(room, width, kind.paving)
        grid: Grid = kind(width, height, outline=bit_codes.encode(outline))
    else:
        grid = kind(width, height or kind.height_for(width, proportion))
        across, down = grid.geometry.extent
        cell = max(_LATTICE_PIXELS / max(across, down), _LEAST_PIXELS_A_CELL)
        picture = _framed(cutout, down / across)
        room = _room_in(picture, round(across * cell), round(down * cell), cell, width)
        grid = grid.masked(stencil.connected(grid, stencil.cells_under(room, grid), None))
    if grid.cell_count < _FEWEST_CELLS:
        raise organic_outlines.figure_too_fine(width)
    return grid.with_art(Art(KIND, images.as_png(picture)))


def _usual_width(cutout: Cutout) -> int:
    covered = cutout.cover * cutout.proportion
    return int(np.clip(round(math.sqrt(_USUAL_CELLS / covered)), *_USUAL_WIDTHS))


def _framed(cutout: Cutout, proportion: float) -> "Image":
    """The picture in the middle of a clear frame that is so many times as high as it is wide."""
    from PIL import ImageOps

    picture = cutout.in_a_palette
    width = max(picture.width, picture.height / proportion)
    if max(width, width * proportion) <= _LARGEST_FRAME:  # it need not be scaled, which is slow
        wide, high = round(width), round(width * proportion)
        left, top = (wide - picture.width) // 2, (high - picture.height) // 2
        border = left, top, wide - picture.width - left, high - picture.height - top
        clear: Any = picture.getpixel((0, 0))
        framed = ImageOps.expand(picture, border, clear)
        framed.putpalette(picture.getpalette("RGBA") or [], "RGBA")
        return framed
    width = _LONGEST_SIDE / max(proportion, 1)
    size = max(round(width), 1), max(round(width * proportion), 1)
    return images.with_a_palette(ImageOps.pad(ImageOps.expand(cutout.picture, _MARGIN), size))


def _room_in(picture: "Image", columns: int, rows: int, corridor: float, width: int) -> Bools:
    from hedgerow.shaping.illustration.room import room_in

    # Palette numbers cannot be mixed, so two samples each way are taken, and their colours mixed.
    samples = picture.resize((2 * columns, 2 * rows)).convert("RGBA")
    room = room_in(np.asarray(samples.reduce(2)), corridor)
    if not room.any():
        raise organic_outlines.figure_too_fine(width)
    return room
