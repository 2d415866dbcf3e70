"""The rules that items make, and the shortest walk that keeps them.

A walk picks up each key and treasure that it meets. It may enter a lock only with its key, and
never a hazard. It must hold every treasure when it ends.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import routes
from hedgerow.grids import Position, spelled
from hedgerow.grids.items import HAZARD, KEY, LOCK, TREASURE, Placed, cells_of, of_kind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import NoPathError

_NO_WAY = 2**29  # more steps than any walk has, and safe to add to itself


@dataclass(frozen=True)
class Item:
    """A key, lock, treasure, hazard or start, as `Maze.items` gives it.

    A lock has the label of the key that opens it.

    >>> import hedgerow
    >>> [(item.kind, item.label) for item in hedgerow.generate(12, keys=1).items]
    [('key', 'A'), ('lock', 'A')]
    """

    kind: str
    position: Position
    label: str


class Leg(NamedTuple):
    """A part of a walk, from one thing that it fetches to the next."""

    plan: Plan  # in which all that bars the way on this leg is walled in
    start: int
    finish: int


def described(plan: Plan) -> tuple[Item, ...]:
    return tuple(Item(kind, plan.grid.position(cell), label) for kind, cell, label in plan.items)


def shortest_walk(plan: Plan, start: int, finish: int) -> Ints:
    """The cells of a shortest walk that keeps the rules. With no items, it is a shortest path."""
    if not plan.items:
        return routes.shortest_path(plan, start, finish)
    paths = [routes.shortest_path(*leg) for leg in legs(plan, start, finish)]
    return np.concatenate([paths[0], *(path[1:] for path in paths[1:])])


def legs(plan: Plan, start: int, finish: int) -> list[Leg]:
    """The legs of a shortest walk."""
    fetched = _best_order(plan, start, finish)
    stops = [start, *(item.cell for item in fetched), finish]
    found = []
    for count, (here, there) in enumerate(pairwise(stops)):
        held = [key.label for key in of_kind(fetched[:count], KEY)]
        found.append(Leg(walled_in(plan, _barred(plan, held)), here, there))
    return found


def walled_in(plan: Plan, cells: Collection[int]) -> Plan:
    """The plan's bare passages, less those that lead to these cells."""
    topology = plan.grid.topology
    sides, shut = plan.open_sides.copy(), np.array(list(cells), int)
    for side in topology.clockwise:
        here = shut[plan.open_sides[shut] >> side & 1 == 1]
        back = np.uint8(1) << topology.opposites(here, side)
        np.bitwise_and.at(sides, topology.neighbours(here, side), ~back)
    sides[shut] = 0
    return Plan(plan.grid, sides)


def first_breach(plan: Plan, cells: Ints) -> tuple[int, Placed] | None:
    """The first place along a walk where it enters a cell that it may not, and the item there."""
    held = set()
    by_cell = {item.cell: item for item in plan.items}
    for place in np.flatnonzero(np.isin(cells, list(by_cell))).tolist():
        item = by_cell[cells[place]]
        if item.kind == HAZARD or (item.kind == LOCK and item.label not in held):
            return place, item
        if item.kind == KEY:
            held.add(item.label)
    return None


def treasures_missed(plan: Plan, cells: Ints) -> list[Placed]:
    return [item for item in of_kind(plan.items, TREASURE) if item.cell not in cells]


def _barred(plan: Plan, held: Collection[str]) -> list[int]:
    """The cells that a walk may not enter while it holds the keys with these labels."""
    locked = [lock.cell for lock in of_kind(plan.items, LOCK) if lock.label not in held]
    return locked + cells_of(plan.items, HAZARD)


def _best_order(plan: Plan, start: int, finish: int) -> list[Placed]:
    """The keys and treasures that a shortest walk fetches, in turn.

    This is a search over (where, what is held), as in Held and Karp's method. Between two items
    a walk takes a shortest way, so only the items' cells need be states. What is held is a set of
    bits, of which the keys have the lowest.
    """
    keys, treasures = of_kind(plan.items, KEY), of_kind(plan.items, TREASURE)
    wanted, all_keys = keys + treasures, 2 ** len(keys) - 1
    steps = _steps_between(plan, [*(item.cell for item in wanted), start, finish])
    at_start, at_finish = len(wanted), len(wanted) + 1
    lengths = np.full((2 ** len(wanted), len(wanted) + 2), _NO_WAY, np.int32)
    came_from = np.zeros(lengths.shape, np.int8)
    lengths[0, at_start] = 0
    held = np.zeros(1, int)  # every set of one size that a walk can come to hold
    while len(held):
        ways = lengths[held, :, None] + steps[held & all_keys]
        onward, via = ways.min(axis=1), ways.argmin(axis=1)
        lengths[held, at_finish] = onward[:, at_finish]
        came_from[held, at_finish] = via[:, at_finish]
        is_new = held[:, None] >> np.arange(len(wanted)) & 1 == 0
        rows, item = np.nonzero(is_new & (onward[:, :at_start] < _NO_WAY))
        more = held[rows] | 1 << item
        lengths[more, item], came_from[more, item] = onward[rows, item], via[rows, item]
        held = np.unique(more)

    all_treasures = 2 ** len(wanted) - 1 - all_keys
    best = all_treasures + int(lengths[all_treasures:, at_finish].argmin())
    if lengths[best, at_finish] >= _NO_WAY:
        here, there = (spelled(plan.grid.position(cell)) for cell in (start, finish))
        raise NoPathError(
            "no walk that keeps the rules leads from {here} to {there}", here=here, there=there
        )
    order, last = [], int(came_from[best, at_finish])
    while last != at_start:
        order.append(wanted[last])
        best, last = best - 2**last, int(came_from[best, last])
    return order[::-1]


def _steps_between(plan: Plan, stops: list[int]) -> Ints:
    """The fewest steps from each stop to each, for every set of keys: (sets, stops, stops)."""
    keys, locks = of_kind(plan.items, KEY), of_kind(plan.items, LOCK)
    cells = np.array([*stops, *(lock.cell for lock in locks)])
    safe = walled_in(plan, cells_of(plan.items, HAZARD))
    direct = np.array([_up_to_the_locks(safe, cell, locks)[cells] for cell in cells.tolist()])
    direct[direct < 0] = _NO_WAY
    tables = []
    for held in range(2 ** len(keys)):
        labels = [key.label for place, key in enumerate(keys) if held >> place & 1]
        is_barred = (cells[:, None] == _barred(plan, labels)).any(axis=1)
        steps = np.where(is_barred | is_barred[:, None], _NO_WAY, direct)
        for lock in range(len(stops), len(cells)):
            steps = np.minimum(steps, steps[:, lock, None] + steps[lock])
        tables.append(steps[: len(stops), : len(stops)])
    return np.array(tables)


def _up_to_the_locks(plan: Plan, source: int, locks: list[Placed]) -> Ints:
    """Steps from a cell to every other, on ways that may end at a lock but pass through none."""
    sides = plan.open_sides.copy()
    sides[[lock.cell for lock in locks if lock.cell != source]] = 0
    return routes.distances(replace(plan, open_sides=sides), source)
