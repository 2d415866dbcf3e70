"""Passages given as pairs of cells."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from hedgerow.grids.grid import Grid
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.errors import MazeError, quoted


def is_position(cell: Any) -> bool:
    """Whether a cell is given as a position, and not as a number."""
    return not isinstance(cell, int) and (isinstance(cell, tuple | list) or bool(np.ndim(cell)))


def number_of(grid: Grid, cell: Any, option: str | None = None) -> int:
    """The number of one of the maze's cells, from its number or its position."""
    try:
        if is_position(cell):
            return grid.cell(tuple(map(operator.index, cell)), option)
        number = operator.index(cell)
    except MazeError:
        raise
    except (TypeError, ValueError) as error:
        raise MazeError(
            "{value} is not a cell; a cell is its number, or a position such as (3, 4)",
            option,
            value=quoted(cell),
        ) from error
    if not 0 <= number < grid.size:
        raise MazeError(
            "there is no cell {number}: this {grid} has 0 to {last}",
            option,
            number=quoted(number),
            grid=grid,
            last=grid.size - 1,
        )
    return grid.cell(grid.position(number), option)


def pair_of(grid: Grid, pair: Any) -> tuple[int, int]:
    try:
        cell, other = pair[:2] if isinstance(pair, tuple) and isinstance(pair[-1], dict) else pair
    except (TypeError, ValueError, IndexError) as error:
        raise MazeError("a passage is a pair of cells, not {value}", value=quoted(pair)) from error
    return number_of(grid, cell), number_of(grid, other)


def not_neighbours(grid: Grid, cell: int, other: int) -> MazeError:
    return MazeError(
        "cells {cell} and {other}, at {here} and {there}, are not neighbours, "
        "so no passage can join them",
        cell=cell,
        other=other,
        here=grid.position(cell),
        there=grid.position(other),
    )


def open_sides(grid: Grid, pairs: Iterable[Any]) -> Bytes:
    """The open sides for pairs of cells. A NetworkX graph will do, and so will its edges."""
    opened = sides_between(grid, pairs, "pairs")
    grid.require_possible(opened)
    return opened


def sides_between(grid: Grid, pairs: Iterable[Any], option: str) -> Bytes:
    """The sides that lie between these pairs of neighbours, as a byte for each cell."""
    cells, others = _numbered(grid, getattr(pairs, "edges", pairs), option).T
    opened = np.zeros(grid.size, np.uint8)
    for here, there in ((cells, others), (others, cells)):
        sides = grid.topology.sides_to(here, there)
        if (sides < 0).any():
            first = np.argmax(sides < 0)
            raise not_neighbours(grid, *pair_of(grid, (cells[first], others[first])))
        np.bitwise_or.at(opened, here, (1 << sides).astype(np.uint8))
    return opened


def _numbered(grid: Grid, pairs: Iterable[Any], option: str) -> Ints:
    if not isinstance(pairs, Iterable) or isinstance(pairs, str | bytes):
        raise MazeError(
            "the passages must be pairs of cells, not {value}", option, value=quoted(pairs)
        )
    listed = np.atleast_1d(pairs) if isinstance(pairs, np.ndarray) else list(pairs)
    try:
        array = np.asarray(listed)
    except ValueError:  # they are of several shapes
        array = np.empty(0)
    if array.dtype.kind in "iu" and array.size and 0 <= array.min() <= array.max() < grid.size:
        array = array.astype(np.int64)
        if array.shape[1:] == (2,):
            return array
        if array.shape[1:] == (2, len(grid.axes)):
            numbers = grid.numbers(array.reshape(-1, len(grid.axes)))
            if (numbers >= 0).all():
                return numbers.reshape(-1, 2)
    # Taking them one by one finds which is at fault.
    return np.array([pair_of(grid, pair) for pair in listed], np.int64).reshape(-1, 2)
