"""How light a colour looks, and from where a pixel counts as opaque."""

import numpy as np

LUMA = (0.3, 0.6, 0.1)  # the shares of red, green and blue in lightness
HALF_CLEAR = 127  # a pixel with more alpha belongs to the figure


def lightness(colour: str) -> float:
    """The lightness of a colour from 0 to 1, roughly as the eye sees it."""
    return float(np.dot(LUMA, list(bytes.fromhex(colour[1:])))) / 255


def is_grey(colour: str) -> bool:
    return len(set(bytes.fromhex(colour[1:]))) == 1
