"""Which question stands at each fork of a maze, and which answer on each of its branches."""

import random
import zlib
from collections import Counter
from itertools import cycle, islice
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing.teaching.questions import Question, Quiz
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError

_SPARE_MISTAKES = 1  # of our own wrong answers, so many more than are needed are drawn from


class Asked(NamedTuple):
    """A question with the answers that a fork offers, in the order of their letters."""

    text: str
    answers: tuple[str, ...]
    right: int  # a place in `answers`


class Fork(NamedTuple):
    cell: int
    asked: Asked
    sides: tuple[int, ...]  # by which each of the answers leads out of the cell
    is_on_the_route: bool


def letter(place: int) -> str:
    return ascii_uppercase[place]


def numbered(forks: list[Fork]) -> dict[Asked, int]:
    """Each different question's number, in the order that a reader's eye meets them."""
    return {asked: n for n, asked in enumerate(dict.fromkeys(one.asked for one in forks), 1)}


def require_no_loops(plan: Plan) -> None:
    assert plan.start is not None
    reached = plan.open_sides[routes.distances(plan, plan.start) >= 0]
    if np.bitwise_count(reached).sum() // 2 >= len(reached):
        raise MazeError(
            "a quiz needs a maze with no loop, so that only one answer leads on", "quiz"
        )


def _branches(plan: Plan) -> tuple[Ints, Bools, Ints]:
    """For each cell, its neighbour on each side, which of those lead on, and its depth."""
    assert plan.start is not None and plan.finish is not None
    depths = routes.distances(plan, plan.start)
    beyond = plan.grid.topology.neighbour_table(plan.open_sides)
    leads_on = (beyond >= 0) & (depths[beyond] > depths[:, None])
    leads_on[[plan.finish, *plan.goals]] = False
    return beyond, leads_on, depths


def count_on_the_route(plan: Plan) -> int:
    """The number of questions that a solver must answer."""
    _, leads_on, _ = _branches(plan)
    return int(np.count_nonzero(leads_on[endpoints.solution(plan)].sum(axis=1) > 1))


def lay(plan: Plan, quiz: Quiz) -> list[Fork]:
    """The maze's forks in reading order, which does not give the way away.

    Off the route, the right answer leads to the longest branch.
    """
    beyond, leads_on, depths = _branches(plan)
    path = endpoints.solution(plan)
    on_the_route = np.isin(np.arange(len(depths)), path)
    worth = np.where(on_the_route, len(depths), _lengths_beyond(beyond, leads_on, depths))
    cells = np.flatnonzero(leads_on.sum(axis=1) > 1)
    luck = random.Random(zlib.crc32(plan.open_sides.data))
    dealer, forks = _Dealer(quiz, luck), []
    # The route is served first, so that it repeats no question while others are left.
    for cell in sorted(cells.tolist(), key=lambda one: (not on_the_route[one], depths[one])):
        sides = np.flatnonzero(leads_on[cell]).tolist()
        luck.shuffle(sides)
        asked = dealer.deal(len(sides))
        sides.insert(asked.right, sides.pop(int(worth[beyond[cell, sides]].argmax())))
        forks.append(Fork(cell, asked, tuple(sides), bool(on_the_route[cell])))
    centres = plan.grid.geometry.centres
    return sorted(forks, key=lambda one: centres(np.array([one.cell]))[0, ::-1].round(2).tolist())


def _lengths_beyond(beyond: Ints, leads_on: Bools, depths: Ints) -> Ints:
    """The depth of the furthest cell that each cell leads on to."""
    furthest = depths.copy()
    for depth in range(depths.max() - 1, -1, -1):
        cells = np.flatnonzero(depths == depth)
        furthest[cells] = np.where(leads_on[cells], furthest[beyond[cells]], depth).max(axis=1)
    return furthest


class _Dealer:
    """Deals a quiz's questions in a random order, and each again only when all have been dealt."""

    def __init__(self, quiz: Quiz, luck: random.Random) -> None:
        self._pack = luck.sample(quiz.questions, len(quiz.questions))
        self._is_ours, self._luck = quiz.is_arithmetic, luck
        self._times_dealt: Counter[str] = Counter()
        self._asked: dict[tuple[Question, int], Asked] = {}  # a repeat keeps its number in a list

    def deal(self, branches: int) -> Asked:
        def unfitness(one: Question) -> tuple[int, bool, bool]:
            is_new = (one, branches) not in self._asked
            return self._times_dealt[one.text], len(one.wrong) < branches - 1, is_new

        question = min(self._pack, key=unfitness)
        self._times_dealt[question.text] += 1
        if (question, branches) not in self._asked:
            answers = self._wrong_answers(question, branches - 1)
            answers.insert(right := self._luck.randrange(branches), question.right)
            self._asked[question, branches] = Asked(question.text, tuple(answers), right)
        return self._asked[question, branches]

    def _wrong_answers(self, question: Question, count: int) -> list[str]:
        """Some wrong answers. Too few are repeated, as any that we made up might be right."""
        offered = question.wrong[: count + _SPARE_MISTAKES] if self._is_ours else question.wrong
        return list(islice(cycle(self._luck.sample(offered, len(offered))), count))
