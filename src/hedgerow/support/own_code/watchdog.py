"""Stops Python code that runs on and on without a sign of progress."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stalled(BaseException):
    """Raised in stalled code. It is not an `Exception`, which that code might catch."""


@contextmanager
def stopping_after(seconds: float, progress: Callable[[], int]) -> Iterator[None]:
    """Raise `Stalled` in this thread once `progress()` has stood still for so long.

    Time in a debugger does not count.
    """
    watched, ended = threading.get_ident(), threading.Event()

    def watch() -> None:
        seen, since = progress(), time.monotonic()
        while not ended.wait(0.05):
            if progress() != seen or _is_in_debugger(watched):
                seen, since = progress(), time.monotonic()
            elif time.monotonic() - since > seconds:
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(watched), ctypes.py_object(Stalled))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()


def _is_in_debugger(thread: int) -> bool:
    stack = traceback.walk_stack(sys._current_frames()[thread])
    names = (str(frame.f_globals.get("__name__")) for frame, _ in stack)
    return any(name == "bdb" or "pydevd" in name for name in names)
