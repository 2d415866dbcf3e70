"""Several starts, of which one reaches the finish."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.designs.tasks import parting
from hedgerow.designs.tasks.detours import Detours, best_of, plain_walls
from hedgerow.designs.tasks.placing import (
    Luck,
    NoRoomError,
    closed,
    free_cells,
    middle_of,
    opened,
    spread,
)
from hedgerow.designs.tasks.tree import Tree
from hedgerow.engine.search import MAY_FINISH, MAY_START
from hedgerow.grids.items import START, labelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.options import Values

_NEAR_A_CORNER = 3  # ways to the first or last such part of the far side would run along the rim
_MOST_DETOURS = 12  # that are added to each start's way
_WAY_S_SHARE = 60  # hundredths of its territory, at which a way is long enough


class _Layout(NamedTuple):
    """The territories as mazes of their own, before any is joined to the hub."""

    owners: Ints
    parted: Plan
    starts: list[int]
    merit: int


def with_a_finish(
    plan: Plan, ends: Values, is_usual: bool, luck: Luck
) -> tuple[Plan, endpoints.Rule]:
    """The plan with a finish that several ways can come near, and the rule for its doors.

    The usual one may lie beyond a neck that is too narrow for them all. Then any will do.
    """
    rule, is_free = endpoints.rule_for(plan.grid, **ends), free_cells(plan.bare())
    if rule.finish >= 0 or (is_usual and not rule.heading):
        return plan, rule
    if is_usual:
        cells = np.flatnonzero(is_free & (rule.candidates & MAY_FINISH != 0))
        return replace(plan, finish=luck.one_of(middle_of(cells, _NEAR_A_CORNER))), rule
    has_exit = is_free & (plan.grid.topology.exits != 0)
    cells = np.flatnonzero(has_exit if has_exit.any() else is_free)
    return replace(plan, finish=luck.one_of(cells)), rule._replace(heading=None)


def place(plan: Plan, count: int, rule: endpoints.Rule, least_share: int, luck: Luck) -> Plan:
    """The perfect maze, parted into `count` territories that all come up to a hub at the finish.

    Each has one start. One is drawn by lot and joined to the hub. All are otherwise made alike, so
    nothing tells the true start from the false ones.
    """
    assert plan.finish is not None
    grid, hub, lucky = plan.grid, count, luck.below(count)
    may_start = _places_to_start(replace(plan, start=None), rule)
    sharings = parting.sharings(plan, count, lucky, may_start[-1], least_share, luck)
    layouts = (_layout(plan, owners, count, lucky, may_start, luck) for owners in sharings)
    best = max(layouts, key=lambda layout: layout.merit, default=None)
    if best is None:
        raise NoRoomError
    parted = _with_longer_ways(best, hub, luck)
    (start,) = (cell for cell in best.starts if best.owners[cell] == lucky)
    owners = np.where(best.owners == hub, lucky, best.owners)
    joined = parting.each_made_perfect(parted, owners, luck)
    if np.isin(best.starts, grid.stairs(joined.open_sides)).any():
        raise NoRoomError
    placed = endpoints.place(joined, rule._replace(start=start, finish=plan.finish))
    doors = [door for door in placed.doors if door[0] == plan.finish]
    for cell in best.starts:
        if grid.topology.exits[cell]:
            doors.append((cell, endpoints.outward_side(grid, cell, True, rule.heading)))
    return replace(placed, doors=tuple(sorted(doors)), items=tuple(labelled(START, best.starts)))


def _layout(
    plan: Plan, owners: Ints, count: int, lucky: int, may_start: list[Bools], luck: Luck
) -> _Layout:
    """A layout is the better the larger its smallest territory, and the longer its shortest way."""
    parted = parting.each_made_perfect(plan, owners, luck)
    starts = _starts(plan, owners, count, may_start, luck)
    at_the_hub = parting.beside(plan, plan.grid.usable_sides(plan.open_sides), owners == count)
    ways = [
        routes.distances(parted, cell)[at_the_hub & (owners == owners[cell])] for cell in starts
    ]
    shortest = min(int(steps.min()) for steps in ways)
    return _Layout(owners, parted, starts, shortest * parting.smallest(owners, count, lucky))


def _with_longer_ways(layout: _Layout, hub: int, luck: Luck) -> Plan:
    """The parted maze with detours on each start's way, as a narrow territory's is too direct."""
    plan, grid = layout.parted, layout.parted.grid
    at_the_hub = parting.beside(plan, grid.usable_sides(plan.open_sides), layout.owners == hub)
    walls, welded = plain_walls(plan), parting.welded_sides(plan)
    for start in layout.starts:
        own_walls = walls[(layout.owners[walls] == layout.owners[start]).all(axis=1)]
        for _ in range(_MOST_DETOURS):
            tree = Tree(plan, start)
            ends = np.flatnonzero(at_the_hub[tree.cells])
            goal = ends[tree.depths[ends].argmin()]
            detours = Detours(tree, tree.cells[goal], own_walls)
            longer = np.flatnonzero(detours.saving < 0)
            if not len(longer) or 100 * tree.depths[goal] >= _WAY_S_SHARE * len(tree.cells):
                break
            wall = luck.one_of(best_of(longer, -detours.saving))
            old_way = tree.cells[detours.old_way(wall)]
            passages = np.column_stack((old_way[:-1], old_way[1:]))
            passages = passages[~welded[passages].all(axis=1)]
            if len(passages):
                sides = closed(grid, plan.open_sides, passages[[luck.below(len(passages))]])
                plan = Plan(grid, opened(grid, sides, tree.cells[detours.walls[[wall]]]))
    return plan


def _places_to_start(plan: Plan, rule: endpoints.Rule) -> list[Bools]:
    """The cells where the rule would start; and those that will do where it has too few."""
    is_free, has_exit = free_cells(plan), plan.grid.topology.exits != 0
    is_candidate = rule.candidates.astype(np.uint8) & MAY_START != 0
    if not is_candidate.any():
        return [is_free]
    if has_exit[is_candidate].all():
        return [is_free & is_candidate, is_free & has_exit]
    return [is_free & is_candidate, is_free]


def _starts(plan: Plan, owners: Ints, count: int, may_start: list[Bools], luck: Luck) -> list[int]:
    """A start in each territory, far from the finish and from the others, from left to right."""
    assert plan.finish is not None
    choices = []
    for owner in range(count):
        own = [np.flatnonzero(cells & (owners == owner)) for cells in may_start]
        has_its_share = 2 * count * len(own[0]) >= np.count_nonzero(may_start[0])
        choices.append(own[0] if has_its_share else own[-1])
    starts: list[int] = []
    for turn, cells in enumerate(choices * 2):  # the second time round, each knows all the others
        others = starts[1:] if turn >= count else starts
        place = spread(plan.grid, cells, 1, [plan.finish, *others], luck)[0]
        starts = [*others, int(cells[place])]
    points = plan.grid.geometry.whole_centres(np.array(starts)).tolist()
    return [cell for _, cell in sorted(zip(points, starts, strict=True))]
