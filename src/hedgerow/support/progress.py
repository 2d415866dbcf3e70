"""Long work reports here; whoever wants to show it listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


def report(stage: str, share_done: float | None = None) -> None:
    if listener := _listener.get():
        listener(stage, share_done)


@contextmanager
def on_progress(listener: Listener | None) -> Iterator[None]:
    """Call `listener(stage, share_done)` during long work within a `with` block.

    The share is None when it is unknown.

    >>> import hedgerow
    >>> with hedgerow.on_progress(print):
    ...     maze = hedgerow.generate(5)  # too quick to report
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
