"""Kruskal's algorithm."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import CARVE
from cython.cimports.hedgerow.engine.sets import part_all, unite
from cython.cimports.hedgerow.engine.walls import (
    cell_beyond,
    cell_of,
    fetch_ahead,
    list_inner_walls,
    side_of,
)

from hedgerow.algorithms.spec import Algorithm
from hedgerow.engine.adjacency import Adjacency
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import KEPT, Mark
from hedgerow.story.sets import ShownSets


@cython.cclass
class Kruskal(Kernel):
    def work_ints(self, grid: Adjacency) -> int:
        return grid.size + grid.most_passages

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        sets, walls = carver.work, carver.work + carver.size
        part_all(sets, carver.size)
        count = list_inner_walls(carver, walls)
        carver.shuffle(walls, count)
        for index in range(count):
            fetch_ahead(carver, sets, walls + index, count - index)
            wall = walls[index]
            parted_two_sets = unite(sets, cell_of(wall), cell_beyond(carver, wall))
            carver.link_if(parted_two_sets, cell_of(wall), side_of(wall))
        return 0


_PART = "Give each cell a set of its own."
_TAKE = "Take a random wall that has not been tested."
_REMOVE = "It stood between two sets: remove it, and merge them."
_KEEP = "Both its sides are in one set: keep it, or there would be a loop."
_TESTED = Mark("wall", "#6741d9", "The wall under test")


def narrate(story: Storyboard, events: Events) -> None:
    walls = list(events)
    sets = ShownSets(story, [(cell, other) for kind, cell, other in walls if kind == CARVE])
    sets.show(np.flatnonzero(story.grid.topology.members).tolist())
    story.begin_here(_PART)
    for kind, cell, other in walls:
        story.step(_TAKE, between=(cell, other), mark=_TESTED)
        if kind == CARVE:
            sets.join(cell, other)
            story.step(_REMOVE, between=(cell, other))
        else:
            story.step(_KEEP, between=(cell, other), mark=KEPT)


ALGORITHM = Algorithm(
    name="kruskal",
    title="Kruskal",
    kernel=Kruskal,
    texture="Even all over, with many short dead ends.",
    steps=(_PART, _TAKE, (_REMOVE, _KEEP)),
    narrate=narrate,
)
