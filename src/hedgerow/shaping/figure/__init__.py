"""Finds the figure in a picture: what a person sees against its background."""

from typing import TYPE_CHECKING

import numpy as np
from scipy import ndimage

from hedgerow.shaping.figure import backdrop, silhouette
from hedgerow.support import images
from hedgerow.support.arrays import Bools, Bytes, rim
from hedgerow.support.darkness import HALF_DARK, in_even_light, pooled

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLEST_WORKING_SIDE, _WORKING_SIDE = 400, 900  # pixels
_PIXEL_ART_SIDE = 64  # up to here, every pixel is meant


def figure_of(picture: "Image") -> Bools:
    picture = images.upright(picture)
    if not picture.has_transparency_data:
        return _against_background(picture)
    picture = picture.convert("RGBA")
    opaque = _opaque(np.asarray(picture.getchannel("A")))
    if not opaque.any():
        return opaque
    (box,) = ndimage.find_objects(opaque.view(np.uint8))
    if opaque[box].mean() > 0.985:  # a card, with at most its corners cut off
        card = _card(picture, opaque, box)
        if (on_card := _against_background(card)).any() and not rim(on_card).mean() > 0.5:
            opaque[:] = False
            opaque[box] = on_card
            return opaque
    small = pooled(opaque, _step(picture))
    return _tidied(small, opaque, _step(picture))


def _opaque(alpha: Bytes) -> Bools:
    """The pixels that are more than half as opaque as the bulk of what shows at all."""
    shown = alpha[:: len(alpha) // _WORKING_SIDE + 1]
    shown = shown[shown > 16]
    opaque: Bools = alpha > (np.percentile(shown, 90) // 2 if shown.size else 16)
    return opaque


def _card(picture: "Image", opaque: Bools, box: tuple[slice, ...]) -> "Image":
    """The opaque rectangle, with its missing corners in the colour of its edge."""
    from PIL import Image

    colours, shown = np.array(picture)[box][..., :3], opaque[box]
    colours[~shown] = np.median(rim(colours)[rim(shown)], axis=0)
    return Image.fromarray(colours)


def _step(picture: "Image") -> int:
    return -(-max(picture.size) // _WORKING_SIDE)


def _against_background(picture: "Image") -> Bools:
    step = _step(picture)
    plain = picture if picture.mode in ("L", "RGB") else picture.convert("RGB")
    times = max(_SMALLEST_WORKING_SIDE // max(picture.size), 1)  # so that a pixel has an inside
    colours = np.asarray(plain.reduce(step).convert("RGB")).repeat(times, 0).repeat(times, 1)
    dark = _dark(np.asarray(plain.convert("L")))
    if backdrop.has_two_inks(colours):
        ink = ~dark if _is_ground(dark, step) else dark
        return _tidied(pooled(ink, step), ink, step)
    found = backdrop.standing_out(colours)
    if found is None:
        return _tidied(pooled(dark, step), dark, step)
    middles = np.s_[times // 2 :: times, times // 2 :: times]
    return _tidied(found[middles], dark, step, colours[middles])


def _is_ground(dark: Bools, step: int) -> bool:
    """Whether the dark is a ground: all round, and not a frame or a figure cropped tight."""
    if max(dark.shape) <= _PIXEL_ART_SIDE or rim(dark).mean() < 0.97 or dark.all():
        return False
    light = ndimage.binary_fill_holes(pooled(~dark, step))
    return bool(light[ndimage.find_objects(light.view(np.uint8))[0]].mean() < 0.9)


def _dark(grey: Bytes) -> Bools:
    ramp = in_even_light(grey)
    dark: Bools = (255 - grey if ramp is None else ramp[grey]) >= HALF_DARK
    return dark


def _tidied(small: Bools, sharp: Bools, step: int, colours: Bytes | None = None) -> Bools:
    """The figure that `small` shows; from `sharp`, which is `step` times larger, if they agree."""
    if max(sharp.shape) <= _PIXEL_ART_SIDE or not small.any():
        return small
    figure = silhouette.tidied(small, colours)
    (box,) = ndimage.find_objects(ndimage.maximum_filter(figure, 3).view(np.uint8))
    differing = (figure ^ pooled(sharp, step))[box]
    edges = (ndimage.maximum_filter(figure, 5) & ~ndimage.minimum_filter(figure, 5))[box]
    if (differing & ~edges).sum() > 0.01 * figure.sum() or differing.sum() > 0.3 * figure.sum():
        return figure
    within = tuple(slice(side.start * step, side.stop * step) for side in box)
    cropped = np.zeros_like(sharp)
    cropped[within] = sharp[within]
    return cropped
