"""The two styles of corridor: between walls, and as tubes with space between them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hedgerow.drawing import parts, style
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Floats, Ints, places_within
from hedgerow.support.options import Values

Fill = tuple[Ints, Sequence[str], str]  # as `fills` takes it

_SHADOW = "#b8b8b8"
_SQUARE_IN_A_DISC = 0.7
_SOFTEST = 2.0  # wall widths: a curve that began further from its corner would leave a junction


class Walled:
    """A picture is its `ground`, then what lies on the floor, then its `walls`."""

    def __init__(self, plan: Plan, look: Values, wall: float) -> None:
        self._plan, self._grid, self._look, self._wall = plan, plan.grid, look, wall
        self.width = 1 - wall  # that lines along a corridor are measured by
        self.room = self.width  # the diameter of a disc that touches no wall
        self.square_room = self.room * (0.8 if plan.grid.geometry.sharp else _SQUARE_IN_A_DISC)

    def ground(self) -> list[Layer]:
        layers = self._outline_in(self._look["floor_color"])
        if self._plan.is_tile_map and self._grid.has_outline and not self._look.get("lines_only"):
            right, bottom = self._grid.geometry.extent
            frame = Paths.line(np.array([(0, 0), (right, 0), (right, bottom), (0, bottom), (0, 0)]))
            rock = Paths.together([frame, parts.walls(self._grid, self._grid.topology.sides)])
            layers.insert(0, Layer("walls.solid", rock, self._look["wall_color"], filled=True))
        return layers

    def places(self, cells: Ints) -> Floats:
        """Where a mark stands in each cell."""
        return self._grid.geometry.centres(cells)

    def fills(self, bands: Ints, colours: Sequence[str], name: str) -> list[Layer]:
        """Layers for the cells of each colour; -1 is none."""
        used = np.flatnonzero(np.bincount(bands[bands >= 0])).tolist()
        names = [name] if len(colours) == 1 else [f"{name}-{band}" for band in range(len(colours))]
        return [
            one for band in used for one in self._fill(bands == band, colours[band], names[band])
        ]

    def line(self, path: Ints) -> Paths:
        return parts.trail(self._grid, path)

    def walls(
        self, fills: Sequence[Fill], solution: Layer | None, path: Ints | None
    ) -> list[Layer]:
        """What lies on the floor is given too, in case some must be drawn again."""
        lines, is_sharp = parts.walls(self._grid, self._plan.openings()), self._grid.geometry.sharp
        colour = self._look["wall_color"]
        if self._look.get("soft_corners") and not self._grid.geometry.is_regular:
            lines = lines.rounded(min(_SOFTEST * self._wall, 0.45), 0.3)
        return [Layer("walls", lines, colour, self._wall, cap="square" if is_sharp else "round")]

    def _fill(self, cells: Bools, colour: str, name: str) -> list[Layer]:
        """A thin outline hides the seams between layers."""
        return [Layer(name, parts.floors(self._grid, np.flatnonzero(cells)), colour, 0.05, True)]

    def _outline_in(self, colour: str | None) -> list[Layer]:
        grid = self._grid
        is_tinted = style.is_tinted(grid, self._look)
        colour = colour or self._look.get("tint_color", style.MASK_TINT if is_tinted else "none")
        if colour == "none":
            return []
        if grid.geometry.is_regular and grid.is_flat:
            return [Layer("floor", parts.walls(grid, grid.topology.sides), colour, filled=True)]
        return Walled._fill(self, grid.topology.members, colour, "floor")


class Inset(Walled):
    """A tube is a thick line in the walls' colour, with a thinner one on it for the floor."""

    def __init__(self, plan: Plan, look: Values, wall: float) -> None:
        super().__init__(plan, look, wall)
        self._outer = style.tube_for(plan.grid)
        line = min(wall if look["wall_width"] else style.TUBE_LINE * wall, 0.25)
        self._inner, self.width = self._outer - 2 * line, min(1.25 * (self._outer - 2 * line), 1)
        self.room, self.square_room = self._inner, _SQUARE_IN_A_DISC * self._inner
        self._floor = style.floor_of(look).replace("none", "#ffffff")
        topology = self._grid.topology
        doors = plan.openings() & ~plan.open_sides
        self._mouths = doors | plan.open_sides & topology.sides_of(LinkKind.SEAM)
        self._ways = plan.open_sides & ~topology.sides_of(LinkKind.SEAM, LinkKind.STAIR)
        self._bridges = np.zeros(self._grid.size, np.uint8)
        crossings = self._grid.crossings(plan.open_sides)
        self._bridges[crossings] = plan.open_sides[crossings]

    def ground(self) -> list[Layer]:
        cells, colour = self._grid.topology.members, self._look["wall_color"]
        layers = self._outline_in("none" if self._look["floor_color"] else None)
        layers += self._tubes(cells, colour, "walls", self._outer, 0)
        layers += self._fill(cells, self._floor, "tube")
        if self._bridges.any():
            under = parts.spokes(self._grid, (self._bridges ^ 0b1111) * (self._bridges > 0), 0.16)
            layers.append(Layer("shadow", under, _SHADOW, self._inner, cap="butt"))
        return layers

    def line(self, path: Ints) -> Paths:
        line = parts.trail(self._grid, path, through_sides=True)
        points = line.points.copy()
        points[[0, -1]] = self.places(path[[0, -1]])
        return replace(line, points=points)

    def places(self, cells: Ints) -> Floats:
        """A tube cuts the corner at a bend, and its marks go with it."""
        corners, owners = self._corners(cells)
        arms = corners[:, ::2] - corners[:, 1:2]
        lengths = np.hypot(arms[..., 0], arms[..., 1])
        inwards = (arms / np.maximum(lengths, 1e-9)[..., None]).sum(axis=1)
        half_turn = np.arcsin((np.hypot(*inwards.T) / 2).clip(max=1))
        cut = np.minimum(lengths.min(axis=1), parts.BEND)
        gap = np.minimum(cut * np.tan(half_turn / 2), parts.BEND * np.tan(np.pi / 8))
        shifts = inwards * (gap / np.maximum(np.hypot(*inwards.T), 1e-9))[:, None]
        places = self._grid.geometry.centres(cells).astype(float)
        np.add.at(places, owners, shifts / np.bincount(owners)[owners, None])
        return places

    def walls(
        self, fills: Sequence[Fill], solution: Layer | None, path: Ints | None
    ) -> list[Layer]:
        """Only the bridges are left to draw, with all that lies on them."""
        is_bridge = self._bridges > 0
        decks = [(is_bridge, self._floor, "tube")]
        for bands, colours, name in fills:
            decks += [
                (bands == b, colours[b], f"{name}-{b}")
                for b in np.unique(bands[is_bridge])
                if b >= 0
            ]
        wanted = [(is_bridge, self._look["wall_color"], "walls", self._outer, 0.0)]
        wanted += [(*deck, self._inner, 0.06) for deck in decks]
        if solution and path is not None:
            is_crossed = np.isin(np.arange(self._grid.size), path[1:-1])
            wanted.append((is_crossed, solution.colour, "solution", solution.width, 0.12))
        return [
            Layer(f"{name}.over", self._across(cells, beyond), colour, width, cap="butt")
            for cells, colour, name, width, beyond in wanted
            if (cells & is_bridge).any()
        ]

    def _across(self, cells: Bools, beyond: float) -> Paths:
        """One line over each bridge among the cells."""
        spokes = parts.spokes(self._grid, self._bridges * cells, beyond)
        ends = spokes.only(~spokes.begins)
        return Paths(ends.points, ends.bends, np.arange(len(ends.points)) % 2 == 0)

    def _fill(self, cells: Bools, colour: str, name: str) -> list[Layer]:
        return self._tubes(cells, colour, name, self._inner, 0.04)

    def _tubes(
        self, cells: Bools, colour: str, name: str, width: float, beyond: float
    ) -> list[Layer]:
        layers = [Layer(name, self._bends(np.flatnonzero(cells)), colour, width)]
        if (mouths := self._mouths * cells).any():
            spokes = parts.spokes(self._grid, mouths, beyond)
            layers.append(Layer(f"{name}.mouths", spokes, colour, width, cap="butt"))
        return layers

    def _bends(self, cells: Ints) -> Paths:
        """In each cell, a curve from each way out to the next; or a stub, at a dead end."""
        alone = self._grid.geometry.centres(cells[self._ways[cells] == 0])
        dots = np.repeat(alone[:, None], 3, axis=1) + np.arange(3)[:, None] / 1000
        points = np.vstack((self._corners(cells)[0], dots)).reshape(-1, 2)
        lines = Paths(points, np.zeros(len(points)), np.arange(len(points)) % 3 == 0)
        return lines.without_straight_joints().rounded(parts.BEND)

    def _corners(self, cells: Ints) -> tuple[Floats, Ints]:
        """Lines of three points through the centres, and whose each is: a place in `cells`."""
        grid, clockwise = self._grid, np.array(self._grid.topology.clockwise)
        owners, places = np.nonzero(self._ways[cells, None] >> clockwise & 1)
        counts = np.bincount(owners, minlength=len(cells))
        index, count = places_within(counts), counts[owners]
        ends = parts.middles(grid, cells[owners], clockwise[places])
        centres = grid.geometry.centres(cells)[owners]
        following = ends[np.arange(len(ends)) - index + (index + 1) % count]
        is_stub = (count == 1) | (self._mouths[cells[owners]] != 0)
        triples = np.stack((ends, centres, following), axis=1)
        triples[is_stub, 2] = centres[is_stub]
        is_drawn = is_stub | (count > 2) | (index == 0)
        return triples[is_drawn], owners[is_drawn]
