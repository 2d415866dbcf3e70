"""Runs a request's work. All but the lightest goes to another process, where it can be stopped."""

import io
import os
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from typing import NamedTuple, TypeVar

import anyio
import psutil
from anyio import to_process, to_thread

from hedgerow.algorithms.own import Carved
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import speaking
from hedgerow.support.messages import Message
from hedgerow.web import own, queries, replies

SECONDS = 60
BODY_BYTES = 50_000_000
MOST_AT_ONCE = 16
CEILINGS = {
    limits.CELLS: queries.MOST_CELLS,
    limits.READ_PIXELS: 65_000_000,
    limits.SMOOTH_PIXELS: 40_000_000,
    limits.FRAME_PIXELS: 150_000_000,
    limits.TILES: 100_000_000,
    limits.CHARACTERS: 20_000_000,
    limits.FILE_BYTES: BODY_BYTES,
}

_MOST_SAMPLES = 5_000_000  # of a traced picture, which never go into a link
_MOST_PRINTED = 20_000  # characters a request
_AT_ONCE = anyio.CapacityLimiter(MOST_AT_ONCE)
_SECONDS_BETWEEN_LOOKS = 1.0  # quicker work is cheaper to finish than to kill

Result = TypeVar("Result")


class HttpError(MazeError):
    """A refusal with a status other than 400."""

    def __init__(self, status: int, message: str | Message) -> None:
        super().__init__(message)
        self.status = status


class Setting(NamedTuple):
    offered: own.Offered
    language: str
    carved: Carved  # the work adds to it


async def warm_up() -> None:
    """Start two workers, so that the first maze does not wait for one."""
    work = partial(_within_limits, os.getpid(), Setting({}, "en", {}), partial(replies.scene, {}))
    async with anyio.create_task_group() as group:
        for _ in range(2):
            group.start_soon(to_process.run_sync, work)


async def perform_here(setting: Setting, work: Callable[[], Result]) -> Result:
    with speaking(setting.language), limits.lowered(CEILINGS):
        return await to_thread.run_sync(work)


async def perform(
    is_abandoned: Callable[[], Awaitable[bool]],
    turn: AbstractAsyncContextManager[None],
    setting: Setting,
    work: partial[Result],
) -> Result:
    async def stop_if_abandoned() -> None:
        while True:
            await anyio.sleep(_SECONDS_BETWEEN_LOOKS)
            if await is_abandoned():
                group.cancel_scope.cancel()

    outcome: Result | MazeError = MazeError(
        "this takes more than the server's {seconds} seconds; ask for less, or use the command",
        seconds=SECONDS,
    )
    with anyio.move_on_after(SECONDS):
        async with anyio.create_task_group() as group:
            group.start_soon(stop_if_abandoned)
            job = partial(_within_limits, os.getpid(), setting, work)
            try:
                async with turn:
                    done = await to_process.run_sync(job, cancellable=True, limiter=_AT_ONCE)
                outcome, printed, carved = done
                setting.carved.update(carved)
                print(printed, end="", file=sys.stderr, flush=True)
            except anyio.BrokenWorkerProcess:
                outcome = HttpError(
                    503, "the work was stopped from outside, perhaps for lack of memory; try again"
                )
            group.cancel_scope.cancel()
    if isinstance(outcome, MazeError):
        raise outcome
    return outcome


@cache
def _end_with(server: int) -> None:
    """End this worker when the server ends, as one that is killed cannot stop its workers."""

    def watch() -> None:
        while os.getppid() == server if os.name == "posix" else psutil.pid_exists(server):
            time.sleep(0.25)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    # Light requests, which the server answers itself, come first.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))


def _within_limits(
    server: int, setting: Setting, work: partial[Result]
) -> tuple[Result | MazeError, str, Carved]:
    """The outcome, and what a user's own algorithm printed and carved."""
    _end_with(server)
    own.OFFERED.set(offered := setting.offered)
    own.CARVED.set(setting.carved)
    ceilings = CEILINGS | ({limits.CELLS: _MOST_SAMPLES} if work.func is replies.open_file else {})
    outcome: Result | MazeError
    with limits.lowered(ceilings), redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        try:
            with speaking(setting.language):
                outcome = work()
        except MazeError as refusal:  # returned, or the task group would wrap it
            outcome = refusal
    return outcome, said.getvalue()[-_MOST_PRINTED:] if offered else "", setting.carved
