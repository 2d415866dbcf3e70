"""Pictures at the start and the finish, and for items: an emoji, or the user's own."""

import io
import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hedgerow.drawing import glyphs
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.support import files, images
from hedgerow.support.arrays import Floats
from hedgerow.support.colours import HALF_CLEAR, is_grey
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import colour_emoji, typesetting
from hedgerow.support.options import Option, Values

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 600  # pixels, which is 300 dpi at two inches
_EMOJI_SIDE, _FADED_SIDE = 440, 220  # pixels, which is over 200 dpi for the largest in a book
_HAZE, _FADING = "#e8eef2", 0.38  # the colour that a faded emoji is mixed with, and how much
_OPAQUE = 255
# An emoji's edge is its shape blurred by so many pixels, and made steeply opaque from an alpha up.
_EDGE_BLUR, _EDGE_FROM, _EDGE_SHARPNESS, _EDGE_COLOUR = 6, 24, 14, "#524b47"
_CLEAR, _PAPER = 16, 240  # a pixel is blank with this alpha or less, or this light or lighter
_SMALLEST, _SHARE_OF_THE_MAZE = 0.8, 0.13  # an icon's size: in cells, and of the maze's side
_SMALLEST_IN_A_QUIZ = 0.5  # whose cells are large
# The places tried for an icon: turns from straight ahead in radians, and steps in its own size.
_TURNS, _STEPS_AWAY = np.linspace(-1.6, 1.6, 9), (0, 0.25, 0.5, 1, 1.5)
_COST_OF_COVERING, _COST_OF_TURNING, _COST_OF_A_STEP = 9, 0.5, 2


class Icon(NamedTuple):
    paths: Paths  # within a square of side 1 round 0,0
    picture: bytes | None = None
    emoji: str | None = None  # whose outline the paths are

    def layer(self, name: str, colour: str, centre: Floats, size: float) -> Layer:
        """The icon as a layer. An emoji is in its own colours, unless `colour` is a grey."""
        icon = self
        if self.emoji and not is_grey(colour) and colour_emoji.has(self.emoji):
            icon = _in_colour(self.emoji)
        paths = icon.paths.placed(size, *centre)
        return Layer(name, paths, colour, filled=True, rule="nonzero", picture=icon.picture)

    def shaded(self) -> "Icon":
        """The icon as art in greys, where `layer` would draw an emoji's outline in a grey ink."""
        icon = _in_colour(self.emoji) if self.emoji and colour_emoji.has(self.emoji) else self
        return Icon(icon.paths, _in_grey(icon.picture)) if icon.picture else self


@lru_cache(maxsize=256)
def _of_emoji(emoji: str) -> Icon:
    paths = glyphs.paths_of(typesetting.emoji(emoji))
    low, high = paths.points.min(axis=0), paths.points.max(axis=0)
    scale = 1 / float((high - low).max())
    return Icon(paths.placed(scale, *(-(low + high) / 2 * scale)), emoji=emoji)


@lru_cache(maxsize=256)
def _in_colour(emoji: str) -> Icon:
    """The icon of a colour emoji, with a dark edge so that a pale one shows in grey too."""
    from PIL import Image, ImageFilter, ImageOps

    art = ImageOps.expand(colour_emoji.picture(emoji, _EMOJI_SIDE), 2 * _EDGE_BLUR)
    solid = art.getchannel("A").point(lambda alpha: _OPAQUE if alpha > HALF_CLEAR else 0)
    spread = solid.filter(ImageFilter.GaussianBlur(_EDGE_BLUR))
    edged = Image.new("RGBA", art.size, _EDGE_COLOUR)
    edged.putalpha(spread.point(lambda alpha: (alpha - _EDGE_FROM) * _EDGE_SHARPNESS))
    edged.alpha_composite(art)
    return _as_png(edged.crop(edged.getbbox()).quantize())  # a palette quarters the file


@lru_cache(maxsize=256)
def _in_grey(png: bytes) -> bytes:
    picture = images.open_picture(png).convert("RGBA")
    grey = images.in_grey(picture)
    grey.putalpha(picture.getchannel("A"))
    return images.as_png(grey)


@lru_cache(maxsize=32)
def faded(emoji: str) -> Icon:
    """An emoji in pale colours and with no edge, which keeps it in the background."""
    from PIL import Image

    art = colour_emoji.picture(emoji, _FADED_SIDE)
    pale = Image.blend(art, Image.new("RGBA", art.size, _HAZE), _FADING)
    pale.putalpha(art.getchannel("A"))
    return _as_png(images.with_a_palette(pale))


def as_icon(value: Any) -> Icon:
    if isinstance(value, Icon):
        return value
    if typesetting.is_emoji(value):
        return _of_emoji(value)
    if isinstance(value, str) and not os.path.lexists(files.as_path(value)):
        raise MazeError("{text} is neither one emoji nor a picture's file", text=quoted(value))
    if images.is_picture(value):
        return _of_picture(value)
    return _of_file(value if isinstance(value, bytes) else files.read_bytes(value))


@lru_cache(maxsize=2)  # the page asks for the same start and finish with every maze
def _of_file(data: bytes) -> Icon:
    return _of_picture(images.open_picture(data))


def _of_picture(picture: "Image") -> Icon:
    """The icon of a picture, without the blank border round it."""
    picture = images.upright(picture).convert("RGBA")
    picture.thumbnail((2 * _LONGEST_SIDE,) * 2)
    pixels = np.asarray(picture)
    shows = pixels[..., 3] > _CLEAR
    if shows.all():
        shows = pixels[..., :3].min(axis=2) < _PAPER
    if shows.any():
        rows, columns = np.nonzero(shows)
        picture = picture.crop((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))
    picture.thumbnail((_LONGEST_SIDE,) * 2)
    return _as_png(picture)


def _as_png(picture: "Image") -> Icon:
    file = io.BytesIO()
    picture.save(file, "PNG")
    half = np.array(picture.size) / max(picture.size) / 2
    return Icon(Paths.line(np.array([-half, half])), file.getvalue())


def option(owner: str, help: str, label: str, example: str, section: str = "end") -> Option:
    unshown = Option(
        f"{owner}_icon",
        help,
        "one emoji, or a picture",
        as_icon,
        names_file=True,
        annotation="str | PathLike[str] | Image | bytes",
    )
    return unshown.shown(label, section, none=example)


OPTIONS = (
    option("start", "An emoji or a picture for the start.", "Start picture", "🐭"),
    option("finish", "An emoji or a picture for the finish.", "Finish picture", "🧀"),
)


def size_on(grid: Grid, look: Values) -> float:
    """The size in cells of an icon outside a door, or 0 if there are no icons."""
    if not any(look.get(one.name) for one in OPTIONS):
        return 0
    wide, high = grid.geometry.extent
    return max(
        _SMALLEST_IN_A_QUIZ if look.get("quiz") else _SMALLEST,
        _SHARE_OF_THE_MAZE * (wide * high) ** 0.5,
    )


def place_beside(grid: Grid, tip: Floats, out: Floats, size: float, margin: float) -> Floats:
    """The middle of an icon at an arrow's tip: ahead of it, unless it would cover the maze there.

    An icon beside a figure moves up or down if that saves width.
    """
    topology, extent = grid.topology, np.array(grid.geometry.extent)
    rim = grid.geometry.centres(np.flatnonzero(topology.members))
    rim = rim[np.abs(rim - tip).max(axis=1) < 3 * size + 2]
    turns, steps = (one.ravel() for one in np.meshgrid(_TURNS, _STEPS_AWAY))
    ways = (out @ (1, 1j)) * np.exp(1j * turns)
    ways = np.column_stack((ways.real, ways.imag))
    reach = size * (0.5 + steps) + 0.12 * np.abs(turns)
    places = tip + ways / np.abs(ways).max(axis=1)[:, None] * reach[:, None]
    places = places.clip(size / 2 - margin, extent + margin - size / 2)
    clear = size / 2 + (0.5 if grid.geometry.is_regular else 0.9)
    covered = [(np.abs(rim - place).max(axis=1) < clear).sum() for place in places]
    costs = _COST_OF_COVERING * np.array(covered) + _COST_OF_TURNING * np.abs(turns)
    costs += _COST_OF_A_STEP * steps
    if grid.has_outline:
        overhang = np.abs(places[:, 0] - extent[0] / 2) + (size - extent[0]) / 2
        costs += overhang.clip(0) / size
    best: Floats = places[costs.argmin()]
    return best
