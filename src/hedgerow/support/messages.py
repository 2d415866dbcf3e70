"""A message is a template and its values. It becomes text, in some language, when it is shown."""

import numbers
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

_PLACEHOLDER = re.compile(
    r"\{@(?P<option>\w+)(?:=(?P<value>[\w-]+))?\}|\{(?P<name>\w+)(?::(?P<form>[,.\dfg]+))?\}"
)


@dataclass(frozen=True)
class Mention:
    """An option that a message speaks of, perhaps with a value. The page shows its own label."""

    option: str
    value: object = None

    def __str__(self) -> str:
        return self.option if self.value is None else f"{self.option}={self.value}"


class Message:
    """An English template, which is also the key to its translations, and the values for it.

    In the template, `{count}` or `{count:,}` stands for a value, and `{@page}` or `{@page=A4}`
    mentions an option. A value is a number, a user's text, a `Mention`, another message, an
    object whose `described()` gives one, or a list of these, which gets commas between.

    >>> str(Message("{count:,} cells need {@page=A3}", count=2500))
    '2,500 cells need page=A3'
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def parts(
        self, translate: Callable[[str], str] = str, thousands: str = ","
    ) -> Iterator[str | Mention]:
        """The text in pieces, with each mention of an option apart."""
        template, done = translate(self.template), 0
        for found in _PLACEHOLDER.finditer(template):
            if not found["option"] and found["name"] not in self.values:
                continue  # a user's own error may have braces in it
            yield template[done : found.start()]
            done = found.end()
            if found["option"]:
                option = self.values.get(f"@{found['option']}", found["option"])
                yield Mention(str(option), found["value"])
            elif found["form"]:
                yield format(self.values[found["name"]], found["form"]).replace(",", thousands)
            else:
                yield from _parts_of(_simplified(self.values[found["name"]]), translate, thousands)
        yield template[done:]

    def mentioning(self, option: str, in_place_of: str) -> "Message":
        """The message with one option's name wherever it had another's.

        >>> str(Message("the {@mask} is empty").mentioning("text", in_place_of="mask"))
        'the text is empty'
        """

        def renamed(value: object) -> object:
            if isinstance(value, Message):
                return value.mentioning(option, in_place_of)
            if isinstance(value, Mention) and value.option == in_place_of:
                return Mention(option)
            return value

        values = {name: renamed(value) for name, value in self.values.items()}
        # An option that the template itself mentions is renamed by a value under "@" and its name.
        for name in [name for name in values if name.startswith("@")]:
            if values[name] == in_place_of:
                values[name] = option
        return Message(self.template, **{f"@{in_place_of}": option} | values)

    def __str__(self) -> str:
        return "".join(map(str, self.parts()))

    def __reduce__(self) -> tuple[Any, ...]:
        """A message goes to another process with the description of a grid, and not the grid."""
        values = {name: _simplified(value) for name, value in self.values.items()}
        return partial(Message, self.template, **values), ()


def later(template: str) -> str:
    """Marks a template for the catalogues. It is translated where it is shown."""
    return template


def as_message(template: str | Message) -> Message:
    return template if isinstance(template, Message) else Message(template)


def either(choices: Sequence[object]) -> object:
    """A value that reads as "a, b or c"."""
    if len(choices) == 1:
        return choices[0]
    return Message("{others} or {last}", others=list(choices[:-1]), last=choices[-1])


def _simplified(value: object) -> object:
    if isinstance(value, Message | Mention | numbers.Number):
        return value
    if isinstance(value, list):
        return [_simplified(one) for one in value]
    describe = getattr(value, "described", None)
    return describe() if describe else str(value)


def _parts_of(
    value: object, translate: Callable[[str], str], thousands: str
) -> Iterator[str | Mention]:
    if isinstance(value, Message):
        yield from value.parts(translate, thousands)
    elif isinstance(value, list):
        for place, one in enumerate(value):
            if place:
                yield ", "
            yield from _parts_of(one, translate, thousands)
    else:
        yield value if isinstance(value, Mention) else str(value)
