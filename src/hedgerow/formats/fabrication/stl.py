"""Binary STL for 3D printers: the triangles of all parts in one list, with no names or units."""

import numpy as np

from hedgerow.formats.fabrication import models
from hedgerow.generation.maze_data import MazeData
from hedgerow.support.messages import later
from hedgerow.support.options import Values

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
_HEADER_BYTES = 80


def write(maze: MazeData, options: Values) -> bytes:
    model = models.model_of(maze, options)
    corners = np.concatenate([part.points[part.triangles] for part in model.parts])
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    facets["corners"] = corners
    header = model.summary.encode().ljust(_HEADER_BYTES)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()


FORMATS = (models.solid_format("stl", "3D print (STL)", later("Puzzle box (STL)"), write),)
