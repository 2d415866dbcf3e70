"""Text as filled outlines, so that it looks the same in every format and needs no font there."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from hedgerow.drawing.paths import Paths
from hedgerow.support import fonts

CAP_HEIGHT = 0.73  # ems
_ALONG_A_CURVE = np.linspace(0, 1, 5)[1:, None]


class Outline(NamedTuple):
    """In ems, from the left end of the baseline, with y down."""

    paths: Paths
    width: float


@cache
def _font() -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(fonts.REGULAR)


def can_draw(character: str) -> bool:
    return ord(character) in _font().getBestCmap()


@lru_cache(maxsize=1024)
def outline(text: str) -> Outline:
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import DecomposingRecordingPen

    glyphs, names = _font().getGlyphSet(), _font().getBestCmap()
    rings, left = [Paths.line(np.empty((0, 2)))], 0
    for glyph in (glyphs[names[ord(character)]] for character in text):
        glyph.draw(pen := DecomposingRecordingPen(glyphs))
        points: list[Any] = []
        for verb, given in pen.value:
            if verb == "qCurveTo":
                if given[-1] is None:  # a ring with no point on the curve
                    points = [np.add(given[-2], given[0]) / 2]
                    given = (*given[:-1], points[0])
                for handle, end in decomposeQuadraticSegment(given):
                    t, tail = _ALONG_A_CURVE, np.array(points[-1])
                    points += list((1 - t) ** 2 * tail + 2 * t * (1 - t) * handle + t * t * end)
            elif verb == "closePath":
                rings.append(Paths.line((np.array(points) + np.array([left, 0])) * (1, -1)))
                points = []
            else:
                points += given
        left += glyph.width
    em = _font()["head"].unitsPerEm
    return Outline(Paths.together(rings).placed(1 / em), left / em)
