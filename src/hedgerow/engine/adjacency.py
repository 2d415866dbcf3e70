"""All that a kernel knows of a grid."""

from typing import NamedTuple

from hedgerow.support.arrays import Bytes, Ints


class Links(NamedTuple):
    """`neighbour = cell + steps[rows[cell], side]`; with no `rows`, all cells share one."""

    steps: Ints
    opposites: Bytes  # the neighbour's side that leads back
    rows: Ints | None
    reach: int  # how far past either end of the cells a step may lead


class Adjacency(NamedTuple):
    sides: Bytes  # for each cell, a bit for each of its eight sides that has a cell beyond it
    links: Links
    shape: tuple[int, int]
    cell_count: int  # of those that belong to the maze
    degree: int  # the most neighbours that a cell has

    @property
    def size(self) -> int:
        return len(self.sides)

    @property
    def most_passages(self) -> int:
        return self.cell_count * self.degree // 2
