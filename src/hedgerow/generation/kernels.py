"""The kernels that carve a recipe's mazes."""

import numpy as np

from hedgerow.algorithms import walks
from hedgerow.analysis import endpoints
from hedgerow.engine.carver import Carver, Kernel
from hedgerow.engine.search import Search
from hedgerow.engine.sequence import KernelSequence
from hedgerow.generation.recipe import Recipe
from hedgerow.shaping.loops import Loops
from hedgerow.shaping.rooms import Rooms
from hedgerow.shaping.weaving import Weaving
from hedgerow.support import limits
from hedgerow.support.arrays import Bools, Bytes


def kernels_for(recipe: Recipe, event_limit: int = 0, given: Bytes | None = None) -> KernelSequence:
    grid, shaping = recipe.grid, recipe.shaping
    passes: list[Kernel] = [recipe.algorithm.kernel(**recipe.tuning)]
    if (
        recipe.algorithm.walks_at_random
        and grid.mask is not None
        and not (event_limit or grid.is_woven)
    ):
        if walks.is_tree(grid):
            passes = [walks.OnlyMaze()]
        else:
            walks.require_crossable(grid)
    if shaping["rooms"]:
        passes.append(Rooms(shaping["rooms"], shaping["room_size"], grid))
    if shaping["loops"]:
        passes.append(Loops(shaping["loops"]))
    return in_sequence(recipe, passes, event_limit, given)


def in_sequence(
    recipe: Recipe, passes: list[Kernel], event_limit: int, given: Bytes | None = None
) -> KernelSequence:
    """With a carver for them, and after any crossings."""
    grid = recipe.grid
    what = f"{recipe.algorithm.name} on a {grid}"
    with limits.memory_for(grid.bytes_a_cell * grid.size, what):
        adjacency = grid.topology.adjacency
    if grid.is_woven:
        own_seed = recipe.seed if recipe.design else None
        passes = [Weaving(recipe.shaping["weave"], grid, own_seed), *passes]
    work = max(kernel.work_ints(adjacency) for kernel in passes)
    with limits.memory_for((3 + 6 * grid.is_woven) * grid.size + 4 * work, what):
        return KernelSequence(Carver(adjacency, work, event_limit, given, grid.is_woven), passes)


def cells_in_rooms(recipe: Recipe) -> Bools:
    grid, shaping = recipe.grid, recipe.shaping
    if not shaping["rooms"]:
        return np.zeros(grid.size, bool)
    rooms = Rooms(shaping["rooms"], shaping["room_size"], grid)
    return rooms.cells(in_sequence(recipe, [rooms], 0).carver, recipe.seed)


def search_for(kernels: KernelSequence, recipe: Recipe, rule: endpoints.Rule) -> Search:
    """A search of whichever maze the kernels made last."""
    may_loop = recipe.has_loops or recipe.own is not None
    return Search(kernels.carver, rule.candidates, may_loop, not may_loop)
