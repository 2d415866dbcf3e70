"""Judging someone's answer to a maze: its positions or its moves, as data or as text."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from hedgerow.analysis import routes
from hedgerow.grids import spelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import quoted

MOVES = "URDL"  # by side
_STEPS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_WORDS = {
    word: move
    for move, words in zip(
        MOVES, ("up north ↑", "right east →", "down south ↓", "left west ←"), strict=True
    )
    for word in words.split()
}
_BETWEEN = r"[\s,;.:>*'\"`\[\](){}-]+"


@dataclass(frozen=True)
class Check:
    valid: bool  # it begins at the start, and every step follows a passage
    solved: bool  # and it ends at the finish
    optimal: bool  # and no way is shorter
    fault: str | None  # the first thing that keeps it from being solved
    steps: int  # those before any fault


class _UnreadableError(Exception):
    pass


def check(plan: Plan, answer: Any) -> Check:
    """The plan has its endpoints."""
    assert plan.start is not None
    grid = plan.grid
    try:
        places = _places(plan, answer)
    except _UnreadableError as error:
        return Check(False, False, False, str(error), 0)
    cells = grid.numbers(places)
    if cells[0] != plan.start:
        start = spelled(grid.position(plan.start))
        return Check(False, False, False, f"it begins at {spelled(places[0])}, not at {start}", 0)
    within = int(np.append(cells < 0, True).argmax())
    here, there = cells[: within - 1], cells[1:within]
    sides = grid.topology.sides_to(here, there)
    is_open = (sides >= 0) & (plan.open_sides[here] >> sides.clip(0) & 1 == 1)
    steps = int(np.append(is_open, False).argmin())
    if steps < len(cells) - 1:
        how = (
            "leaves the maze"
            if steps == len(sides)
            else "jumps"
            if sides[steps] < 0
            else "hits a wall"
        )
        move = f"from {spelled(places[steps])} to {spelled(places[steps + 1])}"
        return Check(False, False, False, f"step {steps + 1}, {move}, {how}", steps)
    goals = [*plan.goals, plan.finish]
    if cells[-1] not in goals:
        fault = f"it ends at {spelled(places[-1])}, which is not the finish"
        return Check(True, False, False, fault, steps)
    shortest = routes.distances(plan, plan.start)[np.array(goals)]
    return Check(True, True, steps == int(shortest[shortest >= 0].min()), None, steps)


def _places(plan: Plan, answer: Any) -> Ints:
    width = len(plan.grid.axes)
    if isinstance(answer, bytes):
        answer = answer.decode(errors="replace")
    if isinstance(answer, list | tuple) and all(isinstance(one, str) for one in answer):
        answer = " ".join(answer)
    if isinstance(answer, str):
        text = answer.rpartition("<PATH_START>")[2].partition("<PATH_END>")[0]
        tokens = text != answer
        if not re.search("[0-9]", text):
            return _walked(plan, text)
        numbers = re.findall(r"-?[0-9]{1,9}(?![0-9])", text)
        if re.sub(rf"[0-9]{{1,9}}(?![0-9])|→|{_BETWEEN}", "", text) or len(numbers) % width:
            raise _UnreadableError(f"{quoted(answer)} is neither moves nor positions")
        # maze-dataset's tokens have the row first.
        return np.array(numbers, np.int64).reshape(-1, width)[:, :: -1 if tokens else 1]
    try:
        places = np.asarray(answer)
    except ValueError:
        places = np.empty(0)
    are_numbers = places.dtype.kind in "iu" and places.ndim == 1 and len(places)
    if are_numbers and 0 <= places.min() <= places.max() < plan.grid.size:
        places = plan.grid.positions(places.astype(np.int64))
    if places.dtype.kind not in "iu" or places.shape[1:] != (width,) or not len(places):
        raise _UnreadableError(f"{quoted(answer)} is neither moves nor positions")
    return places.astype(np.int64)


def _walked(plan: Plan, text: str) -> Ints:
    grid, words = plan.grid, re.split(_BETWEEN, re.sub("([←↑→↓])", r" \1 ", text.lower()))
    moves = "".join(_WORDS.get(word, word) for word in words).upper()
    if moves.strip(MOVES):
        raise _UnreadableError(f"{quoted(text)} is neither moves nor positions")
    if moves and not grid.has_tiles:
        raise _UnreadableError(f"on a {grid}, an answer is positions and not moves")
    assert plan.start is not None
    sides = np.frombuffer(moves.encode().translate(bytes.maketrans(b"URDL", b"\0\1\2\3")), np.uint8)
    start = np.array([grid.position(plan.start)])
    return np.vstack((start, _STEPS[sides])).cumsum(axis=0) if moves else start
