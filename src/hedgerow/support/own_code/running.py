"""Runs a user's generator. Its slips become refusals that name the user's own line."""

import inspect
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message, later

Function = Callable[..., Iterable[Any]]

# How long it may go without progress. A random walk spends long among cells that it knows.
_IDLE_SECONDS, _IDLE_SECONDS_A_CELL = 5, 1e-4
_PACKAGE = Path(__file__).parents[2]


@dataclass(frozen=True)
class Role:
    """What a user's function is for."""

    option: str
    example: str  # of a function's name
    how_it_is_called: str  # a template
    progress: str  # a template for what it lacks when it seems endless


ALGORITHM = Role(
    "algorithm",
    "depth_first",
    later("an algorithm is called with two arguments, the grid and a random.Random"),
    later("no new passage"),
)
SOLVER = Role(
    "solver",
    "flood",
    later("a solver is called with three arguments: the maze, the start and the finish"),
    later("no new cell"),
)


def name_of(function: Function) -> str:
    while isinstance(function, partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


@contextmanager
def pairs_from(
    function: Function,
    arguments: tuple[object, ...],
    role: Role,
    cells: int,
    progress: Callable[[], int],
) -> Iterator[Iterable[Any]]:
    """What a function yields. It is stopped if `progress()` stands still for too long.

    An error within the `with` block counts as the function's, at the line that it last yielded.
    """
    from hedgerow.support.own_code import watchdog

    name, seconds = name_of(function), _IDLE_SECONDS + _IDLE_SECONDS_A_CELL * cells
    yielded: Any = None
    try:
        with watchdog.stopping_after(seconds, progress):
            yielded = function(*arguments)
            if not isinstance(yielded, Iterable):
                raise MazeError(
                    "it must yield pairs of cells, but it returned {value}", value=quoted(yielded)
                )
            yield yielded
    except watchdog.Stalled as error:
        raise MazeError(
            "the function {name} was stopped{place}: it seems endless, as it went {seconds:.0f} "
            "seconds with {nothing_new}",
            role.option,
            name=name,
            place=_where(error, yielded),
            seconds=seconds,
            nothing_new=Message(role.progress),
        ) from None
    except (Exception, SystemExit) as error:
        raise failure(Message("the function {name}", name=name), error, role, yielded) from error


def failure(what: Message, error: BaseException, role: Role, generator: object = None) -> MazeError:
    """The refusal for an error in a user's code, with its line and any advice."""
    if isinstance(error, SystemExit) and error.code == 128 + signal.SIGTERM:
        raise error  # the command is being ended
    if isinstance(error.__cause__, StopIteration):
        error = error.__cause__
    place = _where(error, generator)
    fault: object = error if isinstance(error, MazeError) else f"{type(error).__name__}: {error}"
    if isinstance(error, RecursionError):
        fault = Message("{fault}; keep the way back in a list, in place of recursion", fault=fault)
    if isinstance(error, TypeError) and not place:
        fault = Message("{fault}; {advice}", fault=fault, advice=Message(role.how_it_is_called))
    return MazeError(
        "{what} failed{place}: {fault}", role.option, what=what, place=place, fault=fault
    )


def _where(error: BaseException, generator: object) -> Message | str:
    """The user's last line: the one that raised, or else the one that yielded."""
    calls = traceback.walk_tb(error.__traceback__)
    places = [(Path(frame.f_code.co_filename), line) for frame, line in calls]
    places = [place for place in places if _PACKAGE not in place[0].parents]
    # With `yield from`, the line that yielded is in the innermost generator.
    while inspect.isgenerator(generator) and inspect.isgenerator(generator.gi_yieldfrom):
        generator = generator.gi_yieldfrom
    if not places and inspect.isgenerator(generator) and (frame := generator.gi_frame):
        places = [(Path(frame.f_code.co_filename), frame.f_lineno)]
    own = [
        Message(" at line {line} of {file}", line=line, file=path.name)
        for path, line in places
        if path == places[0][0]
    ]
    return own[-1] if own else ""
