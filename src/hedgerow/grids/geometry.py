"""Where cells lie. The y axis points down, and the narrowest usual cell is 1 across."""

from abc import ABC, abstractmethod

import numpy as np

from hedgerow.support.arrays import Floats, Ints


class Geometry(ABC):
    sharp = False  # walls meet at right angles, and so are drawn with square corners

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height that the cells cover."""

    @property
    @abstractmethod
    def corner_count(self) -> int: ...

    @abstractmethod
    def centres(self, cells: Ints) -> Floats: ...

    def whole_centres(self, cells: Ints) -> Ints:
        """In eighths of a cell, so that every platform breaks ties the same way."""
        return np.rint(self.centres(cells) * 8).astype(np.int32)

    @abstractmethod
    def side_corners(self, cells: Ints, side: int) -> tuple[Ints, Ints]:
        """The numbered corners at which a side begins and ends, going clockwise."""

    @abstractmethod
    def corner_points(self, corners: Ints) -> Floats: ...

    def bends(self, tails: Ints, heads: Ints) -> Floats:
        """The radius of each side from corner to corner: positive clockwise, 0 if straight."""
        return np.zeros(len(tails))

    def route(self, cells: Ints) -> tuple[Floats, Floats]:
        """The points of a line along a path, and the radius of the stretch into each."""
        return self.centres(cells), np.zeros(len(cells))

    def mirror_span(self) -> tuple[float, float]:
        """The left and right of the widest stretch that is its own mirror image."""
        return 0, self.extent[0]
