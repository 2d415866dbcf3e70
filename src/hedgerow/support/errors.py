"""The errors that a user's input can cause."""

import reprlib

from hedgerow.support.messages import Message


class MazeError(ValueError):
    """A refusal of something that a user gave. Its text names the cause and the way out.

    `option` is the name of the option at fault, or None.

    >>> import hedgerow
    >>> try:
    ...     hedgerow.generate(loops=7)
    ... except hedgerow.MazeError as error:
    ...     print(error.option, "|", error)
    loops | loops must be a number from 0 to 1, not 7
    """

    def __init__(
        self, template: str | Message, /, option: str | None = None, **values: object
    ) -> None:
        self.message = template if isinstance(template, Message) else Message(template, **values)
        self.option = option
        super().__init__(str(self.message))

    def described(self) -> Message:
        """The error's message, which lets it be a value in another."""
        return self.message


class NoPathError(MazeError):
    """The `MazeError` for two cells that no path joins.

    >>> import hedgerow
    >>> hedgerow.from_passages(2, 1, []).solve((0, 0), (1, 0))
    Traceback (most recent call last):
    hedgerow.support.errors.NoPathError: no path leads from 0,0 to 1,0
    """


class _Quoting(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        """Python refuses to spell a number of thousands of digits."""
        return "a huge number" if number.bit_length() > 256 else super().repr_int(number, level)


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    return _Quoting().repr(value)


def damaged(line: int, column: int, fault: Message, option: str | None = None) -> MazeError:
    """The error for a fault at a place in a file. Lines and columns count from 1."""
    return MazeError(
        "line {line}, column {column}: {fault}", option, line=line, column=column, fault=fault
    )
