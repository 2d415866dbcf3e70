"""Which cells touch. A cell has up to eight sides, a bit each, wherever they may lie."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from hedgerow.engine.adjacency import Adjacency, Links
from hedgerow.engine.graph import Graph
from hedgerow.engine.regions import label_regions, sides_within
from hedgerow.support.arrays import Bools, Bytes, Ints
from hedgerow.support.caching import cached_property


class LinkKind(Enum):
    """A way to a neighbour that lies elsewhere, and not just across a side.

    Its walls are drawn from both ends, and a line along a path breaks off there.
    """

    STAIR = "stair"
    SEAM = "seam"
    UNDERPASS = "underpass"


@dataclass(frozen=True, eq=False)
class Topology:
    shape: tuple[int, int]
    degree: int  # the most neighbours a cell can have
    clockwise: tuple[int, ...]  # the sides, in order round a cell
    links: Links
    linked: Bytes  # the sides with a cell beyond them, ignoring the mask
    # The sides that can have a wall, whatever lies beyond them. Large mazes never need the array.
    faces: Callable[[], Bytes]
    mask: Bools | None = None
    kinds: Mapping[LinkKind, Callable[[], Bytes]] = field(default_factory=dict)  # their sides
    own_exits: Callable[[], Bytes] | None = None  # where they do not follow from the rest

    @cached_property
    def members(self) -> Bools:
        return np.ones(len(self.linked), bool) if self.mask is None else self.mask

    @cached_property
    def sides(self) -> Bytes:
        """The sides with another of the maze's cells beyond them."""
        return self.linked if self.mask is None else sides_within(self.whole(), self.mask)

    def sides_of(self, *kinds: LinkKind) -> Bytes:
        """The sides that are links of these kinds, ignoring the mask."""
        sides = np.zeros(len(self.linked), np.uint8)
        for kind in kinds:
            if kind in self.kinds:
                sides |= self.kinds[kind]()
        return sides

    @cached_property
    def adjacency(self) -> Adjacency:
        count = len(self.linked) if self.mask is None else int(np.count_nonzero(self.mask))
        return Adjacency(self.sides, self.links, self.shape, count, self.degree)

    def graph(self, open_sides: Bytes | None = None) -> Graph:
        """The graph of these open sides; by default, of every side."""
        return Graph(self.adjacency, self.sides if open_sides is None else open_sides)

    def whole(self) -> Graph:
        """The graph of every side, ignoring the mask."""
        return replace(self, mask=None).graph()

    @cached_property
    def exits(self) -> Bytes:
        """The sides on the outer outline, where a door can go; holes do not count."""
        if self.own_exits:
            return self.own_exits()
        border = self.faces() & ~self.linked
        if self.mask is None:
            return border
        with_outside = sides_within(self.whole(), self.outside() | self.mask)
        exits: Bytes = np.where(self.mask, border | (with_outside & ~self.sides), 0)
        return exits

    def outside(self) -> Bools:
        """The cells around the maze, but not those in its holes."""
        labels, count = label_regions(self.whole(), ~self.members)
        is_outside = np.zeros(count + 1, bool)
        is_outside[labels[(self.faces() & ~self.linked != 0) & ~self.members]] = True
        outside: Bools = is_outside[labels]
        return outside

    def neighbours(self, cells: Ints, side: int) -> Ints:
        steps, _, rows, _ = self.links
        beyond: Ints = cells + steps[0 if rows is None else rows[cells], side]
        return beyond

    def beyond(self, cell: int, sides: Bytes) -> dict[int, int]:
        """The cells beyond one cell's share of `sides`, clockwise, and the side to each."""
        steps, _, rows, _ = self.links
        own_steps, bits = steps[0 if rows is None else rows[cell]].tolist(), int(sides[cell])
        return {cell + own_steps[side]: side for side in self.clockwise if bits >> side & 1}

    def turns(self) -> Bytes:
        """(2, 8): the side that follows each clockwise, and anticlockwise."""
        table = np.zeros((2, 8), np.uint8)
        table[:, self.clockwise] = np.roll(self.clockwise, -1), np.roll(self.clockwise, 1)
        return table

    def neighbour_table(self, sides: Bytes | None = None) -> Ints:
        """(size, 8): the maze's cell beyond each side of each cell, or -1."""
        cells = np.arange(len(self.linked), dtype=np.int32)
        sides = self.sides if sides is None else sides
        return np.column_stack(
            [np.where(sides >> side & 1, self.neighbours(cells, side), -1) for side in range(8)]
        )

    def sides_to(self, cells: Ints, others: Ints) -> Ints:
        """The side of each cell beyond which the other lies, or -1."""
        found = np.full(len(cells), -1)
        for side in self.clockwise:
            found[
                (self.sides[cells] >> side & 1 == 1) & (self.neighbours(cells, side) == others)
            ] = side
        return found

    def opposites(self, cells: Ints, side: int) -> Bytes:
        """The sides by which those neighbours lead back."""
        _, opposites, rows, _ = self.links
        back: Bytes = opposites[0 if rows is None else rows[cells], side]
        return back

    def pairs(self, sides: Bytes) -> Ints:
        """Each pair of cells that the given sides join, once, lower number first."""
        found = []
        for side in self.clockwise:
            cells = np.flatnonzero(sides & (1 << side))
            others = self.neighbours(cells, side)
            found.append(np.column_stack((cells, others))[cells < others])
        return np.concatenate(found)
