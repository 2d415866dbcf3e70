"""What a solver did in a maze."""

from dataclasses import replace

import numpy as np

from hedgerow.engine.log import as_records
from hedgerow.generation.maze_data import MazeData
from hedgerow.solvers import SOLVERS
from hedgerow.solvers.spec import Solver
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Ints
from hedgerow.support.caching import cached_property


class Exploration:
    """What a solver did in a maze, as `Maze.explore` gives it.

    `path` is the positions from start to finish, or None if the solver cannot get there. `visited`
    counts the different cells that it stood in or filled.

    >>> import hedgerow
    >>> search = hedgerow.generate(3, 1).explore("depth-first", (0, 0), (2, 0))
    >>> search.visited, search.path.tolist()
    (3, [[0, 0], [1, 0], [2, 0]])
    """

    path: Ints | None

    def __init__(self, maze: MazeData, solver: Solver) -> None:
        explorer = solver.explore(maze.plan)
        self.solver, self.visited = solver.name, int(explorer.visited)
        # A built-in solver runs again if its events are wanted. A user's function might differ.
        self._kept = None if solver in SOLVERS.values() else explorer
        self._maze = maze._replace(plan=replace(maze.plan, route=(cells := explorer.path())))
        self.path = self._maze.solved()[0].astype(np.int64) if len(cells) else None

    @cached_property
    def events(self) -> Array:
        """The solver's steps: records of `kind`, `cell`, and the `other` cell that it came from.

        >>> import hedgerow
        >>> search = hedgerow.generate(3, 1).explore("depth-first", (0, 0), (2, 0))
        >>> sorted(set(search.events["cell"].tolist()))
        [0, 1, 2]
        """
        limits.EVENTS.check(self.visited)
        plan = self._maze.plan
        explorer = self._kept or SOLVERS[self.solver].explore(plan, limits.EVENTS.in_force)
        return as_records(explorer.events())

    def __repr__(self) -> str:
        found = "no path" if self.path is None else f"a path of {len(self.path) - 1:,} steps"
        return f"<Exploration by {self.solver}: {found}, {self.visited:,} visited>"


def with_its_path(exploration: Exploration) -> MazeData:
    """The explored maze, whose solution is now the solver's path. It is not a public name."""
    return exploration._maze
