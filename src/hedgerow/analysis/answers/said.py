"""What an answer can say: moves, positions or "no path"."""

from dataclasses import dataclass

from hedgerow.support.arrays import Array

MOVES = "URDL"  # by side
NO_PATH = "no path"


@dataclass(frozen=True)
class Moves:
    letters: str  # of MOVES


@dataclass(frozen=True, eq=False)
class Numbers:
    """The coordinates of some positions, end to end."""

    values: Array
    has_rows_first: bool | None  # None, if the text does not say


class NoWay:
    """The claim that the maze has no path."""


Said = Moves | Numbers | NoWay
