"""Cells that are cut to fill an outline exactly. A position is (cell in row, row)."""

from functools import lru_cache
from typing import Any

import numpy as np

from hedgerow.grids.geometry import Geometry
from hedgerow.grids.grid import Grid
from hedgerow.grids.organic.curves import Curves
from hedgerow.grids.organic.layout import PEBBLES, RINGS, Layout, Paving, lay_out, pitch_for
from hedgerow.grids.topology import Topology
from hedgerow.support import bit_codes, limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError

_AREA_SPREAD = 4  # the mean cell is never so many times larger, or smaller, than the pitch squared


def pixels_for(width: int, height: int) -> tuple[int, int]:
    """The shape of an outline's picture."""
    limits.ORGANIC_CELLS.check(width * height, "width")
    limits.CELLS.check(width * height, "width")
    pitch = pitch_for(width, height)
    return height * pitch, width * pitch


def pixels_by_corridors(width: int, height: int, paving: Paving) -> tuple[int, int]:
    """The shape of a smaller outline, with which a width and a height count corridors."""
    corridor = paving.corridor(pixels_for(width, height)[1] // width)
    return height * corridor, width * corridor


def _figure(width: int, height: int, outline: str | None, paving: Paving) -> Bools:
    shape = pixels_for(width, height)
    figure = np.ones(shape, bool) if outline is None else bit_codes.decode(outline)
    if figure.shape not in (shape, pixels_by_corridors(width, height, paving)) or not figure.any():
        raise MazeError(
            "the outline is not that of a {width}x{height} organic grid",
            "mask",
            width=width,
            height=height,
        )
    return figure


@lru_cache(maxsize=8)
def _layout(width: int, height: int, outline: str | None, paving: Paving) -> tuple[Layout, int]:
    """The layout, and its pixels from cell to cell."""
    figure = _figure(width, height, outline, paving)
    pitch = figure.shape[1] // width
    if pitch != pitch_for(width, height):
        paving = paving._replace(share=100)
    with limits.memory_for(40 * figure.size, "laying out these cells"):
        return lay_out(figure, pitch, paving), pitch


class Organic(Grid):
    """A grid of pebbles, which must lay itself out to know how many cells it has."""

    name = "organic"
    paving = PEBBLES
    has_columns = has_rooms = False
    takes_any_outline = is_slow_to_make = True

    def __init__(
        self, width: int, height: int, mask: Bools | None = None, outline: str | None = None
    ) -> None:
        self.outline = outline
        self._layout, self._pitch = _layout(width, height, outline, self.paving)
        rows = (self._layout.seeds // (width * self._pitch + 2) - 1) // self._pitch
        self._row_starts: Ints = rows.searchsorted(np.arange(height + 1))
        super().__init__(width, height, mask)

    @classmethod
    def most_cells(cls, width: int, height: int) -> int:
        limits.ORGANIC_CELLS.check(width * height, "width")
        return _AREA_SPREAD * width * height

    @classmethod
    def may_have_at_most(cls, cells: int, width: int, height: int, outline: str | None) -> bool:
        figure = _figure(width, height, outline, cls.paving)
        most_pixels = cells * _AREA_SPREAD * pitch_for(width, height) ** 2
        if np.count_nonzero(figure) <= most_pixels:
            return True
        from scipy import ndimage

        parts = ndimage.label(figure)[0]  # only the largest part gets cells
        areas = np.zeros(parts.max() + 1, int)
        np.add.at(areas, parts[figure], 1)
        return bool(areas.max() <= most_pixels)

    def lay_topology(self) -> Topology:
        return self._layout.topology

    def lay_geometry(self) -> Geometry:
        shape = self.height * self._pitch, self.width * self._pitch
        corridor = self.paving.corridor(pitch_for(self.width, self.height))
        return Curves(self._layout, corridor, shape, self.paving)

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {"outline": self.outline}

    @property
    def has_outline(self) -> bool:
        return self.outline is not None

    def rim(self) -> Ints:
        """The cells that touch the outline, or a hole in it."""
        runs = self._layout.runs
        return np.unique(runs.cells[runs.beyond < 0])

    def outline_code(self) -> str | None:
        return self.outline

    @property
    def shape(self) -> tuple[int, int]:
        return 1, len(self._layout.seeds)

    @property
    def row_starts(self) -> Ints:
        return self._row_starts

    def positions(self, cells: Ints) -> Ints:
        rows = self._row_starts.searchsorted(cells, side="right") - 1
        return np.column_stack((cells - self._row_starts[rows], rows))

    def number(self, x: int, y: int) -> int | None:
        is_inside = 0 <= y < self.height and 0 <= x < np.diff(self._row_starts[y : y + 2])[0]
        return int(self._row_starts[y]) + x if is_inside else None


class Contour(Organic):
    """A grid of long cells, in rings that follow the outline and flow round its holes."""

    name = "contour"
    paving = RINGS
    lane = RINGS.spacing
