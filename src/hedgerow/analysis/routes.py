"""Shortest paths, distances and regions."""

from contextlib import AbstractContextManager

from hedgerow.engine.regions import label_regions
from hedgerow.engine.search import Search
from hedgerow.grids import spelled
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Ints
from hedgerow.support.errors import NoPathError


def room_to_search(plan: Plan) -> AbstractContextManager[None]:
    return limits.memory_for(14 * plan.grid.size, "searching this maze")


def search_of(plan: Plan, candidates: Array | None = None, loops: bool = False) -> Search:
    return Search(plan.graph(), candidates, loops, plan.is_known_perfect)


def shortest_path(plan: Plan, start: int, finish: int) -> Ints:
    with room_to_search(plan):
        path = search_of(plan).path(start, finish)
    if not len(path):
        here, there = (spelled(plan.grid.position(cell)) for cell in (start, finish))
        raise NoPathError("no path leads from {here} to {there}", here=here, there=there)
    return path


def distances(plan: Plan, source: int) -> Ints:
    """Steps from `source` to each cell, and -1 where there is no way."""
    with room_to_search(plan):
        return search_of(plan).distances_from(source)


def regions(plan: Plan) -> tuple[Ints, int]:
    """The number of each cell's connected region, and how many regions there are."""
    with room_to_search(plan):
        return label_regions(plan.graph(), plan.grid.topology.members)


def region_count(plan: Plan) -> int:
    return 1 if plan.is_connected else regions(plan)[1]
