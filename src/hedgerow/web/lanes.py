"""Shares the server among its clients. Light requests have a lane that heavy ones cannot block."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import anyio

from hedgerow.algorithms import ALGORITHMS
from hedgerow.grids import GRID, GRIDS
from hedgerow.web import walls
from hedgerow.web.queries import Query

_LIGHT_ROUTES = {
    *("/scene", "/stats", "/cell", "/game", "/walls"),
    *("/maze.svg", "/maze.txt", "/maze.json"),
}
_LIGHT_PARAMETERS = {
    *("width", "height", "seed", "algorithm", "grid", "shape", "scan", "pick", "loops"),
    *("endpoints", "start", "finish", "solution", "shade", "style", "playable", "x", "y"),
    *walls.NAMES,
}
_LONGEST_LIGHT_SIDE = 60


def is_light(path: str, query: Query) -> bool:
    """Whether a request is sure to take only some milliseconds."""
    grid = GRIDS.get(query.get("grid", GRID.default))
    if grid is None or grid.is_slow_to_make:
        return False
    sides = [query.get(side, "20") for side in ("width", "height")]
    longest = _LONGEST_LIGHT_SIDE // (2 if grid.is_round else 1)
    return (
        path in _LIGHT_ROUTES
        and query.keys() <= _LIGHT_PARAMETERS
        and all(len(side) < 3 and side.isdecimal() and int(side) <= longest for side in sides)
        and query.get("algorithm", "prim") in ALGORITHMS
        and query.get("shape", "").isascii()
    )


class Lane:
    """Places for requests. A client's further ones wait outside, so that others get a turn."""

    def __init__(self, width: int, share: int) -> None:
        self._places, self._share = anyio.Semaphore(width), share
        self._clients: WeakValueDictionary[str, _Client] = WeakValueDictionary()

    @asynccontextmanager
    async def entered_by(self, address: str) -> AsyncIterator[None]:
        client = self._clients.setdefault(address, _Client(self._share))
        async with client.places, self._places:
            yield


class _Client:
    def __init__(self, share: int) -> None:
        self.places = anyio.Semaphore(share)
