"""Solids whose surface is a series of rings round the z axis.

Cutting grooves with booleans can leave slivers, which STL's coarse numbers turn into holes. Joining
rings gives only the corners that were asked for.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from hedgerow.support.arrays import Floats, Ints


class Ring(NamedTuple):
    angles: Floats  # rising, from 0 to less than a whole turn
    radii: Floats | float
    z: float

    def all_radii(self) -> Floats:
        return np.broadcast_to(self.radii, self.angles.shape)

    def points(self) -> Floats:
        x, y = self.radii * np.cos(self.angles), self.radii * np.sin(self.angles)
        return np.column_stack((x, y, np.full(len(x), self.z)))


def clear_of(radius: float, angles: Floats) -> float:
    """The radius at which a ring's straight sides stay outside a circle."""
    widest = np.diff(angles, append=angles[0] + math.tau).max()
    return radius / math.cos(widest / 2)


def solid(rings: Sequence[Ring]) -> Any:
    """The manifold3d Manifold of a cup, from rings that run up its outside and down its inside.

    A flat disc closes the first ring, and another the last.
    """
    import manifold3d

    starts = np.cumsum([0, *(len(ring.angles) for ring in rings)])
    numbers = [np.arange(start, end) for start, end in pairwise(starts)]
    triangles = [
        _quads(one, other, ours, theirs)
        if one.angles is other.angles
        else _zipped(one, other, ours, theirs)
        for (one, ours), (other, theirs) in pairwise(zip(rings, numbers, strict=True))
    ]
    triangles += [_disc(numbers[0][::-1], starts[-1]), _disc(numbers[-1], starts[-1] + 1)]
    centres = np.array([(0, 0, rings[0].z), (0, 0, rings[-1].z)])
    points = np.vstack([*(ring.points() for ring in rings), centres])
    cup = manifold3d.Manifold(manifold3d.Mesh64(points, np.vstack(triangles).astype(np.uint64)))
    assert cup.volume() > 0, cup.status()
    return cup


def _disc(ring: Ints, centre: int) -> Ints:
    return np.column_stack((ring, np.roll(ring, -1), np.full(len(ring), centre)))


def _quads(one: Ring, other: Ring, ours: Ints, theirs: Ints) -> Ints:
    """The band between rings with the same angles.

    Each quad is split along its steeper diagonal, which is the crease where two flanks meet.
    """
    our_next, their_next = np.roll(ours, -1), np.roll(theirs, -1)
    rising = abs(one.all_radii() - np.roll(other.all_radii(), -1))
    falling = abs(np.roll(one.all_radii(), -1) - other.all_radii())
    split_rising = np.column_stack((ours, our_next, their_next, ours, their_next, theirs))
    split_falling = np.column_stack((ours, our_next, theirs, our_next, their_next, theirs))
    return np.where((rising >= falling)[:, None], split_rising, split_falling).reshape(-1, 3)


def _zipped(one: Ring, other: Ring, ours: Ints, theirs: Ints) -> Ints:
    """The band between two round rings: each side is joined to the other's latest corner."""
    their_latest = theirs[np.searchsorted(other.angles, one.angles, "left") - 1]
    our_latest = ours[np.searchsorted(one.angles, other.angles, "right") - 1]
    on_ours = np.column_stack((np.roll(ours, 1), ours, their_latest))
    on_theirs = np.column_stack((theirs, np.roll(theirs, 1), our_latest))
    return np.vstack((on_ours, on_theirs))
