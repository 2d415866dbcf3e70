"""SVG and DXF for a laser cutter: the walls, and beside them a base to glue them to.

The `cut` layer has closed outlines, moved out by half the kerf. The `engrave` layer marks on the
base where the walls, the start and the finish go. A marble maze has a `lid` too.
"""

import io
import threading
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from hedgerow.drawing import solids, style
from hedgerow.drawing.layers import draw
from hedgerow.drawing.paths import Paths
from hedgerow.formats.fabrication import millimetres
from hedgerow.formats.image import svg
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.arrays import Floats
from hedgerow.support.errors import MazeError
from hedgerow.support.extras import import_extra
from hedgerow.support.languages import tr
from hedgerow.support.options import Values, flag, number

_WRITING_DXF = threading.Lock()
_GAP_MM = 5.0  # between the parts, and round them
_MOST_WALL_SHARE = 0.75  # of a cell
_POCKET = 0.35  # the radius of its hole, in balls: one sinks in, but not through
# In SVG, and as a DXF index.
_COLOURS = {"cut": ("#ff0000", 1), "lid": ("#ff0000", 1), "engrave": ("#0000ff", 5)}


def _check(grid: Grid, options: Values) -> None:
    cell, wall = millimetres.cell_and_wall(grid, options, millimetres.Spares())
    kerf = options["kerf_mm"]
    if not options["ball_mm"] and wall + kerf > _MOST_WALL_SHARE * cell:
        raise MazeError(
            "a kerf of {kerf:g} mm leaves no corridor between the walls", "kerf_mm", kerf=kerf
        )


def _sizes(maze: MazeData, options: Values) -> millimetres.Sizes:
    sizes = millimetres.sized(maze.plan, options, millimetres.Spares())
    kerf = options["kerf_mm"]
    if kerf >= sizes.opening:
        raise MazeError(
            "a kerf of {kerf:g} mm would close the narrowest opening", "kerf_mm", kerf=kerf
        )
    return sizes


def _remark(sizes: millimetres.Sizes) -> str:
    if not sizes.ball:
        return sizes.remark()
    height = millimetres.room_for(sizes.ball)
    on_the_lid = tr("Under the lid, the walls must be {height:.3g} mm high or more.", height=height)
    return f"{sizes.remark()} {on_the_lid}"


def _layers(sizes: millimetres.Sizes, options: Values) -> tuple[dict[str, list[Floats]], Floats]:
    """Lines by layer, with y upwards, and the sheet's size. A closed line ends where it began."""
    (plan, cell, wall, _, ball), kerf = sizes, options["kerf_mm"]
    cut, engrave, lid = _wall_rings(sizes, wall + kerf), [], []
    if options["base"]:
        beside = np.array((plan.grid.geometry.extent[0] * cell + 3 * wall + _GAP_MM, 0))
        base = solids.base_section(plan, cell, (wall + kerf) / 2)
        if ball:
            lid = [_closed(ring) + 2 * beside for ring in solids.rings(base)]
            base -= solids.disc_at(plan, cell, plan.finish, _POCKET * ball - kerf / 2)
        cut += [ring + beside for ring in solids.rings(base)]
        engrave = [line + beside for line in _engraving(sizes, options)]
    cut = list(map(_closed, cut))
    points = np.concatenate(cut + lid)
    origin = points.min(axis=0) - _GAP_MM
    layers = {"engrave": engrave, "cut": cut}
    if lid:
        layers["lid"] = lid
    size = points.max(axis=0) + _GAP_MM - origin
    return {name: [line - origin for line in lines] for name, lines in layers.items()}, size


def _wall_rings(sizes: millimetres.Sizes, thickness: float) -> list[Floats]:
    if sizes.ball:
        return solids.rings(solids.toy_walls(sizes.plan, sizes.cell, thickness, sizes.ball))
    return solids.rings(solids.wall_section(sizes.plan, sizes.cell, thickness))


def _engraving(sizes: millimetres.Sizes, options: Values) -> list[Floats]:
    """The lines on the base: where the walls go, the endpoints, and any solution."""
    plan, cell, wall = sizes.plan, sizes.cell, sizes.wall
    lines = [_closed(ring) for ring in _wall_rings(sizes, wall)]
    doorless = replace(plan, doors=())  # the doors' arrows would lie off the base
    for layer in draw(doorless, options | style.LINES_ONLY, wall / cell).layers:
        if layer.role != "walls":
            lines += solids.upright(layer.paths, plan, cell).split()
    return lines


def _closed(ring: Floats) -> Floats:
    return np.vstack((ring, ring[:1]))


def _is_closed(line: Floats) -> bool:
    return len(line) > 2 and np.allclose(line[0], line[-1], rtol=0, atol=1e-6)


def write_svg(maze: MazeData, options: Values) -> bytes:
    sizes = _sizes(maze, options)
    layers, (width, height) = _layers(sizes, options)

    def element(line: Floats) -> str:
        points = line * (1, -1) + (0, height)
        if _is_closed(line):
            return f'<path d="{svg.path_data(Paths.line(points[:-1]))}Z"/>'
        return f'<path d="{svg.path_data(Paths.line(points))}"/>'

    groups = [
        svg.group(
            name,
            f'fill="none" stroke="{_COLOURS[name][0]}" stroke-width="0.1"',
            map(element, lines),
        )
        for name, lines in layers.items()
    ]
    groups.insert(0, f"<title>{escape(millimetres.in_english(_remark, sizes))}</title>")
    return svg.document(round(width, 3), round(height, 3), "mm", groups, maze).encode()


def write_dxf(maze: MazeData, options: Values) -> bytes:
    ezdxf = import_extra("ezdxf")
    sizes = _sizes(maze, options)
    layers, _ = _layers(sizes, options)
    with _WRITING_DXF:
        # Otherwise the file holds the time and random identifiers.
        before = ezdxf.options.write_fixed_meta_data_for_testing
        ezdxf.options.write_fixed_meta_data_for_testing = True
        try:
            document = ezdxf.new("R2010", units=ezdxf.units.MM)
            document.header.custom_vars.append("Hedgerow", millimetres.in_english(_remark, sizes))
            return _dxf(document, layers)
        finally:
            ezdxf.options.write_fixed_meta_data_for_testing = before


def _dxf(document: Any, layers: dict[str, list[Floats]]) -> bytes:
    for name, lines in layers.items():
        document.layers.add(name, color=_COLOURS[name][1])
        for line in lines:
            closed = _is_closed(line)
            shape = document.modelspace().add_lwpolyline(
                [], close=closed, dxfattribs={"layer": name}
            )
            points = line[:-1] if closed else line
            # All at once: ezdxf copies the whole line for each point that it appends.
            shape.lwpoints.set(np.pad(points.round(4), ((0, 0), (0, 3))))
    for kind in sorted(document.entitydb.dxf_types_in_use()):  # ezdxf would take a set's order
        document.classes.add_class(kind)
    text = io.StringIO()
    document.write(text)
    return text.getvalue().encode()


_OPTIONS = (
    style.SOLUTION,
    *millimetres.SCALE,
    millimetres.WALL,
    millimetres.BALL,
    number("kerf_mm", "The width that the beam burns away; 0.1 by default.", 0, 10, 0.1),
    flag("base", "Also cut a base, engraved with where the walls go.", True),
)
FORMATS = (
    Format(
        "laser",
        "Laser cutter SVG",
        "svg",
        svg.MEDIA_TYPE,
        write_svg,
        _OPTIONS,
        "flat mazes",
        most_cells=limits.SOLID_CELLS,
        needs=("manifold3d",),
        check=_check,
        is_a_puzzle=True,
        remark=lambda maze, options: _remark(_sizes(maze, options)),
    ),
    Format(
        "dxf",
        "Laser cutter DXF",
        "dxf",
        "image/vnd.dxf",
        write_dxf,
        _OPTIONS,
        "flat mazes",
        most_cells=limits.SOLID_CELLS,
        needs=("manifold3d", "ezdxf"),
        check=_check,
        is_a_puzzle=True,
        remark=lambda maze, options: _remark(_sizes(maze, options)),
    ),
)
