"""What the registry knows about a solver."""

from collections.abc import Callable
from dataclasses import dataclass

from hedgerow.engine.explorer import Explorer, Strategy
from hedgerow.grids.plan import Plan
from hedgerow.story.board import Events, Steps, Storyboard
from hedgerow.support import limits
from hedgerow.support.errors import MazeError


@dataclass(frozen=True)
class Solver:
    name: str
    title: str
    passes: Callable[[Plan], list[Strategy]]
    about: str
    steps: Steps
    narrate: Callable[[Storyboard, Events, Plan], None]
    failure: str = "no path leads from the start to the finish"

    def explore(self, plan: Plan, event_limit: int = 0) -> Explorer:
        """Go from the plan's start to its finish. With a limit, the explorer keeps its events."""
        assert plan.start is not None and plan.finish is not None
        if plan.items:
            raise MazeError(
                "a {@solver} knows only walls, and would break this maze's rules; "
                "ask for its {@solution}",
                "solver",
            )
        adjacency = plan.grid.topology.adjacency
        with limits.memory_for(30 * plan.grid.size, "exploring this maze"):
            explorer = Explorer(adjacency, plan.open_sides, plan.start, plan.finish, event_limit)
            for strategy in self.passes(plan):
                strategy.follow(explorer)
        return explorer
