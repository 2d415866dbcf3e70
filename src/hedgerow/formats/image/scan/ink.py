"""Ways to tell a picture's walls from its floor."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hedgerow.drawing.tiles import FINISH, START
from hedgerow.support import images
from hedgerow.support.arrays import Array, Bools, Bytes

if TYPE_CHECKING:
    from PIL.Image import Image

_COLOURFUL = 60  # the least spread between channels, out of 255, that is a colour and not a grey
_LEAST_CONTRAST = 48


class Ink(NamedTuple):
    darkness: Bytes  # 255 is wall
    marks: dict[int, Bools]
    light_walls: bool = False

    def cropped(self, threshold: int) -> "Ink | None":
        """From outer wall to outer wall, without arrows, captions or specks beyond them."""
        walls = self.darkness >= threshold
        rows, columns = _between_long_lines(walls), _between_long_lines(walls.T)
        crop = _extended(rows, walls[:, columns]), _extended(columns, walls[rows].T)
        if _runs_on(self.darkness, *crop) or _runs_on(self.darkness.T, *crop[::-1]):
            return None
        marks = {code: found[crop] for code, found in self.marks.items()}
        return Ink(self.darkness[crop], marks, self.light_walls)

    def enlarged(self, times: int) -> "Ink":
        from PIL import Image

        size = (times * self.darkness.shape[1], times * self.darkness.shape[0])
        darkness = Image.fromarray(self.darkness).resize(size, Image.Resampling.BICUBIC)
        marks = {code: at.repeat(times, 0).repeat(times, 1) for code, at in self.marks.items()}
        return Ink(np.asarray(darkness), marks, self.light_walls)


def inks(picture: "Image") -> Iterator[Ink]:
    """The likeliest first."""
    picture = _on_white(images.upright(picture))
    grey = np.asarray(picture.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < _LEAST_CONTRAST:
        return
    ramp = np.interp(range(256), (darkest, lightest), (255, 0)).astype(np.uint8)
    marks, without_colour = _colours(picture)
    frame = np.concatenate((grey[0], grey[-1], grey[:, 0], grey[:, -1]))
    darkness = ramp[grey]
    if ramp[frame].min() > 192:
        yield Ink(255 - darkness, marks, light_walls=True)
    dark = np.count_nonzero(darkness > 127)
    if without_colour is not None:  # a solution, shading or markers
        colourless = ramp[without_colour]
        if 4 * np.count_nonzero(colourless > 127) > dark:
            yield Ink(colourless, marks)
            return
    # The walls may be coloured themselves; a colour is a mark only if there is little of it.
    marks = {code: at for code, at in marks.items() if 4 * np.count_nonzero(at) < dark}
    for at in marks.values():
        darkness[at] = 0
    yield Ink(darkness, marks)


def _between_long_lines(walls: Bools) -> slice:
    counts = np.count_nonzero(walls, axis=1)
    lines = np.flatnonzero(counts >= 0.4 * counts.max())
    return slice(lines[0], lines[-1] + 1)


def _extended(rows: slice, walls: Bools) -> slice:
    """As far as a side wall runs on, for an end wall may be mostly doors."""
    breaks = np.flatnonzero(~(walls[:, :2].any(axis=1) | walls[:, -2:].any(axis=1)))
    first = breaks[breaks < rows.start].max(initial=-1) + 1
    return slice(first, breaks[breaks >= rows.stop].min(initial=len(walls)))


def _runs_on(darkness: Bytes, rows: slice, columns: slice) -> bool:
    """Whether faint walls go on above or below a crop, which would then be part of a maze."""
    beyond = [row for row in (rows.start - 4, rows.stop + 3) if 0 <= row < len(darkness)]
    faint = darkness[beyond, max(columns.start - 2, 0) : columns.stop + 2] >= 48
    return bool((np.diff(faint, prepend=False, append=False).sum(axis=1) >= 4).any())


def _on_white(picture: "Image") -> "Image":
    from PIL import Image

    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    return picture


def _colours(picture: "Image") -> tuple[dict[int, Bools], Array | None]:
    """Green marks a start and red a finish. The second result is the picture with colours pale."""
    palette = picture.getpalette() if picture.mode == "P" else None
    grey_palette = palette and np.ptp(np.reshape(palette, (-1, 3)), axis=1).max() < _COLOURFUL
    if picture.mode in ("1", "L") or grey_palette:
        return {}, None
    red, green, blue = (np.asarray(band) for band in picture.convert("RGB").split())
    brightest = np.maximum(np.maximum(red, green), blue)
    spread = brightest - np.minimum(np.minimum(red, green), blue)
    colourful = spread >= _COLOURFUL
    if not colourful.any():
        return {}, None
    marks = {
        START: colourful & (green // 3 * 2 > red) & (green > blue) & (green - blue > 40),
        FINISH: colourful & (red // 2 > green) & (red // 2 > blue),
    }
    # A little colour may only have bled into a wall.
    return marks, brightest + np.minimum(spread - np.minimum(spread, 20), 255 - brightest)
