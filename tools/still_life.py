"""A stand-in for a photograph, so that the docs, tests and benchmarks need nobody's picture."""

import numpy as np
from PIL import Image

from hedgerow.support.arrays import Floats

_WIDTH, _HEIGHT = 800, 600
_HORIZON = 400
_LIGHT = np.array((-0.55, -0.55, 0.63))
# The middle, the radius and the paleness of each ball, from the back to the front.
_BALLS = ((300, 270, 200, 0.95), (600, 370, 125, 0.5), (450, 490, 75, 1.0))
_STRIPE = 0.22  # of a radius


def still_life() -> Image.Image:
    """Three striped balls on a table, lit from the upper left."""
    y, x = np.indices((_HEIGHT, _WIDTH), float)
    greys = np.where(y < _HORIZON, 0.95 - 0.25 * x / _WIDTH, 0.62)
    for across, down, radius, paleness in _BALLS:
        u, v = (x - across) / radius, (y - down) / radius
        greys *= 1 - 0.8 * np.exp(-(((u - 0.45) ** 2 + (4 * (v - 0.9)) ** 2) ** 2))  # its shadow
        greys = np.where(u**2 + v**2 < 1, paleness * _ball(u, v), greys)
    return Image.fromarray((255 * greys.clip(0, 1)).astype(np.uint8))


def _ball(u: Floats, v: Floats) -> Floats:
    w = np.sqrt((1 - u**2 - v**2).clip(0))
    lit = 0.15 + 0.85 * (np.dstack((u, v, w)) @ _LIGHT).clip(0)
    return np.where(np.abs(0.4 * u + 0.8 * v - 0.35 * w) < _STRIPE, 0.2 * lit, lit)
