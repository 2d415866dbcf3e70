"""A grid's adjacency and a maze's open sides, as the kernels see them. The rest is in the .pxd."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, ints_of, words_of

from hedgerow.engine.adjacency import Adjacency
from hedgerow.support.arrays import Bytes


def _side_list(sides: int) -> int:
    """The sides in a bit mask, four bits each, with their count above them."""
    listed = [side for side in range(8) if sides >> side & 1]
    padded = (listed + listed[:1] * 8)[:8]
    return len(listed) * 2**32 + sum(side * 16**index for index, side in enumerate(padded))


_SIDE_LISTS = np.array([_side_list(sides) for sides in range(256)], np.uint64)


class Graph:
    def __init__(self, adjacency: Adjacency, open_sides: Bytes) -> None:
        self.adjacency, self.open_sides = adjacency, open_sides
        sides, links, (self.height, self.width), self.cell_count, self.degree = adjacency
        self.size, self.over_four_sides = len(sides), self.degree > 4
        self.buffers = []
        self.reach = links.reach
        self.sides = bytes_of(sides, self.size)
        self.open = bytes_of(open_sides, self.size)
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
