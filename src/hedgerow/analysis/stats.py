"""A maze in numbers."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import numpy as np

from hedgerow.analysis import endpoints, routes, rules
from hedgerow.engine.difficulty import DifficultyModel
from hedgerow.engine.regions import label_regions
from hedgerow.grids import Grid
from hedgerow.grids.items import START, cells_of
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.errors import NoPathError
from hedgerow.support.languages import tr, tr_count


@dataclass(frozen=True)
class Stats:
    """The measurements of a maze, which `Maze.stats` gives.

    Lengths count moves from cell to cell. If no path joins the endpoints, `solution_length` and
    `difficulty` are None.

    >>> import hedgerow
    >>> stats = hedgerow.generate(5, 4, seed=1).stats()
    >>> stats.cells, stats.passages, stats.perfect
    (20, 19, True)
    """

    cells: int
    passages: int
    perfect: bool
    why_not_perfect: str | None
    loops: int
    regions: int
    dead_ends: int
    junctions: int
    corridors: int
    mean_corridor: float
    longest_corridor: int
    longest_path: int
    solution_length: int | None
    difficulty: float | None
    crossings: int


def room_to_measure(grid: Grid) -> AbstractContextManager[None]:
    return limits.memory_for(80 * grid.size, "measuring this maze")


def measure(plan: Plan) -> Stats:
    with room_to_measure(plan.grid):
        exits = np.bitwise_count(plan.open_sides)
        passages, regions = plan.passage_count, routes.region_count(plan)
        plan = replace(plan, is_connected=regions == 1)  # or each search would count them again
        loops = passages - plan.grid.cell_count + regions
        corridors, longest_corridor = _corridors(plan)
        why_not = why_not_perfect(plan, regions)
        solution_length, difficulty = _solving(plan)
        return Stats(
            cells=plan.grid.cell_count,
            passages=passages,
            perfect=not why_not,
            why_not_perfect=why_not,
            loops=loops,
            regions=regions,
            dead_ends=int(np.count_nonzero(exits == 1)),
            junctions=int(np.count_nonzero(exits > 2)),
            corridors=corridors,
            mean_corridor=round(passages / max(corridors, 1), 3),
            longest_corridor=longest_corridor,
            longest_path=_longest_path(plan),
            solution_length=solution_length,
            difficulty=difficulty,
            crossings=len(plan.grid.crossings(plan.open_sides)),
        )


def why_not_perfect(plan: Plan, regions: int | None = None) -> str | None:
    regions = regions or routes.region_count(plan)
    loops = plan.passage_count - plan.grid.cell_count + regions
    its_loops = tr_count("{count} loop", "{count} loops", loops)
    its_regions = tr_count(
        "{count} region that no path joins", "{count} regions that no path joins", regions
    )
    if loops and regions > 1:
        return tr("it has {loops} and {regions}", loops=its_loops, regions=its_regions)
    if loops:
        return tr("it has {faults}", faults=its_loops)
    if regions > 1:
        return tr("it has {faults}", faults=its_regions)
    return None


def _corridors(plan: Plan) -> tuple[int, int]:
    """The number of runs between dead ends and junctions, and the longest one's length."""
    exits = np.bitwise_count(plan.open_sides)
    through = exits == 2
    labels, count = label_regions(plan.graph(), through)
    ends = int(exits[~through].sum(dtype=np.int64))
    lengths = np.bincount(labels[through], minlength=count)
    # A run with no end at all is a ring, which has no more passages than cells.
    is_ring = np.ones(count + 1, bool)
    for side in plan.grid.topology.clockwise:
        cells = np.flatnonzero((plan.open_sides >> side & 1).astype(bool) & ~through)
        is_ring[labels[plan.grid.topology.neighbours(cells, side)]] = False
    is_ring = is_ring[:-1]  # the last stood for the cells that are in no run
    longest = np.where(is_ring, lengths, lengths + 1).max(initial=min(ends, 1))
    return ends // 2 + int(np.count_nonzero(is_ring)), int(longest)


def _longest_path(plan: Plan) -> int:
    if not plan.passage_count:
        return 0
    ends = endpoints.place(plan.bare(), endpoints.rule_for(plan.grid, "longest"))
    return len(endpoints.solution(ends)) - 1


def _solving(plan: Plan) -> tuple[int | None, float | None]:
    """The solution's length and its difficulty."""
    try:
        path = endpoints.solution(plan)
    except NoPathError:
        return None, None
    return len(path) - 1, difficulty_of(plan, path[0], path[-1])


def difficulty_of(plan: Plan, start: int, finish: int) -> float:
    """The effort of solving a maze. With items, each leg of the walk is a maze of its own."""
    places = plan.grid.geometry.all_whole_centres(plan.grid.size)
    legs = rules.legs(plan, start, finish) if plan.items else [rules.Leg(plan, start, finish)]
    effort = sum(DifficultyModel(one.graph(), places).difficulty(*ends) for one, *ends in legs)
    for false_start in cells_of(plan.items, START):
        if false_start != start:  # on average, half of them are tried before the true one
            effort += DifficultyModel(plan.graph(), places).difficulty(false_start, finish) / 2
    return round(effort, 2)
