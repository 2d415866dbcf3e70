"""Words as a stencil."""

import io
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hedgerow.shaping.stencil import trim
from hedgerow.support import fonts
from hedgerow.support.arrays import Bools
from hedgerow.support.errors import MazeError
from hedgerow.support.options import lines_of

_EM = 160  # pixels
_EXTRA_SPACING = 0.04  # ems, so that letters do not run together on a coarse grid


class Lettering(NamedTuple):
    stencil: Bools
    ems_wide: float


@lru_cache(maxsize=32)  # a book tries each word at many sizes
def letter(text: str, font_file: bytes | None) -> Lettering:
    from PIL import Image, ImageDraw, ImageFont

    data = font_file or fonts.BOLD.read_bytes()
    lines = lines_of(text)
    advice = "leave it out, or use a font that has it"
    fonts.require_characters("".join(lines), data, "text", advice)
    try:
        font = ImageFont.truetype(io.BytesIO(data), _EM, layout_engine=ImageFont.Layout.BASIC)
    except OSError as error:
        raise MazeError(f"the font cannot be used: {error}", "font") from error
    advances = [[font.getlength(one) + _EXTRA_SPACING * _EM for one in line] for line in lines]
    width = round(max(map(sum, advances))) + 2 * _EM
    page = Image.new("L", (width, round(_EM * (1.15 * len(lines) + 2))))
    pen = ImageDraw.Draw(page)
    for row, (line, steps) in enumerate(zip(lines, advances, strict=True)):
        x = (width - sum(steps)) / 2
        for character, step in zip(line, steps, strict=True):
            pen.text((round(x), round(_EM * (1.15 * row + 1))), character, 255, font)
            x += step
    stencil = trim(np.asarray(page) > 127)
    return Lettering(stencil, stencil.shape[1] / _EM)
