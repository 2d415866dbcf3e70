"""A trail: letters or numbers in order along the solution, and wrong ones in the false branches."""

import random
import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing.trail_text import NUMBER, items_in, script_and_case
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Message
from hedgerow.support.options import Option

Items = tuple[str, ...]

_MOST_ITEMS, _LONGEST_ITEM = 200, 12
_WORTH_A_SIGN = 3  # the size of a false branch, in spacings
_CLOSEST_SPACING = 3  # cells from one wrong item to the next
_LARGEST_TYPE, _WIDEST_ITEM = 0.66, 0.74  # cells
_NARROWEST_ITEM = 0.1  # ems
_IN_A_TUBE = 0.65  # of the type size between walls


def _as_items(value: Any) -> Items:
    if isinstance(value, str):
        value = items_in(value, _MOST_ITEMS)
    items = tuple(filter(None, (" ".join(str(item).split()) for item in value)))
    if not 0 < len(items) <= _MOST_ITEMS or max(map(len, items)) > _LONGEST_ITEM:
        raise ValueError
    if not all(map(typesetting.shows_anything, items)):
        raise ValueError
    return items


TRAIL = Option(
    "trail",
    "Letters or numbers that show the way, such as BUTTERFLY or 3,6,9,12.",
    Message(
        "a word, a run such as 1-20 or 2,4,...,20, "
        "or up to {items} items of up to {characters} characters with commas between",
        items=_MOST_ITEMS,
        characters=_LONGEST_ITEM,
    ),
    _as_items,
    annotation="str | Iterable[str | int]",
).shown("Trail of letters or numbers", "puzzle", none="BUTTERFLY, or 3,6,9,12")


def type_size(items: Items, font: bytes | None, is_inset: bool = False) -> float:
    """The one type size of all items, in cells, with room for a wrong number a digit longer."""
    typesetting.require_settable("".join(items), font, "trail")
    widths = [typesetting.set_line(item, font).width for item in all_written(items, font)]
    size = min(_LARGEST_TYPE, _WIDEST_ITEM / max(*widths, _NARROWEST_ITEM))
    return size * _IN_A_TUBE if is_inset else size


def all_written(items: Items, font: bytes | None) -> Items:
    """The items, and every wrong one that may stand among them."""
    return (*items, *_near_misses(items, font))


def room_on(plan: Plan, path: Ints) -> Ints:
    """The places along a path that can take an item."""
    return 1 + np.flatnonzero(~np.isin(path[1:-1], plan.stairs_and_bridges()))


def lay(
    plan: Plan, items: Items, font: bytes | None, is_cramped: Bools | None = None
) -> dict[int, str]:
    """The item in each cell that has one. No false branch has the one that a solver looks for.

    A cramped cell gets an item only if the solution has no other near it.
    """
    if is_cramped is None:
        is_cramped = np.zeros(plan.grid.size, bool)
    path = endpoints.solution(plan)
    if len(items) > len(room := room_on(plan, path)):
        raise MazeError(too_long(items, len(room)), "trail")
    depth, fork = _branches(plan, path)
    false = np.flatnonzero(depth > 0)
    sizes = np.bincount(fork[false], minlength=len(path))
    # Each item stands just after the largest fork in its own stretch of the way.
    bounds = np.arange(len(items) + 1) * len(room) // len(items)
    merits = np.where(is_cramped[path[room]], -1, sizes[room - 1])
    places = [room[first + _best(merits[first:end])] for first, end in pairwise(bounds)]
    false = np.setdiff1d(false[~is_cramped[false]], plan.stairs_and_bridges())
    luck = random.Random(zlib.crc32(plan.open_sides.data))
    spacing = max(len(room) // len(items), _CLOSEST_SPACING)
    at_a_sign = np.isin(fork[false] + 1, places)
    is_entrance = (depth[false] == 1) & (
        at_a_sign | (sizes[fork[false]] >= _WORTH_A_SIGN * spacing)
    )
    is_further_on = (depth[false] > 1) & ((depth[false] + fork[false]) % spacing == 0)
    laid = dict(zip(path[places].tolist(), items, strict=True))
    choices = [_wrong_in_place_of(items, index, font) for index in range(len(items))]
    for cell in false[is_entrance | is_further_on].tolist():
        due = int(np.searchsorted(places, fork[cell], "right"))
        wanted = {item.casefold() for item in items[max(due - 1, 0) : due + 1]}
        # Further in, a branch goes on through the trail as the solution would.
        alike = choices[(min(due, len(items) - 1) + depth[cell] // spacing) % len(items)]
        if wrong := [one for one in alike if one.casefold() not in wanted]:
            laid[cell] = wrong[int(luck.random() * len(wrong))]
    return laid


def _branches(plan: Plan, path: Ints) -> tuple[Ints, Ints]:
    """How deep each cell lies in a false branch, and where along the path that branch forks."""
    there, back = (routes.distances(plan, int(path[end])) for end in (0, -1))
    depth = (there + back - (len(path) - 1) + 1) // 2
    depth[(there < 0) | np.isin(np.arange(len(depth)), path)] = 0
    return depth, (there - depth).clip(0, len(path) - 1)


def too_long(items: Items, room: int) -> Message:
    return Message(
        "this trail has {count} items, and the solution has room for {room}",
        count=len(items),
        room=room,
    )


def _best(merits: Ints) -> int:
    """The place of the greatest merit; or, where none has any, the least bad near the middle."""
    best = np.flatnonzero(merits == merits.max())
    return int(best[0] if merits.max() > 0 else best[len(best) // 2])


def _wrong_in_place_of(items: Items, index: int, font: bytes | None) -> Sequence[str]:
    around = items[max(index - 1, 0) : index + 2]
    wrong = [one for one in _near_misses(around, font) if one not in items]
    if not are_numbers(items) or not wrong:  # out of turn, the trail's own are the most believable
        wrong += items * max(len(wrong) // len(items), 1)
    return wrong


def is_a_word(items: Items) -> bool:
    return all(len(typesetting.clusters(item)) == 1 and item[0].isalpha() for item in items)


def are_numbers(items: Items) -> bool:
    return all(re.fullmatch(NUMBER, item, re.ASCII) for item in items)


def _near_misses(items: Items, font: bytes | None) -> list[str]:
    if are_numbers(items):
        near = (int(item) + off for item in items for off in (-2, -1, 1, 2))
        return [str(one) for one in near if one > 0 or min(map(int, items)) < 0]
    letters = [item for item in items if len(item) == 1 and item.isalpha()]
    beside = ((one, chr(ord(one) + off)) for one in letters for off in (-3, -2, -1, 1, 2, 3))
    return [
        other
        for one, other in beside
        if script_and_case(one) == script_and_case(other)
        and _is_plain(other)
        and typesetting.can_set(other, font)
    ]


def _is_plain(letter: str) -> bool:
    """Whether a letter has no accent, with which it might belong to some other language."""
    is_foreign = script_and_case(letter)[:1] == ("LATIN",) and not letter.isascii()
    has_accent = len(unicodedata.normalize("NFD", letter)) > 1
    return letter.isalpha() and not is_foreign and not has_accent
