"""Tells a picture's background from what stands on it. Colours are (rows, columns, 3) bytes."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from hedgerow.support.arrays import Array, Bools, Bytes, Floats, rim

# Differences, out of 255, in the channel that differs most.
_VISIBLE = 14
_ANOTHER_COLOUR = 40
_DEEPEST_SHADOW = 140

_DITHER = 5  # pixels, over which a dithered colour evens out


def has_two_inks(colours: Bytes) -> bool:
    """Whether, away from its edges, a picture has only one dark and one light colour."""
    colours = ndimage.uniform_filter(colours, (_DITHER, _DITHER, 1))
    grey = colours.mean(axis=2, dtype=np.float32)
    span = max(max(grey.shape) // 80, 2) | 1
    flat = ndimage.morphological_gradient(grey, (span, span)) < _VISIBLE
    dark = grey < (grey.min() + grey.max()) / 2
    strays = sum(_strays(colours[flat & part], _VISIBLE + 6) for part in (dark, ~dark))
    lesser = min(np.count_nonzero(dark), np.count_nonzero(~dark))
    is_blank = np.ptp(colours, (0, 1)).max() < 8
    return bool(is_blank or (strays <= 0.02 * lesser and np.ptp(grey) > 60))


def is_one_colour(colours: Bytes, figure: Bools) -> bool:
    inside = colours[ndimage.minimum_filter(figure, 5)]
    return _strays(inside, _ANOTHER_COLOUR) <= 0.02 * len(inside)


def standing_out(colours: Bytes) -> Bools | None:
    """What differs from the background; None if the picture has no background, or nothing else."""
    smooth = ndimage.gaussian_filter(colours.astype(np.float32), (1, 1, 0))
    ground = _plain_ground(smooth)
    found = _unlike_the_rim(colours) if ground is None else _unlike_the_ground(smooth, ground)
    if (sheet := _sheet_of_paper(smooth, found)) is not None:
        on_sheet = _spread(smooth, sheet)
        if (paper := _plain_ground(on_sheet)) is not None:
            drawn = _unlike_the_ground(on_sheet, paper) & sheet
            found = drawn if drawn.mean() > 0.001 else found
    return found if found.mean() > 0.001 else None


def _unlike_the_ground(smooth: Floats, ground: Bools) -> Bools:
    """What differs from the ground near by. Where two meet, colours between theirs do not."""
    behind, span = _spread(smooth, ground), (15, 15, 1)
    least, most = ndimage.minimum_filter(behind, span), ndimage.maximum_filter(behind, span)
    difference = _distance(smooth, smooth.clip(least, most))
    # An edge is about where the difference has risen halfway.
    halfway = ndimage.maximum_filter(difference, 5) / 2.5
    found: Bools = (difference > np.maximum(halfway, _VISIBLE)) & ~ground
    return found


def _sheet_of_paper(smooth: Floats, found: Bools) -> Bools | None:
    """The inside of what was found, if that is large and pale and has four corners."""
    whole = ndimage.binary_opening(ndimage.binary_fill_holes(found), iterations=3)
    inside = ndimage.minimum_filter(whole, max(whole.shape) // 30 | 1)
    if inside.mean() < 0.15 or whole.all():
        return None
    paper, desk = (np.median(smooth[part], axis=0) for part in (whole & ~inside, ~inside & ~whole))
    if paper.min() < 1.2 * desk.mean() or paper.min() < 0.75 * paper.max():
        return None
    y, x = np.nonzero(whole)
    corners = [score.argmax() for score in (x + y, y - x, -x - y, x - y)]
    sheet = Image.new("1", whole.shape[::-1])
    ImageDraw.Draw(sheet).polygon([(x[corner], y[corner]) for corner in corners], 1)
    return inside if (np.asarray(sheet) ^ whole).sum() < 0.06 * whole.sum() else None


def _plain_ground(smooth: Floats) -> Bools | None:
    """What can be reached from the rim without crossing an edge. Light and shadow have none."""
    slope = ndimage.morphological_gradient(smooth, (3, 3, 1)).max(axis=2)
    flat = slope < np.clip(3 * np.percentile(slope, 30), 4, 16)
    # This passes over grain, and keeps the ground from leaking through a gap in an outline.
    labels, count = ndimage.label(ndimage.uniform_filter(flat.astype(np.float32), 7) > 0.8)
    on_rim, colours = rim(labels), rim(smooth)
    shares = np.bincount(on_rim, minlength=count + 1) / len(on_rim)
    parts = [label for label in np.flatnonzero(shares > 0.005) if label]
    if not parts or min(labels.shape) < 8:
        return None
    means = np.array([colours[on_rim == label].mean(axis=0) for label in parts])
    # A figure that touches the rim parts the ground, and may have more of the rim than paper has.
    alike = _distance(means[:, None], means) < _ANOTHER_COLOUR
    is_paper = means.min(axis=1) > 220
    chosen = (alike @ shares[parts] * np.where(is_paper, 5, 1)).argmax()
    # So does the edge of a shadow, which keeps the hue; or of a desk, which takes a whole side.
    corners = np.bincount(labels[[3, 3, -4, -4], [3, -4, 3, -4]], minlength=count + 1)[parts]
    light = (means + 1) / (means[chosen] + 1)
    is_shade = (np.ptp(light, axis=1) < 0.12) & (light.min(axis=1) > 0.4)
    is_ground = alike[chosen] | (corners >= np.where(is_shade, 1, 2))
    usual = np.full((count + 1, 3), np.inf, np.float32)
    usual[np.array(parts)[is_ground]] = means[is_ground]
    ground = _distance(smooth, usual[labels]) < _DEEPEST_SHADOW
    is_checked = np.count_nonzero(alike[chosen]) > 12
    least_of_rim = 0.15 if is_paper[chosen] else 0.4
    return None if is_checked or rim(ground).mean() < least_of_rim else ground


def _spread(smooth: Floats, known: Bools) -> Floats:
    """Every pixel in the colour of the nearest known one."""
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    spread: Floats = smooth[tuple(nearest)]
    return spread


def _unlike_the_rim(colours: Bytes) -> Bools:
    """What stands on a patterned background: colours that are rare on the rim, and plain parts."""
    bins = np.ravel_multi_index(tuple(np.moveaxis(colours >> 3, 2, 0)), (32, 32, 32))
    counts = np.bincount(rim(bins), minlength=32**3).reshape(32, 32, 32)
    common = ndimage.maximum_filter(counts > 0.001 * counts.sum(), 5)
    found: Bools = ndimage.binary_opening(~common.reshape(-1)[bins])
    span = max(found.shape) // 16 | 1
    plain = ndimage.morphological_gradient(colours[..., 1], (span, span)) < _VISIBLE
    if not rim(plain).any():
        found |= ndimage.maximum_filter(plain, span)
    return found if rim(found).mean() < 0.15 else np.zeros_like(found)


def _distance(one: Array, other: Array) -> Floats:
    distance: Floats = np.abs(one - other).max(axis=-1)
    return distance


def _strays(colours: Bytes, reach: int) -> int:
    """How many of some pixels lie far from their median."""
    if not len(colours):
        return 0
    usual = np.median(colours[:: len(colours) // 5000 + 1], axis=0).astype(np.int16)
    return int(np.count_nonzero(_distance(colours, usual) > reach))
