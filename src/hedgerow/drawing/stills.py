"""A frame of a film as layers. It has the tones, threads and marks, but not the numbers."""

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.film import Film, Frame
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.layers import Overlay
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.story.board import LIVE, SPENT, THREADS, TONES
from hedgerow.story.looks import DONE, LIVE_THREAD, SPENT_THREAD, Mark


def overlay(film: Film, frame: Frame) -> Overlay:
    grid, tones, drawn = film.story.grid, frame.planes[TONES], []
    is_plain = (tones == film.story.tones[DONE]) | ~grid.topology.members
    for kind, colour in ((SPENT, SPENT_THREAD), (LIVE, LIVE_THREAD)):
        if (sides := frame.planes[THREADS] >> kind & 0xFF).any():
            drawn.append(Layer(f"thread-{kind}", parts.spokes(grid, sides), colour, 0.16))
    if frame.mark:
        drawn.append(sign(grid, *frame.mark))
    return Overlay(np.where(is_plain, -1, tones), [tone.colour for tone in film.story.tones], drawn)


def sign(grid: Grid, mark: Mark, cell: int, side: int) -> Layer:
    tail, middle, head = (points[0] for points in grid.side_points(np.array([cell]), side))
    if mark.shape == "wall" or (tail == head).all():  # a stair has no direction to point in
        return Layer("mark", Paths.line(np.array([tail, middle, head])), mark.colour, 0.34)
    along = (head - tail) / np.hypot(*(head - tail))
    out = np.array([along[1], -along[0]])
    corners = np.array([(-0.24, -0.18), (0.24, -0.18), (0, 0.26), (-0.24, -0.18)])
    return Layer("mark", Paths.line(middle + corners @ (along, out)), mark.colour, filled=True)
