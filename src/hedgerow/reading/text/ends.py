"""Which marks and doors of a text are its start and finish, and what about them is a guess."""

from collections.abc import Sequence
from dataclasses import replace

from hedgerow.analysis import endpoints
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.grids.tiles import FINISH, START
from hedgerow.reading import from_tiles
from hedgerow.support.languages import tr

TRAILS = ("4", *"+xo*.·•-|_^v<>↑↓←→ ")  # what a path is drawn with
# From the surest start to the surest finish. Symbols that are not here come between the two.
_STARTS = ("start", "s", "2", *"pa@rmi🐭🐁🟢🟩🚶o☺^v<>↑↓←→")
_FINISHES = ("3", *"9btdzc$*.x🧀🏁🚩🎯🔴🟥efg", "end", "exit", "goal", "finish")
# One of these shows the direction. E does not: it stands for entrance as well as for exit.
_TELLING = {"start", "end", "exit", "goal", "finish", *"sfgp@🐭🐁🚶🧀🏁🎯"}
_TELLING_PAIRS = ({"a", "b"}, {"a", "z"}, {"2", "3"})


def of_marks(rare: list[str], wanted: Sequence[int] = (START, FINISH)) -> dict[str, int]:
    """Which of some rare symbols are the start and the finish."""
    rare = sorted(rare, key=lambda name: (0, int(name)) if name.isdecimal() else (rank(name), 0))
    if [name.lower() for name in rare] == ["a", "d"]:  # arrivée and départ
        rare.reverse()
    if len(rare) == 1 and len(wanted) == 2:
        wanted = [FINISH if rank(rare[0]) > 0 else START]
    return {rare[0 if kind == START else -1]: kind for kind in wanted if rare}


def rank(name: str) -> int:
    """A symbol's usual meaning as a mark: below 0 for a start, and above for a finish."""
    name = name.lower()
    if name in _STARTS:
        return _STARTS.index(name) - len(_STARTS)
    return _FINISHES.index(name) + 1 if name in _FINISHES else 0


def show_direction(legend: dict[str, int]) -> bool:
    """Whether the usual meanings of a legend's marks say which end is the start."""
    marks = {name.lower() for name in legend if legend[name] in (START, FINISH)}
    return bool(marks & _TELLING) or marks in _TELLING_PAIRS


def settled(plan: Plan, is_directed: bool, notes: Sequence[str] = ()) -> MazeData:
    """The maze, with a lone mark's other end at the nearest other door, and notes of guesses."""
    notes, known = list(notes), [end for end in (plan.start, plan.finish) if end is not None]
    if len(known) == 1 and (doors := from_tiles.other_doors(plan, [*known, *plan.goals])):
        door = endpoints.nearest_goal(replace(plan, goals=tuple(doors)), known[0])
        plan = replace(plan, start=door) if plan.start is None else replace(plan, finish=door)
        notes.append(tr("Only one end is marked, so the other is the nearest door."))
    if known and not is_directed:
        notes.append(tr("Which end is the start is a guess."))
    is_lone = (plan.start is None) != (plan.finish is None)
    return MazeData(plan, notes=tuple(notes), is_in_doubt=is_lone)
