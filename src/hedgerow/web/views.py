"""Geometry for the page, which only paints it. Lengths are in cells."""

import base64
from typing import Any

import numpy as np

from hedgerow.analysis import routes
from hedgerow.drawing import film as films
from hedgerow.drawing.layers import Layer, draw
from hedgerow.formats.image import svg
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Array
from hedgerow.support.options import Values

WALL = 0.125
_POINTS_A_PART = 2000  # small parts draw faster, and those out of view can be skipped


def scene(plan: Plan, look: Values) -> Values:
    grid = plan.grid
    start, finish = (None if c is None else grid.position(c) for c in (plan.start, plan.finish))
    return {
        "grid": grid.name,
        "width": grid.width,
        "height": grid.height,
        "cells": grid.cell_count,
        "extent": grid.geometry.extent,
        "start": start,
        "finish": finish,
        "layers": [_layer(layer) for layer in draw(plan, look, WALL).layers],
    }


def _layer(layer: Layer) -> Values:
    parts = svg.in_parts(layer.paths, _POINTS_A_PART) if layer.width else [layer.paths]
    return {
        **{key: getattr(layer, key) for key in ("name", "colour", "width", "filled", "sharp")},
        "parts": [
            {
                "data": svg.path_data(part),
                "box": [*part.points.min(axis=0).tolist(), *part.points.max(axis=0).tolist()],
            }
            for part in parts
        ],
    }


def board(plan: Plan) -> Values:
    """Every cell's sides, clockwise, and what lies beyond each."""
    grid = plan.grid
    limits.ANIMATED_CELLS.check(grid.size, "width")
    cells, lines, neighbours = np.arange(grid.size), [], []
    for side in grid.topology.clockwise:
        tails, heads = grid.geometry.side_corners(cells, side)
        ends = grid.geometry.corner_points(tails), grid.geometry.corner_points(heads)
        lines.append(np.column_stack((*ends, grid.geometry.bends(tails, heads))))
        neighbours.append(
            np.where(grid.topology.sides >> side & 1, grid.topology.neighbours(cells, side), -1)
        )
    steps = None if plan.finish is None else routes.distances(plan, plan.finish)
    return {
        "extent": grid.geometry.extent,
        "wall": WALL,
        "sharp": grid.geometry.sharp,
        "sides": grid.topology.clockwise,
        "faces": _packed(grid.topology.faces() * grid.topology.members, "uint8"),
        "open": _packed(plan.open_sides, "uint8"),
        "centres": _packed(grid.geometry.centres(cells), "float32"),
        "lines": _packed(np.stack(lines, axis=1), "float32"),
        "neighbours": _packed(np.column_stack(neighbours), "int32"),
        "start": plan.start,
        "stepsToFinish": None if steps is None else _packed(steps, "int32"),
    }


def film(recipe: Recipe) -> Values:
    reel = films.shoot(recipe)
    size = recipe.grid.size
    used = {*np.unique(reel.values[reel.targets < size]).tolist(), reel.beginning[0], films.CURSOR}
    used = {min(tone, films.FIRST_SET) for tone in used}
    used |= {films.SCANNED} if (reel.spans >= 0).any() else set()
    return {
        **{n: _packed(getattr(reel, n), "uint8") for n in ("beginning", "values")},
        **{n: _packed(getattr(reel, n), "int32") for n in ("targets", "ends", "cursors", "spans")},
        "lines": _packed(reel.lines, "int8"),
        "positions": _packed(recipe.grid.positions(np.arange(size)), "int32"),
        "title": recipe.algorithm.title,
        "captions": reel.captions,
        "tones": films.TONES,
        "roles": {
            "unvisited": films.UNVISITED,
            "done": films.DONE,
            "scanned": films.SCANNED,
            "cursor": films.CURSOR,
        },
        "legend": [[tone, name] for tone, name in films.LEGEND.items() if tone in used],
    }


def _packed(array: Array, kind: str) -> dict[str, Any]:
    return {"packed": kind, "data": base64.b64encode(array.astype(kind).tobytes()).decode()}
