"""Emoji as pictures in colour, from the bundled Noto Color Emoji."""

import io
from functools import cache
from typing import TYPE_CHECKING, Any

from hedgerow.support import fonts
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import typesetting

if TYPE_CHECKING:
    from PIL.Image import Image

_VARIATION_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
_MISSING_GLYPH = 0
_FLAG_OF_NOWHERE = "🇦🇦"  # the font draws all such flags as a question mark


def has(emoji: str) -> bool:
    """Whether the text is one emoji that the font can draw."""
    return _glyph(emoji) is not None


def plain(emoji: str) -> str:
    """The emoji without what keyboards add to it, so that two spellings are equal."""
    return emoji.strip().translate(_VARIATION_SELECTORS)


def picture(emoji: str, side: int) -> "Image":
    """An emoji in RGBA on a clear ground, cropped to its ink, with a longer side of `side` pixels.

    >>> picture("🦀", 600).width
    600
    """
    import resvg_py
    from PIL import Image

    from hedgerow.support.fonts.colour_glyphs import artwork

    glyph = _glyph(emoji)
    if glyph is None:
        raise MazeError("{text} is not an emoji that Hedgerow knows", text=quoted(emoji))
    elements, (left, top, right, bottom) = artwork(_font(), glyph)
    width, height = _fitted(right - left, bottom - top, side)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{left} {top} {right - left} {bottom - top}" preserveAspectRatio="none">'
        f"{elements}</svg>"
    )
    drawn = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
    # A glow or a shadow fades to nothing inside its outline.
    ink = drawn.crop(drawn.getbbox())
    return ink.resize(_fitted(*ink.size, side), Image.Resampling.BILINEAR)


def _fitted(width: float, height: float, side: int) -> tuple[int, int]:
    scale = side / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


@cache
def _font() -> Any:
    import gzip

    return typesetting.typeface.__wrapped__(gzip.decompress(fonts.COLOUR_EMOJI.read_bytes()))


def _glyph(emoji: str) -> int | None:
    """The one colour glyph that the text shapes to, if it does."""
    text = plain(emoji)
    if text.isascii():  # the font has digits, for its keycaps
        return None
    glyphs = _shaped(text)
    if len(glyphs) != 1 or glyphs in ([_MISSING_GLYPH], _shaped(_FLAG_OF_NOWHERE)):
        return None
    extents = _font().get_glyph_extents(glyphs[0])
    return glyphs[0] if extents and extents.width else None


def _shaped(text: str) -> list[int]:
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.guess_segment_properties()
    uharfbuzz.shape(_font(), buffer)
    return [info.codepoint for info in buffer.glyph_infos]
