"""A lattice whose left edge meets its right, and on a torus its top its bottom too."""

from dataclasses import replace
from typing import Any

import numpy as np

from hedgerow.engine.adjacency import Links
from hedgerow.grids.extended import Extended
from hedgerow.grids.grid import Grid, Repeat
from hedgerow.grids.sides import MOVES
from hedgerow.grids.topology import LinkKind, Topology
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

LEAST_CELLS_ROUND = 3
WRAPS = {"cylinder": Message("cylinder"), "torus": Message("torus")}


class Wrapped(Extended):
    link_kind = LinkKind.SEAM

    def __init__(self, base: Grid, wrap: str) -> None:
        self.wrap, self._is_torus = wrap, wrap == "torus"
        assert base.can_wrap
        if base.width < LEAST_CELLS_ROUND or (self._is_torus and base.height < LEAST_CELLS_ROUND):
            raise MazeError("a {shape} needs at least 3 cells round it", "wrap", shape=WRAPS[wrap])
        if self._is_torus and not base.has_tiles and base.height % 2:
            raise MazeError("hexagons meet round a torus only if its height is even", "height")
        super().__init__(base, wrap)
        self.is_square_cylinder = base.has_tiles and not self._is_torus
        first, right, below = base.geometry.centres(np.array([0, 1, base.width]))
        down = float((below - first)[1]) * base.height if self._is_torus else 0
        self.repeat = Repeat(float((right - first)[0]) * base.width, down)
        if self._is_torus:
            self.suggested_endpoints = "longest"

    def lay_topology(self) -> Topology:
        whole, (height, width) = replace(self.base.topology, mask=None), self.shape
        # A row of steps for each mix of first, inner and last row and column.
        across, down = np.transpose(MOVES)
        y, x = (np.array([0, 1, length - 1]).clip(max=length - 1) for length in self.shape)
        y, x = y[:, None, None], x[None, :, None]
        steps = ((x + across) % width - x + ((y + down) % height - y) * width).reshape(9, 8)
        rows = np.full(self.shape, 4, np.int32)
        rows[0], rows[-1] = 1, 7
        rows[:, 0] -= 1
        rows[:, -1] += 1
        links = Links(
            steps.astype(np.int32), whole.links.opposites.repeat(9, 0), rows.ravel(), 2 * width
        )
        linked = whole.faces().reshape(self.shape)
        for edge, heading in () if self._is_torus else ((0, -1), (-1, 1)):
            linked[edge] &= 0xFF - sum(1 << side for side in range(8) if down[side] == heading)

        def exits() -> Bytes:
            seam = np.uint8(0xFF) if self._is_torus else linked.ravel() & ~whole.linked
            return self.base.topology.exits & ~seam

        return replace(
            whole,
            links=links,
            linked=linked.ravel(),
            kinds={LinkKind.SEAM: lambda: linked.ravel() & ~whole.linked},
            own_exits=exits,
        )

    def parameters(self) -> dict[str, Any]:
        return self.base.parameters() | {"wrap": self.wrap}

    def described(self) -> Message:
        sizes = {"width": self.width, "height": self.height}
        kind, shape = Message(self.name), WRAPS[self.wrap]
        return Message("{width}x{height} {kind} {shape}", **sizes, kind=kind, shape=shape)
