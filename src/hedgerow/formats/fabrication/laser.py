"""SVG and DXF for a laser cutter: the walls, and beside them a base to glue them to.

The `cut` layer has closed outlines, moved out by half the kerf. The `engrave` layer marks on the
base where the walls, the start and the finish go.
"""

import io
import threading
from dataclasses import replace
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
from hedgerow.support.options import Values, flag, number

_WRITING_DXF = threading.Lock()
_GAP_MM = 5.0
_COLOURS = {"cut": ("#ff0000", 1), "engrave": ("#0000ff", 5)}  # in SVG, and as a DXF index


def _sizes(grid: Grid, options: Values) -> tuple[float, float]:
    cell, wall = millimetres.cell_and_wall(grid, options)
    if wall + (kerf := options["kerf_mm"]) > 0.75 * cell:
        raise MazeError(f"a kerf of {kerf:g} mm leaves no corridor between the walls", "kerf_mm")
    if options["solution"] and not options["base"]:
        raise MazeError("the solution is engraved on the base, so it needs one", "solution")
    return cell, wall


def _layers(maze: MazeData, options: Values) -> tuple[dict[str, list[Floats]], Floats]:
    """Lines by layer, with y upwards, and the sheet's size. A closed line ends where it began."""
    plan, kerf = maze.plan, options["kerf_mm"]
    cell, wall = _sizes(plan.grid, options)
    cut, engrave = solids.rings(solids.wall_section(plan, cell, wall + kerf)), []
    if options["base"]:
        beside = (plan.grid.geometry.extent[0] * cell + 3 * wall + _GAP_MM, 0)
        base = solids.base_section(plan, cell, (wall + kerf) / 2)
        cut += [ring + beside for ring in solids.rings(base)]
        engrave = [
            np.vstack((r, r[:1])) + beside
            for r in solids.rings(solids.wall_section(plan, cell, wall))
        ]
        doorless = replace(plan, doors=())  # the doors' arrows would lie off the base
        for layer in draw(doorless, options | style.LINES_ONLY, wall / cell).layers:
            if layer.name != "walls":
                engrave += [
                    line + beside for line in solids.upright(layer.paths, plan, cell).split()
                ]
    cut = [np.vstack((ring, ring[:1])) for ring in cut]
    points = np.concatenate(cut)
    origin = points.min(axis=0) - _GAP_MM
    layers = {"engrave": engrave, "cut": cut}
    size = points.max(axis=0) + _GAP_MM - origin
    return {name: [line - origin for line in lines] for name, lines in layers.items()}, size


def _is_closed(line: Floats) -> bool:
    return len(line) > 2 and np.allclose(line[0], line[-1], rtol=0, atol=1e-6)


def write_svg(maze: MazeData, options: Values) -> bytes:
    layers, (width, height) = _layers(maze, options)

    def element(line: Floats) -> str:
        points = line[: -1 if _is_closed(line) else None] * (1, -1) + (0, height)
        return f'<path d="{svg.path_data(Paths.line(points))}{"Z" * _is_closed(line)}"/>'

    groups = [
        svg.group(
            name,
            f'fill="none" stroke="{_COLOURS[name][0]}" stroke-width="0.1"',
            map(element, lines),
        )
        for name, lines in layers.items()
    ]
    return svg.document(round(width, 3), round(height, 3), "mm", groups, maze).encode()


def write_dxf(maze: MazeData, options: Values) -> bytes:
    ezdxf = import_extra("ezdxf")
    layers = _layers(maze, options)[0]
    with _WRITING_DXF:
        # Otherwise the file holds the time and random identifiers.
        before = ezdxf.options.write_fixed_meta_data_for_testing
        ezdxf.options.write_fixed_meta_data_for_testing = True
        try:
            return _dxf(ezdxf.new("R2010", units=ezdxf.units.MM), layers)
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
            # All at once: ezdxf copies the whole line for each point that it appends.
            shape.lwpoints.set(np.pad(line[: -1 if closed else None].round(4), ((0, 0), (0, 3))))
    for kind in sorted(document.entitydb.dxf_types_in_use()):  # ezdxf would take a set's order
        document.classes.add_class(kind)
    text = io.StringIO()
    document.write(text)
    return text.getvalue().encode()


_OPTIONS = (
    style.SOLUTION,
    *millimetres.SCALE,
    millimetres.WALL,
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
        check=_sizes,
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
        check=_sizes,
    ),
)
