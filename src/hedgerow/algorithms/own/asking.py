"""Runs a user's function, and checks each passage that it yields."""

import inspect
import random
import signal
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from hedgerow.grids import Grid, Position, pairs
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message

Function = Callable[[Any, random.Random], Iterable[Any]]

# How long it may go without a new passage. A walk may yield old ones, as Aldous-Broder's does.
_IDLE_SECONDS, _IDLE_SECONDS_A_CELL = 5, 1e-4
_PACKAGE = Path(__file__).parents[2]


class PlainGrid:
    """The grid that a user's function gets. A cell is its number."""

    def __init__(self, grid: Grid, sides: Bytes) -> None:
        self.name, self.width, self.height = grid.name, grid.width, grid.height
        self.cells = np.flatnonzero(grid.topology.members).tolist()
        self._grid, self._beyond = grid, grid.topology.neighbour_table(sides).tolist()
        positions = grid.positions(np.array(self.cells)).tolist()
        self._positions = dict(zip(self.cells, map(tuple, positions), strict=True))

    def neighbours(self, cell: int) -> list[int]:
        return [other for other in self._beyond[self._number(cell)] if other >= 0]

    neighbors = neighbours  # as NetworkX spells it

    def position(self, cell: int) -> Position:
        return self._positions[self._number(cell)]

    def _number(self, cell: Any) -> int:
        is_known = type(cell) is int and cell in self._positions
        return cell if is_known else pairs.number_of(self._grid, cell)

    def _wall_between(self, pair: Any) -> tuple[int, int]:
        """The number of the wall between a pair of cells, as seen from each of them."""
        try:
            cell, other = pair
        except (TypeError, ValueError):
            cell, other = pairs.pair_of(self._grid, pair)
        cell, other = self._number(cell), self._number(other)
        if other not in self._beyond[cell]:
            raise pairs.not_neighbours(self._grid, cell, other)
        return 8 * cell + self._beyond[cell].index(other), 8 * other + self._beyond[other].index(
            cell
        )

    def __repr__(self) -> str:
        return f"<{self._grid}>"


def name_of(function: Function) -> str:
    return str(getattr(function, "__name__", "your algorithm"))


def walls_opened_by(function: Function, grid: Grid, seed: int, sides: Bytes) -> list[int]:
    """The walls that a function opens, once each and in order, as the kernels number them."""
    from hedgerow.support import watchdog

    with limits.memory_for(700 * grid.size, "running your own algorithm"):
        plain, name = PlainGrid(grid, sides), name_of(function)
    walls: list[int] = []
    opened: set[int] = set()
    seconds = _IDLE_SECONDS + _IDLE_SECONDS_A_CELL * grid.cell_count
    passages: Any = None
    try:
        with watchdog.stopping_after(seconds, walls.__len__):
            passages = function(plain, random.Random(seed))
            if not isinstance(passages, Iterable):
                raise MazeError(
                    "it must yield pairs of cells, but it returned {value}", value=quoted(passages)
                )
            for pair in passages:
                wall, from_behind = plain._wall_between(pair)
                if wall not in opened:
                    opened.update((wall, from_behind))
                    walls.append(wall)
                    if not len(walls) % 10_000:
                        progress.report("Carving", min(len(walls) / grid.cell_count, 1))
    except watchdog.Stalled as error:
        raise MazeError(
            "the function {name} was stopped{place}: it seems endless, as it went {seconds:.0f} "
            "seconds with no new passage",
            "algorithm",
            name=name,
            place=where(error, passages),
            seconds=seconds,
        ) from None
    except (Exception, SystemExit) as error:
        raise failure(Message("the function {name}", name=name), error, passages) from error
    return walls


def failure(what: Message, error: BaseException, generator: object = None) -> MazeError:
    """The refusal for an error in a user's code, with its line and any advice."""
    if isinstance(error, SystemExit) and error.code == 128 + signal.SIGTERM:
        raise error  # the command is being ended
    if isinstance(error.__cause__, StopIteration):
        error = error.__cause__
    place = where(error, generator)
    fault: object = error if isinstance(error, MazeError) else f"{type(error).__name__}: {error}"
    if isinstance(error, RecursionError):
        fault = Message("{fault}; keep the way back in a list, in place of recursion", fault=fault)
    if isinstance(error, TypeError) and not place:
        fault = Message(
            "{fault}; an algorithm is called with two arguments, the grid and a random.Random",
            fault=fault,
        )
    return MazeError(
        "{what} failed{place}: {fault}", "algorithm", what=what, place=place, fault=fault
    )


def where(error: BaseException, generator: object) -> Message | str:
    """The user's last line: the one that raised, or else the one that yielded."""
    calls = traceback.walk_tb(error.__traceback__)
    places = [(Path(frame.f_code.co_filename), line) for frame, line in calls]
    places = [place for place in places if _PACKAGE not in place[0].parents]
    if not places and inspect.isgenerator(generator) and (frame := generator.gi_frame):
        places = [(Path(frame.f_code.co_filename), frame.f_lineno)]
    own = [
        Message(" at line {line} of {file}", line=line, file=path.name)
        for path, line in places
        if path == places[0][0]
    ]
    return own[-1] if own else ""
