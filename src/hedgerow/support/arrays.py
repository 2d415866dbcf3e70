"""Names for the kinds of array that pass between modules, and what all pictures need of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bytes = NDArray[np.uint8]
Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

TOUCHING = np.ones((3, 3))  # as SciPy takes it: pixels that meet at a corner are joined too


def rim(values: Array) -> Array:
    """The top, bottom, left and right edges, end to end; so each corner comes twice."""
    return np.concatenate((values[0], values[-1], values[:, 0], values[:, -1]))


def places_within(counts: Ints) -> Ints:
    """0, 1, 2, … afresh for each count."""
    places: Ints = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return places
