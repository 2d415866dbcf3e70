"""Many polylines and arcs in a few arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hedgerow.engine.strokes import nearest_first
from hedgerow.support.arrays import Array, Bools, Floats, places_within


@dataclass(frozen=True)
class Paths:
    points: Floats
    bends: Floats  # the radius of the stretch into each point: positive clockwise, 0 if straight
    begins: Bools  # the points at which a new path begins

    @classmethod
    def line(cls, points: Array, bends: Array | None = None) -> "Paths":
        bends = np.zeros(len(points)) if bends is None else bends
        return cls(np.asarray(points, float), bends, np.arange(len(points)) == 0)

    @classmethod
    def pairs(cls, points: Floats) -> "Paths":
        """A straight line between each two points."""
        return cls(points, np.zeros(len(points)), np.arange(len(points)) % 2 == 0)

    @classmethod
    def together(cls, parts: Sequence["Paths"]) -> "Paths":
        columns = zip(*((part.points, part.bends, part.begins) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def only(self, keep: Array) -> "Paths":
        return Paths(self.points[keep], self.bends[keep], self.begins[keep])

    def placed(self, scale: float, x: float = 0, y: float = 0) -> "Paths":
        return replace(self, points=self.points * scale + (x, y), bends=self.bends * scale)

    def split(self) -> list[Floats]:
        return np.split(self.points, np.flatnonzero(self.begins))[1:]

    def without_straight_joints(self) -> "Paths":
        stretch = np.diff(self.points, axis=0)
        turn = stretch[:-1, 0] * stretch[1:, 1] - stretch[:-1, 1] * stretch[1:, 0]
        plain = (self.bends == 0) & ~self.begins
        keep = np.ones(len(self.points), bool)
        keep[1:-1] = ~(plain[1:-1] & plain[2:] & (np.abs(turn) < 1e-9))
        return self.only(keep)

    def rounded(self, reach: float, least_turn: float = 1e-3) -> "Paths":
        """The paths with each corner between straight stretches turned into an arc."""
        if len(self.points) < 3 or not reach:
            return self
        stretch = np.diff(self.points, axis=0)
        length = np.maximum(np.hypot(*stretch.T), 1e-9)
        before, after = (stretch / length[:, None])[:-1], (stretch / length[:, None])[1:]
        sine = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
        sharp = (self.bends[1:-1] == 0) & (self.bends[2:] == 0) & (np.abs(sine) > least_turn)
        sharp &= ~self.begins[1:-1] & ~self.begins[2:]
        # A stretch between two corners is shared; one at the end of a path is not.
        room = length / np.where(self.begins[:-1] | np.append(self.begins[2:], True), 1, 2)
        cut = np.where(sharp, np.minimum(np.minimum(room[:-1], room[1:]), reach), 0)
        # A sharp turn's arc strays no further from its corner than a right angle's.
        turn = np.arccos((before * after).sum(axis=1).clip(-1, 1))
        cut = np.minimum(cut, reach * np.tan(np.pi / 8) / np.maximum(np.tan(turn / 4), 1e-9))
        points, bends = np.repeat(self.points, 2, axis=0), np.repeat(self.bends, 2)
        points[2:-2:2] -= before * cut[:, None]
        points[3:-2:2] += after * cut[:, None]
        bends[3:-2:2] = cut * (1 + (before * after).sum(axis=1)) / np.where(sharp, sine, 1)
        keep = np.arange(len(points)) % 2 == 0
        keep[3:-2:2] = sharp
        begins = np.zeros(len(points), bool)
        begins[::2] = self.begins
        return Paths(points, bends, begins).only(keep)

    def sweeps(self) -> Floats:
        """The angle that the stretch into each point turns through: at most half a turn."""
        chords = np.hypot(*np.diff(self.points, axis=0, prepend=self.points[:1]).T)
        radii = np.where(self.bends == 0, np.inf, self.bends)
        sweeps: Floats = 2 * np.arcsin((chords / (2 * radii)).clip(-1, 1))
        return sweeps

    def flattened(self, tolerance: float) -> "Paths":
        """The paths as straight stretches, nowhere further than `tolerance` from the arcs."""
        sweeps = self.sweeps()
        pieces = np.ceil(np.abs(sweeps) * np.sqrt(np.abs(self.bends) / (8 * tolerance)))
        counts = np.maximum(pieces, 1).astype(int)
        owner = np.repeat(np.arange(len(counts)), counts)
        share = (places_within(counts) + 1) / counts[owner]
        head = self.points[owner] @ (1, 1j)
        chord, half = head - self.points[owner - 1] @ (1, 1j), sweeps[owner] / 2
        # The chord back from the arc's end is shorter than the whole one, and turned from it.
        shrink = np.sin(half * (1 - share)) / np.where(half == 0, 1, np.sin(half))
        along = head - chord * shrink * np.exp(1j * half * share)
        points = np.column_stack((along.real, along.imag))
        return Paths(points, np.zeros(len(owner)), self.begins[owner])

    def ordered_for_pen(self) -> "Paths":
        firsts = np.flatnonzero(self.begins)
        lasts = np.append(firsts[1:], len(self.points)) - 1
        order = nearest_first(self.points[np.column_stack((firsts, lasts)).reshape(-1)])
        stroke, counts = order >> 1, (lasts - firsts + 1)[order >> 1]
        place, backwards = places_within(counts), np.repeat(order & 1, counts) == 1
        source = np.where(
            backwards,
            np.repeat(lasts[stroke], counts) - place,
            np.repeat(firsts[stroke], counts) + place,
        )
        bends = np.where(backwards, -np.roll(self.bends, -1)[source], self.bends[source])
        return Paths(self.points[source], np.where(place > 0, bends, 0), place == 0)

    def spelled(self, move: str, line: str, arc: str, arc_numbers: Array) -> str:
        """The paths as text. Each template ends in a point; `arc` has its own numbers first."""
        is_arc = self.bends != 0
        numbers = np.column_stack((arc_numbers, self.points))
        wanted = np.ones(numbers.shape, bool)
        wanted[~is_arc, :-2] = False
        kinds = np.select([is_arc, self.begins], [2, 1])
        templates = np.array([line, move, arc], object)[kinds]
        return "".join(templates.tolist()) % tuple((numbers[wanted].round(3) + 0.0).tolist())
