"""Runs kernels on a carver: once for a single maze, or in a compiled loop for many."""

from __future__ import annotations

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of, ints_of, scramble, stream, words_of
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.difficulty import DifficultyModel
from cython.cimports.hedgerow.engine.search import Search
from cython.cimports.libc.string import memcpy

from hedgerow.support.arrays import Array


def derive_seeds(seed: cython.ulonglong, first: cython.ulonglong, count: int) -> Array:
    """Members `first` onwards of the family of seeds that `seed` heads; no two are the same."""
    seeds = np.empty(count, np.uint64)
    derived = words_of(seeds, count)
    family = scramble(scramble(seed) + 1)
    index: cython.Py_ssize_t
    for index in range(count):
        derived[index] = scramble(family + first + index)
    return seeds


class KernelSequence:
    """An algorithm and then any shaping, with the carver that one thread runs them on."""

    def __init__(self, carver: Carver, kernels: Sequence[Kernel]) -> None:
        self.carver, self.kernel = carver, kernels[0]
        if len(kernels) > 1:
            self.following = KernelSequence(carver, kernels[1:])

    def apply(self, seed: cython.ulonglong) -> cython.int:
        if self.carver.cell_count > 1:
            self.carver.state = stream(seed, self.kernel.purpose)
            self.kernel.run(self.carver)
        if self.following is not None:
            self.following.apply(seed)
        return 0

    def remake(self, seed: cython.ulonglong) -> cython.int:
        self.carver.clear()
        self.carver.seed = seed
        return self.apply(seed)

    def rehearse(self, seed: cython.ulonglong) -> cython.int:
        self.carver.state = stream(seed, self.kernel.purpose)
        self.kernel.rehearse(self.carver)
        return 0 if self.following is None else self.following.rehearse(seed)

    def make(self, seed: cython.ulonglong) -> Array:
        """The open sides of one maze, in the carver's own array."""
        with cython.nogil:
            self.rehearse(seed)
            self.remake(seed)
        open_sides: Array = self.carver.open_sides
        return open_sides

    def make_solved(
        self, seeds: Array, search: Search, start: cython.int, finish: cython.int, cells: Array
    ) -> tuple[Array, Array]:
        """Fill `cells` with a maze a seed; return their paths end to end, and where each ends."""
        count: cython.Py_ssize_t = len(seeds)
        size: cython.Py_ssize_t = self.carver.size
        paths, ends = np.empty(count * size, np.int32), np.empty(count, np.int64)
        seed, maze = words_of(seeds, count), bytes_of(cells, count * size)
        path, end = ints_of(paths, count * size), words_of(ends, count)
        used: cython.Py_ssize_t = 0
        with cython.nogil:
            self.rehearse(seed[0])
            for index in range(count):
                self.remake(seed[index])
                memcpy(maze + index * size, self.carver.open, size)
                search.place(start, finish, seed[index])
                length = search.measure()
                search.write_path(path + used)
                used += length
                end[index] = used
        return paths[:used].copy(), ends

    def rate(
        self,
        seeds: Array,
        search: Search,
        start: cython.int,
        finish: cython.int,
        model: DifficultyModel,
    ) -> Array:
        """The difficulty of each seed's maze, in hundredths."""
        count: cython.Py_ssize_t = len(seeds)
        efforts = np.empty(count, np.int64)
        seed, effort = words_of(seeds, count), words_of(efforts, count)
        with cython.nogil:
            self.rehearse(seed[0])
            for index in range(count):
                self.remake(seed[index])
                search.place(start, finish, seed[index])
                effort[index] = model.effort(search.start, search.finish)
        return efforts
