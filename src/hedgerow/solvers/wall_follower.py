"""The wall follower, with its right hand on the wall."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import bytes_of
from cython.cimports.hedgerow.engine.events import REVISIT
from cython.cimports.hedgerow.engine.explorer import Explorer, Strategy

from hedgerow.grids.plan import Plan
from hedgerow.solvers.spec import Solver, in_passes
from hedgerow.story.board import LIVE, SPENT, Events, Storyboard
from hedgerow.story.looks import VISITED
from hedgerow.support.arrays import Bytes


def handholds(plan: Plan) -> Bytes:
    """The sides of each cell on which a hand may begin. The outer wall leads to every door."""
    topology = plan.grid.topology
    walls: Bytes = np.where(topology.exits, topology.exits, topology.faces() & ~plan.open_sides)
    for cell, side in plan.doors:
        walls[cell] = 1 << side
    return walls


@cython.cclass
class WallFollower(Strategy):
    memory: tuple[Bytes, Bytes]
    walls: cython.p_uchar
    turning: cython.p_uchar  # the next side to try after each

    def __init__(self, plan: Plan, is_left: bool = False) -> None:
        clockwise, anticlockwise = plan.grid.topology.turns()
        turns = clockwise if is_left else anticlockwise
        self.memory = handholds(plan), turns
        self.walls, self.turning = (
            bytes_of(self.memory[0], plan.grid.size),
            bytes_of(turns, 8),
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, explorer: Explorer) -> cython.int:
        cell = explorer.visit(explorer.start)
        while cell != explorer.finish and not self.walls[cell] and explorer.new_ways(cell):
            cell = explorer.visit(explorer.discover(cell, explorer.nth(explorer.new_ways(cell), 0)))
        if not explorer.open[cell]:
            return 0
        hand = explorer.nth(self.walls[cell] or explorer.open[cell], 0)
        side = self.outermost(explorer, cell, hand)
        first_cell, first_side = cell, side
        while cell != explorer.finish:
            other = explorer.neighbour(cell, side)
            if explorer.fresh[other]:
                explorer.visit(explorer.discover(cell, side))
            else:
                explorer.note(REVISIT, other, cell)
            cell, side = other, self.outermost(explorer, other, explorer.opposite(cell, side))
            if cell == first_cell and side == first_side:
                break
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def outermost(self, explorer: Explorer, cell: cython.int, behind: cython.int) -> cython.int:
        side: cython.int = self.turning[behind]
        while not explorer.open[cell] >> side & 1:
            side = self.turning[side]
        return side


def cells_entered(plan: Plan, is_left: bool) -> int:
    """How many cells a walk with one hand on the wall enters, on its way from the start."""
    assert plan.start is not None and plan.finish is not None
    adjacency = plan.grid.topology.adjacency
    explorer = Explorer(adjacency, plan.open_sides, plan.start, plan.finish, 0)
    WallFollower(plan, is_left).follow(explorer)
    return int(explorer.visited)


_START = "Stand at the start."
_SEEK = "There is no wall to touch yet, so walk on to find one."
_ONLY_WAY = "Keep the right hand on the wall: there is only one way on."
_RIGHTMOST = "Keep the right hand on the wall: take the way furthest to the right."
_TURN = "Keep the right hand on the wall: it leads back out of a dead end."


def narrate(story: Storyboard, events: Events, plan: Plan) -> None:
    story.thread_meanings = {LIVE: "Walked once", SPENT: "Walked there and back"}
    ways, walls = np.bitwise_count(plan.open_sides).tolist(), handholds(plan).tolist()
    has_hold = has_moved = False
    for _, cell, came_from in events:
        story.paint(cell, VISITED)
        if cell == came_from:
            story.step(_START, cell)
            continue
        has_hold = has_hold or bool(walls[came_from])
        ways_on = ways[came_from] - has_moved
        line = _RIGHTMOST if ways_on > 1 else _ONLY_WAY if ways_on else _TURN
        story.thread(came_from, cell, SPENT if story.has_thread(came_from, cell) else LIVE)
        story.step(line if has_hold else _SEEK, cell, (came_from, cell))
        has_moved = True


SOLVER = Solver(
    name="wall-follower",
    title="Wall follower",
    search=in_passes(lambda plan: [WallFollower(plan)]),
    about="Keeps one hand on the wall, and needs no memory. With loops, it may go round for ever.",
    steps=(_START, (_ONLY_WAY, _RIGHTMOST, _TURN, _SEEK)),
    narrate=narrate,
    failure="its wall leads back to where it began, and never passes the finish",
)
