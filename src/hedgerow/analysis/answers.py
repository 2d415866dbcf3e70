"""Judging someone's answer to a maze: its positions or its moves, as data or as text."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from hedgerow.analysis import endpoints, routes, rules
from hedgerow.grids import spelled
from hedgerow.grids.items import HAZARD
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import quoted

MOVES = "URDL"  # by side
_STEPS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_WORDS = {
    **dict.fromkeys(("up", "north", "↑"), "U"),
    **dict.fromkeys(("right", "east", "→"), "R"),
    **dict.fromkeys(("down", "south", "↓"), "D"),
    **dict.fromkeys(("left", "west", "←"), "L"),
}
_SIDE_OF_MOVE = bytes.maketrans(MOVES.encode(), bytes(range(len(MOVES))))
_BETWEEN = r"[\s,;.:>*'\"`\[\](){}-]+"


@dataclass(frozen=True)
class Check:
    """The verdict on an answer to a maze, which `Maze.check` gives.

    >>> import hedgerow
    >>> corridor = hedgerow.generate(3, 1, start=(0, 0), finish=(2, 0))
    >>> corridor.check("RR").solved
    True
    >>> corridor.check("RU").fault
    'step 2, from 1,0 to 1,-1, leaves the maze'
    """

    valid: bool  # it begins at the start, and every step follows a passage and the rules
    solved: bool  # and it ends at the finish, with every treasure
    optimal: bool  # and no way is shorter
    fault: str | None  # the first thing that keeps it from being solved
    steps: int  # those before any fault


class UnreadableError(Exception):
    """An answer cannot be read. The text becomes the `fault` of its `Check`."""


def check(plan: Plan, answer: Any) -> Check:
    """Judge an answer to a plan that has its endpoints."""
    assert plan.start is not None
    grid = plan.grid
    try:
        places = _places(plan, answer)
    except UnreadableError as error:
        return _invalid(str(error))
    cells = grid.numbers(places)
    if cells[0] != plan.start:
        start = spelled(grid.position(plan.start))
        return _invalid(f"it begins at {spelled(places[0])}, not at {start}")
    steps, mistake = _follow(plan, cells)
    if breach := rules.first_breach(plan, cells[: steps + 1]):
        place, item = breach
        unopened = f"meets lock {item.label} without its key"
        steps, mistake = place - 1, "meets a hazard" if item.kind == HAZARD else unopened
    if mistake:
        move = f"from {spelled(places[steps])} to {spelled(places[steps + 1])}"
        return _invalid(f"step {steps + 1}, {move}, {mistake}", steps)
    if fault := _unfinished(plan, cells, places):
        return Check(valid=True, solved=False, optimal=False, fault=fault, steps=steps)
    return Check(valid=True, solved=True, optimal=steps == _fewest(plan), fault=None, steps=steps)


def places_of(plan: Plan, answer: Any) -> Ints:
    """The positions that an answer visits. Moves begin at the start, or else the suggested one."""
    is_text = isinstance(answer, str | bytes) or isinstance(next(iter(answer), None), str)
    return _places(endpoints.complete(plan) if is_text else plan, answer)


def _unfinished(plan: Plan, cells: Ints, places: Ints) -> str | None:
    """What a walk that keeps the rules has left undone."""
    if cells[-1] not in (*plan.goals, plan.finish):
        return f"it ends at {spelled(places[-1])}, which is not the finish"
    if missed := rules.treasures_missed(plan, cells):
        return f"it misses the treasure at {spelled(plan.grid.position(missed[0].cell))}"
    return None


def _fewest(plan: Plan) -> int:
    """The steps of a shortest answer."""
    assert plan.start is not None and plan.finish is not None
    if plan.items:
        return len(rules.shortest_walk(plan, plan.start, plan.finish)) - 1
    distances = routes.distances(plan, plan.start)[[*plan.goals, plan.finish]]
    return int(distances[distances >= 0].min())


def _invalid(fault: str, steps: int = 0) -> Check:
    return Check(valid=False, solved=False, optimal=False, fault=fault, steps=steps)


def _follow(plan: Plan, cells: Ints) -> tuple[int, str | None]:
    """How many steps follow passages, and what is wrong with the next, if there is one."""
    within = int(np.append(cells < 0, True).argmax())  # cells before the first outside the maze
    here, there = cells[: within - 1], cells[1:within]
    sides = plan.grid.topology.sides_to(here, there)
    is_open = (sides >= 0) & (plan.open_sides[here] >> sides.clip(0) & 1 == 1)
    steps = int(np.append(is_open, False).argmin())
    if steps == len(cells) - 1:
        return steps, None
    if steps == len(sides):
        return steps, "leaves the maze"
    return steps, "jumps" if sides[steps] < 0 else "hits a wall"


def _places(plan: Plan, answer: Any) -> Ints:
    """The positions that an answer visits, a row each."""
    if isinstance(answer, bytes):
        answer = answer.decode(errors="replace")
    if isinstance(answer, list | tuple) and all(isinstance(one, str) for one in answer):
        answer = " ".join(answer)
    if isinstance(answer, str):
        return _places_in_text(plan, answer)
    return _places_in_array(plan, answer)


def _places_in_text(plan: Plan, answer: str) -> Ints:
    text = answer.rpartition("<PATH_START>")[2].partition("<PATH_END>")[0]
    if not re.search("[0-9]", text):
        return _walked(plan, text)
    axes = len(plan.grid.axes)
    numbers = re.findall(r"-?[0-9]{1,9}(?![0-9])", text)
    stray = re.sub(rf"[0-9]{{1,9}}(?![0-9])|→|{_BETWEEN}", "", text)
    if stray or len(numbers) % axes:
        raise _neither_moves_nor_positions(answer)
    places = np.array(numbers, np.int64).reshape(-1, axes)
    is_in_tokens = text != answer  # maze-dataset's, which have the row first
    return places[:, ::-1] if is_in_tokens else places


def _places_in_array(plan: Plan, answer: Any) -> Ints:
    try:
        places = np.asarray(answer)
    except ValueError:  # its items are of several shapes
        raise _neither_moves_nor_positions(answer) from None
    if places.dtype.kind not in "iu" or not places.size:
        raise _neither_moves_nor_positions(answer)
    if places.ndim == 1 and 0 <= places.min() <= places.max() < plan.grid.size:  # cell numbers
        places = plan.grid.positions(places.astype(np.int64))
    if places.shape[1:] != (len(plan.grid.axes),):
        raise _neither_moves_nor_positions(answer)
    return places.astype(np.int64)


def _walked(plan: Plan, text: str) -> Ints:
    """The positions that some moves lead through, from the start."""
    grid, words = plan.grid, re.split(_BETWEEN, re.sub("([←↑→↓])", r" \1 ", text.lower()))
    moves = "".join(_WORDS.get(word, word) for word in words).upper()
    if moves.strip(MOVES):
        raise _neither_moves_nor_positions(text)
    if moves and not grid.has_tiles:
        raise UnreadableError(f"on a {grid}, an answer is positions and not moves")
    assert plan.start is not None
    sides = np.frombuffer(moves.encode().translate(_SIDE_OF_MOVE), np.uint8)
    start = np.array([grid.position(plan.start)])
    return np.vstack((start, _STEPS[sides])).cumsum(axis=0) if moves else start


def _neither_moves_nor_positions(answer: Any) -> UnreadableError:
    return UnreadableError(f"{quoted(answer)} is neither moves nor positions")
