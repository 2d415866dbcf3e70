"""Runs a user's function, and checks each passage that it yields."""

import random
from typing import Any

import numpy as np

from hedgerow.grids import Grid, Position, pairs
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Bytes
from hedgerow.support.own_code import running
from hedgerow.support.own_code.running import Function


class PlainGrid:
    """The grid that a user's function gets. A cell is its number."""

    def __init__(self, grid: Grid, sides: Bytes) -> None:
        self.name, self.width, self.height = grid.name, grid.width, grid.height
        self.cells = np.flatnonzero(grid.topology.members).tolist()
        self._grid, self._beyond = grid, grid.topology.neighbour_table(sides).tolist()
        positions = grid.positions(np.array(self.cells)).tolist()
        self._positions = dict(zip(self.cells, map(tuple, positions), strict=True))

    def neighbours(self, cell: int) -> list[int]:
        return [other for other in self._beyond[self._number(cell)] if other >= 0]

    neighbors = neighbours  # as NetworkX spells it

    def position(self, cell: int) -> Position:
        return self._positions[self._number(cell)]

    def _number(self, cell: Any) -> int:
        is_known = type(cell) is int and cell in self._positions
        return cell if is_known else pairs.number_of(self._grid, cell)

    def _wall_between(self, pair: Any) -> tuple[int, int]:
        """The number of the wall between a pair of cells, as seen from each of them."""
        try:
            cell, other = pair
        except (TypeError, ValueError):
            cell, other = pairs.pair_of(self._grid, pair)
        cell, other = self._number(cell), self._number(other)
        if other not in self._beyond[cell]:
            raise pairs.not_neighbours(self._grid, cell, other)
        return 8 * cell + self._beyond[cell].index(other), 8 * other + self._beyond[other].index(
            cell
        )

    def __repr__(self) -> str:
        return f"<{self._grid}>"


def walls_opened_by(function: Function, grid: Grid, seed: int, sides: Bytes) -> list[int]:
    """The walls that a function opens, once each and in order, as the kernels number them."""
    with limits.memory_for(700 * grid.size, "running your own algorithm"):
        plain = PlainGrid(grid, sides)
    walls: list[int] = []
    opened: set[int] = set()
    with running.pairs_from(
        function, (plain, random.Random(seed)), running.ALGORITHM, grid.cell_count, walls.__len__
    ) as passages:
        for pair in passages:
            wall, from_behind = plain._wall_between(pair)
            if wall not in opened:
                opened.update((wall, from_behind))
                walls.append(wall)
                if not len(walls) % 10_000:
                    progress.report("Carving", min(len(walls) / grid.cell_count, 1))
    return walls
