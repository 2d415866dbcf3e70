"""Checks that a picture shows one flat maze, and says so where it shows several."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import spelled
from hedgerow.reading.pictures import hues, links
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr

Reader = Callable[[Image.Image], MazeData]

_SMALLEST_OTHER = 0.5  # of the maze's shorter side; a title or a drawing is mostly smaller
_SMALLEST_MARK = 0.1  # of a cell; less colour is a JPEG's fringe
_SIGN = 0.25  # of a cell's middle; a stair's sign covers more, and the walls at a door less


def read(picture: Image.Image, read_flat: Reader) -> MazeData:
    """The maze that `read_flat` finds, unless the picture shows that it would be wrong."""
    try:
        maze = read_flat(picture)
    except MazeError:
        links.refuse_crossings(picture)
        links.refuse_seams(picture)
        raise
    plan, box = maze.plan, _box(maze)
    # Crossings and seams that are misread leave loops or cut the maze up.
    is_odd = maze.is_traced or plan.passage_count != plan.grid.cell_count - 1
    if is_odd:
        links.refuse_crossings(picture)
    is_split = maze.is_traced and _is_split(picture, box)
    if not is_split and not _has_another(picture, maze, box, read_flat):
        if maze.is_traced or len(plan.doors) > 2:
            links.refuse_seams(picture)
        return maze
    if is_split or not _has_own_ends(picture, maze, box):
        raise MazeError(
            "this picture shows several mazes, and its start and finish are not clearly in one "
            "of them. Hedgerow cannot follow stairs between floors in a picture; "
            "if the mazes are separate, crop it to one"
        )
    note = tr(
        "This picture shows several mazes. The one around pixel {place} is read; "
        "crop the picture to choose another.",
        place=spelled(box.sum(axis=0) // 2),
    )
    return maze._replace(notes=(*maze.notes, note))


def _box(maze: MazeData) -> Ints:
    """The top left and bottom right pixels of a maze, with its outer wall."""
    assert maze.source and maze.source.picture
    members = maze.plan.grid.topology.members.reshape(maze.plan.grid.shape)
    rows, columns = (np.flatnonzero(members.any(axis=axis))[[0, -1]] for axis in (1, 0))
    corners = maze.source.points(maze.plan, rows * members.shape[1] + columns)
    reach = round(1.5 * maze.source.corridor)
    box: Ints = np.add(corners, [[-reach], [reach]]).clip(0, maze.source.picture.size)
    return box


def _sides(box: Ints) -> tuple[int, int, int, int]:
    left, top, right, bottom = box.ravel().tolist()
    return left, top, right, bottom


def _is_split(picture: Image.Image, box: Ints) -> bool:
    """Whether a blank band parts what was read, which is then two mazes that stand close."""
    ink = links.ink_of(picture.crop(_sides(box)))
    return not all(
        lines[len(lines) // 4 : -len(lines) // 4].any(axis=1).all() for lines in (ink, ink.T)
    )


def _has_another(picture: Image.Image, maze: MazeData, box: Ints, read_flat: Reader) -> bool:
    """Whether the rest of the picture has a square full of lines, and reads as a maze too."""
    assert maze.source
    side = _SMALLEST_OTHER * np.ptp(box, axis=0).min()
    if max(*box[0], *(picture.size - box[1])) < side:
        return False
    rest = picture.convert("RGB")
    ground = np.median(np.asarray(rest.resize((50, 50), Image.Resampling.NEAREST)), axis=(0, 1))
    rest.paste(tuple(ground.astype(int)), _sides(box))
    block = round(max(1.5 * maze.source.corridor, side / 5))  # too wide to lie between two walls
    shares = np.asarray(Image.fromarray(links.ink_of(rest)).convert("L").reduce(block))
    count = max(round(side / block), 3)
    has_lines = np.pad((shares > 0) & (shares < 255), (0, count))
    if not sliding_window_view(has_lines, (count, count)).all(axis=(2, 3)).any():
        return False
    try:
        other = _box(read_flat(rest))
    except MazeError:
        return False
    overlap = np.minimum(box[1], other[1]) - np.maximum(box[0], other[0])
    return bool(np.ptp(other, axis=0).min() > side and overlap.min() < maze.source.corridor)


def _has_own_ends(picture: Image.Image, maze: MazeData, box: Ints) -> bool:
    """Whether both ends are at coloured marks; or, if the maze has none, at what may be doors."""
    assert maze.source
    ends = [maze.plan.start, maze.plan.finish]
    if None in ends:
        return False
    part, corridor = picture.crop(_sides(box)).convert("RGB"), round(maze.source.corridor)
    colours, ink = np.asarray(part), links.ink_of(part)
    is_mark = np.ptp(colours - np.median(colours[ink], axis=0), axis=2) > hues.COLOURFUL
    points = maze.source.points(maze.plan, np.array(ends)) - box[0]

    def around(values: Bools, reach: int) -> list[float]:
        return [
            values[y:, x:][: 2 * reach + 1, : 2 * reach + 1].mean()
            for x, y in (points - reach).clip(0)
        ]

    if is_mark.sum() > _SMALLEST_MARK * corridor**2:
        are_two = np.ptp(points, axis=0).max() > 2 * corridor  # and not a mark and its arrow
        return bool(are_two and min(around(is_mark, corridor)) > 0)
    is_central = (abs(points / part.size - 0.5) < 0.25).all(axis=1)
    return not is_central.any() and bool(max(around(ink, corridor // 3)) < _SIGN)
