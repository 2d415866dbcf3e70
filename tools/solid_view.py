"""A shaded picture of meshes that stand on a table, for the docs."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy import ndimage

from hedgerow.support.arrays import Floats, Ints

Colour = tuple[int, int, int]

_OVERSAMPLING = 3
_MARGIN = 0.06  # of the picture's width
_TO_THE_LIGHT = np.array([-0.5, -0.62, 0.6])
_AMBIENT, _DIFFUSE, _GLOSS, _SHININESS = 0.5, 0.62, 40, 14
_HOLLOW_MM, _DARKEST_HOLLOW = 1.6, 0.38  # how far a hollow's shade reaches, and how deep it gets
_SHADOW_MM, _DARKEST_SHADOW = 2.2, 0.4


def _nearest_faces(corners: Floats, shape: tuple[int, int]) -> tuple[Ints, Floats]:
    """The triangle that each pixel shows, or -1, and its depth. Corners are (x, y, depth)."""
    faces, depths = np.full(shape, -1), np.full(shape, np.inf)
    for number, triangle in enumerate(corners):
        plane = np.column_stack((triangle[:, :2], np.ones(3)))
        if abs(np.linalg.det(plane)) < 1e-6:  # seen edge on
            continue
        (left, top), (right, bottom) = triangle[:, :2].min(axis=0), triangle[:, :2].max(axis=0)
        box = np.s_[int(top) : int(bottom) + 1, int(left) : int(right) + 1]
        y, x = np.mgrid[box]
        weights = np.dstack((x, y, np.ones_like(x))) @ np.linalg.inv(plane)
        depth = weights @ triangle[:, 2]
        shows = (weights >= -1e-9).all(axis=2) & (depth < depths[box])
        faces[box][shows], depths[box][shows] = number, depth[shows]
    return faces, depths


def view(meshes: Sequence[tuple[Floats, Colour]], width: int, degrees_up: float) -> Image.Image:
    """Meshes, each as its triangles' corners and a colour, seen from the front and above."""
    corners = np.concatenate([triangles for triangles, _ in meshes])
    colours = np.concatenate([np.tile(colour, (len(mesh), 1)) for mesh, colour in meshes])
    sin, cos = math.sin(math.radians(degrees_up)), math.cos(math.radians(degrees_up))
    camera = np.array([(1, 0, 0), (0, -sin, -cos), (0, cos, -sin)])
    seen = corners @ camera.T
    least, extent = seen.min(axis=(0, 1)), np.ptp(seen, axis=(0, 1))
    pixels = width * _OVERSAMPLING
    scale, margin = pixels * (1 - 2 * _MARGIN) / extent[0], pixels * _MARGIN
    seen = (seen - least) * (scale, scale, 1) + (margin, margin / 2, 0)
    shape = int(extent[1] * scale + margin), pixels
    faces, depths = _nearest_faces(seen, shape)

    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    halfway = (_TO_THE_LIGHT - camera[2]) / np.linalg.norm(_TO_THE_LIGHT - camera[2])
    lit = colours * (_AMBIENT + _DIFFUSE * (normals @ _TO_THE_LIGHT).clip(0))[:, None]
    lit += _GLOSS * (normals @ halfway).clip(0)[:, None] ** _SHININESS

    # A point is shaded by how far it lies behind the surface round it.
    is_solid = faces >= 0
    depths = np.where(is_solid, depths, 0)
    blurred, cover = (
        ndimage.gaussian_filter(one, _HOLLOW_MM * scale) for one in (depths, is_solid * 1.0)
    )
    behind = (depths - blurred / cover.clip(1e-9)).clip(0, 1)
    behind *= (2 * cover - 1).clip(0) ** 4  # at an outline, nothing stands on the far side
    solids = lit[faces] * (1 - _DARKEST_HOLLOW * behind)[..., None]

    footprint = _nearest_faces(seen[corners[:, :, 2].max(axis=1) < 1], shape)[0] >= 0
    shadow = ndimage.gaussian_filter(footprint * 1.0, _SHADOW_MM * scale)
    table = 255 * (1 - 2 * _DARKEST_SHADOW * shadow)[..., None]
    picture = np.where(is_solid[..., None], solids, table).round().clip(0, 255).astype(np.uint8)
    return Image.fromarray(picture).reduce(_OVERSAMPLING)
