"""Finds a width at which words or a picture are no longer too fine for the cells.

How much of a figure fits an outline is known only once it is laid out, so each width is tried.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from hedgerow.support.errors import TooFineError

Made = TypeVar("Made")

_GROWTH = 1.1  # of the width, from one try to the next
_LEAST_WIDTH = 2  # one column of triangles is refused, whatever the figure
_MOST_TRIES = 20  # a figure that needs more is a sketch in thin lines, and no size suits it


def first_that_works(attempt: Callable[[int], Made], width: int) -> Made:
    """What `attempt` gives for this width, or else for the first wider one that it takes."""
    width = max(width, _LEAST_WIDTH)
    for _ in range(_MOST_TRIES - 1):
        try:
            return attempt(width)
        except TooFineError as refusal:
            width = max(refusal.likely_width, math.ceil(width * _GROWTH))
    return attempt(width)
