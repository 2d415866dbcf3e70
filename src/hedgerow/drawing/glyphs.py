"""Text as filled outlines, so that it looks the same in every format and needs no font there."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from hedgerow.drawing.layered_drawing import Layer, Text
from hedgerow.drawing.paths import Paths
from hedgerow.support.fonts import typesetting


def paths_of(line: typesetting.Line) -> Paths:
    rings = (Paths.line(ring) for glyph in line.glyphs for ring in glyph.rings)
    return Paths.together([Paths.line(np.empty((0, 2))), *rings])


@lru_cache(maxsize=2048)
def _outline(text: str, font: bytes | None, bold: bool) -> Paths:
    return paths_of(typesetting.set_line(text, font, bold))


def lettered(
    name: str,
    colour: str,
    lines: Iterable[tuple[str, float, float, float]],
    font: bytes | None = None,
    bold: bool = False,
    align: float = 0.5,
) -> Layer:
    """A layer of text. Each line is its text, x, baseline and size.

    `align` is 0 for left, 0.5 for centred and 1 for right.
    """
    texts, shapes = [], []
    for text, x, baseline, size in lines:
        line = typesetting.set_line(text, font, bold)
        left = x - align * line.width * size
        for part, name_of_font, start, end in line.plain:
            place = left + start * size, baseline
            texts.append(Text(part, part, *place, size, end - start, name_of_font))
        if not line.plain:
            texts.append(Text(text, line.shown_order, left, baseline, size, line.width, None))
        shapes.append(_outline(text, font, bold).placed(size, left, baseline))
    return Layer(name, Paths.together(shapes), colour, filled=True, rule="nonzero", texts=texts)
