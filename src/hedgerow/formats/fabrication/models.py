"""What a 3D printer makes of a maze, in any format: a flat solid, or a cylinder's puzzle box."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from hedgerow.formats.fabrication import flat_solid
from hedgerow.formats.fabrication.box import ends, parts, sizes
from hedgerow.formats.spec import Format, Variant
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid, LinkKind, spelled
from hedgerow.support import limits
from hedgerow.support.arrays import Floats, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Values

_BETWEEN_PARTS_MM = 6


class Part(NamedTuple):
    """A watertight mesh in millimetres, in its place on the bed."""

    name: str
    points: Floats
    triangles: Ints  # anticlockwise, seen from outside


class Model(NamedTuple):
    summary: str  # a short line in English
    parts: list[Part]


def model_of(maze: MazeData, options: Values) -> Model:
    plan = maze.plan
    if plan.grid.is_flat:
        flat = flat_solid.sizes_of(maze, options)
        summary = f"Hedgerow maze, in millimetres; narrowest opening {flat.opening:.2f}"
        return Model(summary, _side_by_side({"maze": flat_solid.solid(flat, options)}))
    box = sizes.sized(plan.grid, options)
    solids = {"core": parts.core(box, plan, ends.ends_of(plan)), "sleeve": parts.sleeve(box)}
    summary = f"Hedgerow puzzle box, in millimetres; clearance {box.clearance:g}"
    return Model(summary, _side_by_side(solids))


def _side_by_side(solids: dict[str, Any]) -> list[Part]:
    """Named Manifolds as parts, in a row along the x axis from the bed's corner."""
    placed, left = [], 0.0
    for name, solid in solids.items():
        mesh = solid.to_mesh64()
        points = np.asarray(mesh.vert_properties)[:, :3]
        points = points - points.min(axis=0) + (left, 0, 0)
        placed.append(Part(name, points, np.asarray(mesh.tri_verts)))
        left = points[:, 0].max() + _BETWEEN_PARTS_MM
    return placed


def remark(maze: MazeData, options: Values) -> str:
    """What the maker should know, in the language being spoken."""
    if maze.plan.grid.is_flat:
        return flat_solid.sizes_of(maze, options).remark()
    box, (top, bottom) = sizes.sized(maze.plan.grid, options), ends.ends_of(maze.plan)
    return tr(
        "The puzzle box has room {diameter:g} mm across and {height:g} mm high, with a clearance "
        "of {clearance:g} mm. To open it, turn the sleeve anticlockwise out of its catch, and "
        "lead its pin from cell {bottom} at the bottom to the exit above cell {top}.",
        diameter=box.inner_diameter,
        height=box.inner_height,
        clearance=box.clearance,
        bottom=spelled(bottom),
        top=spelled(top),
    )


def _idle_options(grid: Grid) -> tuple[str, ...]:
    return tuple(one.name for one in (sizes.OPTIONS if grid.is_flat else flat_solid.OPTIONS))


def _check(grid: Grid, options: Values) -> None:
    idle = [name for name in _idle_options(grid) if options[name] is not None]
    if idle and grid.is_flat:
        raise MazeError(
            "{name} applies only to a puzzle box, which needs {@wrap=cylinder}",
            idle[0],
            name=Mention(idle[0]),
        )
    if idle:
        raise MazeError(
            "{name} applies only to a flat maze; a puzzle box takes {others}",
            idle[0],
            name=Mention(idle[0]),
            others=[Mention(one.name) for one in sizes.OPTIONS],
        )
    if grid.is_flat:
        flat_solid.heights(grid, options)
    else:
        sizes.sized(grid, options)


def _why_unfit(grid: Grid) -> Message | None:
    if grid.has(LinkKind.SEAM):
        return Message("a puzzle box needs {@wrap=cylinder}, square cells and one floor")
    return None


def _with_ends(maze: MazeData) -> MazeData:
    return maze if maze.plan.grid.is_flat else ends.with_ends(maze)


def solid_format(
    name: str, title: str, box_title: str, write: Callable[[MazeData, Values], bytes]
) -> Format:
    """A format for 3D printers, whose name is also its extension."""
    return Format(
        name,
        title,
        name,
        f"model/{name}",
        write,
        (*flat_solid.OPTIONS, *sizes.OPTIONS),
        "flat mazes and square cylinders",
        most_cells=limits.SOLID_CELLS,
        needs=("manifold3d",),
        check=_check,
        is_a_puzzle=True,
        remark=remark,
        variant=lambda grid: Variant(
            box_title if grid.is_square_cylinder else title, _idle_options(grid)
        ),
        why_unfit=_why_unfit,
        with_ends=_with_ends,
    )
