"""Square cells where a passage may run under the next cell. Side 4 + n does so, beside side n."""

from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.grids.extended import Extended
from hedgerow.grids.grid import Grid, spelled
from hedgerow.grids.sides import OPPOSITES, UNDER, E, N, S, W
from hedgerow.grids.topology import LinkKind, Topology
from hedgerow.support.arrays import Bytes, Floats, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

_ACROSS = {E: 1 << N | 1 << S, S: 1 << E | 1 << W}  # the sides of a bridge over each way


class Woven(Extended):
    link_kind = LinkKind.UNDERPASS

    def __init__(self, base: Grid) -> None:
        assert base.has_tiles
        super().__init__(base)
        self.has_rooms = False

    def lay_topology(self) -> Topology:
        whole = replace(self.base.topology, mask=None)
        linked = np.full(self.shape, 0xF0, np.uint8)
        for side, edge in ((N, np.s_[:2]), (E, np.s_[:, -2:]), (S, np.s_[-2:]), (W, np.s_[:, :2])):
            linked[edge] &= 0xFF - (1 << UNDER + side)
        steps, backs = whole.links.steps[:, :4], np.array([OPPOSITES[:4]], np.uint8)
        links = Links(
            np.hstack((steps, 2 * steps)), np.hstack((backs, backs + UNDER)), None, 2 * self.width
        )
        return replace(
            whole,
            degree=5,  # a cell uses only four, but kernels look at the higher sides only above that
            clockwise=tuple(side + under for side in whole.clockwise for under in (0, UNDER)),
            links=links,
            linked=whole.linked | linked.ravel(),
            kinds={LinkKind.UNDERPASS: linked.ravel},
            own_exits=lambda: self.base.topology.exits,
        )

    def crossings(self, open_sides: Bytes) -> Ints:
        return np.sort(np.concatenate([self._under(open_sides, side) for side in _ACROSS]))

    def usable_sides(self, open_sides: Bytes) -> Bytes:
        sides: Bytes = self.base.topology.sides.copy()
        sides &= ~(open_sides >> UNDER)
        sides |= open_sides & 0xF0
        for side, across in _ACROSS.items():
            sides[self._under(open_sides, side)] = across
        return sides

    def require_possible(self, open_sides: Bytes) -> None:
        for side, across in _ACROSS.items():
            cells = self._under(open_sides, side)
            bent = cells[open_sides[cells] != across]
            if len(bent):
                raise MazeError(
                    "a passage runs under {place}, so only a straight one can cross it",
                    place=spelled(self.position(bent[0])),
                )

    def side_points(self, cells: Ints, side: int) -> tuple[Floats, Floats, Floats]:
        return self.base.side_points(cells, side % UNDER)

    def _under(self, open_sides: Bytes, side: int) -> Ints:
        return self.topology.neighbours(np.flatnonzero(open_sides & 1 << UNDER + side), side)

    def parameters(self) -> dict[str, Any]:
        return self.base.parameters() | {"weave": True}

    def described(self) -> Message:
        return Message("{width}x{height} weave", width=self.width, height=self.height)
