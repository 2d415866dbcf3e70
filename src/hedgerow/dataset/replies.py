"""A file of a model's replies to the rows of a data set."""

import json
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from hedgerow.analysis.answers import wording
from hedgerow.analysis.answers.said import Moves, Numbers
from hedgerow.support import files, tables
from hedgerow.support.errors import MazeError

KEYS = ("recipe", "prompt")  # either says which row a reply is for
_NAMES_FOR_A_REPLY = ("reply", "response", "completion", "output", "answer")
_MOST_COORDINATES = 3  # x, y and a floor
_EXAMPLE = '{"recipe": "...", "reply": "..."}'


class Reply(NamedTuple):
    line: int
    column: str  # one of KEYS
    key: str  # what the row has in that column
    answer: Any


def read(source: Any, columns: Container[str]) -> list[Reply]:
    """The replies in a JSON Lines file. `columns` are the set's own, which a line may repeat."""
    try:
        text = files.read_bytes(source).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MazeError("the replies are not UTF-8 text; save them as UTF-8") from error
    replies = [one for line, record in _records(text) for one in _replies(line, record, columns)]
    if not replies:
        raise MazeError("there are no replies; each line looks like {example}", example=_EXAMPLE)
    return replies


def _records(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A file that is one JSON list gives its items in their place."""
    is_one_list = text.lstrip().startswith("[")
    for number, line in enumerate([text] if is_one_list else tables.lines_in(text), 1):
        if not line:
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise MazeError(
                "line {line} of the replies is not JSON; each line looks like {example}",
                line=getattr(error, "lineno", 1) if is_one_list else number,
                example=_EXAMPLE,
            ) from error
        yield from enumerate(value, 1) if is_one_list else [(number, value)]


def _replies(line: int, record: Any, columns: Container[str]) -> list[Reply]:
    named = record.items() if isinstance(record, dict) else ()
    fields = {name.strip().lower(): value for name, value in named}
    keys = [name for name in KEYS if name in columns and isinstance(fields.get(name), str)]
    # The set's own `answer` is the right one, and must never pass for the model's.
    answers = [name for name in _NAMES_FOR_A_REPLY if name in fields and name not in columns]
    if not keys or not answers:
        raise MazeError(
            'line {line} of the replies has no "{field}"; each line looks like {example}',
            line=line,
            field="reply" if keys else "recipe",
            example=_EXAMPLE,
        )
    answer = fields[answers[0]]
    parts = answer if isinstance(answer, list) else [answer]
    if any(isinstance(part, dict) for part in parts):
        raise MazeError(
            'line {line} of the replies has an object as its "{field}"; give only its text',
            line=line,
            field=answers[0],
        )
    are_texts = all(isinstance(part, str | None) for part in parts)
    are_samples = are_texts and not all(map(_is_one_step, parts))
    samples = parts if are_samples else [answer]
    return [Reply(line, keys[0], fields[keys[0]].strip(), one) for one in samples]


def _is_one_step(text: str | None) -> bool:
    """Whether a list's item is one position, or moves in one direction, and so no whole reply."""
    said = wording.read(text) if text else None
    if isinstance(said, Numbers):
        return len(said.values) <= _MOST_COORDINATES
    return isinstance(said, Moves) and len(set(said.letters)) == 1
