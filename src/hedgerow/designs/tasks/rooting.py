"""Lists a tree's cells from its root, so that each branch is one run of the list."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import ints_of, lowest_bit
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse

from hedgerow.support.arrays import Array


def depth_first(graph: Graph, root: cython.int) -> Array:
    """Four rows, with a column for each cell that the root reaches, in depth-first order.

    They hold the cell; its depth; the column after its branch; and that of the branch's deepest.
    """
    table = np.empty((4, graph.cell_count), np.int32)
    cells = ints_of(table, 4 * graph.cell_count)
    depths = cells + graph.cell_count
    ends = depths + graph.cell_count
    deepest = ends + graph.cell_count
    trail, is_listed = graph.new_ints(graph.cell_count), graph.new_flags()
    depth: cython.int = 0
    count: cython.int = 1
    cells[0], depths[0], deepest[0], trail[0], is_listed[root] = root, 0, 0, 0, 0xFF
    with cython.nogil:
        while depth >= 0:
            pulse("Placing items", count, graph.cell_count)
            here = trail[depth]
            cell = cells[here]
            onwards = graph.open[cell] & ~graph.flagged(is_listed, cell)
            if onwards:
                other = graph.neighbour(cell, lowest_bit(onwards))
                depth += 1
                cells[count], depths[count], deepest[count] = other, depth, count
                trail[depth], is_listed[other] = count, 0xFF
                count += 1
                continue
            ends[here] = count
            depth -= 1
            if depth >= 0 and depths[deepest[here]] > depths[deepest[trail[depth]]]:
                deepest[trail[depth]] = deepest[here]
    return table[:, :count]
