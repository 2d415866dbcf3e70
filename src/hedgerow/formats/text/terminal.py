"""Mazes to look at in a terminal. These are not files to read back."""

import re

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.drawing import items, style
from hedgerow.drawing.layers import draw
from hedgerow.formats.text import posts
from hedgerow.formats.text.characters import code_points, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids import tiles as t
from hedgerow.grids.items import HAZARD, KEY, MOST, TREASURE
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import places_within
from hedgerow.support.errors import MazeError

_TUBE_WALL = 0.2  # cells
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_COLOURS = {"S": "1;32", "E": "1;31", "·+": "2", f"[{_HEAVY[1:]}]+": "36"}
_LAYER_COLOURS = {"walls": "0", "solution": "36", "start": "1;32", "finish": "1;31"}
# A tube's floor rubs out the middle of its outline.
_INKS = {role: ink for ink, role in enumerate(["tube", *_LAYER_COLOURS])} | {"labels": 1}
_DOTS_A_CELL = 8
_WIDEST_CELL = 4  # columns
_SIGNS, _FINISH_AMONG_ITEMS = {TREASURE: "$", HAZARD: "!"}, "*"  # E may be an item's letter


def plain(maze: MazeData, solution: bool) -> str:
    """The maze at full size and with no colours, for `print` and for a pipe."""
    plan = maze.plan
    if not plan.grid.has_tiles:
        return dots(plan, solution) + _legend(plan)
    if plan.items:
        return _boxes(plan, solution, False, _WIDEST_CELL * plan.grid.width + 1) + _legend(plan)
    return posts.write(posts.BOX, maze, {"solution": solution}).decode()


def fitted(plan: Plan, solution: bool, coloured: bool, columns: int) -> str:
    """The clearest view that fits a terminal."""
    if plan.grid.has_tiles and 2 * plan.grid.width < columns:
        return _boxes(plan, solution, coloured, columns) + _legend(plan)
    return dots(plan, solution, coloured, dots_a_cell(plan.grid, columns)) + _legend(plan)


def dots_a_cell(grid: Grid, columns: int) -> int:
    """The scale at which a grid fits. Too wide a grid is refused, as wrapped lines show nothing."""
    fitting = int((2 * columns - 4) / (grid.geometry.extent[0] + 2))
    if fitting < (2 if grid.has_tiles else 3):
        raise MazeError(
            "a {grid} is too wide for this terminal; save it with -o maze.png, or widen the window",
            grid=grid,
        )
    return min(fitting, _DOTS_A_CELL)


def dots(plan: Plan, solution: bool, coloured: bool = False, scale: int = _DOTS_A_CELL) -> str:
    """Any grid, sketched in Braille dots."""
    wall = _TUBE_WALL if style.is_inset(plan.grid, {}) else 0
    drawing = draw(plan, {"solution": solution} | style.LINES_ONLY, wall)
    across, down = (int(length * scale) // 4 * 4 + 4 for length in drawing.size)
    inks = np.zeros((down, across), np.uint8)
    for layer in drawing.layers:
        line = layer.paths.flattened(0.02).placed(scale, scale + 0.5, scale + 0.5)
        tails, heads = line.points[:-1][~line.begins[1:]], line.points[1:][~line.begins[1:]]
        counts = np.abs(heads - tails).max(axis=1, initial=0).astype(int) + 2
        share = places_within(counts) / np.repeat(counts - 1, counts)
        x, y = (
            np.repeat(tails, counts, 0) + np.repeat(heads - tails, counts, 0) * share[:, None]
        ).T
        if (ink := _INKS.get(layer.role)) is None:
            continue
        radius = layer.width * scale / 2 if layer.role in ("walls", "tube") else 0
        for dx, dy in np.argwhere(np.hypot(*np.mgrid[-4:5, -4:5]) <= radius) - 4:
            inks[y.astype(int) + dy, x.astype(int) + dx] = ink
    blocks = (
        inks.reshape(down // 4, 4, across // 2, 2).transpose(0, 2, 1, 3).reshape(-1, across // 2, 8)
    )
    codes = 0x2800 + (blocks > 0) @ (1, 8, 2, 16, 4, 32, 64, 128)
    for cell, mark in _marks(plan).items():
        x, y = (plan.grid.geometry.centres(np.array([cell]))[0] + 1) * scale + 0.5
        codes[int(y) // 4, int(x) // 2] = ord(mark)
    text = to_text(codes).decode()
    if not coloured:
        return text
    paints = [f"\x1b[{colour}m%s\x1b[0m" for colour in _LAYER_COLOURS.values()]
    top = np.pad(blocks.max(axis=2), ((0, 0), (0, 1))).reshape(-1).tolist()
    return "".join(
        paints[ink - 1] % one if ink > 1 else one for ink, one in zip(top, text, strict=True)
    )


def _marks(plan: Plan) -> dict[int, str]:
    """The character for each cell that a task marks."""
    marks = {} if not plan.items or plan.finish is None else {plan.finish: _FINISH_AMONG_ITEMS}
    for kind, cell, label in plan.items:
        marks[cell] = _SIGNS.get(kind) or (label.lower() if kind == KEY else label)
    return marks


def _legend(plan: Plan) -> str:
    """A task's instruction, and what its marks stand for."""
    if not plan.items:
        return ""
    marks = _marks(plan)
    firsts = {item.kind: marks[item.cell] for item in reversed(plan.items)}
    meanings = [f"{firsts[kind]} {kind}" for kind in MOST if kind in firsts]
    return f"{items.instruction(plan)}\n{', '.join(meanings)}, {_FINISH_AMONG_ITEMS} finish\n"


def _boxes(plan: Plan, solution: bool, coloured: bool, width: int) -> str:
    """The square grid in box drawing: as wide as fits, with the solution as a coloured line."""
    columns = min(max((width - 1) // plan.grid.width, 2), _WIDEST_CELL)
    tiles = t.mark(t.outlined(plan), plan, None)
    codes = posts.characters(tiles, posts.BOX, columns)
    for cell, mark in _marks(plan).items():
        x, y = plan.grid.position(cell)
        codes[2 * y + 1, columns * x + columns // 2] = ord(mark)
    if solution:
        rows, tile_columns = t.along(plan.grid, endpoints.solution(plan))
        places = tile_columns // 2 * columns + tile_columns % 2 * (columns // 2)
        line = np.zeros(codes.shape, bool)
        left, right = np.minimum(places[:-1], places[1:]), np.maximum(places[:-1], places[1:])
        for step in range(columns):
            line[rows[1:], np.minimum(left + step, right)] = True
        line[rows, places] = True
        free = line & (codes == ord(" "))
        codes[free] = code_points(_HEAVY)[t.arms(line)[free]]
    text = to_text(codes).decode()
    if not coloured:
        return text
    for pattern, colour in _COLOURS.items():
        text = re.sub(pattern, f"\x1b[{colour}m\\g<0>\x1b[0m", text)
    return text
