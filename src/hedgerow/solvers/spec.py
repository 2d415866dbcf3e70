"""What the registry knows about a solver."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from hedgerow.engine.explorer import Explorer, Strategy
from hedgerow.grids.plan import Plan
from hedgerow.story.board import Events, Steps, Storyboard
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

KNOWS_ONLY_WALLS = Message(
    "a {@solver} knows only walls, and would break this maze's rules; ask for its {@solution}"
)


class Search(Protocol):
    """What a solver did."""

    @property
    def visited(self) -> int: ...

    def events(self) -> Ints: ...

    def path(self) -> Ints: ...


Searcher = Callable[[Plan, int], Search]  # it takes the most events to keep, or 0 for none


def in_passes(passes: Callable[[Plan], list[Strategy]]) -> Searcher:
    """The search that runs these kernels, one after the other."""

    def search_in(plan: Plan, event_limit: int) -> Explorer:
        assert plan.start is not None and plan.finish is not None
        adjacency = plan.grid.topology.adjacency
        explorer = Explorer(adjacency, plan.open_sides, plan.start, plan.finish, event_limit)
        for strategy in passes(plan):
            strategy.follow(explorer)
        return explorer

    return search_in


@dataclass(frozen=True)
class Solver:
    name: str
    title: str
    search: Searcher
    about: str
    steps: Steps
    narrate: Callable[[Storyboard, Events, Plan], None]
    failure: str = "no path leads from the start to the finish"

    def explore(self, plan: Plan, event_limit: int = 0) -> Search:
        """Go from the plan's start to its finish. With a limit, the search keeps its events."""
        if plan.items:
            raise MazeError(KNOWS_ONLY_WALLS, "solver")
        with limits.memory_for(30 * plan.grid.size, "exploring this maze"):
            return self.search(plan, event_limit)
