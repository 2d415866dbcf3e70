"""A picture's strong colours, which may be marks, a drawn path, or its walls."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from hedgerow.support.arrays import Bytes

# From the likeliest start to the likeliest finish.
NONE, GREEN, BLUE, YELLOW, PURPLE, RED = range(6)
COLOURFUL = 60  # the least spread between channels, out of 255, that is a colour and not a grey
_BY_ANGLE = np.repeat([RED, YELLOW, GREEN, BLUE, PURPLE, RED], [14, 38, 70, 66, 48, 20]).astype(
    "u1"
)

Place = TypeVar("Place")


def hues_of(colours: Bytes, least_spread: int = COLOURFUL) -> Bytes:
    from PIL import Image

    red, green, blue = np.moveaxis(colours, 2, 0)
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    hues = np.zeros(spread.shape, np.uint8)
    if (colourful := spread >= least_spread).any():
        angles = Image.fromarray(colours[colourful][None]).convert("HSV").getchannel("H")
        hues[colourful] = _BY_ANGLE[np.asarray(angles)[0]]
    return hues


def start_and_finish(marks: Sequence[tuple[int, Place]]) -> tuple[Place | None, Place | None]:
    """The ends among marks, each (hue, place). Of more than two, only one green and one red do."""
    if len(marks) > 2:
        hues = [hue for hue, _ in marks]
        is_clear = hues.count(GREEN) == hues.count(RED) == 1
        marks = [mark for mark in marks if is_clear and mark[0] in (GREEN, RED)]
    marks = sorted(marks, key=lambda mark: mark[0])
    if len(marks) == 1:
        return (None, marks[0][1]) if marks[0][0] > BLUE else (marks[0][1], None)
    return (marks[0][1], marks[1][1]) if marks else (None, None)
