"""Whether a route uses its maze: it leaves the rim, gets about, and defeats a hand on the wall."""

import numpy as np

from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.grid import remembered
from hedgerow.grids.plan import Plan
from hedgerow.solvers import wall_follower
from hedgerow.support.arrays import Bools, Floats, Ints

_RINGS = 2  # of the rim
_MOST_ON_THE_RIM = 1.3  # times the rim's share of the cells
_BLOCKS_A_SIDE, _LEAST_BLOCKS = 4, 11 / 16  # the share of them that a route enters
_LEAST_BLOCK = 0.4  # of the mean number of cells; an outline's smaller blocks do not count
_STAIRS_TO_GO_BACK = 3  # between two floors: up, down and up again
_LEAST_WASTED = 0.21  # of the cells, that the luckier hand on the wall enters needlessly


def is_rectangle(grid: Grid) -> bool:
    is_one_piece = not (grid.has(LinkKind.STAIR) or grid.has(LinkKind.SEAM))
    return is_one_piece and grid.has_columns and not grid.has_outline


def shortfalls(grid: Grid, routes: Ints, offsets: Ints) -> Floats:
    """For routes that lie end to end, how far each is from using the grid: 0 if it does."""
    lengths = np.diff(offsets)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    if grid.has(LinkKind.STAIR):  # it should go back down and up again, if there are stairs enough
        if len(grid.stairs(grid.topology.sides)) < _STAIRS_TO_GO_BACK * (grid.floors - 1):
            return np.zeros(len(lengths))
        is_stair = (np.diff(routes // grid.storey.size) != 0) & (np.diff(owners) == 0)
        stairs_taken = np.bincount(owners[1:][is_stair], minlength=len(lengths))
        return np.where(stairs_taken < grid.floors, 1.0, 0.0)
    is_rim = _rim(grid)
    allowed = _MOST_ON_THE_RIM * np.count_nonzero(is_rim) / grid.cell_count
    short: Floats = (np.bincount(owners, is_rim[routes]) / lengths - allowed).clip(0)
    for blocks, counts in _blocks(grid):
        is_entered = np.zeros((len(lengths), _BLOCKS_A_SIDE**2), bool)
        is_entered[owners, blocks[routes]] = True
        short += (_LEAST_BLOCKS - is_entered[:, counts].mean(axis=1)).clip(0)
    return short


def shortfall_of_false_ways(plan: Plan, route: Ints) -> float:
    """How far the maze is from misleading both hands on the wall, or from a choice of stairs."""
    if plan.grid.has(LinkKind.STAIR):
        return float(len(plan.grid.stairs(plan.open_sides)) < plan.grid.floors)
    if plan.items:  # a hand is no help there
        return 0
    wasted = min(wall_follower.cells_entered(plan, is_left) for is_left in (False, True))
    return max(_LEAST_WASTED - (wasted - len(route)) / plan.grid.cell_count, 0)


@remembered
def _rim(grid: Grid) -> Bools:
    """The cells of the outer rings."""
    if is_rectangle(grid):
        is_rim = np.ones(grid.shape, bool)
        is_rim[_RINGS:-_RINGS, _RINGS:-_RINGS] = False
        return is_rim.ravel()
    beside, is_near = grid.storey.topology.neighbour_table(), grid.topology.exits != 0
    for _ in range(_RINGS - 1):
        is_near = is_near | (is_near[beside] & (beside >= 0)).any(axis=1)
    return is_near if is_near.any() else grid.topology.members


@remembered
def _blocks(grid: Grid) -> list[tuple[Ints, Bools]]:
    """Ways to cut the maze into blocks. Each gives every cell's block, and the blocks that count.

    A rectangle's cells may not divide evenly, so it is cut by their centres and by their numbers.
    """
    cells = np.arange(grid.size)
    centres = grid.geometry.centres(cells)
    own = centres[grid.topology.members]
    cuts = [(centres - own.min(axis=0) + 0.5) / (np.ptp(own, axis=0) + 1)]
    if is_rectangle(grid):
        cuts.append(grid.positions(cells) / (grid.width, grid.height))
    found = []
    for shares in cuts:
        places = (shares * _BLOCKS_A_SIDE).astype(int).clip(0, _BLOCKS_A_SIDE - 1)
        blocks = places @ (1, _BLOCKS_A_SIDE)
        sizes = np.bincount(blocks[grid.topology.members], minlength=_BLOCKS_A_SIDE**2)
        found.append((blocks, sizes >= _LEAST_BLOCK * sizes[sizes > 0].mean()))
    return found
