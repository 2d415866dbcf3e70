"""Passages given as pairs of cells."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from hedgerow.grids.grid import Grid
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.errors import MazeError, quoted


def number_of(grid: Grid, cell: Any) -> int:
    """One of the maze's cells, from its number or its position."""
    try:
        if isinstance(cell, tuple | list) or np.ndim(cell):
            return grid.cell(tuple(map(operator.index, cell)))
        number = operator.index(cell)
    except MazeError:
        raise
    except (TypeError, ValueError) as error:
        fault = f"{quoted(cell)} is not a cell; a cell is its number, or a position such as (3, 4)"
        raise MazeError(fault) from error
    if not 0 <= number < grid.size:
        raise MazeError(f"there is no cell {quoted(number)}: this {grid} has 0 to {grid.size - 1}")
    return grid.cell(grid.position(number))


def pair_of(grid: Grid, pair: Any) -> tuple[int, int]:
    try:
        cell, other = pair[:2] if isinstance(pair, tuple) and isinstance(pair[-1], dict) else pair
    except (TypeError, ValueError, IndexError) as error:
        raise MazeError(f"a passage is a pair of cells, not {quoted(pair)}") from error
    return number_of(grid, cell), number_of(grid, other)


def not_neighbours(grid: Grid, cell: int, other: int) -> MazeError:
    here, there = grid.position(cell), grid.position(other)
    return MazeError(
        f"cells {cell} and {other}, at {here} and {there}, are not neighbours, "
        "so no passage can join them"
    )


def open_sides(grid: Grid, pairs: Iterable[Any]) -> Bytes:
    """A NetworkX graph will do, and so will its edges with their data."""
    cells, others = _numbered(grid, getattr(pairs, "edges", pairs)).T
    opened = np.zeros(grid.size, np.uint8)
    for here, there in ((cells, others), (others, cells)):
        sides = grid.topology.sides_to(here, there)
        for first in np.flatnonzero(sides < 0)[:1]:
            raise not_neighbours(grid, *pair_of(grid, (cells[first], others[first])))
        np.bitwise_or.at(opened, here, (1 << sides).astype(np.uint8))
    grid.require_possible(opened)
    return opened


def _numbered(grid: Grid, pairs: Iterable[Any]) -> Ints:
    if not isinstance(pairs, Iterable) or isinstance(pairs, str | bytes):
        raise MazeError(f"the passages must be pairs of cells, not {quoted(pairs)}", "pairs")
    listed = np.atleast_1d(pairs) if isinstance(pairs, np.ndarray) else list(pairs)
    try:
        array = np.asarray(listed)
    except ValueError:  # they are of several shapes
        array = np.empty(0)
    if array.dtype.kind in "iu" and array.size and 0 <= array.min() <= array.max() < grid.size:
        array = array.astype(np.int64)
        if array.shape[1:] == (2,):
            return array
        if array.shape[1:] == (2, 2) and grid.floors == 1 and array[..., 1].max() < grid.height:
            x, y = array[..., 0], array[..., 1]
            if ((numbers := grid.row_starts[y] + x) < grid.row_starts[y + 1]).all():
                return np.asarray(numbers)
    # Taking them one by one finds which is at fault.
    return np.array([pair_of(grid, pair) for pair in listed], np.int64).reshape(-1, 2)
