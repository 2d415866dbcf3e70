"""Tells a picture's background from what stands on it. Colours are (rows, columns, 3) bytes."""

import numpy as np
from scipy import ndimage

from hedgerow.arrays import Array, Bools, Bytes, Floats

# Differences, out of 255, in the channel that differs most.
_VISIBLE = 14
_ANOTHER_COLOUR = 40
_DEEPEST_SHADOW = 140


def rim(values: Array) -> Array:
    return np.concatenate((values[0], values[-1], values[:, 0], values[:, -1]))


def has_two_inks(colours: Bytes) -> bool:
    """Whether, away from its edges, a picture has only one dark and one light colour."""
    grey = colours.mean(axis=2, dtype=np.float32)
    flat = ndimage.morphological_gradient(grey, (3, 3)) < _ANOTHER_COLOUR
    dark = grey < (grey.min() + grey.max()) / 2
    inks = [colours[flat & part] for part in (dark, ~dark)]
    strays = sum(_strays(ink, _VISIBLE + 6) for ink in inks)
    lesser = min(np.count_nonzero(dark), np.count_nonzero(~dark))
    return bool(
        strays <= 0.02 * lesser and (np.ptp(grey) > 60 or np.ptp(colours, (0, 1)).max() < 8)
    )


def is_one_colour(colours: Bytes, figure: Bools) -> bool:
    inside = colours[ndimage.minimum_filter(figure, 5)]
    return _strays(inside, _ANOTHER_COLOUR) <= 0.02 * len(inside)


def standing_out(colours: Bytes) -> Bools | None:
    """What differs from the background; None if the picture has no background, or nothing else."""
    smooth = ndimage.gaussian_filter(colours.astype(np.float32), (1, 1, 0))
    ground = _plain_ground(smooth)
    if ground is None:
        found = _unlike_the_rim(colours)
    else:
        difference = _distance(smooth, _spread(smooth, ground))
        noise = np.percentile(difference[ground], 95)
        # An edge is where the difference has risen halfway.
        halfway = ndimage.maximum_filter(difference, 5) / 2.5
        found = (difference > np.maximum(halfway, max(_VISIBLE, 2.5 * float(noise)))) & ~ground
    return found if found.mean() > 0.001 else None


def _plain_ground(smooth: Floats) -> Bools | None:
    """What can be reached from the rim without crossing an edge. Light and shadow have none."""
    slope = ndimage.morphological_gradient(smooth, (3, 3, 1)).max(axis=2)
    flat = slope < np.clip(3 * np.percentile(slope, 30), 4, 16)
    # This passes over grain, and keeps the ground from leaking through a gap in an outline.
    labels, count = ndimage.label(ndimage.uniform_filter(flat.astype(np.float32), 7) > 0.8)
    on_rim, colours = rim(labels), rim(smooth)
    shares = np.bincount(on_rim, minlength=count + 1) / len(on_rim)
    parts = [label for label in np.flatnonzero(shares > 0.005) if label]
    if not parts:
        return None
    means = np.array([colours[on_rim == label].mean(axis=0) for label in parts])
    # A figure that touches the rim parts the ground, and may have more of the rim than paper has.
    alike = _distance(means[:, None], means) < _ANOTHER_COLOUR
    is_paper = means.min(axis=1) > 220
    chosen = (alike @ shares[parts] * (1 + 4 * is_paper)).argmax()
    ground = np.isin(labels, np.array(parts)[alike[chosen]])
    ground &= _distance(smooth, means[chosen]) < _DEEPEST_SHADOW
    is_checked = np.count_nonzero(alike[chosen]) > 12
    return (
        None if is_checked or rim(ground).mean() < (0.15 if is_paper[chosen] else 0.4) else ground
    )


def _spread(smooth: Floats, ground: Bools) -> Floats:
    """The background's colour everywhere, with that of the nearest ground where it is hidden."""
    nearest = ndimage.distance_transform_edt(~ground, return_distances=False, return_indices=True)
    spread: Floats = ndimage.uniform_filter(smooth[tuple(nearest)], (15, 15, 1))
    return spread


def _unlike_the_rim(colours: Bytes) -> Bools:
    """For a patterned background: the colours that its rim has little of, and what is plain."""
    bins = np.ravel_multi_index(tuple(np.moveaxis(colours >> 3, 2, 0)), (32, 32, 32))
    counts = np.bincount(rim(bins), minlength=32**3).reshape(32, 32, 32)
    common = ndimage.maximum_filter(counts > 0.001 * counts.sum(), 5)
    found: Bools = ndimage.binary_opening(~common.reshape(-1)[bins], iterations=2)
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
