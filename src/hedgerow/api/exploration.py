"""What a solver did in a maze."""

from dataclasses import replace

import numpy as np

from hedgerow.engine.log import as_records
from hedgerow.generation.maze_data import MazeData
from hedgerow.solvers import SOLVERS
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Ints
from hedgerow.support.caching import cached_property


class Exploration:
    """From `Maze.explore`.

    `path` is the positions from start to finish, or None if the solver cannot get there. `visited`
    counts the different cells that it stood in or filled.
    """

    path: Ints | None

    def __init__(self, maze: MazeData, solver: str) -> None:
        explorer = SOLVERS[solver].explore(maze.plan)
        self.solver, self.visited = solver, int(explorer.visited)
        self._maze = maze._replace(plan=replace(maze.plan, route=(cells := explorer.path())))
        self.path = self._maze.solved()[0].astype(np.int64) if len(cells) else None

    @cached_property
    def events(self) -> Array:
        """Records of `kind`, `cell`, and the `other` cell from which the solver came to it."""
        limits.EVENTS.check(self.visited)
        explorer = SOLVERS[self.solver].explore(self._maze.plan, limits.EVENTS.in_force)
        return as_records(explorer.events())

    def __repr__(self) -> str:
        found = "no path" if self.path is None else f"a path of {len(self.path) - 1:,} steps"
        return f"<Exploration by {self.solver}: {found}, {self.visited:,} visited>"


def with_its_path(exploration: Exploration) -> MazeData:
    """For the command: the maze, whose solution is now the solver's path."""
    return exploration._maze
