"""SVG, with plain paths and attributes only, so that every program shows the same picture."""

import base64
import re
import zlib
from collections.abc import Iterable
from html import escape
from string import whitespace

import numpy as np

from hedgerow.drawing import findings, style
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.layers import draw
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching import notes
from hedgerow.formats import native
from hedgerow.formats.image import overlay
from hedgerow.formats.print import quiz_sheets
from hedgerow.formats.spec import Format
from hedgerow.generation import recipe
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.languages import speaking
from hedgerow.support.options import Values

MEDIA_TYPE = "image/svg+xml"
# XML parsers refuse an attribute of more than ten million characters.
_POINTS_A_PATH = 50_000
_HELD = re.compile(
    rb'<metadata id="hedgerow-(\w{8})">((?:[\w+/]{4})*+(?:[\w+/]{2}[\w+/=]=)?)</metadata>'
)
_NAMED = re.compile(
    rb'<svg xmlns="[^"]*" width=[^>]*>\s*<desc>Hedgerow maze ([\w.~-]+)</desc>\s*<[rg]'
)


def path_data(paths: Paths) -> str:
    radii = np.abs(paths.bends)
    arcs = np.column_stack((radii, radii, paths.bends > 0))
    return paths.spelled("M%.9g %.9g", "L%.9g %.9g", "A%.9g %.9g 0 0 %d %.9g %.9g", arcs)


def in_parts(paths: Paths, points: int = _POINTS_A_PATH) -> Iterable[Paths]:
    """The paths in parts of about so many points, cut between paths or within a very long one."""
    count = len(paths.points)
    allowed = np.append(np.flatnonzero(paths.begins), count)
    first = 0
    while first < count:
        end = int(allowed[allowed.searchsorted(min(first + points, count))])
        cut = end - first > 2 * points
        end = first + points if cut else end
        part = paths.only(np.arange(first, end))
        part.begins[0], part.bends[0] = True, 0
        yield part
        first = end - 1 if cut else end  # the parts of one path share a point


def document(
    width: float, height: float, unit: str, parts: Iterable[str], maze: MazeData | None
) -> str:
    """An SVG file. It holds the maze, and a checksum that tells if the drawing has been edited."""
    size = f'width="{width:.9g}{unit}" height="{height:.9g}{unit}"'
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:.9g} {height:.9g}"'
        ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">'
    ]
    drawing = "\n".join([*parts, "</svg>\n"])
    if maze and (note := describe(maze)):
        head.append(f"<desc>{escape(note)}</desc>")
    if maze:
        code = base64.b64encode(native.pack(maze)).decode()
        head.append(f'<metadata id="hedgerow-{_checksum(drawing.encode())}">{code}</metadata>')
    return "\n".join([*head, drawing])


def read_embedded(data: bytes) -> MazeData | None:
    """The maze in an SVG that Hedgerow wrote. Those of 0.1.0 have only their recipe."""
    if held := _HELD.search(data):
        is_whole = held[1].decode() == _checksum(data[held.end() :])
        return native.unpack(base64.b64decode(held[2])) if is_whole else None
    if named := _NAMED.match(data):
        return make(drawn_recipe(named[1].decode()))
    return None


def drawn_recipe(text: str) -> recipe.Recipe:
    """The recipe that a drawing names, which cannot be too large to draw."""
    return recipe.from_text(text, lambda grid: limits.DRAWN_CELLS.check(grid.size))


def _checksum(drawing: bytes) -> str:
    return f"{zlib.crc32(drawing.translate(None, whitespace.encode())):08x}"


def group(name: str, paint: str, elements: Iterable[str]) -> str:
    """A layer, as Inkscape, vpype and cutters' programs know it."""
    head = f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}" {paint}>'
    return "\n".join([head, *elements, "</g>"])


def render(drawing: Drawing, scale: float, maze: MazeData | None = None, unit: str = "") -> str:
    width, height = drawing.pixels(scale)
    margin = drawing.margin * scale
    parts = [_layer(layer.placed(scale, margin, margin)) for layer in drawing.layers]
    if drawing.background != "none":
        parts.insert(0, f'<rect width="{width}" height="{height}" fill="{drawing.background}"/>')
    return document(width, height, unit, parts, maze)


def _layer(layer: Layer) -> str:
    if layer.picture:
        (x, y), (width, height) = layer.paths.points[0], np.ptp(layer.paths.points, axis=0)
        if layer.picture_turn % 180:
            width, height = height, width
        link = f"data:image/png;base64,{base64.b64encode(layer.picture).decode()}"
        place = f'x="{x:.5g}" y="{y:.5g}" width="{width:.5g}" height="{height:.5g}"'
        if layer.picture_turn:
            place += f' transform="rotate({layer.picture_turn} {x:.5g} {y:.5g})"'
        xlink = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
        return group(layer.name, xlink, [f'<image {place} xlink:href="{link}"/>'])
    paint = f'fill="{layer.colour}" fill-rule="{layer.rule}"' if layer.filled else 'fill="none"'
    if layer.width:
        cap, join = layer.cap, "miter" if layer.cap == "square" else "round"
        paint += f' stroke="{layer.colour}" stroke-width="{layer.width:.4g}"'
        paint += f' stroke-linecap="{cap}" stroke-linejoin="{join}"'
    paths = layer.paths
    parts = in_parts(paths) if layer.width else [paths]  # a plain fill may have holes
    unseen = (
        f'<text x="{one.left:.5g}" y="{one.baseline:.5g}" font-size="{one.size:.4g}" '
        f'fill="none">{escape(one.text)}</text>'
        for one in layer.texts
    )
    return group(layer.name, paint, [*(f'<path d="{path_data(p)}"/>' for p in parts), *unseen])


def describe(maze: MazeData) -> str | None:
    return f"Hedgerow maze {maze.recipe}" if maze.recipe else None


def _sizes(grid: Grid, look: Values) -> tuple[int, float]:
    return style.pixel_sizes(grid, look, smallest=8, longest_side=4096)


def worded(plan: Plan, look: Values, cell: int, wall: float) -> Drawing:
    """A maze's drawing with its instruction, for cells and walls of so many pixels."""
    with speaking(look["language"]):
        return notes.under(draw(plan, look, wall / cell), plan, look, cell)


def write(maze: MazeData, options: Values) -> bytes:
    cell, wall = _sizes(maze.plan.grid, options)
    return render(worded(*findings.laid_on(maze.plan, options), cell, wall), cell, maze).encode()


def write_on_original(maze: MazeData, options: Values) -> bytes:
    assert maze.source and maze.source.picture
    held = None if maze.is_traced else maze
    parts = overlay.as_svg(*overlay.searched(maze, options))
    return document(*maze.source.picture.size, "", parts, held).encode()


OPTIONS = (*findings.options(style.PICTURE), *style.WORDED, style.SEAMLESS, overlay.ORIGINAL)
FORMATS = (
    Format(
        "svg",
        "SVG picture",
        "svg",
        MEDIA_TYPE,
        write,
        OPTIONS,
        write_on_original=write_on_original,
        most_cells=limits.DRAWN_CELLS,
        check=_sizes,
        keeps_items=True,
        sized=quiz_sheets.sized,
        is_a_puzzle=True,
    ),
)
