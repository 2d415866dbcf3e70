"""A user's own algorithm: a Python function that yields passages. See docs/learning.md.

It runs as a kernel, so that shaping, endpoints and animation treat it like any other. Nothing here
is in the registry, so no recipe can name it.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from hedgerow.algorithms.own.asking import walls_opened_by
from hedgerow.algorithms.own.kernel import Follower
from hedgerow.algorithms.spec import Algorithm
from hedgerow.grids import Grid
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import UNVISITED
from hedgerow.story.sets import Partition
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.own_code.running import Function, name_of

__all__ = ["ALGORITHM", "Carved", "Function", "algorithm_for", "remembering"]

Carved = dict[int, Ints]  # the walls that a function opened, by its seed

_FIRST = "It yields two unvisited cells: carve between them."
_CARVE = "It yields a visited cell and an unvisited one: carve between them."
_MERGE = "It yields cells of two separate parts: carve between them, which joins the parts."
_LOOP = "It yields two cells that were already connected: carving between them makes a loop."


def narrate(story: Storyboard, events: Events) -> None:
    parts = Partition(story.grid.size)
    for _, cell, other in events:
        new = [one for one in (cell, other) if story.has_tone(one, UNVISITED)]
        if parts.head(cell) == parts.head(other):
            line = _LOOP
        else:
            line = (_MERGE, _CARVE, _FIRST)[len(new)]
            parts.merge(cell, other)
        story.open(cell, other)
        story.step(line, new[-1] if new else other, (cell, other))


ALGORITHM = Algorithm(
    name="your own algorithm",
    title="Your own",
    kernel=Follower,
    texture="Your own algorithm. It is loaded again whenever you save its file.",
    steps=((_FIRST, _CARVE, _MERGE, _LOOP),),
    narrate=narrate,
    is_built_in=False,
)


def algorithm_for(function: Function, grid: Grid) -> Algorithm:
    kernel = partial(Follower, partial(walls_opened_by, function, grid))
    return replace(ALGORITHM, title=name_of(function), kernel=kernel)


def remembering(function: Function, grid: Grid, carved: Carved) -> Algorithm:
    """The algorithm for a function that runs only for the seeds that `carved` lacks."""

    def walls_for(seed: int, sides: Bytes) -> list[int]:
        if seed not in carved:
            carved[seed] = np.array(walls_opened_by(function, grid, seed, sides), np.int32)
        walls: list[int] = carved[seed].tolist()
        return walls

    return replace(algorithm_for(function, grid), kernel=partial(Follower, walls_for))
