"""Quizzes such as times:7, whose wrong answers are the mistakes that children make."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product

from hedgerow.drawing.teaching.questions import Question, Quiz
from hedgerow.support.options import as_int

LARGEST_TABLE, SMALLEST_TOTAL, LARGEST_TOTAL = 99, 5, 1000

_MULTIPLIERS = range(1, 13)
_MOST_QUESTIONS = 300
_NEAR_MISSES = (1, -1, 2, -2, 3, -3, 4, 5, 6, 7)  # enough for a cell with eight sides
_SMALL_TOTAL = 10  # up to here there are too few sums to leave any out
_LEAST_SHARE = 0.4  # of a larger total that a sum reaches
_OTHER_WORDS = {
    **dict.fromkeys(("multiply", "multiplication"), "times"),
    **dict.fromkeys(("plus", "addition"), "add"),
    **dict.fromkeys(("minus", "subtraction"), "subtract"),
    "division": "divide",
}
_NAME = re.compile(r"\s*+([a-z]++)[\s:=]++([-\d,\s]*+)", re.IGNORECASE | re.ASCII)


def is_named(value: object) -> bool:
    """Whether a value asks for one of these quizzes, and so names no file."""
    found = _NAME.fullmatch(value) if isinstance(value, str) else None
    return bool(found and found[1].lower() in _KINDS.keys() | _OTHER_WORDS)


@lru_cache(maxsize=8)
def named(name: str) -> Quiz:
    """The quiz of a name that `is_named`. Tables may be listed, as in times:2,5,10."""
    word, *numbers = re.findall(r"[^\s:=,]+", name.lower())
    if not numbers:
        raise ValueError
    questions = _KINDS[_OTHER_WORDS.get(word, word)](numbers)
    return Quiz(tuple(dict.fromkeys(questions)), is_arithmetic=True)


def _question(text: str, right: int, mistakes: Iterable[int]) -> Question:
    found = dict.fromkeys((*mistakes, *(right + off for off in _NEAR_MISSES)))
    return Question(text, str(right), tuple(str(one) for one in found if 0 < one != right))


def _facts(tables: list[str]) -> Iterator[tuple[int, int]]:
    return product({as_int(one, 1, LARGEST_TABLE): None for one in tables}, _MULTIPLIERS)


def _times(tables: list[str]) -> Iterator[Question]:
    for table, times in _facts(tables):
        right = times * table
        neighbours = (right + table, right - table, right + times, right - times)
        added = times + table
        # Adding is a believable mistake only where it comes near the product.
        mistakes = (added, *neighbours) if 2 * added >= right else (*neighbours, added)
        yield _question(f"{times}×{table}", right, mistakes)


def _divide(tables: list[str]) -> Iterator[Question]:
    for table, right in _facts(tables):
        subtracted = right * table - table
        yield _question(
            f"{right * table}÷{table}", right, (right + 1, right - 1, table, subtracted)
        )


def _parts(totals: list[str]) -> list[tuple[int, int]]:
    """Pairs of numbers whose sums are at most the total, and are not too easy for it."""
    (total,) = (as_int(one, SMALLEST_TOTAL, LARGEST_TOTAL) for one in totals)
    is_small = total <= _SMALL_TOTAL
    least, sums = (1, range(2, total + 1))
    if not is_small:
        least, sums = (2, range(int(_LEAST_SHARE * total), total + 1))
    if total**2 <= 2 * _MOST_QUESTIONS:
        return [(one, whole - one) for whole in sums for one in range(least, whole - least + 1)]
    luck = random.Random(total)
    wholes = luck.choices(sums, k=_MOST_QUESTIONS)
    return [(one := luck.randint(least, whole - least), whole - one) for whole in wholes]


def _by_columns(one: int, other: int, digit: Callable[[int, int], int]) -> int:
    """The result of working each column on its own, with nothing carried or borrowed."""
    places = (10**power for power in range(len(str(max(one, other)))))
    return sum(digit(one // place % 10, other // place % 10) % 10 * place for place in places)


def _add(totals: list[str]) -> Iterator[Question]:
    for one, other in _parts(totals):
        right = one + other
        carry_forgotten = _by_columns(one, other, lambda a, b: a + b)
        wrong_ten = [right + 10] if right > 2 * _SMALL_TOTAL else []
        mistakes = (carry_forgotten, right - 1, right + 1, *wrong_ten, abs(one - other))
        yield _question(f"{one}+{other}", right, mistakes)


def _subtract(totals: list[str]) -> Iterator[Question]:
    for right, taken in _parts(totals):
        whole = right + taken
        smaller_from_larger = _by_columns(whole, taken, lambda a, b: abs(a - b))
        borrow_forgotten = _by_columns(whole, taken, lambda a, b: a - b)
        mistakes = (smaller_from_larger, borrow_forgotten, right + 1, right - 1, whole + taken)
        yield _question(f"{whole}\N{MINUS SIGN}{taken}", right, mistakes)


_KINDS = {"times": _times, "divide": _divide, "add": _add, "subtract": _subtract}
