"""A picture's ink, pixel for pixel, where it is evenly lit and shows a maze and little else."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hedgerow.reading.pictures import hues as colours
from hedgerow.support.arrays import Array, Bools, Bytes, rim
from hedgerow.support.darkness import HALF_DARK, in_even_light

if TYPE_CHECKING:
    from PIL.Image import Image

# Out of 255:
PALE, DARK = 64, 192  # walls thinner than a pixel come out pale
_VIVID, _BLEEDING = 100, 20  # spreads between channels: on a shaded floor, and in a JPEG's walls

_A_LOT = 0.25  # of the ink, or of the picture; there is less of a mark's colour
_MOST_DOORS = 0.1  # of the picture's edge
_OUTER_WALL = 0.4  # of the longest line; a caption has less ink in a row


class Ink(NamedTuple):
    darkness: Bytes  # 255 is wall
    hues: Bytes | None  # of what may be marks
    origin: tuple[float, float] = (0, 0)  # the picture's row and column at its top left
    scale: float = 1  # the picture's pixels in one of its own

    def part(self, rows: slice, columns: slice) -> "Ink":
        top, left = self.origin
        return self._replace(
            darkness=self.darkness[rows, columns],
            hues=None if self.hues is None else self.hues[rows, columns],
            origin=(top + rows.start * self.scale, left + columns.start * self.scale),
        )

    def cropped(self, threshold: int, is_maze_alone: bool) -> Iterator["Ink"]:
        """The ink from outer wall to outer wall, without arrows, captions or specks beyond them."""
        walls = self.darkness >= threshold
        rows, columns = _between_long_lines(walls), _between_long_lines(walls.T)
        crop = _extended(rows, walls[:, columns]), _extended(columns, walls[rows].T)
        yield self.part(*crop)
        if is_maze_alone and crop != (rows, columns):
            yield self.part(rows, columns)

    def swapped(self) -> "Ink":
        """The ink with wall and floor changed round. Marks stay on the floor."""
        darkness = 255 - self.darkness
        if self.hues is not None:
            darkness[self.hues > 0] = 0
        return self._replace(darkness=darkness)

    def enlarged(self, times: int) -> "Ink":
        from PIL import Image

        size = (times * self.darkness.shape[1], times * self.darkness.shape[0])
        darkness = Image.fromarray(self.darkness).resize(size, Image.Resampling.BICUBIC)
        hues = None if self.hues is None else self.hues.repeat(times, 0).repeat(times, 1)
        return self._replace(darkness=np.asarray(darkness), hues=hues, scale=self.scale / times)


def inks(picture: "Image") -> Iterator[Ink]:
    """The ways to see a picture that is a maze and little else, the likeliest first."""
    grey = np.asarray(picture.convert("L"))
    if (ramp := in_even_light(grey)) is None:
        return
    hues, without_colour = _colours(picture)
    darkness = ramp[grey]
    dark = np.count_nonzero(darkness >= HALF_DARK)
    if hues is not None and without_colour is not None:  # a solution, shading or markers
        colourless = ramp[without_colour]
        if np.count_nonzero(colourless >= HALF_DARK) > _A_LOT * dark:
            yield Ink(colourless, hues)
            return
        # The walls may be coloured themselves; a colour is a mark only if there is little of it.
        is_rare = np.bincount(hues.reshape(-1)) < _A_LOT * dark
        hues = np.where(is_rare[hues], hues, colours.NONE)
        darkness[hues > 0] = 0
    is_dark = ramp[rim(grey)] >= HALF_DARK
    jambs = np.count_nonzero(np.diff(is_dark))
    if is_dark.mean() < _MOST_DOORS and jambs == 4:  # a light outer wall with two doors
        yield Ink(darkness, hues).swapped()
    yield Ink(darkness, hues)


def _between_long_lines(walls: Bools) -> slice:
    counts = np.count_nonzero(walls, axis=1)
    lines = np.flatnonzero(counts >= _OUTER_WALL * counts.max())
    return slice(lines[0], lines[-1] + 1)


def _extended(rows: slice, walls: Bools) -> slice:
    """The rows, extended as far as a side wall runs on, for an end wall may be mostly doors."""
    breaks = np.flatnonzero(~(walls[:, :2].any(axis=1) | walls[:, -2:].any(axis=1)))
    first = breaks[breaks < rows.start].max(initial=-1) + 1
    return slice(first, breaks[breaks >= rows.stop].min(initial=len(walls)))


def _colours(picture: "Image") -> tuple[Bytes | None, Array | None]:
    """A picture's hues, and its greys with the colours made pale; or None if it has no colour."""
    palette = picture.getpalette() if picture.mode == "P" else None
    is_grey = palette and np.ptp(np.reshape(palette, (-1, 3)), axis=1).max() < colours.COLOURFUL
    if picture.mode in ("1", "L") or is_grey:
        return None, None
    rgb = np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
    if not (hues := colours.hues_of(rgb)).any():
        return None, None
    if np.count_nonzero(hues) > _A_LOT * hues.size:  # on a shaded floor, only vivid marks show
        hues = colours.hues_of(rgb, _VIVID)
    red, green, blue = np.moveaxis(rgb, 2, 0)
    brightest = np.maximum(np.maximum(red, green), blue)
    spread = brightest - np.minimum(np.minimum(red, green), blue)
    # A little colour may only have bled into a wall.
    return hues, brightest + np.minimum(spread - np.minimum(spread, _BLEEDING), 255 - brightest)
