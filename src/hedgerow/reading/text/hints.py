"""What the words beside a maze say: a key to its symbols, and where it starts and finishes."""

import re
from enum import Enum
from typing import NamedTuple

import numpy as np

from hedgerow.grids.tiles import FINISH, FLOOR, START, WALL
from hedgerow.support.arrays import Bytes

WORDS = {
    WALL: "walls?|blocked|obstacles?",
    FLOOR: "floor|open|path|free|empty|passage",
    START: "start|entrance|entry|source",
    FINISH: "finish|end|goal|exit|target|dest(?:ination)?",
}
MOST_MARKS = 12  # tiles: a symbol that is on more is no start or finish
_ANY_WORD = "|".join(WORDS.values())
_SYMBOL = r"""['"`]?([^\s'"`,;=])['"`]?"""
_KEYS = (
    re.compile(
        rf"(?i)(?<![^\s,;(]){_SYMBOL}(?: ?[=:] ?| (?:- |is (?:an? |the )?)?)({_ANY_WORD})\b"
    ),
    re.compile(rf"(?i)\b({_ANY_WORD}) ?[=:] ?{_SYMBOL}(?![^\s,;)])(?!,? *\d)"),
)
_PAIR = r"\w*(?:[ \w]{0,12}\([a-z, ]+\))?\W{1,12}?(\d{1,9})\s*[, ]\s*(\d{1,9})\s*(?:[\])}]|$)"
_AXES = ("y|row|r", "x|col|column|c")


class Order(Enum):
    """How a file writes the two numbers of a place, and the words in which it may say so."""

    ROW_FIRST = r"\b(row, ?col(umn)?|y, ?x)\b"
    X_FIRST = r"\b(x, ?y|col(umn)?, ?row)\b"


def kind_of(word: str) -> int | None:
    return next((kind for kind, words in WORDS.items() if re.fullmatch(words, word, re.I)), None)


def key(text: str, counts: dict[str, int]) -> dict[str, int]:
    """The legend that a text states, such as `0 = open, 1 = wall` or `Start: E`."""
    pairs = _KEYS[0].findall(text), [pair[::-1] for pair in _KEYS[1].findall(text)]
    kinds = [{name: kind_of(word) or 0 for name, word in one if name in counts} for one in pairs]
    found = max(kinds, key=len)
    is_sound = all(counts[name] <= MOST_MARKS for name in found if found[name] in (START, FINISH))
    return found if is_sound and (len(found) > 1 or WALL in found.values()) else {}


class Places(NamedTuple):
    by_kind: dict[int, tuple[int, int]]
    orders: tuple[Order, ...]  # that the numbers may be in
    margin: int  # rings of tiles that they count, and that have been taken off

    def readings(self, tiles: Bytes) -> dict[Order, Bytes]:
        """The tiles with the places marked, for each order that puts them all on the floor.

        An order that puts a place on the file's own mark for it is the only one.
        """
        places = {kind: (a - self.margin, b - self.margin) for kind, (a, b) in self.by_kind.items()}
        found, confirmed = {}, {}
        for order in self.orders:
            marked = tiles.copy()
            turned = marked.T if order is Order.X_FIRST else marked
            if all(
                min(at) >= 0 and np.less(at, turned.shape).all() and turned[at] != WALL
                for at in places.values()
            ):
                found[order] = marked
                for kind, at in places.items():
                    if turned[at] == kind:
                        confirmed[order] = marked
                    elif kind not in tiles:
                        turned[at] = kind
        return confirmed or found


def bare_places(text: str, tiles: Bytes, named: Places) -> Places:
    """The ends that a text gives as lines of two numbers. One line alone must be at a mark.

    If a line before them gives the size, their numbers are in the same order as its.
    """
    pairs = [(int(a), int(b)) for a, b in re.findall(r"(?m)^ *(\d{1,9})[ ,]+(\d{1,9}) *$", text)]
    margin = named.margin
    if pairs and sorted(pairs[0]) == sorted(tiles.shape):  # the file does not count its margin
        margin = 0
    shape = tuple(side + 2 * margin for side in tiles.shape)
    sizes = {Order.ROW_FIRST: shape, Order.X_FIRST: shape[::-1]}
    orders = [order for order, size in sizes.items() if size in pairs[:1]]
    ends = pairs[1:] if orders else pairs
    marks = (np.argwhere(tiles == FINISH) + margin).tolist()
    is_given = len(ends) == 2 or (len(ends) == 1 and marks == [list(ends[0])])
    found = dict(zip((START, FINISH), ends, strict=False)) if is_given else {}
    return Places(found, tuple(orders) or named.orders, margin)


def places(text: str, margin: int) -> Places:
    """The ends that a text names.

    It may say `start = (0, 1)`, `"goal": {"x": 4, "y": 2}` or `endRow = 4, endCol = 2`.
    """
    found = {}
    orders = tuple(order for order in Order if re.search(order.value, text, re.I)) or tuple(Order)
    for kind in (START, FINISH):
        name = rf"(?i)\b(?:{WORDS[kind]})"
        for part in (re.sub(r"(?m)^\s*(#|//).*", "", text), text):  # a comment counts last
            axes = [
                re.search(rf"{name}(?:_?|\W+(?:\w+\W+\d+\W+)?)(?:{axis})\W{{1,5}}(\d{{1,9}})", part)
                for axis in _AXES
            ]
            if axes[0] and axes[1]:
                found[kind], orders = (int(axes[0][1]), int(axes[1][1])), (Order.ROW_FIRST,)
            elif pair := re.search(name + _PAIR, part, re.M):
                found[kind] = int(pair[1]), int(pair[2])
            if kind in found:
                break
    return Places(found, orders, margin)
