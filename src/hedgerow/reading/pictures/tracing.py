"""A maze with no grid, as a plan of samples whose passages keep to the middle of its corridors."""

import math
from dataclasses import replace

import numpy as np
from PIL.Image import Image
from scipy import ndimage

from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.source import Source
from hedgerow.grids import Square
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import MOVES, OPPOSITES, E, N, S, W
from hedgerow.reading.pictures import direction, ends, links
from hedgerow.reading.pictures.arrows import Door
from hedgerow.reading.pictures.enclosing import Inside, Point
from hedgerow.reading.pictures.finding import Found
from hedgerow.reading.pictures.searching import Seen
from hedgerow.support.arrays import Array, Bools, Floats
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr

_NARROWEST_CORRIDOR = 3.6  # pixels


def traced(seen: Seen, picture: Image) -> MazeData:
    found, chosen = seen.found, ends.choose(seen.found, seen.tones.marks)
    scale = found.step * seen.tones.step
    if found.corridor * scale < _NARROWEST_CORRIDOR:
        raise MazeError("this maze's corridors are too fine to follow; use a larger picture of it")
    plan = _plan(found.inside)
    rows, columns = (
        (np.arange(count) * scale + origin * seen.tones.step + scale // 2).clip(0, length - 1)
        for count, origin, length in zip(
            plan.grid.shape, found.origin, picture.size[::-1], strict=True
        )
    )
    source = Source(
        columns,
        rows,
        is_lattice=False,
        picture=picture,
        corridor=found.corridor * scale,
        is_traced=True,
    )

    def cell(at: Point) -> int:
        return at[0] * plan.grid.width + at[1]

    doors = [
        Door(cell((y, x)), np.array((columns[x], rows[y]), float), _inwards(found, (y, x)))
        for y, x in found.inside.doors
    ]
    start, finish = (None if at is None else cell(at) for at in chosen[:2])
    note = tr("No grid fits this maze, so it is traced, and positions are pixels.")
    maze = MazeData(replace(plan, start=start, finish=finish), None, source, (note, *chosen.notes))
    maze = direction.settled(maze, doors, tuple(map(cell, chosen.marks)))
    links.refuse_ways_round(maze, np.flatnonzero(found.inside.in_gaps))
    return maze


def _inwards(found: Found, door: Point) -> Floats:
    """The direction, as x and y, from the open ground before a door to the door."""
    reach = math.ceil(found.corridor / 2) + 1
    first = np.subtract(door, reach).clip(0)
    near = found.inside.outside[first[0] : door[0] + reach + 1, first[1] : door[1] + reach + 1]
    ways = door - (np.argwhere(near) + first)
    inwards: Floats = ways[np.hypot(*ways.T) <= reach].mean(axis=0)[::-1]
    return inwards / max(np.hypot(*inwards), 1e-9)


def _plan(inside: Inside) -> Plan:
    """Flood the floor from the middle of the corridors outwards, a sample at a time.

    Each joins the samples that came before it: one of each group round it that is not joined there
    already. So the ways are the same as the floor's, and every one climbs to the middle and stays.
    """
    floor = _with_its_verges(inside)
    heights = np.where(floor, inside.room + ndimage.gaussian_filter(inside.room, 1.5) / 100, -1)
    ranks = np.empty(floor.shape, np.int32)
    ranks.flat[np.argsort(heights, axis=None, kind="stable")] = np.arange(floor.size)

    def beside(across: int, down: int) -> Array:
        return np.roll(ranks, (-down, -across), axis=(0, 1))  # the margin has no floor

    highest = np.max([beside(*MOVES[side]) for side in (N, E, S, W)], axis=0)
    open_sides = np.zeros(floor.shape, np.uint8)
    for side in (N, E, S, W):
        (x, y), ahead = MOVES[side], beside(*MOVES[side])
        # In a gap too narrow to pass, a sample joins one side only.
        joins = floor & (ahead > ranks) & (inside.ways | (ahead == highest))
        for turn in (1, -1):
            joins &= (beside(turn * y, turn * x) < ahead) | (
                beside(x + turn * y, y + turn * x) < ranks
            )
        open_sides |= joins.view(np.uint8) << side
        open_sides |= np.roll(joins, (y, x), axis=(0, 1)).view(np.uint8) << OPPOSITES[side]
    members = inside.ways | (open_sides > 0)
    return Plan(Square(floor.shape[1], floor.shape[0], members), open_sides.reshape(-1))


def _with_its_verges(inside: Inside) -> Bools:
    verge = (inside.room > 0) & (inside.room <= inside.gap) & ~inside.outside
    steps = int(inside.gap) + 1
    floor: Bools = ndimage.binary_dilation(inside.ways, iterations=steps, mask=verge)
    return floor
