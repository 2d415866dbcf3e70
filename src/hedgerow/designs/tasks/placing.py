"""What all tasks need to choose cells. Recipes depend on it, so it is in integers."""

from collections.abc import Sequence

import numpy as np

from hedgerow.analysis import routes, rules
from hedgerow.engine.sequence import derive_seeds
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Array, Bools, Bytes, Ints

_FIRST_DRAW = 2**62  # far from the derived seeds that batches and further tries take


class NoRoomError(Exception):
    """One carving has no room for a task. Another may have."""


class Luck:
    """Random choices that a seed decides."""

    def __init__(self, seed: int) -> None:
        self._seed, self._drawn = seed, _FIRST_DRAW

    def draws(self, count: int) -> Array:
        self._drawn += count
        return derive_seeds(self._seed, self._drawn - count, count)

    def below(self, bound: int) -> int:
        return int(self.draws(1)[0]) % bound

    def one_of(self, choices: Ints) -> int:
        if not len(choices):
            raise NoRoomError
        return int(choices[self.below(len(choices))])


def free_cells(plan: Plan) -> Bools:
    """The cells that can take an item."""
    is_free = plan.grid.topology.members.copy()
    is_free[plan.stairs_and_bridges()] = False
    is_free[[cell for cell in (plan.start, plan.finish) if cell is not None]] = False
    is_free[[item.cell for item in plan.items]] = False
    return is_free


def before_the_finish(plan: Plan) -> Bools:
    """The cells that the start reaches without passing through the finish."""
    assert plan.start is not None and plan.finish is not None
    return routes.distances(rules.walled_in(plan, [plan.finish]), plan.start) >= 0


def middle_of(cells: Ints, part: int) -> Ints:
    """The cells without the first and the last such part of them."""
    return cells[len(cells) // part : len(cells) - len(cells) // part]


def spread(grid: Grid, cells: Ints, count: int, clear_of: Sequence[int], luck: Luck) -> list[int]:
    """Places in `cells` of some that lie far from each other, and from those to keep clear of."""
    if len(cells) < count:
        raise NoRoomError
    points = grid.geometry.whole_centres(np.append(cells, clear_of).astype(int)).astype(np.int64)
    x, y = points[: len(cells)].T
    gaps = np.full(len(cells), 2**60)  # squared
    for other_x, other_y in points[len(cells) :].tolist():
        gaps = np.minimum(gaps, (x - other_x) ** 2 + (y - other_y) ** 2)
    chosen = []
    for _ in range(count):
        # Not always the very furthest, which would fill the corners of every maze.
        place = luck.one_of(np.flatnonzero(3 * gaps >= 2 * gaps.max()))
        gaps = np.minimum(gaps, (x - x[place]) ** 2 + (y - y[place]) ** 2)
        gaps[place] = -1
        chosen.append(place)
    return chosen


def opened(grid: Grid, open_sides: Bytes, pairs: Ints) -> Bytes:
    """The open sides, with a passage between the two cells of each row."""
    sides, both_ways = open_sides.copy(), np.vstack((pairs, pairs[:, ::-1]))
    bits = 1 << grid.topology.sides_to(*both_ways.T)
    np.bitwise_or.at(sides, both_ways[:, 0], bits.astype(np.uint8))
    return sides


def closed(grid: Grid, open_sides: Bytes, pairs: Ints) -> Bytes:
    """The open sides, with a wall between the two cells of each row."""
    return open_sides & ~opened(grid, np.zeros(grid.size, np.uint8), pairs)
