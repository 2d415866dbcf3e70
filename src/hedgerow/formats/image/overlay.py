"""The picture that a maze was read from, with its route, or its possible ends, drawn on it."""

import base64
import io
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hedgerow.drawing import findings
from hedgerow.formats.image import badges
from hedgerow.generation import picture_ends
from hedgerow.generation.maze_data import MazeData
from hedgerow.story.looks import LILAC
from hedgerow.support.arrays import Floats, Ints
from hedgerow.support.options import Values, flag

if TYPE_CHECKING:
    from PIL.Image import Image

ORIGINAL = flag("original", "Draw on the picture that the maze was read from.")
# The options that mean something there.
LOOK = ("original", "solution", "solver", "solution_color", "start_color", "finish_color")

_SMOOTHED_UNDER, _LOSSLESS_UNDER = 2_000_000, 1_000_000  # pixels in the picture
_OVERSAMPLING = 3
_OPAQUE = 255


class Route(NamedTuple):
    """The line of a solution on the picture."""

    points: Floats  # in pixels, whose middles are at halves
    width: float


def route_of(maze: MazeData) -> Route:
    assert maze.source
    source, path = maze.source, maze.path()
    points = source.route(maze.plan, path) + 0.5
    if source.is_traced:
        points = _smoothed(points, reach=max(round(source.corridor / 3), 1))
    is_turn = np.abs(np.diff(points, 2, axis=0)).sum(axis=1) > 1e-9
    is_turn_or_end = np.pad(is_turn, 1, constant_values=True)[: len(points)]
    return Route(points[is_turn_or_end], width=max(source.corridor / 3, 1))


def _smoothed(points: Floats, reach: int) -> Floats:
    """A moving average of a traced line, without the stairs of its samples."""
    padded = np.pad(points, ((reach, reach), (0, 0)), mode="edge")
    window = np.ones(2 * reach + 1) / (2 * reach + 1)
    points = np.column_stack([np.convolve(axis, window, "valid") for axis in padded.T])
    return np.vstack((points[:: max(reach // 2, 1)], points[-1]))


def is_numbered(maze: MazeData) -> bool:
    """Whether the picture is shown with numbers at its possible ends, for the user to choose."""
    assert maze.source
    return bool(maze.source.candidates) and picture_ends.are_unclear(maze.plan, maze.source)


def searched(maze: MazeData, look: Values) -> tuple[MazeData, Values]:
    """The maze with its picture tinted where the look's solver went, and with that one's path."""
    if not look["solver"]:
        return maze, look
    assert maze.source and maze.source.picture
    visited, path = findings.search(maze.plan, look)
    points = maze.source.points(maze.plan, np.flatnonzero(visited))
    pitch = np.ptp(maze.source.columns) / max(maze.plan.grid.width - 1, 1)  # from cell to cell
    if maze.source.is_lattice:  # its first and last columns are walls
        pitch = np.ptp(maze.source.columns) / maze.plan.grid.width
    picture = _tinted(maze.source.picture, points, reach=round(pitch / 2))
    source, plan = replace(maze.source, picture=picture), replace(maze.plan, route=path)
    return maze._replace(plan=plan, source=source), look | {"solution": len(path) > 0}


def _tinted(picture: "Image", points: Ints, reach: int) -> "Image":
    """The picture with a tint within `reach` pixels of the points. Its dark lines stay dark."""
    from PIL import Image, ImageChops, ImageFilter

    is_near = np.zeros((picture.height, picture.width), np.uint8)
    x, y = points.clip(0, np.subtract(picture.size, 1)).T
    is_near[y, x] = _OPAQUE
    mask = Image.fromarray(is_near)
    for radius in ((reach, 0), (0, reach)):  # one way at a time, or a lone point would fade away
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda level: _OPAQUE * (level > 0))
    plain = picture.convert("RGB")
    tinted = ImageChops.multiply(plain, Image.new("RGB", plain.size, LILAC))
    return Image.composite(tinted, plain, mask)


def as_picture(maze: MazeData, look: Values) -> "Image":
    from PIL import Image, ImageDraw

    assert maze.source and maze.source.picture
    if is_numbered(maze):
        return badges.numbered(maze.source)
    picture = maze.source.picture.convert("RGB")
    if not look["solution"]:
        return picture
    points, width = route_of(maze)
    # Pillow's lines are jagged, so a small picture's are drawn larger and scaled down.
    if picture.width * picture.height < _SMOOTHED_UNDER and width > 1:
        times = _OVERSAMPLING
        layer = Image.new("RGBA", (times * picture.width, times * picture.height))
    else:
        times, layer = 1, picture
    pen, line = ImageDraw.Draw(layer), (points * times - 0.5).round()
    pen.line(line.reshape(-1).tolist(), look["solution_color"], round(width * times), "curve")
    for end, name in ((line[0], "start_color"), (line[-1], "finish_color")):
        pen.circle(tuple(end), (width if width > 1 else 0.4) * times, look[name])
    if times > 1:
        small = layer.reduce(times)
        picture.paste(small, mask=small)
    return picture


def as_svg(maze: MazeData, look: Values) -> list[str]:
    """The SVG elements of the picture and of the route on it."""
    assert maze.source and maze.source.picture
    picture = maze.source.picture
    size = f'width="{picture.width}" height="{picture.height}"'
    if is_numbered(maze):
        picture = badges.numbered(maze.source)
    link = f'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{as_link(picture)}"'
    parts = [f"<image {size} {link}/>"]
    if look["solution"]:
        points, width = route_of(maze)
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())
        pen = f'fill="none" stroke="{look["solution_color"]}" stroke-width="{width:.3g}"'
        parts.append(f'<polyline id="solution" points="{line}" {pen} stroke-linejoin="round"/>')
        for (x, y), end in ((points[0], "start"), (points[-1], "finish")):
            paint = f'r="{width:.3g}" fill="{look[f"{end}_color"]}"'
            parts.append(f'<circle id="{end}" cx="{x:.1f}" cy="{y:.1f}" {paint}/>')
    return parts


def as_link(picture: "Image") -> str:
    """A data URL that holds the picture."""
    kind = "png" if picture.width * picture.height < _LOSSLESS_UNDER else "jpeg"
    file = io.BytesIO()
    picture.convert("RGB").save(file, kind, quality=90)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
