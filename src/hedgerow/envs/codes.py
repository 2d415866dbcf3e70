"""The numbers that an observation's tiles hold."""

from hedgerow.grids import items
from hedgerow.grids.items import LETTERS, Placed

FLOOR, WALL, AGENT, FINISH, TREASURE, HAZARD, FIRST_KEY = range(7)
FIRST_LOCK = FIRST_KEY + len(LETTERS)
LAST_LOCK = FIRST_LOCK + len(LETTERS) - 1


def code_of(item: Placed) -> int:
    if item.kind in (items.KEY, items.LOCK):
        return (FIRST_KEY if item.kind == items.KEY else FIRST_LOCK) + LETTERS.index(item.label)
    return {items.TREASURE: TREASURE, items.HAZARD: HAZARD}[item.kind]
