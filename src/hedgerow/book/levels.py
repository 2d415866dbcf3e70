"""The five levels of a book, as bands of `stats().difficulty`."""

from bisect import bisect_right
from typing import Any

from hedgerow.support.messages import Message, later
from hedgerow.support.options import Option, Values, fields

BEGINNER, EASY, MEDIUM, HARD, EXPERT = range(5)
NAMES = (later("beginner"), later("easy"), later("medium"), later("hard"), later("expert"))
TITLES = (later("Beginner"), later("Easy"), later("Medium"), later("Hard"), later("Expert"))
_BOUNDS = (8, 24, 60, 140)  # the difficulty at which each level after the first begins
# What puzzles aim at: inside each band, so that chance seldom carries one over its edge.
AIMS = ((2.5, 7), (9, 22.5), (26, 56), (64, 130), (150, 280))
# About how many cells a maze needs for each point of difficulty; and if it is built to mislead.
CELLS_A_POINT, MISLEADING_CELLS_A_POINT = 10, 5
DEFAULT, FOR_CHILDREN = (EASY, HARD), (BEGINNER, EASY)  # ranges
FOR_A_CLASS = (EASY, MEDIUM, BEGINNER)  # the levels to try


def level_of(difficulty: float) -> int:
    return bisect_right(_BOUNDS, difficulty)


def cells_a_point(options: Values) -> int:
    return MISLEADING_CELLS_A_POINT if options.get("difficulty") else CELLS_A_POINT


def named(level: int) -> Message:
    """A level's name, as a value for a message."""
    return Message(NAMES[level])


def _level_range(value: Any) -> tuple[int, int]:
    """The first and last level of a range such as easy-hard. One name is a range of one."""
    names = fields(value.lower().replace("-", ",") if isinstance(value, str) else value)
    if len(names) == 1:
        names = [names[0], names[0]]
    first, last = map(NAMES.index, names)
    if first > last:
        raise ValueError
    return first, last


LEVEL = Option(
    "level",
    f"A level ({', '.join(NAMES)}) or a range such as easy-hard; by default easy-hard, or as "
    "much of that as fits.",
    Message("one of {names}, or a rising range such as easy-hard", names=list(NAMES)),
    _level_range,
    schema={"type": "string", "x-levels": NAMES},
)
