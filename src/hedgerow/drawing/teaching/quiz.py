"""The option that puts a question at each fork of a maze."""

import os
from typing import Any

from hedgerow.drawing.teaching import arithmetic
from hedgerow.drawing.teaching.questions import Quiz
from hedgerow.support import files, limits, tables
from hedgerow.support.messages import Message
from hedgerow.support.options import Option


def _as_quiz(value: Any) -> Quiz:
    if isinstance(value, Quiz):
        return value
    if arithmetic.is_named(value):
        return arithmetic.named(value)
    if isinstance(value, str) and "." not in value and not os.path.lexists(files.as_path(value)):
        raise ValueError  # more likely a mistyped name than a missing file
    from hedgerow.drawing.teaching import question_file

    return question_file.read(tables.text_in(value, limits.QUESTION_BYTES))


QUIZ = Option(
    "quiz",
    "A question at each fork: times:7, divide:6, add:20, subtract:100, or a CSV file of "
    "question, right answer and wrong answers.",
    Message(
        "times:7 or divide:6 with a table up to {table}, add:20 or subtract:100 with a number "
        "from {least} to {most}, or a CSV file",
        table=arithmetic.LARGEST_TABLE,
        least=arithmetic.SMALLEST_TOTAL,
        most=arithmetic.LARGEST_TOTAL,
    ),
    _as_quiz,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown("Quiz", "puzzle", none="times:7")
