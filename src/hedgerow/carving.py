"""The kernels that carve ordinary mazes of one kind, for any seed."""

from typing import NamedTuple

import numpy as np

from hedgerow.algorithms import walks
from hedgerow.algorithms.spec import Algorithm
from hedgerow.analysis import endpoints
from hedgerow.engine.carver import Carver, Kernel
from hedgerow.engine.search import Search
from hedgerow.engine.sequence import KernelSequence
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.shaping.loops import Loops
from hedgerow.shaping.rooms import Rooms
from hedgerow.shaping.weaving import Weaving
from hedgerow.support import limits
from hedgerow.support.arrays import Bools, Bytes, Ints
from hedgerow.support.messages import Message
from hedgerow.support.options import Values

_BYTES_A_CELL, _BYTES_A_WOVEN_CELL = 3, 9  # that a carver holds, besides its kernels' work


class Carving(NamedTuple):
    """All that decides an ordinary maze's passages, except its seed."""

    grid: Grid
    algorithm: Algorithm
    tuning: Values  # the algorithm's own options
    shaping: Values  # loops, rooms, room_size and weave
    crossings_seed: int | None = None  # with one, a weave has the same crossings for every seed

    @property
    def has_loops(self) -> bool:
        return bool(self.shaping["loops"] or self.shaping["rooms"])

    def carve(self, seed: int, ends: Values, event_limit: int = 0) -> tuple[Plan, Ints]:
        """A maze with the endpoints that `ends` asks for; and its events, given a limit."""
        rule = endpoints.rule_for(self.grid, **ends) if ends else None
        kernels = self.kernels(event_limit)
        plan = Plan(self.grid, kernels.make(seed), is_connected=self.algorithm.is_built_in)
        return endpoints.place(plan, rule, seed) if rule else plan, kernels.carver.events()

    def kernels(self, event_limit: int = 0, given: Bytes | None = None) -> KernelSequence:
        """The algorithm, and then rooms and loops. They keep any `given` passages."""
        grid, shaping = self.grid, self.shaping
        passes: list[Kernel] = [self.algorithm.kernel(**self.tuning)]
        walks_in_an_outline = self.algorithm.walks_at_random and grid.mask is not None
        if walks_in_an_outline and not event_limit and not grid.has(LinkKind.UNDERPASS):
            if walks.is_tree(grid):
                passes = [walks.OnlyMaze()]
            else:
                walks.require_crossable(grid)
        if shaping["rooms"]:
            passes.append(self._rooms())
        if shaping["loops"]:
            passes.append(Loops(shaping["loops"]))
        return self.in_sequence(passes, event_limit, given)

    def in_sequence(
        self, passes: list[Kernel], event_limit: int = 0, given: Bytes | None = None
    ) -> KernelSequence:
        """Any kernels, with a carver for them. A weave's crossings are laid first."""
        grid = self.grid
        what = Message("{algorithm} on a {grid}", algorithm=self.algorithm.name, grid=grid)
        with limits.memory_for(grid.bytes_a_cell * grid.size, what):
            adjacency = grid.topology.adjacency
        is_woven = grid.has(LinkKind.UNDERPASS)
        if is_woven:
            passes = [Weaving(self.shaping["weave"], grid, self.crossings_seed), *passes]
        work = max(kernel.work_ints(adjacency) for kernel in passes)
        bytes_a_cell = _BYTES_A_WOVEN_CELL if is_woven else _BYTES_A_CELL
        with limits.memory_for(bytes_a_cell * grid.size + 4 * work, what):
            return KernelSequence(Carver(adjacency, work, event_limit, given, is_woven), passes)

    def search(self, kernels: KernelSequence, rule: endpoints.Rule) -> Search:
        """A search of whichever maze the kernels made last."""
        may_loop = self.has_loops or not self.algorithm.is_built_in
        return Search(kernels.carver, rule.candidates, may_loop, not may_loop)

    def cells_in_rooms(self, seed: int) -> Bools:
        if not self.shaping["rooms"]:
            return np.zeros(self.grid.size, bool)
        rooms = self._rooms()
        return rooms.cells(self.in_sequence([rooms]).carver, seed)

    def _rooms(self) -> Rooms:
        return Rooms(self.shaping["rooms"], self.shaping["room_size"], self.grid)
