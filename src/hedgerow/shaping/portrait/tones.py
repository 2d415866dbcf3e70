"""From a photograph to the greys that a maze's walls will show. They run from 0, black, to 1."""

from typing import TYPE_CHECKING

import numpy as np

from hedgerow.support.arrays import Floats

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS_A_CELL = 3
_CLIPPED, _CLIPPED_AT_LAST = 0.5, 5  # percent, at the dark end and at the light end
_EQUALISED = 0.2  # the share of a grey that comes from its rank among all
_SURROUNDINGS = 1 / 14  # of the picture's mean side
_FAINTEST_DETAIL = 0.07  # a spread of greys: less is noise, and is not brought out in full
_DETAIL_SPREAD = 0.2  # of the greys, wherever contrast has been evened out
_EVENINGS = (0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0)
_LEAST_LIKENESS = 0.96  # which leaves some for the walls to lose
_SHARPENING = 1.1
_GAMMA = 1.3  # above 1, middle greys get less ink
# In cells:
_SHARPENED_OVER, _SEEN_FROM_AFAR = 1.5, 1.5


def greys_of(picture: "Image", width: int, height: int) -> Floats:
    """The middle of a grey picture, as much as has the proportions of `width` by `height` cells."""
    from PIL import Image, ImageOps

    size = width * PIXELS_A_CELL, height * PIXELS_A_CELL
    return _stretched(
        np.asarray(ImageOps.fit(picture.convert("F"), size, Image.Resampling.LANCZOS))
    )


def evened(greys: Floats) -> Floats:
    """The greys with detail as clear in shade as in light, as far as they stay like the picture."""
    from scipy.ndimage import gaussian_filter

    detail = greys - gaussian_filter(greys, _SHARPENED_OVER * PIXELS_A_CELL)
    ranks = np.sort(greys, axis=None).searchsorted(greys) / greys.size
    spread = (1 - _EQUALISED) * greys + _EQUALISED * ranks + _SHARPENING * detail
    reach = _SURROUNDINGS * np.sqrt(greys.size)
    local = spread - gaussian_filter(spread, reach)
    contrast = np.sqrt(gaussian_filter(local**2, reach) + _FAINTEST_DETAIL**2)
    even = 0.5 + _DETAIL_SPREAD * local / contrast
    for share in _EVENINGS:
        tones = _stretched((1 - share) * spread + share * even, _CLIPPED_AT_LAST)
        tones = 1 - (1 - tones) ** _GAMMA
        if _likeness(tones, greys) >= _LEAST_LIKENESS:
            return tones
    return greys


def _stretched(greys: Floats, clipped: float = _CLIPPED) -> Floats:
    darkest, lightest = np.percentile(greys, (clipped, 100 - clipped))
    stretched: Floats = ((greys - darkest) / max(lightest - darkest, 1e-6)).clip(0, 1)
    return stretched


def _likeness(one: Floats, other: Floats) -> float:
    """The correlation of two pictures, once both are blurred."""
    from scipy.ndimage import gaussian_filter

    blurred = [gaussian_filter(each, _SEEN_FROM_AFAR * PIXELS_A_CELL) for each in (one, other)]
    one, other = (each - each.mean() for each in blurred)
    return float((one * other).sum() / max(np.sqrt((one**2).sum() * (other**2).sum()), 1e-9))
