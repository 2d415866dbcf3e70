"""The book's own puzzles on its cover, in colour whatever the inside is printed in."""

from dataclasses import replace

import numpy as np

from hedgerow.book import inks
from hedgerow.book.cover.wrap import CREAM, DARK_INK, ROUTE, Wrap
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.formats.print.paper import Box
from hedgerow.grids import LinkKind
from hedgerow.support import images
from hedgerow.support.arrays import Floats
from hedgerow.support.colours import HALF_CLEAR

_START, _FLOOR = "#2b9348", "#ffeab8"
_CORNER, _PADDING = 1 / 22, 0.03  # shares of a card's width
_WITHIN_A_DISC = 0.94  # of its radius
_STEPS_TO_THE_MIDDLE, _SAMPLES = 60, 64  # the second, along each side of a picture

# The puzzle on the front scores 1 for each attraction, and up to 1 for its number of cells.
_MERIT_OF_FILLING_THE_ROOM, _MERIT_IF_ILLUSTRATED = 3, 9
_DEMERIT_IF_TURNED = 20  # more than all the merits together
_RUNNERS_UP, _FULLEST_FIGURE = 6, 0.9  # the second is a share of the box round it
_BEST_CELL_COUNTS = (150, 900)  # fewer look bare, and more are too fine to see from afar


def centrepiece(wrap: Wrap, room: Box, is_round: bool = False) -> None:
    """Draw the user's art, or else the best-looking puzzle, in a box or the disc within it."""
    if art := wrap.book.order.values["cover_art"]:
        picture = art[0].picture(max(room.width, room.height))
        if is_round:
            room = room.inset(room.width * (1 - max(picture.size) / np.hypot(*picture.size)) / 2)
        wrap.paper.picture(images.as_png(picture), room.fitted(*picture.size))
        return
    puzzle = _showpiece(wrap.book.puzzles, room, is_round)
    is_solved = not puzzle.maze.plan.reveals  # that is a surprise
    if wrap.book.is_for_children:  # the cover's own characters take the place of its icons
        puzzle = replace(puzzle, look=puzzle.look | {"start_icon": None, "finish_icon": None})
    drawing, cell = _in_colour(wrap, puzzle, room, is_solved)
    if is_round:
        middle, radius = _smallest_disc(drawing)
        cell = _WITHIN_A_DISC * room.width / 2 / radius
        across, down = (np.divide(drawing.extent, 2) - middle) * cell
        room = room._replace(left=room.left + across, top=room.top + down)
    wrap.paper.paint(drawing, room, cell)


def card(wrap: Wrap, box: Box) -> Box:
    """Draw a card, and return the room on it."""
    wrap.paper.panel(box, CREAM, _CORNER * box.width)
    return box.inset(_PADDING * min(box.width, box.height))


def sample(wrap: Wrap, puzzle: Puzzle, box: Box) -> None:
    """Draw a puzzle unsolved, on a card."""
    room = card(wrap, box)
    drawing, cell = _in_colour(wrap, puzzle, room, is_solved=False)
    wrap.paper.paint(drawing, room, cell)


def _showpiece(puzzles: list[Puzzle], room: Box, is_round: bool) -> Puzzle:
    """The puzzle for the front: an illustrated one, or one with a figure, that fills the room."""

    def merit(puzzle: Puzzle) -> float:
        plan, grid = puzzle.maze.plan, puzzle.maze.plan.grid
        wide, high = grid.geometry.extent
        ratio = wide / high / (room.width / room.height)
        attractions = [
            bool(puzzle.look.get("start_icon")),
            bool(
                puzzle.scene and puzzle.scene.picture != puzzle.scene.finish
            ),  # then it has a face
            grid.has_outline,
            grid.is_round,
            grid.is_round and is_round,
            grid.has(LinkKind.UNDERPASS),
            not plan.items,  # a route that doubles back is hard to take in
        ]
        fewest, most = _BEST_CELL_COUNTS
        score = min(ratio, 1 / ratio) * _MERIT_OF_FILLING_THE_ROOM + attractions.count(True)
        score += min(grid.cell_count / fewest, most / grid.cell_count, 1)
        score += _MERIT_IF_ILLUSTRATED if grid.is_illustrated else 0
        return score - _DEMERIT_IF_TURNED if puzzle.is_turned else score

    ranked = one_of_each_scene(sorted(puzzles, key=merit, reverse=True))[:_RUNNERS_UP]
    return next((puzzle for puzzle in ranked if not _is_a_tile(puzzle)), ranked[0])


def one_of_each_scene(puzzles: list[Puzzle]) -> list[Puzzle]:
    """The puzzles, without those whose scene an earlier one has."""
    firsts: dict[int, Puzzle] = {}
    for puzzle in puzzles:
        firsts.setdefault(id(puzzle.scene or puzzle), puzzle)
    return list(firsts.values())


def _is_a_tile(puzzle: Puzzle) -> bool:
    """Whether a puzzle's art is a filled square, which makes no figure from afar."""
    if not (art := puzzle.maze.plan.grid.art):
        return False
    alpha = images.open_picture(art.picture).convert("RGBA").getchannel("A")
    return bool((np.asarray(alpha.crop(alpha.getbbox())) > HALF_CLEAR).mean() > _FULLEST_FIGURE)


def _in_colour(wrap: Wrap, puzzle: Puzzle, room: Box, is_solved: bool) -> tuple[Drawing, float]:
    grid = puzzle.maze.plan.grid
    colours = {
        "wall_color": DARK_INK,
        "solution_color": ROUTE,
        "start_color": _START,
        "finish_color": ROUTE,
        "tint": False,
        "floor_color": _FLOOR if grid.has_outline and not grid.is_illustrated else None,
        "background": "none",
        "scenery": ((), ()),
    }
    if all(maze is not puzzle.maze for maze in wrap.paper.mazes):
        wrap.paper.mazes.append(puzzle.maze)
    return inks.drawn(replace(puzzle, look=puzzle.look | colours), room, is_solved, in_color=True)


def _smallest_disc(drawing: Drawing) -> tuple[Floats, float]:
    """About the middle and the radius of the smallest disc round a drawing's ink, in cells."""
    points = np.vstack([_inked(layer) for layer in drawing.layers])
    middle = points.mean(axis=0)
    for step in range(2, _STEPS_TO_THE_MIDDLE):  # ever shorter, towards the furthest point
        middle += (points[np.hypot(*(points - middle).T).argmax()] - middle) / step
    return middle, float(np.hypot(*(points - middle).T).max())


def _inked(layer: Layer) -> Floats:
    """Points of a layer's lines, or of the parts of its picture that are not clear."""
    if not layer.picture:
        return layer.paths.points
    alpha = images.open_picture(layer.picture).convert("RGBA").getchannel("A")
    rows, columns = np.nonzero(np.asarray(alpha.resize((_SAMPLES, _SAMPLES))) > HALF_CLEAR)
    first, last = layer.paths.points
    points: Floats = first + (np.column_stack((columns, rows)) + 0.5) / _SAMPLES * (last - first)
    return points
