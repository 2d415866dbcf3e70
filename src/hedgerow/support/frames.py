"""Takes the frame off a picture's ink."""

import numpy as np
from scipy import ndimage

from hedgerow.support.arrays import TOUCHING, Bools

_LARGEST_PARTS = 4
_LONG = 0.8  # of one of the picture's sides
_NARROWEST = 4  # thicknesses, for a frame that goes round something
_ENCLOSED = 0.9  # the least share of the other ink that a frame has inside it
_LEAST_PICTURE = 0.5  # the other ink, of the frame's own; with less, the frame is the picture


def without_frame(ink: Bools, thickest: float) -> Bools:
    """The ink without a rectangle round all the rest, or a line along the picture's edge.

    `thickest` is the most that such a frame takes of the picture's shorter side.
    """
    labels, _ = ndimage.label(ink, TOUCHING)
    areas, boxes = np.bincount(labels.reshape(-1))[1:], ndimage.find_objects(labels)
    band = max(int(thickest * min(ink.shape)), 2)
    deep = np.s_[band:-band, band:-band]
    for index in np.argsort(-areas)[:_LARGEST_PARTS]:
        part = labels[boxes[index]] == index + 1
        if part[deep].any() or (part.shape < _LONG * np.array(ink.shape)).all():
            continue
        rest = ink & (labels != index + 1)
        along_edge = not (labels[deep] == index + 1).any()
        is_wide = min(part.shape) > _NARROWEST * band
        round_rest = is_wide and rest[boxes[index]].sum() > _ENCLOSED * rest.sum()
        if (along_edge or round_rest) and rest.sum() > _LEAST_PICTURE * areas[index]:
            ink = rest
    return ink
