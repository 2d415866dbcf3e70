"""Stops Python code that runs on and on without a sign of progress."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stalled(BaseException):
    """Not an `Exception`, which the stalled code might catch."""


@contextmanager
def stopping_after(seconds: float, progress: Callable[[], int]) -> Iterator[None]:
    """Raise `Stalled` in this thread once `progress()` has stood still for so long.

    Only processor time counts, so a pause in a debugger does not.
    """
    watched, ended = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch() -> None:
        seen, since = progress(), time.process_time()
        while not ended.wait(0.05):
            if progress() != seen:
                seen, since = progress(), time.process_time()
            elif time.process_time() - since > seconds:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Stalled))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
