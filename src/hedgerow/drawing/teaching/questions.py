"""A quiz as plain data."""

from typing import NamedTuple


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]  # at least one, with the most believable first


class Quiz(NamedTuple):
    questions: tuple[Question, ...]
    is_arithmetic: bool = False  # the questions are ours, so their signs follow the language
