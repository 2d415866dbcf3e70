"""The walls of an animation in the two styles of corridor, as stencils that follow its passages."""

import math
from collections.abc import Iterator

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.corridors import SHADOW, SHADOW_BEYOND, Inset, Walled
from hedgerow.drawing.layered_drawing import Cap
from hedgerow.drawing.palette import Palette
from hedgerow.drawing.raster import AT_ONCE, NO_LINES, Canvas, Lines, Pixels, Stencil, Stroke, spans
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Bytes, Ints
from hedgerow.support.options import Values

_KEYS_A_CELL = 16  # its eight sides, and the stretches of wall that never open


def side_keys(sides: Bytes) -> Ints:
    """A number for each of the given sides of each cell, in the order of `parts.spokes`."""
    cells, own = np.nonzero(sides[:, None] >> np.arange(8) & 1)
    return cells * _KEYS_A_CELL + own


class SideLines:
    """Lines that each belong to one side of a cell, and are shown or hidden with it."""

    def __init__(self, canvas: Canvas, lines: Lines, width: float, cap: Cap) -> None:
        self._cells = lines.owners // _KEYS_A_CELL
        self._sides = (lines.owners % _KEYS_A_CELL).astype(np.int16)
        self._stroke = Stroke.together(canvas.stroke(lines.ends, width, cap))
        self._firsts = self._stroke.counts.cumsum() - self._stroke.counts
        self._at_once = math.ceil(AT_ONCE / self._stroke.counts.max(initial=1))
        self._is_shown: Ints = np.zeros(len(lines.ends), np.int16)
        self._stencil = Stencil(canvas)
        self.covers = self._stencil.covers

    def show(self, sides: Ints) -> Iterator[Ints]:
        """Show the lines of these sides of each cell, and no others. Yields the pixels touched."""
        is_shown = sides.take(self._cells) >> self._sides & 1
        signs, self._is_shown = is_shown - self._is_shown, is_shown
        (changed,) = (signs != 0).nonzero()
        for first in range(0, len(changed), self._at_once):
            lines = changed[first : first + self._at_once]
            pixels, covers, counts = self._stroke
            own = spans(self._firsts[lines], counts[lines])
            yield self._stencil.change(
                Stroke(pixels[own], covers[own], counts[lines]), signs[lines]
            )


class CellLines:
    """Lines that each belong to a cell, and are replaced when it changes."""

    def __init__(self, canvas: Canvas, width: float) -> None:
        self._canvas, self._width = canvas, width
        self._shown: dict[Cap, Lines] = {}
        self._stencil = Stencil(canvas)
        self.covers = self._stencil.covers

    def replace(self, is_changed: Bools, new: Lines, cap: Cap) -> Iterator[Ints]:
        """Put new lines in place of the changed cells' with that cap. Yields the pixels touched."""
        shown = self._shown.get(cap, NO_LINES)
        is_old = is_changed[shown.owners]
        old = shown.only(is_old)
        self._shown[cap] = shown.only(~is_old).joined(new)
        signs = np.repeat([1, -1], [len(new.ends), len(old.ends)])
        for stroke in self._canvas.stroke(new.joined(old).ends, self._width, cap):
            yield self._stencil.change(stroke, signs[: len(stroke.counts)])
            signs = signs[len(stroke.counts) :]


class Walls:
    """Walls between the cells, which lie over all that is on the floor."""

    def __init__(self, plan: Plan, look: Values, wall: float, canvas: Canvas) -> None:
        self.corridors, self._ink = Walled(plan, look, wall), look["wall_color"]
        grid = plan.grid
        tails, heads, cells, sides = parts.wall_segments(grid, np.zeros(grid.size, np.uint8))
        lines = canvas.lines(parts.sides(grid, tails, heads), cells * _KEYS_A_CELL + sides)
        self._lines = SideLines(canvas, lines, wall, self.corridors.cap)

    def change(self, openings: Bytes) -> Iterator[Ints]:
        """Follow the open sides. Yields the pixels touched."""
        return self._lines.show(~openings.astype(np.int16))

    def over(self, colours: Bytes, pixels: Pixels, palette: Palette) -> Bytes:
        """The colours of some pixels, with the walls over them."""
        return palette.inked(colours, self._ink, self._lines.covers[pixels])


class Tubes:
    """Inset corridors. A cell's tube bends with its open sides, so it is drawn anew with them."""

    def __init__(self, plan: Plan, look: Values, wall: float, canvas: Canvas) -> None:
        self._grid, self._look, self._wall, self._canvas = plan.grid, look, wall, canvas
        self.corridors = Inset(plan, look, wall)
        widths = self.corridors.outer, self.corridors.inner
        self._tubes = [CellLines(canvas, width) for width in widths]
        sides = plan.grid.topology.sides
        cells, own = np.divmod(side_keys(sides), _KEYS_A_CELL)
        self._middles = np.zeros((len(sides), 8, 2))
        self._middles[cells, own] = parts.middles(plan.grid, cells, own)
        self._openings = np.full(plan.grid.size, -1)
        self._mouths = self._bridges = np.zeros(plan.grid.size, np.uint8)
        self._decks: list[CellLines] = []
        if plan.grid.has(LinkKind.UNDERPASS):
            self._decks = [CellLines(canvas, width) for width in widths]
            self._shadows = CellLines(canvas, self.corridors.inner)

    def change(self, openings: Bytes) -> Iterator[Ints]:
        """Follow the open sides. Yields the pixels touched."""
        is_changed = (openings != self._openings) & self._grid.topology.members
        self._openings = openings
        if not is_changed.any():
            return
        inset = Inset(_plan_with(self._grid, openings), self._look, self._wall, self._middles)
        bends = self._canvas.lines(*inset.bends(np.flatnonzero(is_changed)))
        for tube in self._tubes:
            yield from tube.replace(is_changed, bends, "round")
        yield from self._change_mouths(inset)
        yield from self._change_bridges(inset)

    def around(self, floors: Bytes, grounds: Bytes, pixels: Pixels, palette: Palette) -> Bytes:
        """The colours of some pixels: their floor within a tube, and their ground outside."""

        def with_tube(under: Bytes, outer: Bytes, inner: Bytes) -> Bytes:
            colours, outline = under.copy(), outer - np.minimum(inner, outer)
            np.copyto(colours, floors, where=inner > 0)
            edge = np.flatnonzero(outline > 0)
            colours[edge] = palette.inked(colours[edge], self._look["wall_color"], outline[edge])
            return colours

        colours = with_tube(grounds, *(tube.covers[pixels] for tube in self._tubes))
        if self._decks:
            colours = palette.inked(colours, SHADOW, self._shadows.covers[pixels])
            colours = with_tube(colours, *(deck.covers[pixels] for deck in self._decks))
        return colours

    def _change_mouths(self, inset: Inset) -> Iterator[Ints]:
        is_changed, self._mouths = inset.mouths != self._mouths, inset.mouths
        if is_changed.any():
            sides = np.where(is_changed, inset.mouths, 0)
            cells = side_keys(sides) // _KEYS_A_CELL
            mouths = self._canvas.lines(parts.spokes(self._grid, sides), cells)
            for tube in self._tubes:
                yield from tube.replace(is_changed, mouths, "butt")

    def _change_bridges(self, inset: Inset) -> Iterator[Ints]:
        is_changed, self._bridges = inset.bridges != self._bridges, inset.bridges
        if is_changed.any():
            cells = np.flatnonzero(is_changed & (inset.bridges > 0))
            over = parts.across(self._grid, np.where(is_changed, inset.bridges, 0))
            for deck in self._decks:
                yield from deck.replace(is_changed, self._canvas.lines(over, cells), "butt")
            sides = np.where(is_changed, inset.underpasses(), 0)
            under = self._canvas.lines(parts.across(self._grid, sides, SHADOW_BEYOND), cells)
            yield from self._shadows.replace(is_changed, under, "butt")


def _plan_with(grid: Grid, openings: Bytes) -> Plan:
    """The plan with these open sides. Those that lead to no cell are its doors."""
    cells, sides = np.divmod(side_keys(openings & ~grid.topology.sides), _KEYS_A_CELL)
    doors = tuple(zip(cells.tolist(), sides.tolist(), strict=True))
    return Plan(grid, openings & grid.topology.sides, doors=doors)
