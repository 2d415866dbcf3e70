"""Threads for compiled work, which stop when their caller does."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from hedgerow.support import machine, progress
from hedgerow.support.options import whole

WORKERS = whole("workers", "How many mazes to make at a time; by default, one a core.", 1, 4096)

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Threads(ThreadPoolExecutor):
    """A pool with at most one thread a core, as more would take memory and gain nothing."""

    def __init__(self, workers: int | None) -> None:
        cores = machine.cores()
        self.count: int = cores if workers is None else min(WORKERS.parse(workers), cores)
        self._stopping = False
        super().__init__(self.count)

    def submit(
        self,
        work: Callable[Arguments, Result],
        /,
        *given: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Future[Result]:
        def until_stopped() -> Result:
            with progress.on_progress(self._heed):
                return work(*given, **named)

        return super().submit(copy_context().run, until_stopped)  # for the limits and the language

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self.shutdown(cancel_futures=True)

    def _heed(self, stage: str, share_done: float | None) -> None:
        """Stop a worker's long loop at its next report. Only the main thread hears Ctrl-C."""
        if self._stopping:
            raise CancelledError
