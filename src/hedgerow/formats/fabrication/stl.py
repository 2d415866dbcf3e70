"""One watertight solid for a 3D printer: a base with the walls on it, in millimetres."""

import numpy as np

from hedgerow.drawing import solids
from hedgerow.formats.fabrication import millimetres
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, number

# The base stands out from the walls by this share of a cell. Faces that only nearly coincided
# would leave slivers, which STL's coarse numbers turn into holes.
RIM = 0.04

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def _sizes(grid: Grid, options: Values) -> tuple[float, float]:
    return millimetres.cell_and_wall(grid, options, RIM)


def write(maze: MazeData, options: Values) -> bytes:
    plan, base_mm = maze.plan, options["base_mm"]
    cell, wall = _sizes(plan.grid, options)
    walls = solids.wall_section(plan, cell, wall).extrude(options["height_mm"] + base_mm / 2)
    base = solids.base_section(plan, cell, wall / 2 + RIM * cell)
    if len(base.decompose()) > 1:
        raise MazeError("this maze is in separate pieces, so it cannot be one solid")
    mesh = (base.extrude(base_mm) + walls.translate((0, 0, base_mm / 2))).to_mesh64()
    points = np.asarray(mesh.vert_properties)[:, :3]
    corners = (points - points.min(axis=0))[np.asarray(mesh.tri_verts)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    facets["corners"] = corners
    header = b"Hedgerow maze, in millimetres".ljust(80)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()


_OPTIONS = (
    *millimetres.SCALE,
    millimetres.WALL,
    number("height_mm", "The height of the walls above the base; 6 by default.", 0.1, 1000, 6.0),
    number("base_mm", "The thickness of the base; 2 by default.", 0.1, 1000, 2.0),
)
FORMATS = (
    Format(
        "stl",
        "3D print (STL)",
        "stl",
        "model/stl",
        write,
        _OPTIONS,
        "flat mazes",
        most_cells=limits.SOLID_CELLS,
        needs=("manifold3d",),
        check=_sizes,
    ),
)
