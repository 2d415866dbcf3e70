"""From the marks on a background to the shape that they stand for."""

import numpy as np
from scipy import ndimage

from hedgerow.shaping.figure import backdrop
from hedgerow.support.arrays import TOUCHING, Bools, Bytes, Ints
from hedgerow.support.frames import without_frame

_MOST_FIGURES = 30
_THICKEST_FRAME = 1 / 30  # of the picture's shorter side
_WIDEST_LINE = 0.05  # of the side of a square as large as what it encloses
_WIDEST_GAP = 0.03  # in a line, as a share of the drawing's size


def tidied(marks: Bools, colours: Bytes | None) -> Bools:
    marks = _without_specks(without_frame(marks, _THICKEST_FRAME))
    if colours is not None:
        labels, areas, boxes = _parts(ndimage.binary_fill_holes(marks))
        for index in np.argsort(-areas)[:_MOST_FIGURES]:
            box = boxes[index]
            whole = labels[box] == index + 1
            # Only a figure of several colours may have the background's among them.
            if not backdrop.is_one_colour(colours[box], marks[box] & whole):
                marks[box] |= _pale_parts(marks[box] & whole, whole)
    return _with_outlines_filled(marks)


def _parts(marks: Bools) -> tuple[Ints, Ints, list[tuple[slice, ...]]]:
    """The connected parts: their labels, from 1, and their areas and boxes, indexed from 0."""
    labels = ndimage.label(marks, TOUCHING)[0]
    return labels, np.bincount(labels.reshape(-1))[1:], ndimage.find_objects(labels)


def _without_specks(marks: Bools) -> Bools:
    """The marks without those that are small, and far outside the larger parts for their size."""
    labels, areas, boxes = _parts(marks)
    corners = np.array([[(side.start, side.stop) for side in box] for box in boxes])
    firsts, ends = corners[..., 0], corners[..., 1]
    sizes = (ends - firsts).max(axis=1)
    large = (areas > 0.005 * areas.max()) & (sizes > 0.04 * sizes.max())
    gaps = np.maximum(firsts[large].min(axis=0) - ends, firsts - ends[large].max(axis=0))
    kept: Bools = np.append(False, large | (gaps.max(axis=1) < 3 * sizes))[labels]
    return kept


def _pale_parts(marks: Bools, whole: Bools) -> Bools:
    """The whites of eyes, and faces with features in them; an empty gap stays a gap."""
    holes, count = ndimage.label(whole & ~marks)
    labels, areas, _ = _parts(marks)
    islands = np.append(False, areas < areas.max())[labels]
    filled = np.bincount(holes.reshape(-1), minlength=count + 1) < 0.02 * whole.sum()
    filled[holes[ndimage.maximum_filter(ndimage.minimum_filter(islands, 3), 5)]] = True
    # So is a part that only a line keeps from the outside.
    near_outside = ndimage.distance_transform_edt(np.pad(whole, 1))[1:-1, 1:-1]
    close = near_outside < _WIDEST_LINE * np.sqrt(whole.sum())
    lined = np.bincount(holes[close], minlength=count + 1)
    filled |= lined > 0.002 * np.bincount(holes.reshape(-1))
    pale: Bools = filled[holes] & whole
    return pale


def _with_outlines_filled(marks: Bools) -> Bools:
    """The marks with what each line drawing encloses, even if its outline has small gaps."""
    (box,) = ndimage.find_objects(marks.view(np.uint8))
    reach = round(_WIDEST_GAP / 2 * max(marks[box].shape)) + 1
    ink = np.pad(marks, reach + 1)
    from_ink = ndimage.distance_transform_edt(~ink)
    enclosed = ndimage.binary_fill_holes(from_ink <= reach)
    closed = ndimage.distance_transform_edt(enclosed) > reach
    groups, count = ndimage.label(closed | ink, TOUCHING)

    def total(where: Bools) -> Ints:
        return np.bincount(groups[where], minlength=count + 1)

    area, inked = total(closed | ink), total(ink)
    line_width = 2 * inked / np.maximum(total(ink & ~ndimage.binary_erosion(ink)), 1)
    roomy = total(closed & (from_ink > reach))
    is_drawing = (line_width < _WIDEST_LINE * np.sqrt(area)) & (2 * inked < area)
    is_drawing &= roomy > 0.1 * area
    is_drawing[0] = False
    filled: Bools = ink | is_drawing[groups]
    return filled[reach + 1 : -reach - 1, reach + 1 : -reach - 1]
