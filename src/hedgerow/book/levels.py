"""The five levels of a book, as bands of `stats().difficulty`."""

from bisect import bisect_right
from typing import Any

from hedgerow.support.messages import later
from hedgerow.support.options import Option, fields

NAMES = ("beginner", "easy", "medium", "hard", "expert")
TITLES = (later("Beginner"), later("Easy"), later("Medium"), later("Hard"), later("Expert"))
_BOUNDS = (8, 24, 60, 140)
# What puzzles aim at: inside each band, so that chance seldom carries one over its edge.
AIMS = ((2.5, 6.5), (10, 21), (28, 52), (70, 120), (160, 300))
DEFAULT, FOR_CHILDREN = (1, 3), (0, 1)  # ranges
FOR_A_CLASS = (1, 2, 0)  # the levels to try


def level_of(difficulty: float) -> int:
    return bisect_right(_BOUNDS, difficulty)


def _level_range(value: Any) -> tuple[int, int]:
    names = fields(value.lower().replace("-", ",") if isinstance(value, str) else value)
    first, last = map(NAMES.index, names * 2 if len(names) == 1 else names)
    if first > last:
        raise ValueError
    return first, last


LEVEL = Option(
    "level",
    f"A level ({', '.join(NAMES)}) or a range such as easy-hard; by default easy-hard, or as "
    "much of that as fits.",
    f"one of {', '.join(NAMES)}, or a rising range such as easy-hard",
    _level_range,
    schema={"type": "string", "x-levels": NAMES},
)
