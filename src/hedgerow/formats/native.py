"""Hedgerow's own JSON file, which holds any maze whole. See docs/formats.md."""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from hedgerow import grids
from hedgerow.analysis import rooms, rules
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.spec import Format, asked_solution
from hedgerow.generation import clashes, recipe
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid, items
from hedgerow.grids import art as arts
from hedgerow.grids.plan import Plan, checked
from hedgerow.support import limits
from hedgerow.support.arrays import Array
from hedgerow.support.errors import MazeError, damaged, quoted
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, as_int, choice, position

NAME = "hedgerow-maze"
VERSION = 3  # a file has the lowest version that holds it
# 0.1.0 would pass over these fields, and flatten the maze.
_NEW_IN_2 = {"wrap", "weave", "floors", "outline"}
# 0.2.0 would call a file with such a grid damaged, and would drop any items or art.
_GRIDS_NEW_IN_3 = {"contour"}

CUT_SHORT = Message("this maze's data is damaged or cut short")
_GRID = re.compile(
    rb'"grid":\s*"\w+",\s*"width":\s*\d{1,9},\s*"height":\s*\d{1,9}[^\[{}]*?(?=,\s*"start")'
)
_ABSENT = ord(".")
_DIGITS = np.frombuffer(b"0123456789abcdef", np.uint8)
_VALUES = np.full(256, 255, np.uint8)
_VALUES[_DIGITS] = _VALUES[np.frombuffer(b"0123456789ABCDEF", np.uint8)] = range(16)
_VALUES[_ABSENT] = 0


def write(maze: MazeData, options: Values, lists_rooms: bool = True) -> bytes:
    plan, grid = maze.plan, maze.plan.grid
    text = str(maze.recipe) if maze.recipe else None
    head: dict[str, Any] = {
        "format": NAME,
        "version": _version_for(plan),
        "recipe": text,
        "recipe_check": text and _check(plan, text),
        **grid.parameters(),
        "start": None if plan.start is None else grid.position(plan.start),
        "finish": None if plan.finish is None else grid.position(plan.finish),
        "doors": [[*grid.position(cell), side] for cell, side in plan.doors],
    }
    if plan.goals:
        head["goals"] = [grid.position(goal) for goal in plan.goals]
    if plan.reveals and not text:
        head["reveals"] = True
    if plan.items:
        head["items"] = [vars(item) for item in rules.described(plan)]
    if art := grid.art:
        head["art"] = {"kind": art.kind, "png": base64.b64encode(art.picture).decode()}
    if lists_rooms and (found := rooms.described(plan, maze.room_areas())):
        left_out = {"cells", "floor"} - set(grid.axes)
        head["rooms"] = [{k: v for k, v in vars(one).items() if k not in left_out} for one in found]
    if (path := asked_solution(maze, options)) is not None:
        head["solution"] = grid.positions(path).tolist()
    with limits.memory_for(8 * grid.size, "writing this maze"):
        fields = "".join(f"  {json.dumps(key)}: {json.dumps(head[key])},\n" for key in head)
        rows = b'",\n    "'.join(_rows(plan))
        return b'{\n%s  "cells": [\n    "%s"\n  ]\n}\n' % (fields.encode(), rows)


def _version_for(plan: Plan) -> int:
    parameters = plan.grid.parameters()
    if plan.items or plan.grid.art or parameters["grid"] in _GRIDS_NEW_IN_3:
        return 3
    return 2 if _NEW_IN_2 & parameters.keys() else 1


def read(text: str) -> MazeData:
    try:
        with limits.memory_for(2 * len(text) + 80 * _count(text, ",[{"), "reading this JSON"):
            document = json.loads(text)
    except MazeError:
        raise
    except json.JSONDecodeError as error:
        fault = Message("this JSON is damaged ({fault})", fault=error.msg)
        raise damaged(error.lineno, error.colno, fault) from error
    except (ValueError, RecursionError) as error:
        raise MazeError("this JSON is not a Hedgerow maze") from error
    if not isinstance(document, dict) or document.get("format") != NAME:
        raise MazeError(
            "this JSON is not a Hedgerow maze: it lacks {field}", field=f'"format": "{NAME}"'
        )
    if document.get("version") not in range(1, VERSION + 1):
        raise MazeError(
            "this file is version {version}, and this Hedgerow reads "
            "up to version {newest}; a newer Hedgerow may open it",
            version=quoted(document.get("version")),
            newest=VERSION,
        )
    try:
        plan = _plan(document)
        areas = _areas(plan.grid, document.get("rooms", ()))
    except limits.TooLargeError:
        raise
    except (KeyError, ValueError, TypeError) as error:
        raise MazeError("this maze file is damaged: {fault}", fault=_fault_in(error)) from error
    written = document.get("recipe")
    # Once walls or endpoints have been edited, the recipe is another maze's.
    if isinstance(written, str) and document.get("recipe_check") == _check(plan, written):
        # The walls stand whatever becomes of the recipe, which may be a newer Hedgerow's.
        # An organic outline is first laid out on a grid of pixels.
        grid = plan.grid
        most = 2000 * grid.width * grid.height if grid.storey.takes_any_outline else 0
        with suppress(MazeError), limits.lowered({limits.CELLS: max(grid.size, most)}):
            made_by = recipe.from_text(written)
            if grid.art:
                made_by = replace(made_by, grid=made_by.grid.with_art(grid.art))
            if made_by.grid == plan.grid:
                return MazeData(replace(plan, grid=made_by.grid, reveals=made_by.reveals), made_by)
            if not made_by.keeps_the_grid and made_by.grid.parameters() == plan.grid.parameters():
                return MazeData(plan, made_by)
    is_tile_map = not written and not areas and _is_like_a_tile_map(plan)
    plan = replace(plan, is_tile_map=is_tile_map, reveals=document.get("reveals") is True)
    return MazeData(plan, kept_rooms=areas)


def _fault_in(error: Exception) -> Message | str:
    """What an error that was raised in reading the fields says is wrong with them."""
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, KeyError):
        return Message("{field} is missing", field=str(error))
    return str(error) or Message("a field is wrong")


def _is_like_a_tile_map(plan: Plan) -> bool:
    """Whether no wall stands between two cells, and no door leads into a cell that is missing."""
    grid, topology = plan.grid, plan.grid.topology
    if not grid.has_tiles or any(topology.linked[cell] >> side & 1 for cell, side in plan.doors):
        return False
    return np.array_equal(plan.open_sides, topology.sides)


def pack(maze: MazeData) -> bytes:
    """The same file compressed, to ride inside a picture or a link."""
    return zlib.compress(write(maze, {}, lists_rooms=not maze.recipe), 1)


def unpack(packed: bytes) -> MazeData:
    """The maze that `pack` compressed.

    Only the cells compress well, so nothing else may unpack to much more than came in.
    """
    spare, inflater = 2**20 + 8 * len(packed), zlib.decompressobj()
    try:
        data = inflater.decompress(packed, spare)
        claim = grids.Claim(json.loads(b"{%s}" % _GRID.findall(data)[0]))
        room = min(2 * claim.most_cells + 10 * claim.rows, limits.FILE_BYTES.in_force)
        with limits.memory_for(3 * room, "unpacking this maze"):
            text = (data + inflater.decompress(inflater.unconsumed_tail, room)).decode()
    except (zlib.error, UnicodeDecodeError, json.JSONDecodeError, IndexError) as error:
        raise MazeError(CUT_SHORT) from error
    if not inflater.eof or _count(text, ",[{") > claim.rows + spare // 2:
        raise MazeError(CUT_SHORT)
    return read(text)


def _count(text: str, characters: str) -> int:
    return sum(map(text.count, characters))


def _check(plan: Plan, recipe_text: str) -> str:
    facts = f"{recipe_text} {plan.grid.name} {plan.grid.width} {plan.start} {plan.finish}"
    facts += "".join(f" {kind} {cell} {label}" for kind, cell, label in plan.items)
    return f"{zlib.crc32(plan.open_sides.data, zlib.crc32(ascii(facts).encode())):08x}"


def _digits_a_cell(grid: Grid) -> int:
    return 1 if max(grid.topology.clockwise) < 4 else 2


def _rows(plan: Plan) -> list[bytes]:
    grid, count = plan.grid, _digits_a_cell(plan.grid)
    digits = _DIGITS[
        plan.open_sides[:, None] if count == 1 else np.column_stack(np.divmod(plan.open_sides, 16))
    ]
    if grid.mask is not None:
        digits[~grid.mask] = _ABSENT
    text = digits.tobytes()
    return [text[first:end] for first, end in pairwise((count * grid.row_starts).tolist())]


def _plan(document: dict[str, Any]) -> Plan:
    known = document.keys() - (_NEW_IN_2 if document["version"] == 1 else set())
    claim = grids.Claim({name: document[name] for name in known})
    rows = document["cells"]
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise MazeError('"cells" must be a list of strings of hex digits')
    digits = np.frombuffer("".join(rows).encode(), np.uint8)
    if len(rows) != claim.rows or not claim.may_have_at_most(len(digits)):
        raise MazeError("the cells do not fill a {grid}", grid=claim)
    clashes.MAZE.check(claim.options)
    grid = claim.grid()
    count = len(digits) // grid.size  # the topology of a grid that is only claimed may be huge
    if not count or len(digits) != _digits_a_cell(grid) * grid.size:
        raise MazeError("the cells do not fill a {grid}", grid=grid)
    values = _VALUES[digits].reshape(-1, count)
    if values.max() > 15:
        raise MazeError('"cells" must be a list of strings of hex digits')
    cells: Array = values[:, 0] if count == 1 else values[:, 0] << 4 | values[:, 1]
    grid = grid.masked(digits[::count] != _ABSENT)
    if art := document.get("art"):
        kind = choice("kind", "", arts.KINDS).parse(art["kind"])
        grid = grid.with_art(arts.Art(kind, base64.b64decode(art["png"], validate=True)))
    start, finish = (
        None if document[end] is None else _cell(grid, end, document[end])
        for end in ("start", "finish")
    )
    doors = tuple((_cell(grid, "doors", at), as_int(side, 0, 7)) for *at, side in document["doors"])
    outer_wall = grid.topology.faces() & ~grid.topology.sides
    if not all(outer_wall[at] >> side & 1 for at, side in doors):
        raise MazeError("a door is not in the outer wall")
    goals = tuple(_cell(grid, "goals", goal) for goal in document.get("goals", ()))
    plan = Plan(grid, checked(grid, cells), start, finish, doors, goals)
    return replace(plan, items=_items(plan, document.get("items", ())))


def _items(plan: Plan, listed: Any) -> tuple[items.Placed, ...]:
    placed: list[items.Placed] = []
    for one in listed:
        kind = choice("kind", "", items.MOST).parse(one["kind"])
        label = str(one["label"]).upper()
        if label not in items.labels_for(kind):
            raise MazeError(
                "{label} cannot be the label of a {kind}", label=quoted(one["label"]), kind=kind
            )
        new = items.Placed(kind, _cell(plan.grid, "items", one["position"]), label)
        if any(old.cell == new.cell or (old.kind, old.label) == (kind, label) for old in placed):
            raise MazeError("two items have the same cell, or the same kind and label")
        placed.append(new)
    starts = items.cells_of(placed, items.START)
    has_its_ends = None not in (plan.start, plan.finish) and not plan.goals
    if (placed and not has_its_ends) or (starts and plan.start not in starts):
        raise MazeError("a maze with items needs one finish, and a start among any that it lists")
    return tuple(placed)


def _cell(grid: Grid, field: str, value: Any) -> int:
    """The cell at a position that is written in one of the file's fields."""
    try:
        place = tuple(position(field, "").parse(value))
    except (MazeError, TypeError) as error:
        raise MazeError(
            '{value} in "{field}" is not a position', value=quoted(value), field=field
        ) from error
    return grid.cell(place)


def _areas(grid: Grid, listed: Any) -> tuple[rooms.Area, ...]:
    areas, cells_left = [], grid.cell_count
    for one in listed:
        place = [one[axis] for axis in grid.axes]
        width, height = as_int(one["width"], 1), as_int(one["height"], 1)
        area = (_cell(grid, "rooms", place), width, height)
        cells_left -= width * height
        if cells_left < 0:
            raise MazeError("the rooms are larger than the maze")
        try:
            is_inside = bool(grid.topology.members[rooms.cells_of(grid, area)].all())
        except IndexError:
            is_inside = False
        if not is_inside:
            raise MazeError("a room is not within the maze")
        areas.append(area)
    return tuple(areas)


FORMATS = (
    Format(
        "json", "Hedgerow JSON", "json", "application/json", write, (SOLUTION,), keeps_items=True
    ),
)
