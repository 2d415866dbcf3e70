"""Where a picture has room for a maze: not in its thin parts, and not over its features."""

import numpy as np
from scipy import ndimage

from hedgerow.support.arrays import TOUCHING, Array, Bools, Bytes
from hedgerow.support.colours import HALF_CLEAR, LUMA
from hedgerow.support.morphology import closed, grown, shrunk, spread

# In corridors:
_THINNEST_PART, _NARROWEST_WAY = 1.7, 1.1  # of the figure, and between two features
_THINNEST_NECK = 0.55  # that still joins two roomy parts
_THICKEST_LINE = 0.3  # of a drawing's outline, which is no feature
_SMALLEST_FEATURE = 0.4
_CLEARANCE = 0.16  # round a feature, so that its wall does not cover it
_SOFTNESS = 0.2
# Of the picture's longer side:
_WIDEST_FEATURE, _LONGEST_FEATURE = 0.26, 0.55
# Lightness, out of 255:
_DARK, _WHITE, _CONTRAST = 125, 225, 42
_DARK_FIGURE, _BLACK = 120, 95  # by the brightest channel, so that red is neither
_BLENDED = 7  # pixels across the blend between a mark and the white beside it
# Shares:
_MOST_FEATURES = 0.24  # of the figure
_MIRRORED = 0.9  # of a symmetric figure, that lies on its mirror image
# Of the largest roomy part. A smaller one stays art, unless a neck joins it to the rest.
_LEAST_BRIDGED_PART, _LEAST_NECKED_PART = 0.4, 0.12


def room_in(pixels: Bytes, corridor: float) -> Bools:
    """The part of an RGBA picture that a maze may fill, with corridors of so many pixels."""
    figure = pixels[..., 3] > HALF_CLEAR
    if not figure.any():
        return figure
    features = grown(_features(pixels, figure, corridor), _CLEARANCE * corridor)
    if _is_symmetric(figure):
        figure = figure & figure[:, ::-1]
        if _is_symmetric(features):
            features = features | features[:, ::-1]
    free = figure & ~features
    room = _opened(free & _opened(figure, _THINNEST_PART * corridor), _NARROWEST_WAY * corridor)
    room = _with_necks(_large_parts(room, _LEAST_NECKED_PART), free, corridor)
    room = ndimage.gaussian_filter(room.astype(np.float32), _SOFTNESS * corridor) > 1 / 2
    return _large_parts(room, _LEAST_BRIDGED_PART)


def _large_parts(shape: Bools, least: float) -> Bools:
    labels, _ = ndimage.label(shape)
    areas = np.bincount(labels[shape], minlength=1)
    large: Bools = (areas > least * areas.max())[labels]
    return large


def _with_necks(room: Bools, free: Bools, corridor: float) -> Bools:
    """The room with the thin stretches that join its parts, each widened to a corridor."""
    parts, count = ndimage.label(room)
    middles = shrunk(free, _THINNEST_NECK * corridor / 2)
    necks, _ = ndimage.label(middles & ~room, TOUCHING)
    touched = np.zeros(necks.max() + 1, int)
    for part in range(1, count + 1):
        touched[np.unique(necks[spread(parts == part, 1, np.maximum)])] += 1
    return room | grown((touched > 1)[necks] & (necks > 0), _NARROWEST_WAY * corridor / 2)


def _is_symmetric(shape: Bools) -> bool:
    return bool(np.count_nonzero(shape & shape[:, ::-1]) > _MIRRORED * np.count_nonzero(shape))


def _opened(shape: Bools, least_width: float) -> Bools:
    """The shape without the parts that are thinner than `least_width`."""
    return grown(shrunk(shape, least_width / 2), least_width / 2) & shape


def _features(pixels: Bytes, figure: Bools, corridor: float) -> Bools:
    """Eyes, noses, mouths and wheels: what is small, and much darker than all round it.

    On a dark figure, what is much lighter counts too.
    """
    lightness = (pixels[..., :3] @ LUMA).astype(np.int16)
    usual = int(np.median(lightness[figure]))
    lightness[~figure] = max(usual, _DARK)  # so that a wheel or a nose at the edge stands out
    span = round(_WIDEST_FEATURE * max(figure.shape)) | 1
    contrast = np.where(lightness < usual - _CONTRAST / 2, _dips(lightness, span), 0)
    stands_out = (lightness < _DARK) & (contrast > _CONTRAST)
    # A square window does not reach the rim of a large round patch, which is no feature either.
    patches = _opened((lightness < _DARK) & (contrast <= _CONTRAST) & (lightness < usual), span / 2)
    stands_out &= ~grown(patches, span / 3)
    brightness = pixels[..., :3].max(axis=2)
    is_dark = np.median(brightness[figure]) < _DARK_FIGURE
    if is_dark:
        contrast = np.maximum(contrast, _dips(-lightness, span))
        stands_out |= (lightness > _DARK) & (contrast > 2 * _CONTRAST)
    # At the figure's edge, what is not nearly black is shading.
    edge = ~shrunk(figure, _THICKEST_LINE * corridor)
    black = figure & (brightness < _BLACK) & ~is_dark
    marks = np.zeros_like(figure)
    for least_width in (0, _THICKEST_LINE * corridor):
        spots = _opened(stands_out, least_width)
        shading = _touching(spots, edge)
        marks |= _short(spots & ~shading) | _short(_opened(black, least_width))
    marks |= _whites_round(marks, figure & (lightness > _WHITE), span)
    return _clearest(_filled(marks), contrast, figure, corridor)


def _dips(lightness: Array, span: int) -> Array:
    """How much darker each pixel is than what surrounds it, within a square of this side."""
    dips: Array = closed(lightness, span // 2) - lightness
    return dips


def _touching(shape: Bools, other: Bools) -> Bools:
    """The parts of the shape that overlap the other."""
    labels, count = ndimage.label(shape)
    touching: Bools = (np.bincount(labels[shape & other], minlength=count + 1) > 0)[labels]
    return touching


def _filled(shape: Bools) -> Bools:
    """The shape with its holes."""
    border = ~shrunk(np.ones_like(shape), 1)
    return ~_touching(~shape, border)


def _lengths(labels: Array) -> Array:
    """The longer side of each part's box, by its label."""
    return np.array([0, *(max(labels[box].shape) for box in ndimage.find_objects(labels))])


def _short(shape: Bools) -> Bools:
    labels, _ = ndimage.label(shape, TOUCHING)
    short: Bools = shape & (_lengths(labels) < _LONGEST_FEATURE * max(shape.shape))[labels]
    return short


def _whites_round(marks: Bools, white: Bools, widest: int) -> Bools:
    """The whites of eyes, and teeth: small white parts that touch a dark mark."""
    labels, count = ndimage.label(white)
    touches = np.bincount(labels[spread(marks, _BLENDED // 2, np.maximum)], minlength=count + 1) > 0
    whites: Bools = white & (touches & (_lengths(labels) < widest))[labels]
    return spread(whites, 1, np.maximum)


def _clearest(marks: Bools, contrast: Array, figure: Bools, corridor: float) -> Bools:
    """The marks that are large enough to matter. If they leave too little room, the faintest go."""
    labels, count = ndimage.label(marks, TOUCHING)
    areas = np.bincount(labels[marks], minlength=1)
    strengths = np.zeros(count + 1, contrast.dtype)
    np.maximum.at(strengths, labels[marks], contrast[marks])
    is_kept = _lengths(labels) > _SMALLEST_FEATURE * corridor
    while areas[is_kept].sum() > _MOST_FEATURES * np.count_nonzero(figure):
        is_kept &= strengths > strengths[is_kept].min()
    kept: Bools = is_kept[labels]
    return kept
