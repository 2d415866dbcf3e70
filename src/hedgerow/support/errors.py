"""The errors that a user's input can cause."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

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


class TooFineError(MazeError):
    """The `MazeError` for words or a picture that need more cells. `too_fine` makes one."""

    width = 0  # of the grid that was too coarse
    likely_width = 0  # a guess at one that would do, if there is any

    @property
    def fault(self) -> Message:
        """The message without its advice."""
        fault = self.message.values["fault"]
        assert isinstance(fault, Message)
        return fault


def too_fine(
    fault: Message, option: str | None, width: int, likely_width: int = 0, advice: str = ""
) -> TooFineError:
    """The error for a figure that is too fine at a width. The `advice` is a template."""
    way_out = Message(advice) if advice else Message("make the maze larger")
    error = TooFineError("{fault}; {advice}", option, fault=fault, advice=way_out)
    error.width, error.likely_width = width, likely_width
    return error


@contextmanager
def blaming(given: str, in_place_of: str) -> Iterator[None]:
    """Make a refusal within the block name the option that was given, and not what it became."""
    try:
        yield
    except MazeError as error:
        error.message = error.message.mentioning(given, in_place_of)
        error.args = (str(error.message),)
        if error.option == in_place_of:
            error.option = given
        raise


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
