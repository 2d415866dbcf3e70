"""Reads a teacher's table of questions: on each row a question, its right answer and wrong ones."""

import re
import unicodedata
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from hedgerow.drawing.teaching import markdown
from hedgerow.drawing.teaching.questions import Question, Quiz
from hedgerow.support import limits, tables
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts.wrapping import phrases
from hedgerow.support.tables import Row

_SEPARATORS = "\t;|,"  # a later one may be only punctuation within a cell
_LONGEST_CELL = 300  # characters
_MOST_BORROWED = 7  # wrong answers; enough for a cell with eight sides
_ASKS = re.compile(
    r"(the )?(q|questions?( text)?|problems?|prompt|sums?|task|fragen?|aufgaben?|otazk[ay]|priklad"
    r"|preguntas?|vraag|vrae|enonces?|problemes?|calculs?|კითხვა|შეკითხვა)"
)
_RIGHT = re.compile(r"\b(right|correct|richtig|spravn|korrek|regte|bonne|juste|სწორი)")
_WRONG = re.compile(
    r"\b(wrong|incorrect|false|distract|mistake|error|falsch|fehler|spatn|chyb|nespravn|fals[ao]"
    r"|verkeerd|mauvais|faux|fausse|erreur|არასწორი)"
)
_ANSWER = re.compile(
    r"\b(answer|solution|result|antwort|losung|ergebnis|odpoved|vysledek|respuesta|antwoord|პასუხი"
    r"|reponse)"
)
# Alone, a word such as "wrong" or "solution" may well be an answer.
_PLAINLY_ANSWERS = re.compile(
    r"((right|correct|wrong|richtige|spravna|bonne|mauvaise) )?"
    r"(answer|antwort|odpoved|respuesta|antwoord|reponse)( ?\d)?"
)
_A_CHOICE = r"(?:option|choice|answer|antwort|odpov[eě][dď]|respuesta|opci[oó]n|r[eé]ponse|choix)"
_CHOICE = re.compile(rf"(?:{_A_CHOICE} ?)?(?P<name>[a-h1-8])")
# As an answer names one: B, (B), Option B, or B) and then the choice's text.
_NAMED_CHOICE = re.compile(rf"\(?{_CHOICE.pattern}(?:[.):]|(?:[.):]| [-–]) +(?P<text>.+))?")
_NUMBER = re.compile(r"[-−]?\d+([.,]\d+)?")
_QUANTITY = re.compile(r"[-−]?[0-9]+([.,][0-9]+|/[1-9][0-9]*)?")
_GOES_ON = re.compile(r"\d+ *[-−+×÷·*:x] *\d")
_ROW_NUMBER = re.compile(r"(\d+)[.)]?")


class _Columns(NamedTuple):
    question: int
    right: int
    wrong: list[int]
    choices: dict[str, int]  # columns headed A, B or 1, 2, which may hold the right answer too
    names_a_choice: bool = False  # the right answer's column has only B or 2
    is_among_choices: bool = False  # it has a choice's name or else its text


def read(text: str) -> Quiz:
    lines = tables.lines_in(unicodedata.normalize("NFC", text))
    rows, separator = _rows(markdown.table_in(lines))
    if heading := _heading(rows):
        rows = [row for row in rows[rows.index(heading) :] if row.filled != heading.filled]
        columns = _under_headings(heading, rows, separator)
    else:
        rows = _without_titles(rows)
        columns = _by_position(rows, separator)
    if not rows:
        raise _no_questions()
    limits.QUESTIONS.check(len(rows))
    if separator == "," and (cut := [row for row in rows if _is_cut_short(row, columns.question)]):
        raise MazeError(
            "line {line} seems to have a comma in its question; put that in quotation marks",
            line=cut[0].line,
        )
    questions = list(dict.fromkeys(_question(row, columns) for row in rows))
    return Quiz(tuple(_with_wrong_answers(one, questions) for one in questions))


def _no_questions() -> MazeError:
    return MazeError("this file has no questions; give each a row, with its right answer next")


def _rows(lines: list[str]) -> tuple[list[Row], str]:
    """The rows, and their separator: the first that gives headings, or splits half of the rows."""
    splits, refusals = [], []
    for separator in (one for one in _SEPARATORS if any(one in line for line in lines)):
        try:
            splits.append((tables.split_at(separator, lines), separator))
        except MazeError as refusal:  # the quotation marks may suit another separator
            refusals.append(refusal)
    for rows, separator in splits:
        if _heading(rows):
            return rows, separator
    for rows, separator in splits:
        if len(rows) <= 2 * sum(len(row.filled) > 1 for row in rows):
            return rows, separator
    raise refusals[0] if refusals else _no_questions()


def _heading(rows: list[Row]) -> Row | None:
    """The row that heads questions and answers; or a first row that plainly heads answers."""
    top = [row for row in rows[: tables.MOST_ABOVE_A_HEADING] if len(row.filled) > 1]
    words = [[tables.plain(cell) for cell in row.filled] for row in top]
    for row, cells in zip(top, words, strict=True):
        if any(map(_ASKS.fullmatch, cells)) and any(map(_heads_answers, cells)):
            return row
    return top[0] if top and any(map(_PLAINLY_ANSWERS.fullmatch, words[0])) else None


def _heads_answers(heading: str) -> bool:
    kinds = (_RIGHT, _WRONG, _ANSWER)
    return any(kind.search(heading) for kind in kinds) or bool(_CHOICE.fullmatch(heading))


def _without_titles(rows: list[Row]) -> list[Row]:
    """The rows from the first that has several cells. A question is never taken for a title."""
    for place, row in enumerate(rows):
        if len(row.filled) > 1 or row.filled[0].endswith(("?", "=")):
            return rows[place:]
    return []


def _under_headings(heading: Row, rows: list[Row], separator: str) -> _Columns:
    """The columns by their headings. One such as Topic or Marks holds no answers."""
    names = {column: tables.plain(cell) for column, cell in enumerate(heading.cells) if cell}
    answers = [column for column, name in names.items() if _heads_answers(name)]
    asking = [column for column, name in names.items() if _ASKS.fullmatch(name)]
    asking += [column for column in reversed(range(min(answers))) if column in names]
    if not asking:
        raise _no_questions()
    question = asking[0]
    wrong = [column for column in answers if _WRONG.search(names[column])]
    others = [column for column in answers if column not in wrong]
    choices = {found["name"]: one for one in others if (found := _CHOICE.fullmatch(names[one]))}
    right = [column for column in others if _RIGHT.search(names[column])]
    right += [column for column in others if column not in choices.values()]
    if len(others) != 1 and not right:
        raise MazeError(
            "line {line} does not say which column is right; head it “Right answer”",
            line=heading.line,
        )
    right_column = (right or others)[0]
    last, width = max(names), max((len(row.cells) for row in rows), default=0)
    beyond = [row for row in rows if any(row.cells[last + 1 :])]
    # One heading may stand over all the wrong answers, but a comma may have split a number.
    if beyond and separator == "," and any(_has_a_split_number(row, question) for row in rows):
        raise _decimal_comma(beyond[0])
    is_open_ended = last not in wrong or not names[last][-1].isdigit()
    if beyond and not (last in answers and is_open_ended and last not in choices.values()):
        raise tables.too_many_columns(beyond[0].line)
    unheaded = [one for one in range(min(answers), width) if one not in names and one != question]
    choices = {name: column for name, column in choices.items() if column != right_column}
    offered = [column for column in sorted(answers + unheaded) if column != right_column]
    names_a_choice = all(row.cell(right_column).lower() in choices for row in rows) and not all(
        row.cell(right_column) in map(row.cell, offered) for row in rows
    )
    chosen = [_choice_in(row, right_column, choices) for row in rows]
    is_among_choices = 2 * chosen.count(None) < len(rows)
    return _Columns(question, right_column, offered, choices, names_a_choice, is_among_choices)


def _choice_in(row: Row, right: int, choices: dict[str, int]) -> int | None:
    """The column of the choice that a row's right answer repeats, or else names."""
    answer = row.cell(right).casefold()
    repeated = (column for column in choices.values() if row.cell(column).casefold() == answer)
    return next(repeated, _choice_named(answer, row, choices))


def _choice_named(answer: str, row: Row, choices: dict[str, int]) -> int | None:
    """The column of the choice that an answer names, unless it goes on with another text."""
    found = _NAMED_CHOICE.fullmatch(answer)
    if not found or (column := choices.get(found["name"])) is None:
        return None
    return column if found["text"] in (None, row.cell(column).casefold()) else None


def _by_position(rows: list[Row], separator: str) -> _Columns:
    """The columns of a table with no headings, after any that are empty or number the rows."""
    width = max((len(row.cells) for row in rows), default=0)
    used = [column for column in range(width) if any(row.cell(column) for row in rows)]
    if len(used) > 2 and _numbers_the_rows(rows, used[0]):
        used = used[1:]
    if len(used) < 2:
        raise _no_questions()
    question, right, *wrong = used
    if separator == "," and (split := [one for one in rows if _has_a_split_number(one, question)]):
        raise _decimal_comma(split[0])
    first, *rest = rows
    has_words_over_numbers = not re.search(r"\d", first.cell(question) + first.cell(right)) and all(
        _NUMBER.fullmatch(row.cell(right)) for row in rest
    )
    has_the_only_capitals = first.cell(question).istitle() and first.cell(right).istitle()
    has_the_only_capitals &= all(row.cell(right).islower() for row in rest)
    stands_out = has_words_over_numbers or has_the_only_capitals
    if len(rest) > 1 and stands_out and not first.cell(question).endswith("?"):
        raise MazeError(
            "line {line} may be headings or a question; head the columns “Question” and "
            "“Right answer”, or take it out",
            line=first.line,
        )
    return _Columns(question, right, wrong, {})


def _numbers_the_rows(rows: list[Row], column: int) -> bool:
    """Whether a column counts 1, 2, 3 beside longer texts. It might be the questions themselves."""
    found = [_ROW_NUMBER.fullmatch(row.cell(column)) for row in rows]
    counts = [one and int(one[1][:9]) for one in found] == list(range(1, len(rows) + 1))
    return counts and any(re.search(r"[\s?=+×÷*]", row.cell(column + 1)) for row in rows)


def _has_a_split_number(row: Row, question: int) -> bool:
    """Whether a question breaks off at a digit and goes on in the next cell, as 0,5 + 1 would."""
    first, second = row.cell(question), row.cell(question + 1)
    goes_on = second.endswith(("?", "=")) or (first.isdigit() and _GOES_ON.match(second))
    return bool(first[-1:].isdigit() and second[:1].isdigit() and goes_on)


def _is_cut_short(row: Row, question: int) -> bool:
    """Whether a row's question mark comes in a later cell than its question."""
    asked, *answers = (cell.endswith("?") for cell in row.cells[question:] or [""])
    return not asked and any(answers)


def _decimal_comma(row: Row) -> MazeError:
    return MazeError(
        "line {line} seems to have commas both in numbers and between cells; "
        "put ; between the cells, or such numbers in quotation marks",
        line=row.line,
    )


def _question(row: Row, columns: _Columns) -> Question:
    def cell(column: int) -> str:
        return " ".join(row.cell(column).split())

    if too_long := [one for one in row.cells if len(one) > _LONGEST_CELL]:
        raise MazeError(
            "line {line} has more than {most} characters in a cell: {text}",
            line=row.line,
            most=_LONGEST_CELL,
            text=quoted(too_long[0]),
        )
    text, right = " ".join(phrases(row.cell(columns.question))), cell(columns.right)
    wrong = list(dict.fromkeys(filter(None, map(cell, columns.wrong))))
    if columns.names_a_choice:
        right = cell(columns.choices[right.lower()])
    elif right and columns.is_among_choices:
        if (choice := _choice_in(row, columns.right, columns.choices)) is None:
            raise MazeError(
                "line {line} has the answer {answer}, which is none of its choices",
                line=row.line,
                answer=quoted(right),
            )
        right = cell(choice)
    if not text or not right:
        raise MazeError(
            "line {line} needs both a question and its right answer: {text}",
            line=row.line,
            text=quoted(" ".join(row.filled)),
        )
    others = [one for one in wrong if one != right]
    if len(others) < len(wrong) and not columns.choices:
        raise MazeError(
            "line {line} has {answer} as both a right and a wrong answer",
            line=row.line,
            answer=quoted(right),
        )
    return Question(text, right, tuple(others))


def _with_wrong_answers(question: Question, questions: list[Question]) -> Question:
    """The question, with the following questions' answers for wrong ones if it has none."""
    if question.wrong:
        return question
    place = questions.index(question)
    also_right = {_meaning(one.right) for one in questions if one.text == question.text}
    answers = {_meaning(one.right): one.right for one in questions[place:] + questions[:place]}
    borrowed = (text for meaning, text in answers.items() if meaning not in also_right)
    if not (wrong := tuple(islice(borrowed, _MOST_BORROWED))):
        raise MazeError(
            "{question} needs a wrong answer; put one after the right one",
            question=quoted(question.text),
        )
    return question._replace(wrong=wrong)


def _meaning(answer: str) -> str | Fraction:
    """What is the same for two ways to write one answer, such as 0,5 and 1/2."""
    if _QUANTITY.fullmatch(answer):
        return Fraction(answer.replace(",", ".").replace("−", "-"))
    return answer.casefold()
