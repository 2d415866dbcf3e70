"""Which end of a maze in a picture is its start; and, for a question, what its ends may be."""

import math
from dataclasses import replace

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.source import Source
from hedgerow.reading.pictures import arrows, hues
from hedgerow.reading.pictures.arrows import IN, OUT, Door
from hedgerow.support.arrays import Floats
from hedgerow.support.languages import tr

_MOST_CANDIDATES = 9
_MOST_DOORS_WITH_ARROWS = 8
_AT_AN_END = 1.5  # corridors; a door or a colour that is no further belongs to it
_TOGETHER = 0.2  # of the picture; places that are all this close are one end at most
_A_MARK = 0.02  # the least share of the pixels round an end


def settled(maze: MazeData, doors: list[Door], marks: tuple[int, ...] = ()) -> MazeData:
    """The maze, turned the way that its arrows point. `marks` are cells that stand out."""
    plan, source, notes = maze.plan, maze.source, maze.notes
    assert source and source.picture
    ways = {
        door.cell: arrows.way_at(source.picture, door, source.corridor)
        for door in doors[:_MOST_DOORS_WITH_ARROWS]
    }
    ins, outs = ([cell for cell in ways if ways[cell] == way] for way in (IN, OUT))

    def at(cell: int) -> Floats:
        point: Floats = source.points(plan, np.array([cell]))[0].astype(float)
        return point

    def is_among(end: int, cells: list[int]) -> bool:
        return any(math.dist(at(end), at(cell)) <= _AT_AN_END * source.corridor for cell in cells)

    start, finish = plan.start, plan.finish
    if start is not None and finish is not None:
        is_forwards = is_among(start, ins) or is_among(finish, outs)
        is_backwards = is_among(start, outs) or is_among(finish, ins)
        if is_backwards and not is_forwards:
            start, finish = finish, start
        if is_forwards == is_backwards and not _is_green_to_red(source, at(start), at(finish)):
            notes += (tr("Which end is the start is a guess."),)
    elif len(ins) == len(outs) == 1:
        start, finish = ins[0], outs[0]
    places = [cell for cell in (start, finish) if cell is not None]
    others = [*marks, *(door.cell for door in doors)]
    if start is None or finish is None:
        points = [at(cell) for cell in {*places, *others}]
        if len(points) <= 2 or np.ptp(points, axis=0).max() < _TOGETHER * max(source.picture.size):
            others += _corners_and_middle(maze)
    for cell in others:
        if len(places) < _MOST_CANDIDATES and not is_among(cell, places):
            places.append(cell)
    candidates = tuple(tuple(at(cell).astype(int).tolist()) for cell in places)
    return maze._replace(
        plan=replace(plan, start=start, finish=finish),
        source=replace(source, candidates=candidates),
        notes=notes,
    )


def _is_green_to_red(source: Source, start: Floats, finish: Floats) -> bool:
    """Whether colours show the direction. Any others may be only the ink of "Start" or "End"."""
    first, last = _hues(source, start), _hues(source, finish)
    return hues.GREEN in first - last and hues.RED in last - first


def _hues(source: Source, point: Floats) -> set[int]:
    """The colours that there are round a point."""
    assert source.picture
    reach = _AT_AN_END * source.corridor
    near = source.picture.crop((*(point - reach).round(), *(point + reach + 1).round()))
    found = hues.hues_of(np.asarray(near.convert("RGB")))
    shares = np.bincount(found.reshape(-1)) / found.size
    return set(np.flatnonzero(shares > _A_MARK).tolist()) - {hues.NONE}


def _corners_and_middle(maze: MazeData) -> list[int]:
    """The cells where a maze with no sign of its ends most often has them."""
    cells = np.flatnonzero(maze.plan.grid.topology.members)
    y, x = np.divmod(cells, maze.plan.grid.width)
    from_the_middle = np.hypot(x - x.mean(), y - y.mean())
    return [int(cells[far.argmin()]) for far in (x + y, y - x, from_the_middle, x - y, -x - y)]
