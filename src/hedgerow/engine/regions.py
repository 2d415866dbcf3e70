"""Connected regions of cells, and the shortest bridges between them."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, ints_of, lowest_bit
from cython.cimports.hedgerow.engine.carver import NORTH, WEST
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.hedgerow.engine.sets import find_root, part_all, unite

from hedgerow.support.arrays import Array


def sides_within(graph: Graph, members: Array) -> Array:
    """The open sides that join one member to another."""
    result = np.empty(graph.size, np.uint8)
    sides, member = bytes_of(result, graph.size), bytes_of(members, graph.size)
    flags, size = graph.new_flags(), graph.size
    cell: cython.int
    with cython.nogil:
        for cell in range(size):
            flags[cell] = -member[cell]
        for cell in range(size):
            pulse("Finding regions", cell, size)
            sides[cell] = graph.flagged(flags, cell) & graph.open[cell] if member[cell] else 0
    return result


def label_regions(graph: Graph, members: Array) -> tuple[Array, int]:
    """Number from 0 the groups of members that open sides join, with -1 for other cells."""
    result = np.empty(graph.size, np.int32)
    labels, member = ints_of(result, graph.size), bytes_of(members, graph.size)
    parents, numbers = graph.new_ints(graph.size), graph.new_ints(graph.size + 1) + 1
    numbers[-1] = -1
    cell: cython.int
    label: cython.int = -1
    drafts: cython.int = 0
    count: cython.int = 0
    earlier: cython.int = 0  # the sides that may lead to a lower cell
    for side in range(8):
        if graph.rows or graph.steps[side] < 0:
            earlier |= 1 << side
    left_and_above: cython.int = -1 if graph.rows else 1 << WEST | 1 << NORTH
    width = graph.width
    with cython.nogil:
        for cell in range(graph.size):
            pulse("Finding regions", cell, graph.size)
            if not member[cell]:
                labels[cell] = label = -1
                continue
            sides: cython.int = graph.open[cell] & earlier
            if sides == left_and_above and label >= 0 and labels[cell - width] == label:
                labels[cell] = label  # deep inside a region, where most cells are
                continue
            label = -1
            while sides:
                other = graph.neighbour(cell, lowest_bit(sides))
                sides &= sides - 1
                if other < cell and labels[other] != label and labels[other] >= 0:
                    if label >= 0:
                        unite(parents, label, labels[other])
                    # The root, so that a region's rows come to share a label.
                    label = find_root(parents, labels[other])
            if label < 0:
                label, parents[drafts] = drafts, -1
                drafts += 1
            labels[cell] = label
        for label in range(drafts):
            numbers[label] = count
            count += parents[label] < 0
        for label in range(drafts):
            pulse("Finding regions", label, drafts)
            numbers[label] = numbers[find_root(parents, label)]
        for cell in range(graph.size):
            labels[cell] = numbers[labels[cell]]
    return result, count


def bridge_regions(graph: Graph, labelled: Array, count: cython.int) -> Array:
    """The members, plus the short runs of cells that join all their regions.

    The regions spread until they meet; meetings are then taken shortest first, as in Kruskal's.
    """
    members = labelled >= 0
    owners = labelled.copy()
    member, owner = bytes_of(members, graph.size), ints_of(owners, graph.size)
    queue, came_from = graph.new_ints(graph.size), graph.new_ints(graph.size)
    distance, parents = graph.new_ints(graph.size), graph.new_ints(count)
    found = np.empty((graph.size * graph.degree // 2 + 1, 3), np.int32)
    meeting = ints_of(found, 3)
    cell: cython.int
    other: cython.int
    head: cython.int = 0
    tail: cython.int = 0
    meetings: cython.Py_ssize_t = 0
    # From the bottom up, so that among equal bridges letters join along their baseline.
    for cell in range(graph.size - 1, -1, -1):
        if member[cell]:
            queue[tail], distance[cell] = cell, 0
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        pulse("Bridging", head, graph.size)
        for index in range(graph.count(graph.sides[cell])):
            other = graph.neighbour(cell, graph.nth(graph.sides[cell], index))
            if owner[other] < 0:
                owner[other], came_from[other] = owner[cell], cell
                queue[tail], distance[other] = other, distance[cell] + 1
                tail += 1
            elif owner[other] > owner[cell]:
                entry = meeting + 3 * meetings
                entry[0], entry[1], entry[2] = distance[cell] + distance[other], cell, other
                meetings += 1
    found[:meetings] = found[np.argsort(found[:meetings, 0], kind="stable")]
    part_all(parents, count)
    for place in range(meetings):
        pulse("Bridging", place, meetings)
        entry = meeting + 3 * place
        if unite(parents, owner[entry[1]], owner[entry[2]]):
            for end in range(1, 3):
                cell = entry[end]
                while not member[cell]:
                    member[cell], cell = True, came_from[cell]
    return members
