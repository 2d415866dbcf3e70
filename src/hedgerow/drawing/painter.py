"""The painter of animations, on any grid. From frame to frame it paints only what has changed.

It knows which cell each pixel lies in, and keeps a stencil for each kind of line. A change to a
cell touches some pixels, and those alone are coloured again.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from hedgerow.drawing import parts, style
from hedgerow.drawing.changing_walls import SideLines, Tubes, Walls, side_keys
from hedgerow.drawing.corridors import SHADOW
from hedgerow.drawing.film import Film, Frame
from hedgerow.drawing.palette import UNCHANGED, Palette
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.raster import AT_ONCE, Areas, Canvas, Pixels, Stroke
from hedgerow.grids import Grid, LinkKind
from hedgerow.story.board import LIVE, OPENINGS, SPENT, THREADS, TONES
from hedgerow.story.looks import DONE, LIVE_THREAD, SPENT_THREAD, Mark
from hedgerow.support.arrays import Array, Bytes, Floats, Ints
from hedgerow.support.options import Values

_THREAD_INKS = {SPENT: SPENT_THREAD, LIVE: LIVE_THREAD}
_THREAD_WIDTH, _MARK_WIDTH = 0.16, 0.34  # cells
# Along the side that it crosses, and out of the cell.
_ARROW = np.array([(-0.24, -0.18), (0.24, -0.18), (0, 0.26), (-0.24, -0.18)])
_MARK_PRECISION = 16  # marks that agree to this part of a pixel have the same shape
_MOST_KEPT_MARKS = 64
_SIGN_COLOURS = 96
_WORTH_A_SWEEP = 1 / 6  # of the cells: when more change, it is quicker to colour whole rows


class Patch(NamedTuple):
    """The part of a frame that differs from the frame before."""

    left: int
    top: int
    pixels: Bytes  # numbers in the palette, or UNCHANGED


class Painter:
    """A film's frames as pixels. `signs` are all the RGBA pictures that may come to lie on them.

    `backdrop` is an RGBA picture that shows wherever a frame has the background's colour.
    """

    def __init__(
        self,
        film: Film,
        look: Values,
        wall: float,
        canvas: Canvas,
        signs: Sequence[Bytes],
        backdrop: Bytes | None = None,
    ) -> None:
        plan, story, grid = film.plan, film.story, film.plan.grid
        self._grid, self._canvas = grid, canvas
        self._walls = (Tubes if style.is_inset(grid, look) else Walls)(plan, look, wall, canvas)
        corridors = self._walls.corridors
        tones = [corridors.floor_colour if one is DONE else one.colour for one in story.tones]
        beyond_cells = [look["background"], look["wall_color"]]
        self._signs: Bytes | None = None
        pictures = signs if backdrop is None else [*signs, backdrop]
        self.palette = _palette(film, look, [*tones, corridors.ground_colour], pictures)
        self._background = self.palette.numbers[look["background"]]
        self._backdrop = None
        if backdrop is not None:
            self._backdrop = self.palette.nearest(backdrop[..., :3].reshape(-1, 3))
        self._tone_colours = np.array([self.palette.numbers[one] for one in tones], np.uint8)

        cells = np.flatnonzero(grid.topology.members)
        tails, heads, places, _ = grid.outlines(cells)
        self._areas = Areas(
            canvas, canvas.lines(parts.sides(grid, tails, heads), cells[places]), grid.size
        )
        self._owners = self._map_of_cells(cells, corridors.has_rock)
        # These have an item for each cell, then for the outside, and then for rock.
        self._grounds = np.array(
            [self.palette.numbers[one] for one in [corridors.ground_colour, *beyond_cells]], "u1"
        ).repeat([grid.size, 1, 1])
        self._floors = self._grounds.copy()
        self._is_signed = np.ones(len(self._floors), bool)

        self._stairs = plan.open_sides & grid.topology.sides_of(LinkKind.STAIR)
        self._marks = _Marks(grid, canvas)
        self._threads: dict[int, SideLines] = {}
        self._mark_ink, self._mark_pixels = "", np.empty(0, int)
        self._mark_covers = np.zeros(canvas.size, np.uint8)
        self._shown = np.full(canvas.size, UNCHANGED, np.uint8)
        self._before = self._shown.reshape(canvas.height, canvas.width).copy()
        self._is_all_stale = True

    def paint(self, frame: Frame) -> Patch | None:
        """Go on to a frame. Returns what changed, or None if nothing did."""
        openings = frame.planes[OPENINGS].astype(np.uint8)
        cells = self._change_floors(frame.planes[TONES], openings)
        touched = self._change_lines(frame, openings)
        if self._is_all_stale:
            self._sweep(0, self._canvas.size)
        else:
            if len(cells) > _WORTH_A_SWEEP * self._grid.size:
                self._sweep(*self._areas.span(cells))
            else:
                touched += [pixels for pixels, _ in self._areas.pixels(cells)]
            for pixels in _regrouped(touched):
                self._colour(pixels)
        self._is_all_stale = False
        return self._take_patch()

    def show_signs(self, signs: Bytes | None) -> None:
        """Lay one of the pictures of signs, or none, over the frames to come."""
        if signs is not None or self._signs is not None:
            self._is_all_stale = True
        self._signs = None if signs is None else signs.reshape(-1, 4)

    def _map_of_cells(self, cells: Ints, has_rock: bool) -> Array:
        """The cell that each pixel lies in. Two more numbers stand for the outside and rock."""
        canvas, outside = self._canvas, self._grid.size
        owners = np.full(canvas.size, outside, np.min_scalar_type(outside + 1))
        if has_rock:
            corners = canvas.placed(np.array([(0, 0), self._grid.geometry.extent]))
            (left, top), (right, bottom) = np.rint(corners).astype(int)
            owners.reshape(canvas.height, -1)[top:bottom, left:right] = outside + 1
        for pixels, batch in self._areas.pixels(cells):
            owners[pixels] = batch.repeat(self._areas.sizes[batch])
        return owners

    def _change_floors(self, tones: Ints, openings: Bytes) -> Ints:
        """Follow a frame's tones, and return the cells changed. A stair's sign shows once open."""
        floors, is_signed = self._tone_colours.take(tones), self._stairs & ~openings == 0
        own = np.s_[: self._grid.size]
        changed = np.flatnonzero(
            (floors != self._floors[own]) | (is_signed != self._is_signed[own])
        )
        self._floors[own], self._is_signed[own] = floors, is_signed
        return changed

    def _change_lines(self, frame: Frame, openings: Bytes) -> list[Ints]:
        """Follow a frame's lines, and return the pixels touched. Too many make all stale."""
        touched, count = [], 0
        for pixels in chain(
            self._walls.change(openings),
            self._change_threads(frame.planes[THREADS]),
            self._change_mark(frame.mark),
        ):
            count += len(pixels)
            if count > self._canvas.size:
                self._is_all_stale = True
            else:
                touched.append(pixels)
        return touched

    def _change_threads(self, threads: Ints) -> Iterator[Ints]:
        if not self._threads and threads.any():
            sides = self._grid.topology.sides
            spokes = self._canvas.lines(parts.spokes(self._grid, sides), side_keys(sides))
            for kind in _THREAD_INKS:
                self._threads[kind] = SideLines(self._canvas, spokes, _THREAD_WIDTH, "round")
        for kind, lines in self._threads.items():
            yield from lines.show(threads >> kind & 0xFF)

    def _change_mark(self, mark: tuple[Mark, int, int] | None) -> Iterator[Ints]:
        self._mark_covers[self._mark_pixels] = 0
        yield self._mark_pixels
        if mark:
            self._mark_ink = mark[0].colour
            self._mark_pixels, covers = self._marks.pixels(*mark)
            self._mark_covers[self._mark_pixels] = covers
            yield self._mark_pixels

    def _sweep(self, first: int, end: int) -> None:
        for start in range(first, end, AT_ONCE):
            self._colour(np.s_[start : min(start + AT_ONCE, end)])

    def _colour(self, pixels: Pixels) -> None:
        owners, palette = self._owners[pixels], self.palette
        floors = self._floors.take(owners)
        if isinstance(self._walls, Tubes):
            grounds = self._over_backdrop(self._grounds.take(owners), pixels)
            colours = self._with_lines(self._walls.around(floors, grounds, pixels, palette), pixels)
        else:
            floors = self._over_backdrop(floors, pixels)
            colours = self._walls.over(self._with_lines(floors, pixels), pixels, palette)
        if self._signs is not None:
            self._add_signs(colours, self._signs[pixels], owners)
        self._shown[pixels] = colours

    def _over_backdrop(self, colours: Bytes, pixels: Pixels) -> Bytes:
        if self._backdrop is None:
            return colours
        return np.where(colours == self._background, self._backdrop[pixels], colours)

    def _with_lines(self, colours: Bytes, pixels: Pixels) -> Bytes:
        """The colours with the threads and the mark over them."""
        layers = [(_THREAD_INKS[kind], lines.covers) for kind, lines in self._threads.items()]
        for ink, all_covers in (*layers, (self._mark_ink, self._mark_covers)):
            if (covers := all_covers[pixels]).any():
                colours = self.palette.inked(colours, ink, covers)
        return colours

    def _add_signs(self, colours: Bytes, signs: Bytes, owners: Ints) -> None:
        shown = np.flatnonzero(signs[:, 3] > 0)
        shown = shown[self._is_signed[owners[shown]]]
        shares = signs[shown, 3:] / 255
        under = self.palette.colours[colours[shown]]
        colours[shown] = self.palette.nearest(under * (1 - shares) + signs[shown, :3] * shares)

    def _take_patch(self) -> Patch | None:
        before = self._before
        now = self._shown.reshape(before.shape)
        is_same = now == before
        (rows,) = (~is_same.all(axis=1)).nonzero()
        if not len(rows):
            return None
        band = np.s_[rows[0] : rows[-1] + 1]
        (columns,) = (~is_same[band].all(axis=0)).nonzero()
        box = band, np.s_[columns[0] : columns[-1] + 1]
        before[box] = now[box]
        # UNCHANGED has every bit set, and this is several times quicker than np.where.
        return Patch(int(columns[0]), int(rows[0]), now[box] | -is_same[box].view(np.uint8))


class _Marks:
    """The pixels of marks. On most grids a few shapes come again and again, and are kept."""

    def __init__(self, grid: Grid, canvas: Canvas) -> None:
        self._grid, self._canvas = grid, canvas
        self._sides: dict[int, Floats] = {}
        self._kept: dict[tuple[str, bytes], tuple[Ints, Bytes]] = {}

    def pixels(self, mark: Mark, cell: int, side: int) -> tuple[Ints, Bytes]:
        """The pixels of a mark on a side of a cell, and their cover."""
        if side not in self._sides:
            points = self._grid.side_points(np.arange(self._grid.size), side)
            self._sides[side] = np.stack(points, axis=1)
        placed = self._canvas.placed(self._sides[side][cell])
        corner = placed[0].astype(int)
        origin = corner[1] * self._canvas.width + corner[0]
        key = mark.shape, ((placed - corner) * _MARK_PRECISION).round().astype(int).tobytes()
        if key not in self._kept:
            if len(self._kept) == _MOST_KEPT_MARKS:
                self._kept.clear()
            pixels, covers = self._drawn(mark, self._sides[side][cell])
            self._kept[key] = pixels - origin, covers
        offsets, covers = self._kept[key]
        return offsets + origin, covers

    def _drawn(self, mark: Mark, side: Floats) -> tuple[Ints, Bytes]:
        tail, middle, head = side
        if mark.shape == "wall" or (tail == head).all():  # a stair has no direction to point in
            ends = self._canvas.lines(Paths.line(side), np.zeros(1, int)).ends
            stroke = Stroke.together(self._canvas.stroke(ends, _MARK_WIDTH, "round"))
            pixels, places = np.unique(stroke.pixels, return_inverse=True)
            covers = np.zeros(len(pixels), np.uint8)
            np.maximum.at(covers, places, stroke.covers)
            return pixels, covers
        across, down = (head - tail) / np.hypot(*(head - tail))
        return self._canvas.convex(middle + _ARROW @ ((across, down), (down, -across)))


def _regrouped(batches: list[Ints]) -> list[Ints]:
    """Small batches as one, since each costs time to begin."""
    return [np.concatenate(batches)] if sum(map(len, batches)) < AT_ONCE else batches


def _palette(film: Film, look: Values, floors: list[str], signs: Sequence[Bytes]) -> Palette:
    from PIL import Image

    inks, story = [look["wall_color"]], film.story
    inks += [mark.colour for mark in story.marks]
    if (np.array(story.targets) // story.grid.size == THREADS).any():
        inks += [LIVE_THREAD, SPENT_THREAD]
    if film.plan.grid.has(LinkKind.UNDERPASS):
        inks.append(SHADOW)
    others = np.empty((0, 3), np.uint8)
    shown = [one.reshape(-1, 4)[np.flatnonzero(one[..., 3] > 0)] for one in signs]
    if any(map(len, shown)):
        marked = Image.fromarray(np.vstack(shown)[None])
        paper = Image.new("RGBA", marked.size, look["background"])
        few = Image.alpha_composite(paper, marked).convert("RGB").quantize(_SIGN_COLOURS)
        others = np.array(few.getpalette(), np.uint8).reshape(-1, 3)
    return Palette([look["background"], *floors], inks, others)
