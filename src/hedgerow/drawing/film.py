"""An animation of a carving or a search, as a list of small changes a step.

Each algorithm and solver narrates its own events on a storyboard. Players only apply and undo the
changes, so none of them knows any algorithm.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hedgerow.analysis.stats import why_not_perfect
from hedgerow.engine.log import Event
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.solvers.spec import Solver
from hedgerow.story.board import (
    LIVE,
    NOTHING,
    NUMBERS,
    THREADS,
    TONES,
    Events,
    Steps,
    Storyboard,
    numbered,
)
from hedgerow.story.looks import BUILT, CURSOR, FILLED, Mark
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.languages import grouped, tr, tr_count
from hedgerow.support.messages import later

_SHAPING = {
    Event.OPEN_ROOM: later("Clear a room: remove a wall inside it."),
    Event.CLOSE_LOOP: later("Wall up a passage that would make a loop with the crossings."),
    Event.CLOSE_DOORWAY: later("Wall up a doorway that the room has made needless."),
    Event.OPEN_LOOP: later("Open a dead end, which makes a loop."),
    Event.FILL: later("Fill in a dead end, back to its junction."),
    Event.CLOSE_BORDER: later("Wall up a passage that would join the ways of two starts."),
    Event.OPEN_ROUTE: later("Open a wall, to give the task another way."),
}

_CROSSING = later("Lay a crossing: one passage over, and one under.")
_ALREADY_OPEN = later("Use a passage of a crossing: it is open already.")


class Frame(NamedTuple):
    planes: Ints  # as the storyboard has them, with every cell in the tone that shows
    mark: tuple[Mark, int, int] | None  # with its cell and side


@dataclass(frozen=True)
class Film:
    """A story to play. Step 0 is before anything happens, and the last step is the result."""

    title: str
    plan: Plan  # whose grid it plays on
    story: Storyboard
    listed: dict[str, str]  # the lines to show as a list, with their numbers
    beats: Ints  # the step at each tick of a race: a cell carved, or a solver's move

    def frames(self, wanted: Iterable[int]) -> Iterator[Frame]:
        """The picture at each of the wanted steps, which must rise."""
        story, steps, done = self.story, self.story.steps(), 0
        targets, values = np.array(story.targets), np.array(story.values)
        state, marks = story.beginning.copy(), list(story.marks)
        for at in wanted:
            step = {name: int(column[at]) for name, column in steps.items()}
            changes, done = slice(done, step["changes"]), step["changes"]
            # The latest change to each target is the one that counts.
            changed, latest = np.unique(targets[changes][::-1], return_index=True)
            state.flat[changed] = values[changes][::-1][latest]
            planes = state.copy()
            self._tint(planes[TONES], planes[NUMBERS], step)
            if step["mark"] == NOTHING:
                yield Frame(planes, None)
            else:
                yield Frame(planes, (marks[step["mark"]], step["cell"], step["side"]))

    def _tint(self, tones: Ints, numbers: Ints, step: dict[str, int]) -> None:
        story = self.story
        if story.ages and (aged := tones == story.tones[story.ages[0]]).any():
            ages = numbers - numbers[numbers != NOTHING].min()
            tones[aged] += ages[aged] * (len(story.ages) - 1) // max(ages.max(), 1)
        scanned = np.array(story.scan_order[: step["scanned"]], int)
        for before, after in story.scan_tones.items():
            tones[scanned[tones[scanned] == story.tones[before]]] = story.tones[after]
        if step["cursor"] != NOTHING:
            tones[step["cursor"]] = story.tones[CURSOR]


def of_carving(maze: MazeData) -> Film:
    limits.ANIMATED_CELLS.check(maze.plan.grid.size, "width")
    why_not = why_not_perfect(maze.plan)
    plan, algorithm, tuning, events = maze.replay(limits.ANIMATED_EVENTS)
    if plan.grid == maze.plan.grid:  # it may have other endpoints now
        plan = maze.plan
    is_shaping = np.isin(events[:, 0], list(_SHAPING))
    is_crossing = events[:, 0] == Event.OPEN_CROSSING
    story = Storyboard(plan)
    story.step(tr("Nothing has been carved yet."))
    for left, right, under in events[is_crossing, 1:].reshape(-1, 3, 2).tolist():
        for pair in (left, right, under):
            story.lay(pair[0], pair[1], _ALREADY_OPEN)
        story.step(_CROSSING, left[1])
    if plan.grid.cell_count > 1:
        algorithm.narrate(story, _each(events[~is_shaping & ~is_crossing]), **tuning)
    walls = story.steps()["walls"]
    story.clear(TONES, THREADS, NUMBERS)
    _narrate_shaping(story, _each(events[is_shaping]))
    story.step(
        tr("Finished. It is not a perfect maze: {reason}.", reason=why_not)
        if why_not
        else tr("Finished: a perfect maze, with exactly one path between any two cells.")
    )
    steps = list(algorithm.steps)
    if is_crossing.any():
        steps.insert(0, _CROSSING)
        steps.append(_ALREADY_OPEN)
    if is_shaping.any():
        steps.append(tuple(_SHAPING.values()))
    beats = _beats(walls, plan.grid.cell_count, int(is_shaping.sum()))
    return Film(algorithm.title, plan, story, _listed(steps, story), beats)


def _narrate_shaping(story: Storyboard, events: Events) -> None:
    for kind, cell, other in events:
        if kind in (Event.CLOSE_LOOP, Event.CLOSE_DOORWAY, Event.CLOSE_BORDER, Event.FILL):
            story.close(cell, other)
            if kind == Event.FILL:
                story.paint(cell, FILLED)
            story.step(_SHAPING[Event(kind)], cell, (cell, other), BUILT)
        else:
            story.open(cell, other)
            story.step(_SHAPING[Event(kind)], cell, (cell, other))


def _beats(walls: Ints, cells: int, shaping_steps: int) -> Ints:
    """A beat for each cell's share of the `walls` changed by each step, and for each step after."""
    carved = max(cells - 1, 1)
    shares_rounded_up = (np.arange(carved + 1) * int(walls[-1]) + carved - 1) // carved
    after = len(walls) + np.arange(shaping_steps + 1)
    return np.append(walls.searchsorted(shares_rounded_up), after)


def of_search(plan: Plan, solver: Solver) -> Film:
    limits.ANIMATED_CELLS.check(plan.grid.size, "width")
    explorer = solver.explore(plan, limits.ANIMATED_EVENTS.in_force)
    story, path = Storyboard(plan, is_carved=True), explorer.path().tolist()
    story.step(tr("The search has not begun."))
    solver.narrate(story, _each(explorer.events()), plan)
    visited = {"visited": grouped(explorer.visited), "cells": grouped(plan.grid.cell_count)}
    if path:
        story.clear(THREADS, NUMBERS)
        story.thread_meanings.setdefault(LIVE, later("The path"))
        for pair in pairwise(path):
            story.thread(*pair)
        line = tr_count(
            "Finished: it visited {visited} of {cells} cells, and found a path of {count} step.",
            "Finished: it visited {visited} of {cells} cells, and found a path of {count} steps.",
            len(path) - 1,
            **visited,
        )
    else:
        visited["failure"] = tr(solver.failure)
        line = tr("Finished, having visited {visited} of {cells} cells: {failure}.", **visited)
    story.step(line)
    beats = _moves(story.steps(), plan.start)
    return Film(solver.title, plan, story, _listed(solver.steps, story), beats)


def _moves(steps: dict[str, Ints], start: int | None) -> Ints:
    """A beat before the search, and one for each move. The last move brings the result with it."""
    has_crossed_a_side = steps["mark"] != NOTHING
    is_elsewhere = (steps["cursor"] != NOTHING) & (steps["cursor"] != start)
    beats = np.append(0, np.flatnonzero(has_crossed_a_side | is_elsewhere))
    beats[-1] = len(steps["line"]) - 1
    return beats


def _each(events: Ints) -> Events:
    return zip(*events.T.tolist(), strict=True)


def _listed(steps: Steps, story: Storyboard) -> dict[str, str]:
    """The lines to list, with their numbers: the cases that came up, and then how it ended."""
    arisen: list[str | tuple[str, ...]] = []
    for step in steps:
        if isinstance(step, str):
            arisen.append(step)
        else:
            cases = tuple(case for case in step if case in story.lines)
            arisen.append(cases or step[0])
    return numbered(arisen) | {list(story.lines)[-1]: ""}
