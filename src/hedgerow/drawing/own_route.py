"""A route that the user brings: any walk, with a cross on each step that is not allowed."""

import os
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from hedgerow.analysis import rules
from hedgerow.analysis.answers import walks as answers
from hedgerow.drawing import parts, style, walks
from hedgerow.drawing.corridors import Inset, Walled
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import files, tables
from hedgerow.support.arrays import Array, Bools, Floats, Ints, places_within
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option, Values

_COLOUR, _OTHER_COLOUR = "#f76707", "#7048e8"
_ON_A_HEAT_MAP = "#063d6b"
_FAULT_COLOUR, _FAULT_ON_DARK = "#b0002a", "#ff8fa3"
_TOO_ALIKE = 110  # the distance between two colours, in levels of red, green and blue
# Beyond any of these, lanes would blur or be slow, so each passage is drawn once.
_MOST_LANES, _MOST_RUNS_IN_LANES, _MOST_STEPS_IN_LANES = 3, 200, 20_000
# As shares of the room in a corridor:
_WIDTHS = np.linspace(0.1, 0.42, 6)  # from a passage that is walked once to the most walked
_FAULT_LINE, _CROSS_ARM, _FIRST_DOT, _LAST_RING, _RING_LINE = 0.11, 0.19, 0.17, 0.36, 0.13
# In cells:
_DASH_PITCH, _STEP_OUT, _FURTHEST_OUT = 0.25, 1.0, 0.55
_MOST_DASHES = 60  # in one step
_DASH = (0.2, 0.8)  # where a dash begins and ends within its pitch
_CROSS = np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])


@dataclass(frozen=True, eq=False)
class Given:
    """A route as the user gave it. Only a maze can tell what it means."""

    answer: Any


class Walk(NamedTuple):
    """The positions that a route visits, and their cells: -1 where the maze has none."""

    places: Ints
    cells: Ints


class Drawn(NamedTuple):
    """A route's layers. Only the crosses go over the maze's own signs."""

    lines: list[Layer]
    ring: list[Layer]
    crosses: list[Layer]


def text_in(file: files.PathLike) -> str:
    return files.read_bytes(file).decode("utf-8-sig", errors="replace")


def _as_route(value: Any) -> Given:
    if isinstance(value, os.PathLike):
        value = text_in(value)
    if isinstance(value, str):
        value = _without_other_columns(value)
    if hasattr(value, "columns"):
        value = _from_table(value)
    if isinstance(value, Iterator):
        value = list(value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and _are_whole(value):
        value = value.astype(np.int64)  # as an agent's observations often are
    if not isinstance(value, Sized) or getattr(value, "ndim", 1) == 0:
        raise TypeError
    return Given(value)


def _position_columns(headings: Iterable[Any]) -> list[Any]:
    """The headings that name x, y and any floor, in that order; none, if there are no such."""
    names = {str(name).strip().lower(): name for name in headings}
    for axes in (("x", "y"), ("column", "row"), ("col", "row")):
        if names.keys() >= set(axes):
            return [names[one] for one in (*axes, "floor") if one in names]
    return []


def _from_table(table: Any) -> Array:
    """The positions in a DataFrame."""
    columns = _position_columns(table.columns)
    return np.asarray(table[columns] if columns else table)


def _without_other_columns(text: str) -> str:
    """The positions in a CSV text whose headings name their columns; or else the text."""
    lines = tables.lines_in(text.strip())
    for above, line in enumerate(lines[: tables.MOST_ABOVE_A_HEADING]):
        for separator in ",;\t":
            headings = line.replace('"', "").split(separator)
            if columns := _position_columns(headings):
                places = [headings.index(name) for name in columns]
                rows = tables.split_at(separator, lines[above + 1 :])
                return "\n".join(",".join(map(row.cell, places)) for row in rows)
    return text


def _are_whole(numbers: Floats) -> bool:
    return bool(((numbers == numbers.round()) & (np.abs(numbers) < 2**31)).all())


ROUTE = Option(
    "route",
    "A walk to draw, right or wrong: moves such as RRDD, positions, or a file of them.",
    "moves such as RRDD, or positions",
    _as_route,
    annotation="str | PathLike[str] | ArrayLike | Iterable[Any]",
).shown("Route to draw", none="RRDD, or 0,0 1,0 1,1")


def walk_on(plan: Plan, route: Given) -> Walk:
    """The route's walk, without the steps on which it stood still."""
    if not len(route.answer):
        return Walk(np.empty((0, len(plan.grid.axes)), int), np.empty(0, int))
    try:
        places = answers.places_of(plan, route.answer)
    except answers.UnreadableError as error:
        raise MazeError("cannot draw the {@route}: {cause}", "route", cause=error) from error
    places = places[np.diff(places, axis=0, prepend=places[:1] + 1).any(axis=1)]
    return Walk(places, plan.grid.numbers(places))


def layers(plan: Plan, look: Values, corridors: Walled) -> Drawn:
    """The layers of the look's walk, if it has one."""
    walk: Walk | None = look.get("walk")
    if walk is None or not len(walk.cells):
        return Drawn([], [], [])
    cells, room, colour = walk.cells, corridors.room, _colour_for(look)
    points, sides = _points(plan.grid, walk, corridors), _sides(plan.grid, cells)
    is_sound = plan.is_open(cells[:-1], sides)
    lines = _sound_steps(plan.grid, cells, is_sound, colour, corridors)
    lines.append(
        Layer("route.first", parts.disc(points[0], _FIRST_DOT * room), colour, filled=True)
    )
    stretches, crosses = _faults(plan.grid, cells, points, sides, ~is_sound)
    crosses = np.vstack((crosses, points[_breaches(plan, cells, is_sound)]))
    warning = _FAULT_ON_DARK if style.has_dark_floor(look) else _FAULT_COLOUR
    arms = (crosses[:, None] + _CROSS * _CROSS_ARM * room).reshape(-1, 2)
    lines.append(Layer("route.faults", _dashed(stretches), warning, _FAULT_LINE * room, cap="butt"))
    ring = Layer("route.last", parts.disc(points[-1], _LAST_RING * room), colour, _RING_LINE * room)
    return Drawn(
        lines, [ring], [Layer("route.crosses", Paths.pairs(arms), warning, _FAULT_LINE * room)]
    )


def _colour_for(look: Values) -> str:
    """The route's usual colour, unless the solution or a heat map has one like it."""
    if "heat" in look:
        return _ON_A_HEAT_MAP
    ours, theirs = (list(bytes.fromhex(one[1:])) for one in (_COLOUR, look["solution_color"]))
    return _OTHER_COLOUR if np.linalg.norm(np.subtract(ours, theirs)) < _TOO_ALIKE else _COLOUR


def _sides(grid: Grid, cells: Ints) -> Ints:
    """The side by which each step leaves its cell, or -1 if it does not join two neighbours."""
    is_within = (cells[:-1] >= 0) & (cells[1:] >= 0)
    sides = np.full(len(is_within), -1)
    sides[is_within] = grid.topology.sides_to(cells[:-1][is_within], cells[1:][is_within])
    return sides


def _points(grid: Grid, walk: Walk, corridors: Walled) -> Floats:
    """Where each position is drawn. One that is outside the maze stays within the margin."""
    is_inside = walk.cells >= 0
    points = np.full((len(is_inside), 2), -_FURTHEST_OUT)
    distinct, which = np.unique(walk.cells[is_inside], return_inverse=True)
    if len(distinct):
        points[is_inside] = corridors.places(distinct)[which]
    if grid.has_tiles:
        points[~is_inside] = walk.places[~is_inside] + 0.5
    elif len(distinct):
        # Other grids have no place for it, so it stands beside the last cell that the walk was in.
        latest = np.maximum.accumulate(
            np.where(is_inside, np.arange(len(points)), is_inside.argmax())
        )
        anchors = latest[~is_inside]
        ways = (walk.places[~is_inside] - walk.places[anchors])[:, :2].astype(float)
        if grid.is_round:
            hubs = walk.cells[anchors] - walk.cells[anchors] % grid.storey.size
            ways = points[anchors] - grid.geometry.centres(hubs)
        ways[~ways.any(axis=1)] = (0, -1)
        points[~is_inside] = points[anchors] + _STEP_OUT * ways / np.hypot(*ways.T)[:, None]
    within: Floats = points.clip(-_FURTHEST_OUT, np.add(grid.geometry.extent, _FURTHEST_OUT))
    return within


def _sound_steps(
    grid: Grid, cells: Ints, is_sound: Bools, colour: str, corridors: Walled
) -> list[Layer]:
    """The steps that follow passages: in lanes with arrows, or else thicker where most walked."""
    if not is_sound.any():
        return []
    steps = np.column_stack((cells[:-1], cells[1:]))[is_sound].astype(np.int64)
    codes, counts = np.unique(np.sort(steps) @ (grid.size, 1), return_counts=True)
    runs = np.flatnonzero(np.diff(is_sound, prepend=False, append=False)).reshape(-1, 2)
    is_short = len(runs) <= _MOST_RUNS_IN_LANES and len(steps) <= _MOST_STEPS_IN_LANES
    if is_short and counts.max() <= _MOST_LANES:
        return _in_lanes(grid, [cells[first : last + 1] for first, last in runs], colour, corridors)
    shares = np.log(counts) / np.log(max(counts.max(), _MOST_LANES))
    bands, found = np.rint(shares * (len(_WIDTHS) - 1)).astype(int), []
    for band in np.unique(bands).tolist():
        here, there = np.divmod(codes[bands == band], grid.size)
        lines = _spokes(grid, np.append(here, there), np.append(there, here), corridors)
        found.append(Layer(f"route.{band}", lines, colour, _WIDTHS[band] * corridors.room))
    return found


def _spokes(grid: Grid, cells: Ints, others: Ints, corridors: Walled) -> Paths:
    """A line from each cell to its passage to another. In a long cell it keeps off the walls."""
    stops = [
        corridors.places(cells),
        parts.middles(grid, cells, grid.topology.sides_to(cells, others)),
    ]
    if grid.geometry.has_long_cells and not isinstance(corridors, Inset):
        stops.insert(1, parts.porches(grid, cells, others))
    points = np.hstack(stops).reshape(-1, 2)
    return Paths(points, np.zeros(len(points)), np.arange(len(points)) % len(stops) == 0)


def _in_lanes(grid: Grid, runs: list[Ints], colour: str, corridors: Walled) -> list[Layer]:
    is_inset = isinstance(corridors, Inset)
    drawn = [walks.layers(grid, run, colour, corridors.room, is_inset) for run in runs]
    for run, (line, _) in zip(runs, drawn, strict=True):  # lanes stop short, and would leave gaps
        line.paths.points[[0, -1]] = corridors.places(run[[0, -1]])
    return [
        replace(alike[0], name=name, paths=Paths.together([one.paths for one in alike]))
        for name, alike in zip(("route", "route.arrows"), zip(*drawn, strict=True), strict=True)
    ]


def _halves(grid: Grid, here: Ints, there: Ints, tails: Floats, heads: Floats) -> Floats:
    """Four points a step: to the side of one cell, and on from that of the other.

    The two sides lie apart at a seam, a stair or a bridge.
    """
    leaving = parts.middles(grid, here, grid.topology.sides_to(here, there))
    entering = parts.middles(grid, there, grid.topology.sides_to(there, here))
    return np.stack((tails, leaving, entering, heads), axis=1)


def _faults(
    grid: Grid, cells: Ints, points: Floats, sides: Ints, is_faulty: Bools
) -> tuple[Floats, Floats]:
    """The two ends of each stretch of the faulty steps, and the places of their crosses."""
    walled, loose = np.flatnonzero(is_faulty & (sides >= 0)), np.flatnonzero(sides < 0)
    halves = _halves(grid, cells[walled], cells[walled + 1], points[walled], points[walled + 1])
    leaps = np.stack((points[loose], points[loose + 1]), axis=1)
    touches_the_maze = (cells[loose] >= 0) | (cells[loose + 1] >= 0)
    crosses = [halves[:, 1], leaps[touches_the_maze].mean(axis=1)]
    if (cells < 0).all():
        crosses.append(points[:1])
    stretches = np.vstack((halves.reshape(-1, 2, 2), leaps))
    return np.unique(stretches, axis=0), np.unique(np.vstack(crosses), axis=0)


def _breaches(plan: Plan, cells: Ints, is_sound: Bools) -> list[int]:
    """The place in the walk, if any, where it first meets a hazard or a lock with no key."""
    sound_steps = int(np.append(is_sound, False).argmin())
    breach = rules.first_breach(plan, cells[: sound_steps + 1]) if sound_steps else None
    return [breach[0]] if breach else []


def _dashed(stretches: Array) -> Paths:
    tails, spans = stretches[:, 0], stretches[:, 1] - stretches[:, 0]
    counts = np.rint(np.hypot(*spans.T) / _DASH_PITCH).clip(1, _MOST_DASHES).astype(int)
    owners = np.repeat(np.arange(len(counts)), counts)
    shares = (places_within(counts)[:, None] + _DASH) / counts[owners, None]
    ends = tails[owners, None] + spans[owners, None] * shares[..., None]
    return Paths.pairs(ends.reshape(-1, 2))
