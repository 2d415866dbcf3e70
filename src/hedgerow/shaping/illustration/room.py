"""Where a picture has room for a maze: not in its thin parts, and not over its features."""

import numpy as np
from scipy import ndimage

from hedgerow.support.arrays import TOUCHING, Array, Bools, Bytes, Floats

# In corridors:
_THINNEST_PART, _NARROWEST_WAY = 1.7, 1.1  # of the figure, and between two features
_THICKEST_LINE = 0.3  # of a drawing's outline, which is no feature
_SMALLEST_FEATURE = 0.4
_CLEARANCE = 0.16  # round a feature, so that its wall does not cover it
_SOFTNESS = 0.2
# Of the picture's longer side:
_WIDEST_FEATURE, _LONGEST_FEATURE = 0.26, 0.55
# Lightness, out of 255:
_DARK, _WHITE, _CONTRAST = 125, 225, 48
# Shares:
_MOST_FEATURES = 0.24  # of the figure
_MIRRORED = 0.9  # of a symmetric figure, that lies on its mirror image
_LEAST_PART = 0.4  # of the largest; a smaller roomy part stays art


def room_in(pixels: Bytes, corridor: float) -> Bools:
    """The part of an RGBA picture that a maze may fill, with corridors of so many pixels."""
    figure = pixels[..., 3] > 127
    roomy = _opened(figure, _THINNEST_PART * corridor)
    room = roomy & ~_grown(_features(pixels, figure, corridor), _CLEARANCE * corridor)
    if _is_symmetric(figure) and _is_symmetric(room):
        room &= room[:, ::-1]
    room = ndimage.gaussian_filter(room.astype(np.float32), _SOFTNESS * corridor) > 1 / 2
    labels, _ = ndimage.label(_opened(room, _NARROWEST_WAY * corridor))
    areas = np.bincount(labels[labels > 0], minlength=1)
    is_kept: Bools = areas > _LEAST_PART * areas.max()
    return is_kept[labels]


def _is_symmetric(shape: Bools) -> bool:
    return bool(np.count_nonzero(shape & shape[:, ::-1]) > _MIRRORED * np.count_nonzero(shape))


def _depth(shape: Bools) -> Floats:
    return np.asarray(ndimage.distance_transform_edt(np.pad(shape, 1)))[1:-1, 1:-1]


def _grown(shape: Bools, reach: float) -> Bools:
    return np.asarray(ndimage.distance_transform_edt(~shape)) <= reach if shape.any() else shape


def _opened(shape: Bools, least_width: float) -> Bools:
    """The shape without the parts that are thinner than `least_width`."""
    return _grown(_depth(shape) > least_width / 2, least_width / 2) & shape


def _features(pixels: Bytes, figure: Bools, corridor: float) -> Bools:
    """Eyes, noses, mouths and wheels: what is small, and much darker than all round it."""
    lightness = np.where(figure, pixels[..., :3] @ (0.3, 0.6, 0.1), 255).astype(np.uint8)
    span = (round(_WIDEST_FEATURE * max(figure.shape)) | 1,) * 2
    # The ground round the figure takes its nearest colour, or a dark limb would be a feature.
    nearest = ndimage.distance_transform_edt(~figure, return_distances=False, return_indices=True)
    contrast = ndimage.black_tophat(lightness[tuple(nearest)], span)
    dark = figure & (lightness < _DARK) & (contrast > _CONTRAST)
    marks = _short(dark) | _short(_opened(dark, _THICKEST_LINE * corridor))
    marks |= _whites_round(marks, figure & (lightness > _WHITE), span[0])
    return _clearest(ndimage.binary_fill_holes(marks), contrast, figure, corridor)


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
    touches = np.bincount(labels[ndimage.maximum_filter(marks, 7)], minlength=count + 1) > 0
    whites: Bools = white & (touches & (_lengths(labels) < widest))[labels]
    return ndimage.maximum_filter(whites, 3)


def _clearest(marks: Bools, contrast: Bytes, figure: Bools, corridor: float) -> Bools:
    """The marks that are large enough to matter. If they leave too little room, the faintest go."""
    labels, count = ndimage.label(marks, TOUCHING)
    areas = np.bincount(labels.ravel())
    strengths = np.zeros(count + 1, np.uint8)
    np.maximum.at(strengths, labels, contrast)
    is_kept = _lengths(labels) > _SMALLEST_FEATURE * corridor
    while areas[is_kept].sum() > _MOST_FEATURES * np.count_nonzero(figure):
        is_kept &= strengths > strengths[is_kept].min()
    kept: Bools = is_kept[labels]
    return kept
