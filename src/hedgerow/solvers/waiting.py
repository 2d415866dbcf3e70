"""The story of a solver that keeps cells waiting, and visits them one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from hedgerow.engine.log import Event
from hedgerow.grids.plan import Plan
from hedgerow.story.board import Events, Steps, Storyboard
from hedgerow.story.looks import GREEN, VISITED, YELLOW, Tone

_WAITING = Tone(YELLOW, "Waiting")
_FOUND = Tone(GREEN, "Just begun to wait")


class Lines(NamedTuple):
    start: str
    spread: str
    nothing_new: str
    finish: str

    @property
    def steps(self) -> Steps:
        return self.start, (self.spread, self.nothing_new, self.finish)


def narrate(
    story: Storyboard, events: Events, plan: Plan, lines: Lines, to_go: Sequence[int]
) -> None:
    """A cell's number is its steps from the start, plus its `to_go`."""
    assert plan.start is not None
    steps: dict[int, int] = {}

    def wait(cell: int, so_far: int) -> None:
        steps[cell] = so_far
        story.paint(cell, _WAITING)
        story.number(cell, so_far + to_go[cell])

    wait(plan.start, 0)
    story.step(lines.start)
    for cell, found in _turns(events):
        story.paint(cell, VISITED)
        for other in found:
            wait(other, steps[cell] + 1)
        line = lines.spread if found else lines.nothing_new
        flash = dict.fromkeys(found, _FOUND)
        story.step(lines.finish if cell == plan.finish else line, cell, flash=flash)


def _turns(events: Events) -> list[tuple[int, list[int]]]:
    """Each cell that was visited, with those that were found from it."""
    turns: list[tuple[int, list[int]]] = []
    for kind, cell, _ in events:
        if kind == Event.VISIT:
            turns.append((cell, []))
        else:
            turns[-1][1].append(cell)
    return turns
