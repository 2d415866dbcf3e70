"""A carving on square cells as frames of palette numbers, with no curve to rasterise.

Along each axis a cell is four bands: a wall, floor, the width of a thread, and floor again. A frame
is painted a number a band, and then widened to pixels.
"""

from typing import TYPE_CHECKING

import numpy as np

from hedgerow.drawing import stills
from hedgerow.drawing.film import Film, Frame
from hedgerow.drawing.style import floor_of
from hedgerow.grids.sides import E, N, S, W
from hedgerow.story.board import LIVE, OPENINGS, SPENT, THREADS, TONES
from hedgerow.story.looks import DONE, LIVE_THREAD, SPENT_THREAD
from hedgerow.support.arrays import Bytes
from hedgerow.support.options import Values

if TYPE_CHECKING:
    from PIL.Image import Image

_BACKGROUND, _WALL, _SPENT, _LIVE, _FIRST_TONE = range(5)
# In a cell's five by five bands, those from its middle to each side.
_SPOKES = {N: (range(3), [2]), E: ([2], range(2, 5)), S: (range(2, 5), [2]), W: ([2], range(3))}


class Flipbook:
    def __init__(self, film: Film, look: Values, cell: int, wall: int) -> None:
        story, self._film, self._cell, self._wall = film.story, film, cell, wall
        floor = floor_of(look)
        tones = [floor if tone is DONE else tone.colour for tone in story.tones]
        colours = [look["background"], look["wall_color"], SPENT_THREAD, LIVE_THREAD, *tones]
        self._inks = {mark: len(colours) + place for mark, place in story.marks.items()}
        colours += [mark.colour for mark in story.marks]
        self._palette = bytes.fromhex("".join(colour[1:] for colour in colours))
        thread = min(max(round(0.16 * cell), 1), cell - wall)
        before = (cell - wall - thread) // 2
        bands = [wall, before, thread, cell - wall - thread - before]
        self._heights, self._widths = ([cell, *bands * n, wall, cell] for n in story.grid.shape)

    def picture(self, frame: Frame) -> "Image":
        from PIL import Image, ImageDraw

        bands = np.pad(self._bands(frame), 1)
        picture = Image.fromarray(pixels := bands.repeat(self._widths, 1).repeat(self._heights, 0))
        picture.putpalette(self._palette)
        if frame.mark:
            sign, pen = stills.sign(self._film.story.grid, *frame.mark), ImageDraw.Draw(picture)
            points = ((sign.paths.points + 1) * self._cell + (self._wall - 1) / 2).ravel().tolist()
            if sign.filled:
                pen.polygon(points, self._inks[frame.mark[0]])
            else:
                pen.line(points, self._inks[frame.mark[0]], round(sign.width * self._cell))
                picture.paste(_WALL, mask=Image.fromarray(pixels == _WALL))
        return picture

    def _bands(self, frame: Frame) -> Bytes:
        height, width = shape = self._film.story.grid.shape
        tones, openings, threads = (
            frame.planes[plane].reshape(shape) for plane in (TONES, OPENINGS, THREADS)
        )
        floor = (tones + _FIRST_TONE).astype(np.uint8)
        bands = np.full((4 * height + 1, 4 * width + 1), _WALL, np.uint8)
        bands[:-1, :-1] = floor.repeat(4, 0).repeat(4, 1)
        bands[:-1:4, :-1] = np.where(openings >> N & 1, floor, _WALL).repeat(4, 1)
        bands[:-1, :-1:4] = np.where(openings >> W & 1, floor, _WALL).repeat(4, 0)
        # A post stands while any wall meets it.
        is_clear = (openings[1:, 1:] >> N & openings[1:, 1:] >> W) & 1
        is_clear &= openings[:-1, :-1] >> S & openings[:-1, :-1] >> E
        bands[::4, ::4] = _WALL
        bands[4:-1:4, 4:-1:4] = np.where(is_clear, floor[1:, 1:], _WALL)
        for kind, ink in ((SPENT, _SPENT), (LIVE, _LIVE)) if threads.any() else ():
            for side, (rows, columns) in _SPOKES.items():
                y, x = np.nonzero(threads >> (kind + side) & 1)
                for row, column in ((row, column) for row in rows for column in columns):
                    bands[4 * y + row, 4 * x + column] = ink
        return bands
