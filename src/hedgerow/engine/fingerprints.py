"""Fingerprints that are the same for a maze however it is turned, and a set to keep them in."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, scramble, words_of
from cython.cimports.hedgerow.engine.graph import Graph
from cython.cimports.hedgerow.engine.pulse import heed, pulse
from cython.cimports.hedgerow.engine.views import MOST_VIEWS, fingerprint

from hedgerow.support.arrays import Array

_CELLS_A_REPORT = 2**21


def scrambled(values: Array) -> Array:
    result = values.astype(np.uint64)
    word = words_of(result, result.size)
    index: cython.Py_ssize_t
    for index in range(result.size):
        word[index] = scramble(word[index] + 1)
    return result


def fingerprint_all(graph: Graph, mazes: Array, keys: Array) -> Array:
    """`keys[cell, view]` names the place where a cell lands in each of the grid's turned views."""
    count: cython.Py_ssize_t = len(mazes)
    views: cython.int = keys.shape[1]
    assert views <= MOST_VIEWS
    prints = np.empty(count, np.uint64)
    maze, key = bytes_of(mazes, count * graph.size), words_of(keys, graph.size * views)
    result = words_of(prints, count)
    between_reports: cython.Py_ssize_t = 1 + _CELLS_A_REPORT // graph.size
    with cython.nogil:
        for index in range(count):
            result[index] = fingerprint(graph, maze + index * graph.size, key, views)
            if (index + 1) % between_reports == 0:
                heed("Comparing mazes", (index + 1.0) / count)
    return prints


@cython.cclass
class FingerprintSet:
    """Open addressing in one array: 12 bytes for each fingerprint that it is built to hold."""

    table: Array

    def __init__(self, capacity: int) -> None:
        self.table = np.zeros(capacity + capacity // 2 + 1, np.uint64)

    def admit(self, prints: Array, wanted: cython.Py_ssize_t) -> Array:
        """Add new fingerprints until `wanted` are added, and return their indexes."""
        size: cython.ulonglong = len(self.table)
        count: cython.Py_ssize_t = len(prints)
        admitted = np.empty(count, np.int64)
        slots, given = words_of(self.table, size), words_of(prints, count)
        found = words_of(admitted, count)
        added: cython.Py_ssize_t = 0
        with cython.nogil:
            for index in range(count):
                pulse("Comparing mazes", index, count)
                if added == wanted:
                    break
                value = given[index] if given[index] else 1  # 0 marks a free slot
                slot: cython.ulonglong = scramble(value) % size
                while slots[slot] and slots[slot] != value:
                    slot = slot + 1 if slot + 1 < size else 0
                if not slots[slot]:
                    slots[slot], found[added] = value, index
                    added += 1
        return admitted[:added]
