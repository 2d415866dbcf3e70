"""Moves a shore out from its walls until they cover as much paper as a picture asks.

Each side of a wall swells by itself, so an edge stays crisp. Lengths are in lanes, and points are
complex numbers.
"""

import numpy as np

from hedgerow.drawing.paths import Paths
from hedgerow.drawing.weighted_walls.shores import Loops, Shore
from hedgerow.support.arrays import Array, Bools, Floats

_SAMPLED_AT = 0.17  # how far from a wall its tone is read
_MEASURED_OVER, _CORRECTIONS = 0.7, 3
_LONGEST_MITRE = 0.35
_ON_A_SLIT = 0.25  # the least share of the pixels along its rim that a slit takes
_ROUNDED_FROM, _WHOLLY_ROUND = 0.08, 0.2  # reaches: a round corner would darken a thin wall
_EVENINGS, _ROUNDINGS, _THINNINGS = 3, 3, 3
_TOLERANCE = 0.012  # by which leaving out a point may move the outline


def outline(shore: Shore, inks: Floats, inked: Floats, size: Floats, thinnest: float) -> Paths:
    """The swollen walls, to be filled by the nonzero rule.

    `inks` is the share of paper to cover, and `inked` is the share that lies within the shore. Both
    are pictures that span `size`.
    """
    reaches = _reaches(shore, inks, inked, size, thinnest / 2)
    loops = _loops_with_corners(shore)
    sharp = _with_corners(shore, shore.feet + shore.ways * reaches)
    reaches = np.insert(reaches, shore.corners + 1, reaches[shore.corners])
    roundness = np.interp(reaches, (_ROUNDED_FROM, _WHOLLY_ROUND), (0, 1))
    tops = shore.spine.cleared(sharp + roundness * (loops.blurred(sharp, _ROUNDINGS) - sharp))
    points = np.column_stack((tops.real, tops.imag)).clip(-thinnest / 2, size + thinnest / 2)
    is_hollow = _in_a_slit(_with_corners(shore, shore.feet), loops, inked, size)
    return _thinned(Paths(points, np.zeros(len(points)), loops.begins).only(~is_hollow))


def _in_a_slit(feet: Array, loops: Loops, inked: Floats, size: Floats) -> Bools:
    """The points of loops that run round the inside of a wide slit, and would leave it white."""
    from scipy.ndimage import map_coordinates

    owners = loops.begins.cumsum() - 1
    is_inner = np.bincount(owners, (feet.conj() * feet[loops.after]).imag) <= 0
    shares = map_coordinates(inked, _places_in(inked, size, feet), order=1)
    is_in_a_slit: Bools = (is_inner & (np.bincount(owners, shares - _ON_A_SLIT) > 0))[owners]
    return is_in_a_slit


def _reaches(shore: Shore, inks: Floats, inked: Floats, size: Floats, least: float) -> Floats:
    """How far each point stands from its wall.

    Walls lie closer in some places than in others, so a first guess is measured and corrected.
    """
    from scipy.ndimage import gaussian_filter, map_coordinates

    places = _places_in(inks, size, shore.feet + shore.ways * _SAMPLED_AT)
    blur = _MEASURED_OVER * inks.shape[1] / size[0]
    wanted = gaussian_filter(inks, blur)

    def sampled(picture: Floats) -> Floats:
        return np.asarray(map_coordinates(picture, places, order=1, mode="nearest"))

    def allowed(reaches: Floats) -> Floats:
        even = shore.loops.blurred(np.minimum(reaches, shore.room), _EVENINGS)
        return np.minimum(even, shore.room).clip(least)

    reaches = allowed(sampled(inks) / 2)
    for _ in range(_CORRECTIONS):
        covered = gaussian_filter(inked + _covered(shore, reaches, inks, size), blur)
        reaches = allowed(reaches * sampled(wanted / covered.clip(least)))
    return reaches


def _covered(shore: Shore, reaches: Floats, picture: Floats, size: Floats) -> Floats:
    """The share of each of a picture's pixels that lies between the walls and these reaches."""
    feet, after = _with_corners(shore, shore.feet), _loops_with_corners(shore).after
    tops = _with_corners(shore, shore.feet + shore.ways * reaches)
    areas = ((tops[after] - feet).conj() * (feet[after] - tops)).imag / 2
    middles = (tops + tops[after] + feet + feet[after]) / 4
    rows, columns = np.rint(_places_in(picture, size, middles)).astype(int)
    pixels = np.ravel_multi_index((rows, columns), picture.shape, mode="clip")
    covered: Floats = np.bincount(pixels, areas, picture.size) * picture.size / size.prod()
    return covered.reshape(picture.shape)


def _with_corners(shore: Shore, points: Array) -> Array:
    """Points along the shore, and one more at each corner, where the lines of its walls meet."""
    here, there = shore.corners, shore.loops.after[shore.corners]
    facing, along = shore.ways[there].conj(), shore.ways[here] * 1j
    distances = ((points[there] - points[here]) * facing).real / (along * facing).real
    return np.insert(points, here + 1, points[here] + along * distances.clip(0, _LONGEST_MITRE))


def _loops_with_corners(shore: Shore) -> Loops:
    return Loops.beginning_at(np.insert(shore.loops.begins, shore.corners + 1, False))


def _places_in(picture: Floats, size: Floats, points: Array) -> Floats:
    """The rows and columns of points in a picture that spans `size`."""
    shares = np.array((points.imag, points.real)) / size[::-1, None]
    places: Floats = shares * np.array(picture.shape)[:, None] - 0.5
    return places


def _thinned(paths: Paths) -> Paths:
    """Closed paths without the points that hardly bend them, which would only make files larger."""
    for _ in range(_THINNINGS):
        points, (_, before, after) = paths.points @ (1, 1j), Loops.beginning_at(paths.begins)
        chords = points[after] - points[before]
        shares = ((points - points[before]) / np.where(chords == 0, 1, chords)).real.clip(0, 1)
        is_needed = np.abs(points[before] + shares * chords - points) > _TOLERANCE
        paths = paths.only(is_needed | paths.begins | (np.arange(len(points)) % 2 == 0))
    return paths
