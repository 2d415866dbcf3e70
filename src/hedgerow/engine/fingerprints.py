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


@cython.final
@cython.cclass
class FingerprintSet:
    """Open addressing in one array: 12 bytes for each fingerprint that it is built to hold."""

    table: Array
    slots: cython.p_ulonglong
    size: cython.ulonglong

    def __init__(self, capacity: int) -> None:
        self.table = np.zeros(capacity + capacity // 2 + 1, np.uint64)
        self.size, self.slots = len(self.table), words_of(self.table, len(self.table))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_for(self, value: cython.ulonglong) -> cython.ulonglong:
        """The slot that holds a value, or else the free one where it belongs."""
        slot: cython.ulonglong = scramble(value) % self.size
        while self.slots[slot] and self.slots[slot] != value:
            slot = slot + 1 if slot + 1 < self.size else 0
        return slot

    def admit(self, prints: Array, wanted: cython.Py_ssize_t, twins: Array | None = None) -> Array:
        """Add new fingerprints until `wanted` are added, and return their indexes.

        With `twins`, each has a second fingerprint, which must be new as well and is added with it.
        """
        count: cython.Py_ssize_t = len(prints)
        admitted = np.empty(count, np.int64)
        given, twin = words_of(prints, count), words_of(prints if twins is None else twins, count)
        found = words_of(admitted, count)
        added: cython.Py_ssize_t = 0
        with cython.nogil:
            for index in range(count):
                pulse("Comparing mazes", index, count)
                if added == wanted:
                    break
                value: cython.ulonglong = max(given[index], 1)  # 0 marks a free slot
                other: cython.ulonglong = max(twin[index], 1)
                slot = self.slot_for(value)
                if self.slots[slot] or (other != value and self.slots[self.slot_for(other)]):
                    continue
                self.slots[slot], found[added] = value, index
                if other != value:
                    self.slots[self.slot_for(other)] = other
                added += 1
        return admitted[:added]
