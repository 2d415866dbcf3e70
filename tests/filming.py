"""A film as its viewer has it: at each step, a line of words and what the picture shows."""

from typing import NamedTuple

import numpy as np

from hedgerow.api.maze import data_of
from hedgerow.drawing import film
from hedgerow.solvers import SOLVERS


class Shot(NamedTuple):
    line: str
    meanings: dict  # each cell's colour, as the legend names it
    colours: dict
    numbers: dict
    passages: frozenset
    threads: tuple  # the passages with a live one, and with a spent one
    mark: tuple | None  # from, to, and its meaning

    def cells(self, *beginnings):
        return {cell for cell, meaning in self.meanings.items() if meaning.startswith(beginnings)}

    @property
    def cursor(self):
        return min(self.cells("The cell at work"), default=None)


def film_of(maze, solver=None):
    if solver:
        return film.of_search(data_of(maze.with_endpoints()).plan, SOLVERS[solver])
    return film.of_carving(data_of(maze))


def shots(maze, solver=None):
    reel = film_of(maze, solver)
    story, found = reel.story, []
    tones, lines, said = list(story.tones), list(story.lines), story.steps()["line"]
    beyond = story.grid.topology.neighbour_table()
    cells = np.flatnonzero(story.grid.topology.members).tolist()

    def pairs(sides):
        here, side = np.nonzero((sides[:, None] >> np.arange(8) & 1) * (beyond >= 0))
        return frozenset(
            map(frozenset, zip(here.tolist(), beyond[here, side].tolist(), strict=True))
        )

    for line, (planes, mark) in zip(said, reel.frames(range(len(said))), strict=True):
        tone, openings, threads, numbers = planes
        found.append(
            Shot(
                lines[line],
                {cell: tones[tone[cell]].meaning for cell in cells},
                {cell: tones[tone[cell]].colour for cell in cells},
                {cell: int(numbers[cell]) for cell in cells if numbers[cell] >= 0},
                pairs(openings),
                (pairs(threads), pairs(threads >> 8)),
                mark and (mark[1], int(beyond[mark[1:]]), mark[0].meaning),
            )
        )
    return found
