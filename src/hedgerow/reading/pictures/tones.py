"""The ways in which a picture's tones could be walls, floor and marks, in any light."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from hedgerow.reading.pictures.hues import hues_of
from hedgerow.support.arrays import TOUCHING, Array, Bools, Bytes, rim

_WORKING_PIXELS = 3_200_000
_LEAST_CONTRAST = 0.15
_FAINTEST_MARK = 40  # the spread between its channels, and its distance from other colours


class Mark(NamedTuple):
    hue: int
    box: tuple[slice, ...]
    area: int


class Tones(NamedTuple):
    darkness: Bytes  # 255 is wall, and the marks are left out
    walls: Bools
    marks: list[Mark]
    hues: Bytes
    step: int  # the picture's pixels in one of these
    light_walls: bool


def readings(picture: Image.Image) -> Iterator[Tones]:
    """The ways to see a picture: the likeliest first, and among equals that with the most wall."""
    step = int(np.ceil(np.sqrt(picture.width * picture.height / _WORKING_PIXELS)))
    small = (picture if picture.mode in ("L", "RGB") else picture.convert("RGB")).reduce(step)
    colours, grey = np.asarray(small.convert("RGB")), np.asarray(small.convert("L"))
    sample = colours[::4, ::4].reshape(-1, 3)
    if sample.std(axis=0).max() > 2.5 * grey[::4, ::4].std():  # as blue on black
        grey = colours[..., sample.std(axis=0).argmax()]
    colours = _balanced(colours)
    hues = hues_of(colours, _FAINTEST_MARK)
    likeliest = _has_light_walls(grey)
    for light_walls in (likeliest, not likeliest):
        darkness = _darkness(255 - grey if light_walls else grey)
        if darkness is None:
            return
        rare = _stands_out(colours, hues, darkness)
        marks, spots, strokes = _coloured(hues, rare, darkness > 100)
        mark_hues = np.where(spots, hues, 0)
        if _joins_walls(rare & ~spots, darkness >= 80):
            kept = np.where(rare, 255, darkness)
            unmarked = np.where(spots, 0, kept)
            yield Tones(unmarked, unmarked >= 80, marks, mark_hues, step, light_walls)
            yield Tones(kept, kept >= 80, [], np.zeros_like(hues), step, light_walls)
            continue
        for ignored in (spots, spots | strokes) if strokes.any() else (spots,):
            fringe = (
                ndimage.maximum_filter(ignored, 3) & (darkness < 170) if ignored.any() else False
            )
            kept = np.where(ignored | fringe, 0, darkness)
            for threshold in (80, 140):
                yield Tones(kept, kept >= threshold, marks, mark_hues, step, light_walls)


def _joins_walls(painted: Bools, dark: Bools) -> bool:
    """Whether a pale colour is wall too, as the dark walls are only scraps without it."""
    if not 0.03 < np.count_nonzero(painted & ~dark) / (np.count_nonzero(dark) + 1) < 3:
        return False
    joined = ndimage.maximum_filter(painted, 3) | dark
    scraps, wholes = (ndimage.label(one, TOUCHING)[1] for one in (dark, joined))
    return bool(scraps - wholes > max(8, 0.25 * scraps))


def _has_light_walls(grey: Bytes) -> bool:
    """Whether the walls are lighter than the floor.

    They are the lesser tone; or if both are as common, not that of the picture's edge.
    """
    step = max(grey.shape) // 400 + 1
    sample = grey[::step, ::step].astype(np.float32)
    detail = sample - ndimage.uniform_filter(sample, max(sample.shape) // 8 + 1)
    middle = detail[tuple(slice(length // 5, length - length // 5) for length in detail.shape)]
    skew = np.mean(middle**3) / max(middle.std(), 1e-3) ** 3
    edge = np.median(rim(grey))
    return bool(skew > 0 if abs(skew) > 0.6 else edge < np.percentile(sample, (1, 99)).mean())


def _balanced(colours: Bytes) -> Bytes:
    """The colours with the tint of the paper, or of its light, taken out."""
    paper = np.percentile(colours[::8, ::8], 90, axis=(0, 1))
    if paper.min() < 0.55 * paper.max() or np.ptp(paper) < 8:
        return colours
    balanced: Bytes = (colours * (paper.min() / paper).astype(np.float32)).astype(np.uint8)
    return balanced


def _darkness(grey: Bytes) -> Bytes | None:
    """Each pixel's darkness against the brightest floor near by; or None if all is too faint."""
    step = max(max(grey.shape) // 120, 1)
    blocks = pooled(
        np.asarray(Image.fromarray(grey).reduce(2)) if step > 8 else grey,
        step // 2 if step > 8 else step,
    )
    floor = ndimage.grey_closing(blocks, (15, 15)).astype(np.float32)
    floor = np.maximum(ndimage.uniform_filter(floor, 3), 0.4 * floor.max() + 1)
    lit = Image.fromarray(floor).resize(grey.shape[::-1], Image.Resampling.BILINEAR)
    shade = 1 - grey / np.asarray(lit)
    sample = shade[:: step // 4 + 1, :: step // 4 + 1]
    if (deepest := float(np.percentile(sample, 99.8))) < _LEAST_CONTRAST:
        return None
    # Walls are paler where the light is poor, so each is measured against those near by.
    wall = float(np.percentile(sample[sample > deepest / 2], 70))
    near = ndimage.uniform_filter(ndimage.maximum_filter(pooled(shade, step), 13), 7)
    levels = Image.fromarray(near.clip(0.55 * wall, wall).astype(np.float32))
    shade /= np.asarray(levels.resize(grey.shape[::-1], Image.Resampling.BILINEAR))
    darkness: Bytes = (255 * shade).clip(0, 255).astype(np.uint8)
    return darkness


def _stands_out(colours: Bytes, hues: Bytes, darkness: Bytes) -> Bools:
    """The coloured pixels that are neither the walls' colour nor the floor's, nor a mix of them."""

    def tints(some: Array) -> Array:
        tint: Array = some - some.mean(axis=-1, keepdims=True, dtype=np.float32)
        return tint

    found: Bools = hues > 0
    sample, tone = colours[::3, ::3], darkness[::3, ::3]
    if not found.any() or not (tone > 200).any() or not (tone < 60).any():
        return found
    wall, floor = (np.median(tints(sample[part]), axis=0) for part in (tone > 200, tone < 60))
    own, axis = tints(colours[found]) - floor, wall - floor
    along = (own @ axis / max(axis @ axis, 1)).clip(-0.3, 1.5)
    found[found] = np.ptp(own - along[:, None] * axis, axis=1) > _FAINTEST_MARK
    return found


def _coloured(hues: Bytes, rare: Bools, dark: Bools) -> tuple[list[Mark], Bools, Bools]:
    """The marks, their pixels, and those of the long strokes that may be a drawn path."""
    if not rare.any():
        return [], rare, rare
    labels, _ = ndimage.label(ndimage.maximum_filter(rare, 3), TOUCHING)
    areas, boxes = np.bincount(labels[rare]), ndimage.find_objects(labels)
    marks: list[Mark] = []
    is_spot = np.zeros(len(boxes) + 1, bool)
    for label in np.argsort(-areas, stable=True)[:200].tolist():
        if label and areas[label] > 8:
            box = boxes[label - 1]
            size = max(labels[box].shape)
            is_solid = areas[label] > 0.2 * (size - 2) ** 2 or size < 0.03 * max(hues.shape)
            if size < 0.25 * max(hues.shape) and is_solid:
                own = hues[box][(labels[box] == label) & rare[box]]
                marks.append(Mark(int(np.bincount(own).argmax()), box, len(own)))
                is_spot[label] = True
    spots = is_spot[labels] & rare
    strokes = rare & ~spots & dark
    if strokes.sum() <= 0.02 * dark.sum():  # too little to be a path
        strokes[:] = False
    return marks, spots, strokes


def pooled(values: Array, step: int) -> Array:
    """The greatest value in each square block, so that no thin wall is lost."""
    for _ in range(2):
        greatest = values[::step].copy()
        for offset in range(1, step):
            rows = values[offset::step]
            np.maximum(greatest[: len(rows)], rows, out=greatest[: len(rows)])
        values = greatest.T
    return values
