"""Geometry for the page, which only paints it. Lengths are in cells."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hedgerow.analysis import endpoints, routes
from hedgerow.drawing import items, style
from hedgerow.drawing.film import Film
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.layers import draw
from hedgerow.drawing.teaching import instructions, question_list
from hedgerow.formats.image import svg
from hedgerow.grids.items import KEY, START, Placed, of_kind
from hedgerow.grids.plan import Plan
from hedgerow.story import looks
from hedgerow.story.board import LIVE, NUMBERS, SPENT, TONES
from hedgerow.support import languages, limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import NoPathError
from hedgerow.support.options import Values, lines_of

WALL, _QUIZ_WALL = 0.125, 0.05
_ARROW, _QUIZ_ARROW = 1, 0.4  # in cells, however many there are: the page enlarges arrows itself
_POINTS_A_PART = 2000  # small parts draw faster, and those out of view can be skipped
_MOST_TONES_AN_ENTRY = 7  # of the legend


def scene(plan: Plan, look: Values) -> Values:
    """A still picture of a maze, as layers of paths."""
    arrow = _QUIZ_ARROW if look.get("quiz") else _ARROW
    grid, look = plan.grid, look | {"arrow_length": arrow}
    start, finish = (None if c is None else grid.position(c) for c in (plan.start, plan.finish))
    rivals = [item.label for item in of_kind(plan.items, START)]
    return {
        "grid": grid.name,
        "width": grid.width,
        "height": grid.height,
        "cells": grid.cell_count,
        "extent": grid.geometry.extent,
        "margin": style.margin_for(grid, look),
        "isOnWhite": grid.art is not None or bool(look.get("quiz")),
        "start": "/".join(rivals) or start,  # the true one among several stays a secret
        "finish": finish,
        "itemKinds": sorted({item.kind for item in plan.items}),
        "instruction": "\n".join(lines_of(instructions.text_for(plan, look))),
        "blanks": [one if look.get("solution") else "" for one in instructions.hidden_word(look)],
        "questions": question_list.as_text(plan, look),
        "layers": [
            _layer(layer) | _place(plan, layer) for layer in draw(plan, look, wall_for(look)).layers
        ],
    }


def wall_for(look: Values) -> float:
    return _QUIZ_WALL if look.get("quiz") else WALL


def _place(plan: Plan, layer: Layer) -> Values:
    """Where a mark's or an item's layer stands, and which part of which item it is."""
    if layer.role == "item":
        name, _, part = layer.name.removeprefix("item.").partition(".")
        item = next(one for one in plan.items if f"{one.kind}-{one.label}" == name)
        return _anchor(plan, item.cell) | {"item": item._asdict() | {"part": part}}
    start = None if of_kind(plan.items, START) else plan.start
    finish = None if plan.goals else plan.finish
    return _anchor(plan, {"start": start, "finish": finish}.get(layer.name))


def _anchor(plan: Plan, cell: int | None) -> Values:
    """The point about which the page enlarges a mark that would be too small to find."""
    centres = plan.grid.geometry.centres
    return {} if cell is None else {"anchor": centres(np.array([cell]))[0].tolist()}


def _layer(layer: Layer) -> Values:
    pieces = svg.in_parts(layer.paths, _POINTS_A_PART) if layer.width else [layer.paths]
    return {
        **{
            key: getattr(layer, key) for key in ("role", "colour", "width", "filled", "cap", "rule")
        },
        "picture": layer.picture and base64.b64encode(layer.picture).decode(),
        "parts": [
            {
                "data": svg.path_data(part),
                "box": [*part.points.min(axis=0).tolist(), *part.points.max(axis=0).tolist()],
            }
            for part in pieces
        ],
    }


def board(plan: Plan, look: Values) -> Values:
    """Every cell's outline, and where each of its sides lies and leads."""
    grid = plan.grid
    limits.ANIMATED_CELLS.check(grid.size, "width")
    cells, topology = np.arange(grid.size), grid.topology
    members = np.flatnonzero(topology.members)
    tails, heads, owners, sides = grid.outlines(members)
    ends = map(grid.geometry.corner_points, (tails, heads))
    middles = [grid.side_points(cells, side)[1] for side in topology.clockwise]
    steps = None if plan.finish is None else routes.distances(plan, plan.finish)
    return {
        "extent": grid.geometry.extent,
        "wall": WALL,
        "sharp": grid.geometry.sharp,
        "sides": grid.topology.clockwise,
        "tube": style.tube_for(grid) if style.is_inset(grid, look) else 0.0,
        "links": {kind.value: packed(topology.sides_of(kind), "uint8") for kind in topology.kinds},
        "open": packed(plan.open_sides, "uint8"),
        "centres": packed(grid.geometry.centres(cells), "float32"),
        "middles": packed(np.stack(middles, axis=1), "float32"),
        "firstLines": packed(members[owners].searchsorted(np.arange(grid.size + 1)), "int32"),
        "lines": packed(np.column_stack((*ends, grid.geometry.bends(tails, heads))), "float32"),
        "lineSides": packed(sides, "uint8"),
        "neighbours": packed(grid.topology.neighbour_table()[:, grid.topology.clockwise], "int32"),
        "start": plan.start,
        "stepsToFinish": None if steps is None else packed(steps, "int32"),
        "fewestSteps": None if steps is None else _fewest_steps(plan, steps),
        "items": [_item(item) for item in plan.items],
    }


def _fewest_steps(plan: Plan, steps_to_finish: Ints) -> int | None:
    """The length of a shortest walk that keeps the rules, if there is one."""
    if not plan.items:
        steps = -1 if plan.start is None else int(steps_to_finish[plan.start])
        return None if steps < 0 else steps
    try:
        return len(endpoints.solution(plan)) - 1
    except NoPathError:
        return None


def _item(item: Placed) -> Values:
    return item._asdict() | ({"colour": items.COLOURS[item.label]} if item.kind == KEY else {})


def film(reel: Film) -> Values:
    """The steps of an animation, with its colours and its legend."""
    story = reel.story
    return {
        **{
            name: packed(getattr(story, name), "int32")
            for name in ("beginning", "targets", "values")
        },
        "steps": {name: packed(column, "int32") for name, column in story.steps().items()},
        "beats": packed(reel.beats, "int32"),
        "title": reel.title,
        "lines": list(story.lines),
        "listed": list(reel.listed.items()),
        "tones": [tone.colour for tone in story.tones],
        "marks": [{"shape": mark.shape, "colour": mark.colour} for mark in story.marks],
        "threads": [[SPENT, looks.SPENT_THREAD], [LIVE, looks.LIVE_THREAD]],
        "roles": {
            name: story.tones[getattr(looks, name.upper())]
            for name in ("unvisited", "done", "cursor")
        },
        "ages": [story.tones[tone] for tone in story.ages],
        "scanOrder": packed(story.scan_order, "int32"),
        "scanTones": {story.tones[old]: story.tones[new] for old, new in story.scan_tones.items()},
        "legend": _legend(reel),
    }


def words() -> Values:
    """What the page needs to speak the language in force."""
    return {
        "language": languages.spoken(),
        "messages": languages.messages(),
        # For counts up to 199; a larger one has the form of 100 and its last two digits.
        "pluralForms": list(map(languages.plural_form(languages.spoken()), range(200))),
    }


def _legend(reel: Film) -> list[Values]:
    """The legend of all that ever shows. An entry has `tones`, a `line`'s colour or a `text`."""
    story = reel.story
    planes = np.array(story.targets) // story.grid.size
    shown = _tones_shown(reel, planes)
    tones: dict[str, list[int]] = {tone.meaning: [] for tone in story.tones}
    for tone, index in story.tones.items():
        if index in shown:
            tones[tone.meaning].append(index)
    entries: list[Values] = [
        {"meaning": meaning, "tones": found[:_MOST_TONES_AN_ENTRY]}
        for meaning, found in tones.items()
        if found
    ]
    for mark in story.marks:
        text = "▶" if mark.shape == "arrow" else None
        entries.append({"meaning": mark.meaning, "line": mark.colour, "text": text})
    threads = {LIVE: looks.LIVE_THREAD, SPENT: looks.SPENT_THREAD}
    for thread, meaning in story.thread_meanings.items():
        entries.append({"meaning": meaning, "line": threads[thread]})
    if (planes == NUMBERS).any():
        entries.append({"meaning": story.number_meaning, "text": "123"})
    return [entry for entry in entries if entry["meaning"]]


def _tones_shown(reel: Film, planes: Ints) -> set[int]:
    """The tones that some cell has at some step. `planes` has the plane of each change."""
    story, steps = reel.story, reel.story.steps()
    shown = set(np.unique(np.array(story.values)[planes == TONES]).tolist())
    shown.update(story.beginning[TONES, story.grid.topology.members].tolist())
    shown.update(story.tones[tone] for tone in story.ages)
    if steps["scanned"].any():
        shown.update(story.tones[tone] for tone in story.scan_tones.values())
    if (steps["cursor"] >= 0).any():
        shown.add(story.tones[looks.CURSOR])
    return shown


def packed(array: ArrayLike, kind: str) -> dict[str, Any]:
    return {"packed": kind, "data": base64.b64encode(np.asarray(array, kind).tobytes()).decode()}
