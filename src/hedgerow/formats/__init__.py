"""The registry of formats."""

from collections.abc import Iterable

from hedgerow.drawing import style
from hedgerow.formats import html, native
from hedgerow.formats.fabrication import laser, plotter, stl, three_mf
from hedgerow.formats.games import npy, tiled
from hedgerow.formats.image import gif, png, svg
from hedgerow.formats.print import pdf
from hedgerow.formats.spec import Format
from hedgerow.formats.text import blocks, csv_tiles, hex_digits, posts
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.options import Option, Values, choice, distinct, take

# Where formats share an extension, the first is its default.
FORMATS = {
    format.name: format
    for format in (
        *svg.FORMATS,
        *png.FORMATS,
        *pdf.FORMATS,
        *gif.FORMATS,
        *html.FORMATS,
        *native.FORMATS,
        *posts.FORMATS,
        *blocks.FORMATS,
        *hex_digits.FORMATS,
        *npy.FORMATS,
        *csv_tiles.FORMATS,
        *tiled.FORMATS,
        *plotter.FORMATS,
        *laser.FORMATS,
        *stl.FORMATS,
        *three_mf.FORMATS,
    )
}
FORMAT = choice("format", "The format, where the file's extension does not say.", FORMATS)
OPTIONS = distinct(format.options for format in FORMATS.values())


def take_options(given: Values, options: Iterable[Option] = OPTIONS) -> Values:
    """Move a file's options out of `given`. A font goes wherever there are words for it."""
    taken = take(given, options)
    if taken.get("font") and (given.get("text") or given.get("reveal")):
        has_words = any(map(taken.get, style.FONT.needs))
        given["font"] = taken["font"] if has_words else taken.pop("font")
    return taken


def find(name: str | None, file_name: str = "") -> Format:
    """The named format, or else the one that goes with the file's extension."""
    if name is not None:
        return FORMATS[FORMAT.parse(name)]
    for format in FORMATS.values():
        if file_name.lower().endswith(f".{format.extension}"):
            return format
    extensions = list(dict.fromkeys(f".{format.extension}" for format in FORMATS.values()))
    raise MazeError(
        "cannot tell a format from {name}; give one, or end the file's name in {extensions}",
        "format",
        name=repr(file_name) if "." in file_name else Message("this name"),
        extensions=extensions,
    )
