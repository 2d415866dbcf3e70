"""A grid's topology and a maze's open sides, as the kernels see them. The rest is in the .pxd."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, ints_of, words_of


def _side_list(sides: int) -> int:
    """The sides in a bit mask, four bits each, with their count above them."""
    listed = [side for side in range(8) if sides >> side & 1]
    padded = (listed + listed[:1] * 8)[:8]
    return len(listed) * 2**32 + sum(side * 16**index for index, side in enumerate(padded))


_SIDE_LISTS = np.array([_side_list(sides) for sides in range(256)], np.uint64)


class Graph:
    def __init__(self, grid: object, cells: object) -> None:
        self.grid, self.open_sides = grid, cells
        self.size, self.cell_count = grid.size, grid.cell_count
        self.height, self.width = grid.shape
        self.degree, self.over_four_sides = grid.degree, grid.degree > 4
        sides, links = grid.sides, grid.links
        self.buffers = [sides, links]
        self.reach = links.reach
        self.sides = bytes_of(sides, self.size)
        self.open = bytes_of(cells, self.size)
        self.steps = ints_of(links.steps, 8)
        self.opposites = bytes_of(links.opposites, 8)
        if links.rows is not None:
            self.rows = ints_of(links.rows, self.size)
        self.side_lists = words_of(_SIDE_LISTS, 256)

    def new_flags(self) -> cython.p_uchar:
        """A zero byte a cell, padded so that `flagged` may look past the grid's edge."""
        self.buffers.append(np.zeros(self.size + 2 * self.reach, np.uint8))
        return bytes_of(self.buffers[-1], self.size) + self.reach

    def new_ints(self, count: cython.Py_ssize_t) -> cython.p_int:
        self.buffers.append(np.empty(count + 8, np.int32))
        return ints_of(self.buffers[-1], count)
