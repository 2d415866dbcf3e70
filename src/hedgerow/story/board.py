"""The storyboard: a narrator changes the picture, and then says what happened as a step."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_lowercase

import numpy as np

from hedgerow.grids.plan import Plan
from hedgerow.story.looks import ARROW, CURSOR, DONE, UNVISITED, Mark, Tone
from hedgerow.support.arrays import Ints

Events = Iterator[tuple[int, int, int]]  # kind, cell, other cell
Steps = Sequence[str | tuple[str, ...]]  # a definition in words; a tuple is one step's cases

# The picture is four planes, with a number a cell in each.
TONES, OPENINGS, THREADS, NUMBERS = range(4)
LIVE, SPENT = 0, 8  # where a thread's sides lie in its number
NOTHING = -1
STEP_FIELDS = ("changes", "line", "cursor", "mark", "cell", "side", "scanned", "walls")


def numbered(steps: Steps) -> dict[str, str]:
    """The number of each line, such as 1 or 2b."""
    found = {}
    for number, step in enumerate(steps, 1):
        cases = (step,) if isinstance(step, str) else step
        for letter, line in zip(ascii_lowercase if len(cases) > 1 else [""], cases, strict=False):
            found[line] = f"{number}{letter}"
    return found


class Storyboard:
    """A picture and its changes. It begins as solid rock or, if `is_carved`, as the maze."""

    def __init__(self, plan: Plan, is_carved: bool = False) -> None:
        grid, openings = plan.grid, plan.openings() if is_carved else None
        self.grid, self._size = grid, grid.size
        self.tones = {UNVISITED: 0, DONE: 1, CURSOR: 2}
        self.marks: dict[Mark, int] = {}
        self.lines: dict[str, int] = {}
        self.thread_meanings: dict[int, str] = {}
        self.number_meaning = ""
        self.ages: Sequence[Tone] = ()
        self.scan_order: Sequence[int] = ()
        self.scan_tones: Mapping[Tone, Tone] = {}
        self.beginning = np.zeros((4, grid.size), np.int32)
        self.beginning[NUMBERS] = NOTHING
        if openings is not None:
            self.beginning[TONES], self.beginning[OPENINGS] = self.tones[DONE], openings
        self.targets, self.values, self._steps = array("i"), array("i"), array("i")
        self._state: list[int] = self.beginning.reshape(-1).tolist()
        self._walls_changed = 0
        self._laid_lines: dict[frozenset[int], str] = {}  # by passage: see `lay`
        self._line_instead: str | None = None  # for the step being made
        self._sides = [
            {other: side for side, other in enumerate(row) if other >= 0}
            for row in grid.topology.neighbour_table(grid.usable_sides(plan.open_sides)).tolist()
        ]

    def neighbours(self, cell: int) -> Iterable[int]:
        return self._sides[cell].keys()

    def has_tone(self, cell: int, tone: Tone) -> bool:
        return self._state[cell] == self.tones.get(tone)

    def paint(self, cell: int, tone: Tone) -> None:
        self._set(cell, self.tones.setdefault(tone, len(self.tones)))

    def number(self, cell: int, value: int) -> None:
        self._set(NUMBERS * self._size + cell, value)

    def open(self, cell: int, other: int, visits: bool = True) -> None:
        """Remove the wall between two cells."""
        self._walls_changed += 1
        if self._laid_lines:
            self._line_instead = self._laid_lines.get(frozenset((cell, other)))
        self._set_between(OPENINGS, cell, other, 1, 1)
        for one in (cell, other):
            if visits and self.has_tone(one, UNVISITED):
                self.paint(one, DONE)

    def lay(self, cell: int, other: int, line: str) -> None:
        """Open a passage ahead of the algorithm, whose narrator will still take it for a wall.

        A step that opens it again says `line` instead. One that marks it as a wall is left out.
        """
        self.open(cell, other, visits=False)
        self._laid_lines[frozenset((cell, other))] = line

    def close(self, cell: int, other: int) -> None:
        self._walls_changed += 1
        self._set_between(OPENINGS, cell, other, 1, 0)

    def open_all(self) -> None:
        for cell, sides in enumerate(self.grid.topology.sides.tolist()):
            self._set(OPENINGS * self._size + cell, sides)
            self.paint(cell, DONE)

    def thread(self, cell: int, other: int, kind: int | None = LIVE) -> None:
        """Lay a thread between two cells, in place of any other."""
        both = 1 << LIVE | 1 << SPENT
        self._set_between(THREADS, cell, other, both, 0 if kind is None else 1 << kind)

    def has_thread(self, cell: int, other: int) -> bool:
        threads = self._state[THREADS * self._size + cell] >> self._sides[cell][other]
        return bool(threads & (1 << LIVE | 1 << SPENT))

    def clear(self, *planes: int) -> None:
        for plane in planes:
            blank = {TONES: self.tones[DONE], NUMBERS: NOTHING}.get(plane, 0)
            for target in range(plane * self._size, (plane + 1) * self._size):
                self._set(target, blank)

    def begin_here(self, line: str) -> None:
        """Make the picture as it is now the first step, unless passages were laid before it."""
        if not self._laid_lines:
            self.beginning.flat[:] = self._state
            del self.targets[:], self.values[:], self._steps[:]
        self.step(line)

    def shade_by_age(self, tones: Sequence[Tone]) -> None:
        """Show the cells of the first tone in all of these, from the lowest number up."""
        self.ages = tones
        self._enrol(tones)

    def scan_in(self, order: Sequence[int], tones: Mapping[Tone, Tone]) -> None:
        """Set the order in which a step's `scanned` counts cells, and the tones that they take."""
        self.scan_order, self.scan_tones = order, tones
        self._enrol(tones.values())

    def step(
        self,
        line: str,
        cursor: int = NOTHING,
        between: tuple[int, int] | None = None,
        mark: Mark = ARROW,
        flash: Mapping[int, Tone] | None = None,
        scanned: int = 0,
    ) -> None:
        """End a step with a line of words. The cursor, mark and flash show for this step alone."""
        if between and mark.shape == "wall" and frozenset(between) in self._laid_lines:
            return
        line, self._line_instead = self._line_instead or line, None
        covered = {cell: self._state[cell] for cell in flash} if flash else {}
        for cell, tone in flash.items() if flash else ():
            self.paint(cell, tone)
        sign = (NOTHING, NOTHING, NOTHING)
        if between:
            cell, other = between
            sign = self.marks.setdefault(mark, len(self.marks)), cell, self._sides[cell][other]
        said = self.lines.setdefault(line, len(self.lines))
        self._steps.extend((len(self.targets), said, cursor, *sign, scanned, self._walls_changed))
        for cell, before in covered.items():
            self._set(cell, before)

    def steps(self) -> dict[str, Ints]:
        """The steps so far, as a column for each of STEP_FIELDS."""
        columns = np.array(self._steps, np.int32).reshape(-1, len(STEP_FIELDS)).T
        return dict(zip(STEP_FIELDS, columns, strict=True))

    def _enrol(self, tones: Iterable[Tone]) -> None:
        for tone in tones:
            self.tones.setdefault(tone, len(self.tones))

    def _set_between(self, plane: int, cell: int, other: int, mask: int, bits: int) -> None:
        for here, there in ((cell, other), (other, cell)):
            side, target = self._sides[here][there], plane * self._size + here
            self._set(target, self._state[target] & ~(mask << side) | bits << side)

    def _set(self, target: int, value: int) -> None:
        if self._state[target] != value:
            self._state[target] = value
            self.targets.append(target)
            self.values.append(value)
