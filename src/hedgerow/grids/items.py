"""The things that stand on a maze's cells and give it rules."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

KEY, LOCK, TREASURE, HAZARD, START = "key", "lock", "treasure", "hazard", "start"
# The most of each kind. The search for a shortest walk doubles with every key or treasure.
MOST = {KEY: 6, LOCK: 6, TREASURE: 10, HAZARD: 100, START: 6}
LETTERS = "ABCDEF"  # that label keys, locks and starts; the other kinds are numbered from 1


class Placed(NamedTuple):
    """An item on a cell. A lock has its key's label."""

    kind: str
    cell: int
    label: str


def labels_for(kind: str) -> list[str]:
    if kind in (TREASURE, HAZARD):
        return [str(number) for number in range(1, MOST[kind] + 1)]
    return list(LETTERS)


def labelled(kind: str, cells: Iterable[int]) -> list[Placed]:
    """Items of a kind on these cells, which take their labels in turn."""
    labels = labels_for(kind)
    return [Placed(kind, int(cell), labels[place]) for place, cell in enumerate(cells)]


def of_kind(items: Iterable[Placed], *kinds: str) -> list[Placed]:
    return [item for item in items if item.kind in kinds]


def cells_of(items: Iterable[Placed], *kinds: str) -> list[int]:
    return [item.cell for item in of_kind(items, *kinds)]


def task_of(items: Iterable[Placed]) -> dict[str, int]:
    """How many there are of each kind, under the name of the option that asks for them."""
    return dict(Counter(f"{item.kind}s" for item in items if item.kind != LOCK))
