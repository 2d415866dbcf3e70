"""Sets of cells that merge, coloured so that no two that touch ever look alike."""

from collections.abc import Iterable
from itertools import count

from hedgerow.story.board import Storyboard
from hedgerow.story.looks import Tone

# The first are the easiest to tell apart, and a set takes the first that it can.
_COLOURS = (
    *("#a5d8ff", "#ffec70", "#ffb8c6", "#9aeaa6", "#cdb9ff", "#ffc078", "#5fdde0", "#ee9cf5"),
    *("#c0d94a", "#7fa3ff", "#d9b99b", "#ff8f87", "#4fc99a", "#e6b800", "#e3fafc", "#b07be8"),
)
_TONES = [Tone(colour, "A set; those that touch differ") for colour in _COLOURS]


class Partition:
    """Sets of cells, each known by one of them, its head. A merge keeps the larger set's head."""

    def __init__(self, size: int) -> None:
        self._sets = [[cell] for cell in range(size)]

    def head(self, cell: int) -> int:
        return self._sets[cell][0]

    def merge(self, cell: int, other: int) -> list[int]:
        """Merge two cells' sets. Returns the cells that changed sets, their old head first."""
        larger, smaller = sorted((self._sets[cell], self._sets[other]), key=len, reverse=True)
        for member in smaller:
            self._sets[member] = larger
        larger += smaller
        return smaller


class ShownSets(Partition):
    """Sets on a storyboard. With all `merges` known ahead, no bystander has to change colour."""

    def __init__(self, story: Storyboard, merges: Iterable[tuple[int, int]]) -> None:
        super().__init__(story.grid.size)
        self._story, self._colours = story, _colours(story, merges)
        self._numbers: dict[int, int] = {}
        story.number_meaning = "The set’s number"

    def show(self, cells: Iterable[int]) -> None:
        for cell in cells:
            head = self.head(cell)
            self._story.paint(cell, _TONES[self._colours.get(head, 0) % len(_TONES)])
            self._story.number(cell, self._numbers.setdefault(head, len(self._numbers) + 1))

    def join(self, cell: int, other: int) -> None:
        self._story.open(cell, other)
        self.show(self.merge(cell, other))


def _colours(story: Storyboard, merges: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The colour of each head's set, which differs from those that it touches as it ends."""
    sets, endings = Partition(story.grid.size), []
    for pair in merges:
        ended = sets.merge(*pair)
        touched = {sets.head(other) for cell in ended for other in story.neighbours(cell)}
        endings.append((ended[0], touched))
    colours: dict[int, int] = {}
    for head, touched in reversed(endings):
        taken = {colours.get(other, 0) for other in touched}
        colours[head] = next(colour for colour in count() if colour not in taken)
    return colours
