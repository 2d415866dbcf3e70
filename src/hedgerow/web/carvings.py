"""Remembers what users' own algorithms carved, so that every request gets the same maze.

A function that uses the `random` module, or the clock, would carve another one each time.
"""

from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

import anyio

from hedgerow.algorithms.own import Carved
from hedgerow.analysis import endpoints
from hedgerow.generation.options import DESIGNED_FOR
from hedgerow.web import own, walls
from hedgerow.web.queries import MAZE_OPTIONS, Query

_MOST_MAZES, _MOST_WALLS = 500, 25_000_000
_AFTER_CARVING = (*endpoints.OPTIONS, DESIGNED_FOR, *walls.OPTIONS)
_OF_THE_WALLS = {one.name for one in MAZE_OPTIONS if one not in _AFTER_CARVING}


class Carvings:
    def __init__(self, offered: own.Offered) -> None:
        self._offered = offered
        self._kept: dict[Hashable, tuple[Carved, anyio.Lock]] = {}  # the least used first

    @asynccontextmanager
    async def of(self, query: Query) -> AsyncIterator[Carved]:
        """What was carved for a query. If that is nothing yet, other requests for it wait."""
        if query.get("algorithm") not in self._offered or "seed" not in query:
            yield {}
            return
        settings = frozenset((name, query[name]) for name in _OF_THE_WALLS & query.keys())
        key = own.version(self._offered), settings
        carved, first_run = self._kept[key] = self._kept.pop(key, ({}, anyio.Lock()))
        async with first_run:
            if not carved:
                yield carved
                self._forget_the_oldest()
                return
        yield carved

    def _forget_the_oldest(self) -> None:
        def walls_kept() -> int:
            return sum(len(one) for carved, _ in self._kept.values() for one in carved.values())

        while len(self._kept) > _MOST_MAZES or walls_kept() > _MOST_WALLS:
            del self._kept[next(iter(self._kept))]
