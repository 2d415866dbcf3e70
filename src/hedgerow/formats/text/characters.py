"""Text as arrays of code points."""

import numpy as np

from hedgerow.support.arrays import Array


def to_text(codes: Array) -> bytes:
    """Rows of code points as UTF-8 lines."""
    rows = np.full((len(codes), codes.shape[1] + 1), ord("\n"), "<u4")
    rows[:, :-1] = codes
    return rows.tobytes().decode("utf-32-le").encode()


def code_points(characters: str) -> Array:
    return np.array([ord(character) for character in characters], np.uint32)
