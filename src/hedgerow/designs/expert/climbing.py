"""A maze that is built to mislead. Recipes depend on every number and draw here.

A candidate is a solution with decoys grown from it. The first solutions come from ordinary mazes.
The rest are the best so far, led through one of its own walls from one decoy into another.
"""

from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.carving import Carving
from hedgerow.designs.expert.decoys import Decoys
from hedgerow.engine.search import Search
from hedgerow.engine.sequence import derive_seeds
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.options import Values

_MOST_TRIES, _CELLS_IN_ALL_TRIES = 2500, 20_000_000
# In cells that mislead. People try the way round the edge first.
_WORTH_OF_A_DEEP_DECOY, _COST_OF_A_STEP_ON_THE_EDGE = 5, 1


class _Candidate(NamedTuple):
    score: int
    route: Ints
    seed: int
    open_sides: Bytes


class _Builder:
    def __init__(self, carving: Carving, event_limit: int = 0) -> None:
        with limits.memory_for(100 * carving.grid.size, "designing this maze"):
            self._decoys, self._exits = Decoys(carving.grid), carving.grid.topology.exits
        self._kernels = carving.in_sequence([self._decoys], event_limit)
        self.carver = self._kernels.carver

    def build(self, route: Ints, seed: int) -> _Candidate:
        decoys = self._decoys
        decoys.follow(route)
        open_sides = self._kernels.make(seed).copy()
        score = min(decoys.misled_from_start, decoys.misled_from_finish)
        score += min(decoys.tempted_from_start, decoys.tempted_from_finish) // 2
        score += _WORTH_OF_A_DEEP_DECOY * decoys.deep_decoys
        score -= _COST_OF_A_STEP_ON_THE_EDGE * int(np.count_nonzero(self._exits[route]))
        return _Candidate(score, route, seed, open_sides)


class _Detours:
    """The other solutions that one swap of walls would give a candidate."""

    def __init__(self, grid: Grid, candidate: _Candidate, neighbours: Ints) -> None:
        self._search, self._route = (
            Search(grid.topology.graph(candidate.open_sides)),
            candidate.route,
        )
        # This is the same for a cell of the solution and all its decoys, and rises along it.
        stage = self._search.distances_from(self._route[0]).copy()
        stage -= self._search.distances_from(self._route[-1])
        gain = np.diff(stage[neighbours])[:, 0]
        self._walls = np.vstack((neighbours[gain > 0], neighbours[gain < 0, ::-1]))

    def draw(self, seed: int) -> Ints:
        one, other = self._walls[seed % len(self._walls)]
        legs = self._search.path(self._route[0], one), self._search.path(other, self._route[-1])
        return np.concatenate(legs)


def best_maze(carving: Carving, seed: int, ends: Values, event_limit: int) -> tuple[Plan, Ints]:
    """The best candidate found; and the events of building it, given a limit."""
    grid, rule = carving.grid, endpoints.rule_for(carving.grid, **ends)
    ordinary, builder = carving.kernels(), _Builder(carving)
    search = carving.search(ordinary, rule)

    def from_ordinary(seed: int) -> _Candidate:
        progress.report("Designing", 0)
        ordinary.make(seed)
        return builder.build(search.path(*search.endpoints(rule.start, rule.finish, seed)), seed)

    tries = min(max(_CELLS_IN_ALL_TRIES // grid.cell_count, 1), _MOST_TRIES, grid.cell_count**2)
    seeds, fresh = derive_seeds(seed, 0, tries).tolist(), tries // 5 + 1
    best = max(map(from_ordinary, seeds[:fresh]), key=lambda candidate: candidate.score)
    neighbours, detours = grid.topology.pairs(grid.usable_sides(best.open_sides)), None
    for index, draw in enumerate(seeds[fresh:], fresh):
        progress.report("Designing", index / tries)
        detours = detours or _Detours(grid, best, neighbours)
        if (candidate := builder.build(detours.draw(draw), draw)).score >= best.score:
            best, detours = candidate, None
    if event_limit:  # once more, to record it
        builder = _Builder(carving, event_limit)
        builder.build(best.route, best.seed)
    rule = rule._replace(start=int(best.route[0]), finish=int(best.route[-1]))
    return endpoints.place(Plan(grid, best.open_sides), rule), builder.carver.events()
