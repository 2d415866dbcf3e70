"""Messages and progress, on standard error."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from hedgerow.support.errors import MazeError
from hedgerow.support.progress import on_progress

_ERASE_LINE = "\r\x1b[K"
_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LINES = 5.0


class _Bar:
    """A progress bar for work that has run a while. With no terminal, a line now and then."""

    def __init__(self) -> None:
        on_terminal = sys.stderr and sys.stderr.isatty()
        self.due = time.monotonic() + (_QUIET_SECONDS if on_terminal else 2.0)
        self.is_shown = False

    def update(self, stage: str, share_done: float | None) -> None:
        on_terminal = sys.stderr.isatty()
        # A stage that cannot tell how far it is will not report again, so it shows at once.
        if time.monotonic() < self.due and not (on_terminal and share_done is None):
            return
        if not on_terminal:
            say(stage + ("" if share_done is None else f": {share_done:.0%}"))
            self.due = time.monotonic() + _SECONDS_BETWEEN_LINES
            return
        bar = (
            "…" if share_done is None else f" {'━' * round(20 * share_done):┄<20} {share_done:.0%}"
        )
        print(_ERASE_LINE + stage + bar, end="", file=sys.stderr, flush=True)
        self.is_shown = True

    def clear(self) -> None:
        if self.is_shown:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
            self.is_shown = False


_bar = _Bar()


@contextmanager
def progress_bar() -> Iterator[None]:
    try:
        with on_progress(_bar.update):
            yield
    finally:
        _bar.clear()


@contextmanager
def ending_at_once() -> Iterator[None]:
    """Let a signal end the process within a library's long call, with nothing to clean up."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number, handler in before.items():
        signal.signal(number, handler if handler == signal.SIG_IGN else signal.SIG_DFL)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def say(message: str) -> None:
    _bar.clear()
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise MazeError("standard input is closed; name a file to read")
    return sys.stdin.buffer


def standard_output() -> BinaryIO:
    if sys.stdout is None:
        raise MazeError("standard output is closed, so the result would be lost")
    return sys.stdout.buffer


def emit(result: bytes | str) -> None:
    """Write a result to standard output."""
    _bar.clear()
    try:
        standard_output().write(result.encode() if isinstance(result, str) else result)
        standard_output().flush()
    except OSError as error:
        _silence(sys.stdout)
        if isinstance(error, BrokenPipeError):  # the reader has seen enough, as `head` does
            sys.exit(0)
        raise MazeError("cannot write the result: {cause}", cause=error.strerror) from error


def _silence(stream: TextIO) -> None:
    """Send a stream nowhere, so that exit does not try again to write what is left."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
