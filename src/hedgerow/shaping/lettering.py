"""Words, or an emoji, as a stencil."""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hedgerow.shaping.stencil import trim
from hedgerow.support.arrays import Bools, Floats
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

_LINE_HEIGHT = 1.15  # ems
EM, _EMOJI_EM = 160, 520  # pixels
_EXTRA_SPACING = 0.04  # ems, so that letters do not run together on a coarse grid
_WIDEST_GAP = 0.07  # ems, in an emoji's outline


class Lettering(NamedTuple):
    """Words as a stencil, and its width in ems."""

    stencil: Bools
    ems_wide: float


def as_line(text: str, font: bytes | None) -> typesetting.Line:
    return typesetting.set_line(text, font, True, _EXTRA_SPACING)


@lru_cache(maxsize=32)  # a book tries each word at several sizes
def letter(text: str, font: bytes | None) -> Lettering:
    typesetting.require_settable(text, font, "text")
    lines = [as_line(line, font) for line in lines_of(text)]
    shapes: list[list[Floats]] = []
    for row, line in enumerate(lines):
        offset = np.array([-line.width / 2, _LINE_HEIGHT * row])
        shapes += [[ring + offset for ring in rings] for rings in _shapes_of(line.glyphs)]
    stencil = trim(_rasterised(shapes, EM))
    return Lettering(stencil, stencil.shape[1] / EM)


def glyph_ink(glyphs: list[typesetting.Glyph]) -> tuple[Bools, int, int]:
    """Some glyphs of a line as a stencil, and the x and y of its top left pixel in that line."""
    shapes = _shapes_of(glyphs)
    points = np.vstack([ring for rings in shapes for ring in rings])
    left, top = np.floor(points.min(axis=0) * EM).astype(int).tolist()
    return _rasterised(shapes, EM), left, top


def _shapes_of(glyphs: list[typesetting.Glyph]) -> list[list[Floats]]:
    """The rings that are filled together. An emoji's are each filled, so that it is solid."""
    shapes: list[list[Floats]] = []
    for glyph in glyphs:
        shapes += [[ring] for ring in glyph.rings] if glyph.is_emoji else [glyph.rings]
    return shapes


@lru_cache(maxsize=64)
def silhouette(emoji: str) -> Bools:
    """All that an emoji's outline encloses, once its small gaps are closed."""
    from scipy import ndimage

    ink = _rasterised((glyph.rings for glyph in typesetting.emoji(emoji).glyphs), _EMOJI_EM)
    reach = _WIDEST_GAP * _EMOJI_EM / 2
    ink = np.pad(ink, int(reach) + 2)
    solid = ndimage.binary_fill_holes(np.asarray(ndimage.distance_transform_edt(~ink)) <= reach)
    return trim(ink | (np.asarray(ndimage.distance_transform_edt(solid)) > reach))


def is_one_emoji(text: str, font: bytes | None) -> bool:
    """Whether `letter` sets the text as a single glyph of the emoji font."""
    shown = [glyph for glyph in as_line(text, font).glyphs if glyph.rings]
    return len(shown) == 1 and shown[0].is_emoji


def line_art(emoji: str, side: int) -> Bools:
    """An emoji as the outline font draws it, with a longer side of about so many pixels."""
    rings = [ring for glyph in typesetting.emoji(emoji).glyphs for ring in glyph.rings]
    return trim(_rasterised([rings], side / np.ptp(np.vstack(rings), axis=0).max()))


def _rasterised(shapes: Iterable[list[Floats]], scale: float) -> Bools:
    import resvg_py
    from PIL import Image

    shapes = [[ring * scale for ring in rings] for rings in shapes if rings]
    if not shapes:
        return np.zeros((1, 1), bool)
    points = np.vstack([ring for rings in shapes for ring in rings])
    corner = np.floor(points.min(axis=0))
    width, height = np.ceil(points.max(axis=0) - corner).astype(int) + 1

    def data(ring: Floats) -> str:
        return "M" + " ".join(map(str, (ring - corner).round(2).ravel().tolist()))

    paths = "".join(f'<path d="{"".join(map(data, rings))}"/>' for rings in shapes)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{paths}</svg>'
    picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
    return np.asarray(picture.getchannel("A")) > 127
