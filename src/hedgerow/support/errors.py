"""The errors that a user's input can cause."""

import re
import reprlib

_MENTION = re.compile("\x02(\\w+)(?:=([^\x03]*))?\x03")


class MazeError(ValueError):
    """Something a user got wrong. `option` names the option at fault, where there is one."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(_MENTION.sub(lambda found: found[0][1:-1], message))
        self.option = option
        self.marked = message  # where it mentions options, for which the page has its own labels


def parts_of(marked: str) -> list[str | None]:
    """Text, option, value, text…"""
    return _MENTION.split(marked)


def named(option: str, value: object = None) -> str:
    """An option, as a message mentions it."""
    return f"\x02{option}\x03" if value is None else f"\x02{option}={value}\x03"


class NoPathError(MazeError):
    """No path joins the two cells."""


class _Quoting(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        """Python refuses to spell a number of thousands of digits."""
        return "a huge number" if number.bit_length() > 256 else super().repr_int(number, level)


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    return _Quoting().repr(value)
