"""Separates a picture's ink from its ground, as a darkness from 0 for ground to 255 for ink."""

import numpy as np

from hedgerow.support.arrays import Array, Bytes

HALF_DARK = 128
_LEAST_RANGE = 24  # out of 255, from the darkest pixel to the lightest
_LEAST_SHADE = 0.15  # how much darker than the ground near by the darkest ink is

_BLOCKS, _LIT_ALIKE = 120, 15  # how many go along the picture, and how many share one light
_GRAINY_BLOCK = 5  # pixels; a picture with larger blocks is smoothed first
_DEEPEST_SHADOW = 0.4  # of the brightest ground; what is darker is ink
_DIMMEST_FLAT_GROUND = 0.8  # the same, in a picture with no shadows
_FEW_TONES, _MOSTLY_FLAT = 4, 0.8  # so many greys fill this share of such a picture
_DARKEST, _USUAL_INK = 99.8, 70  # percentiles: of all shade, and of the ink's
_PALEST_INK = 0.55  # of the usual one


def in_even_light(grey: Bytes) -> Bytes | None:
    """The darkness of each of the 256 greys in an evenly lit picture; or None if it is blank."""
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest <= _LEAST_RANGE:
        return None
    return np.interp(range(256), (darkest, lightest), (255, 0)).astype(np.uint8)


def in_any_light(grey: Bytes) -> Bytes | None:
    """Each pixel's darkness against the brightest ground near by; or None if all is too faint."""
    from PIL import Image
    from scipy import ndimage

    def at_full_size(blocks: Array) -> Array:
        small = Image.fromarray(blocks.astype(np.float32))
        return np.asarray(small.resize(grey.shape[::-1], Image.Resampling.BILINEAR))

    step = max(max(grey.shape) // _BLOCKS, 1)
    smooth = ndimage.uniform_filter(grey, 3) if step >= _GRAINY_BLOCK else grey
    ground = ndimage.grey_closing(pooled(smooth, step), (_LIT_ALIKE,) * 2).astype(np.float32)
    ground = ndimage.minimum_filter(ground, 3)  # or the light would spill over a shadow's edge
    dimmest = _DIMMEST_FLAT_GROUND if _is_flat(grey) else _DEEPEST_SHADOW
    ground = np.maximum(ndimage.uniform_filter(ground, 3), dimmest * ground.max() + 1)
    shade = 1 - grey / at_full_size(ground)
    sample = shade[:: step // 4 + 1, :: step // 4 + 1]
    if (deepest := float(np.percentile(sample, _DARKEST))) < _LEAST_SHADE:
        return None
    # Ink is paler where the light is poor, so it is measured against the ink near by.
    usual = float(np.percentile(sample[sample > deepest / 2], _USUAL_INK))
    darkest = ndimage.maximum_filter(pooled(shade, step), _LIT_ALIKE)
    near = ndimage.uniform_filter(darkest, _LIT_ALIKE // 2)
    shade /= at_full_size(near.clip(_PALEST_INK * usual, usual))
    darkness: Bytes = (255 * shade).clip(0, 255).astype(np.uint8)
    return darkness


def _is_flat(grey: Bytes) -> bool:
    """Whether a picture is drawn in a few flat tones, and so has no shadows."""
    counts = np.sort(np.bincount(grey[::3, ::3].reshape(-1)))
    return bool(counts[-_FEW_TONES:].sum() > _MOSTLY_FLAT * counts.sum())


def pooled(values: Array, step: int) -> Array:
    """The greatest value in each square block, so that no thin line is lost."""
    for _ in range(2):
        greatest = values[::step].copy()
        for offset in range(1, step):
            rows = values[offset::step]
            np.maximum(greatest[: len(rows)], rows, out=greatest[: len(rows)])
        values = greatest.T
    return values
