"""The form that a quiz takes in a maze: what is written at the forks, and how large it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from hedgerow.drawing.teaching.questions import Quiz
from hedgerow.support.fonts import typesetting

# In ems:
LINE = 1.15  # from one line of a question to the next
STEM, HEAD, AIR = 0.08, 0.55, 0.2  # an arrow before its answer and after it, and the gap beyond
_PADDING, _HALF_AN_ANSWER = 0.22, 0.7
_WIDEST_QUESTION, _WIDEST_ANSWER = 3.7, 2.9

_LARGEST_TYPE = 0.24  # cells
_IN_A_TUBE = 0.8  # of the type size between walls
_BREAKS = re.compile(r" |(?<=\d)(?=[+−×÷·])")
_OPERATORS = tuple("+−-×÷·*:")


class Form(NamedTuple):
    """All the signs of a sheet are alike. Their halves are measured in ems, across and down."""

    is_numbered: bool  # the questions are too long, and stand in a list
    is_lettered: bool  # so are the answers
    has_two_lines: bool
    half_question: tuple[float, float]
    half_answer: tuple[float, float]

    def type_size(self, is_inset: bool) -> float:
        """The size of type in cells, which leaves room for an answer between any two questions."""
        pitch = 2 * (max(self.half_question) + self.half_answer[0]) + STEM + HEAD + AIR
        return min(1 / pitch, _LARGEST_TYPE) * (_IN_A_TUBE if is_inset else 1)


@lru_cache(maxsize=8)
def form_of(quiz: Quiz, font: bytes | None) -> Form:
    texts = {one.text for one in quiz.questions}
    answers = {answer for one in quiz.questions for answer in (one.right, *one.wrong)}
    typesetting.require_settable("".join(sorted(texts | answers)), font, "quiz")
    answer = max(typesetting.set_line(one, font).width for one in answers)
    is_lettered = answer > _WIDEST_ANSWER
    question = max(_width(one, font) for one in texts)
    if has_two_lines := question > _WIDEST_QUESTION:
        question = max(_width(line, font) for one in texts for line in in_two_lines(one, font))
    if is_numbered := is_lettered or question > _WIDEST_QUESTION:
        question, has_two_lines = _width("88", font), False
    half_question = question / 2 + _PADDING, (2 if has_two_lines else 1) * LINE / 2 + _PADDING / 2
    across = _HALF_AN_ANSWER if is_lettered else max(answer / 2 + _PADDING, _HALF_AN_ANSWER)
    return Form(is_numbered, is_lettered, has_two_lines, half_question, (across, _HALF_AN_ANSWER))


def in_two_lines(text: str, font: bytes | None) -> list[str]:
    """A question in its two narrowest lines, if it can be broken. A sum breaks before its sign."""
    ways = [[text[: one.start()], text[one.end() :]] for one in _BREAKS.finditer(text)]
    ways = [way for way in ways if not way[0].endswith(_OPERATORS)]
    return min(ways, key=lambda way: max(_width(line, font) for line in way), default=[text])


def is_a_column_sum(lines: list[str]) -> bool:
    return len(lines) > 1 and lines[-1].startswith(_OPERATORS)


def _width(text: str, font: bytes | None) -> float:
    return typesetting.set_line(text, font, bold=True).width
