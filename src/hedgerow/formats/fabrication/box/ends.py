"""Which end of a maze leads out of a puzzle box, and which to its catch."""

from typing import NamedTuple

import numpy as np

from hedgerow.analysis import routes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Position, spelled
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention


class Ends(NamedTuple):
    top: Position  # a groove runs straight up from it, and out
    bottom: Position  # a groove runs straight down from it, to the catch


def _usable(plan: Plan) -> Ends | None:
    """The plan's ends, if no cell lies above the one, and none below the other."""
    assert plan.start is not None and plan.finish is not None
    start, finish = plan.grid.position(plan.start), plan.grid.position(plan.finish)
    members = plan.grid.members_in_place
    for top, bottom in ((start, finish), (finish, start)):
        above, below = members[: top[1], top[0]], members[bottom[1] + 1 :, bottom[0]]
        if not above.any() and not below.any():
            return Ends(top, bottom)
    return None


def _first_and_last(plan: Plan) -> Ends:
    """Two cells that always serve, being in the highest and the lowest row."""
    cells = np.flatnonzero(plan.grid.topology.members)
    return Ends(plan.grid.position(cells[0]), plan.grid.position(cells[-1]))


def with_ends(maze: MazeData) -> MazeData:
    """The maze with its own ends; or, if it is plain, with some that suit a box."""
    placed = maze.with_endpoints()
    if maze.plan.start is None and maze.plan.finish is None and not _usable(placed.plan):
        top, bottom = _first_and_last(maze.plan)
        return maze.with_endpoints(start=top, finish=bottom)
    return placed


def ends_of(plan: Plan) -> Ends:
    """The two ends of a box's maze. Those that would not let it open are refused."""
    ends = _usable(plan)
    if ends is None:
        top, bottom = _first_and_last(plan)
        raise MazeError(
            "a puzzle box needs one end of its maze at the top and the other at the bottom; "
            "give {start} and {finish}, or no endpoints",
            "endpoints",
            start=Mention("start", spelled(top)),
            finish=Mention("finish", spelled(bottom)),
        )
    routes.shortest_path(plan, plan.grid.cell(ends.bottom), plan.grid.cell(ends.top))
    return ends
