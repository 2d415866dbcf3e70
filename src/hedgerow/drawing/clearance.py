"""How much free floor there is round a point, so that what is written there touches no wall."""

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.corridors import Inset, Walled
from hedgerow.drawing.paths import Paths
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats, places_within

# In cells:
_STEP = 0.08  # between the points that stand for a line
_CURVE_ERROR = 0.004
_AIR = 0.035  # that is left beside a wall
_FURTHEST_NUDGE = 0.3
_NUDGES = np.array(
    [0j]
    + [
        share * _FURTHEST_NUDGE * np.exp(1j * turn)
        for share in (0.25, 0.5, 0.75, 1)  # the shortest first, as they win a tie
        for turn in np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ]
)
_LEAST_GAIN = 0.02  # that is worth a nudge


class Clearance:
    """The free floor of one maze, as it is drawn."""

    def __init__(self, plan: Plan, corridors: Walled) -> None:
        from scipy.spatial import KDTree

        self._is_regular = plan.grid.geometry.is_regular
        self._tube = corridors.inner / 2 if isinstance(corridors, Inset) else 0
        if isinstance(corridors, Inset):
            middles = corridors.bends(np.flatnonzero(plan.grid.topology.members))[0]
            lines = Paths.together([middles, parts.spokes(plan.grid, corridors.mouths, 1)])
            self._half_wall = 0.0
        else:
            walls = corridors.walls([], None, None)[0]
            lines, self._half_wall = walls.paths, walls.width / 2
        self._lines = KDTree(_points_along(lines))

    def at(self, points: Floats) -> Floats:
        """The radius that is free round each point. It is negative on a wall or too near one."""
        distances = np.asarray(self._lines.query(points)[0])
        free: Floats = self._tube - distances if self._tube else distances - self._half_wall
        return free - _AIR

    def roomiest_near(self, points: Floats, enough: float) -> tuple[Floats, Floats]:
        """The points, moved a little where that frees more of a radius; and the free radii."""
        points, radii = points.copy(), self.at(points).clip(max=enough)
        if self._is_regular and not self._tube:  # there the middle is the best place
            return points, radii
        cramped = np.flatnonzero(radii < enough)
        tried = points[cramped, None] + np.column_stack((_NUDGES.real, _NUDGES.imag))
        free = self.at(tried).clip(max=enough)
        best = (free >= free.max(axis=1, keepdims=True) - _LEAST_GAIN).argmax(axis=1)
        chosen = np.arange(len(cramped)), best
        points[cramped], radii[cramped] = tried[chosen], free[chosen]
        return points, radii


def _points_along(lines: Paths) -> Floats:
    lines = lines.flattened(_CURVE_ERROR)
    stretches = np.diff(lines.points, axis=0, prepend=lines.points[:1])
    stretches[lines.begins] = 0
    counts = np.ceil(np.hypot(*stretches.T) / _STEP).astype(int).clip(1)
    owners = np.repeat(np.arange(len(counts)), counts)
    shares = places_within(counts) / counts[owners]
    points: Floats = lines.points[owners] - stretches[owners] * shares[:, None]
    return points
