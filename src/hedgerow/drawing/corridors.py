"""The two styles of corridor: between walls, and as tubes with space between them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hedgerow.drawing import parts, style
from hedgerow.drawing.layered_drawing import Cap, Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids import LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Bytes, Floats, Ints, places_within
from hedgerow.support.options import Values

Fill = tuple[Ints, Sequence[str], str]  # as `fills` takes it

SHADOW = "#b8b8b8"  # on a passage where it goes under a bridge
SHADOW_BEYOND = 0.16  # how far it reaches past the bridge's cell, in half cells

_SQUARE_IN_A_DISC, _SQUARE_IN_A_CELL = 0.7, 0.8  # an icon's side, as a share of the room
_SEAM_COVER = 0.05  # cells across the outline that hides the seams between fills
# Half cells by which each layer reaches past the one under it, so that none shows at its end.
_MOUTH_BEYOND, _DECK_BEYOND, _SOLUTION_BEYOND = 0.04, 0.06, 0.12
_THICKEST_TUBE_LINE = 0.25  # cells
_LINES_IN_A_TUBE = 1.25  # how much thicker they are for its width than between walls
_LONGEST_SOFTENING, _LEAST_SOFTENED_TURN = 0.45, 0.3  # cells, and the sine of an angle
_SOFTEST = 2.0  # wall widths: a curve that began further from its corner would leave a junction


class Walled:
    """Corridors between walls. A picture is the `ground`, what lies on it, and then the `walls`."""

    def __init__(self, plan: Plan, look: Values, wall: float) -> None:
        self._plan, self._grid, self._look, self._wall = plan, plan.grid, look, wall
        self.width = 1 - wall  # that lines along a corridor are measured by
        self.room = self.width  # the diameter of a disc that touches no wall
        is_sharp = plan.grid.geometry.sharp
        self.square_room = self.room * (_SQUARE_IN_A_CELL if is_sharp else _SQUARE_IN_A_DISC)
        self.cap: Cap = "square" if is_sharp else "round"
        self.has_rock = plan.is_tile_map and plan.grid.has_outline and not look.get("lines_only")
        self._ground = look["floor_color"] or self._tint()

    @property
    def ground_colour(self) -> str:
        """The colour within the maze's outline."""
        return str(self._look["background"] if self._ground == "none" else self._ground)

    @property
    def floor_colour(self) -> str:
        """The colour of a corridor with nothing on it."""
        return self.ground_colour

    def ground(self) -> list[Layer]:
        layers = self._outline()
        if self.has_rock:
            right, bottom = self._grid.geometry.extent
            frame = Paths.line(np.array([(0, 0), (right, 0), (right, bottom), (0, bottom), (0, 0)]))
            rock = Paths.together([frame, parts.walls(self._grid, self._grid.topology.sides)])
            layers.insert(0, Layer("walls.solid", rock, self._look["wall_color"], filled=True))
        return layers

    def places(self, cells: Ints) -> Floats:
        """The point in each cell at which a mark stands."""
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
        """The top layers. What lies on the floor is given, in case some must be drawn again."""
        lines = parts.walls(self._grid, self._plan.openings())
        if self._look.get("soft_corners") and not self._grid.geometry.is_regular:
            reach = min(_SOFTEST * self._wall, _LONGEST_SOFTENING)
            lines = lines.rounded(reach, _LEAST_SOFTENED_TURN)
        return [Layer("walls", lines, self._look["wall_color"], self._wall, cap=self.cap)]

    def _fill(self, cells: Bools, colour: str, name: str) -> list[Layer]:
        outlines = parts.floors(self._grid, np.flatnonzero(cells))
        return [Layer(name, outlines, colour, _SEAM_COVER, filled=True)]

    def _tint(self) -> str:
        usual = style.MASK_TINT if style.is_tinted(self._grid, self._look) else "none"
        return str(self._look.get("tint_color", usual))

    def _outline(self) -> list[Layer]:
        grid, colour = self._grid, self._ground
        if colour == "none":
            return []
        if grid.geometry.is_regular and grid.is_flat:
            return [Layer("floor", parts.walls(grid, grid.topology.sides), colour, filled=True)]
        return Walled._fill(self, grid.topology.members, colour, "floor")


class Inset(Walled):
    """Corridors as tubes: thick lines in the walls' colour, with thinner ones for the floor."""

    def __init__(
        self, plan: Plan, look: Values, wall: float, middles: Floats | None = None
    ) -> None:
        """`middles`, the middle of each side of each cell, saves time over many plans on a grid."""
        super().__init__(plan, look, wall)
        self._middles = middles
        line = min(wall if look["wall_width"] else style.TUBE_LINE * wall, _THICKEST_TUBE_LINE)
        self.outer = style.tube_for(plan.grid)
        self.inner = self.outer - 2 * line
        self.width = min(_LINES_IN_A_TUBE * self.inner, 1)
        self.has_rock = False
        self._ground = "none" if look["floor_color"] else self._tint()
        self.room, self.square_room = self.inner, _SQUARE_IN_A_DISC * self.inner
        self._floor = style.floor_of(look).replace("none", "#ffffff")
        topology = self._grid.topology
        doors = plan.openings() & ~plan.open_sides
        self.mouths = doors | plan.open_sides & topology.sides_of(LinkKind.SEAM)
        self._ways = plan.open_sides & ~topology.sides_of(LinkKind.SEAM, LinkKind.STAIR)
        self.bridges = np.zeros(self._grid.size, np.uint8)
        crossings = self._grid.crossings(plan.open_sides)
        self.bridges[crossings] = plan.open_sides[crossings]

    @property
    def floor_colour(self) -> str:
        return self._floor

    def ground(self) -> list[Layer]:
        cells, colour = self._grid.topology.members, self._look["wall_color"]
        layers = self._outline()
        layers += self._tubes(cells, colour, "walls", self.outer, 0)
        layers += self._fill(cells, self._floor, "tube")
        if self.bridges.any():
            under = parts.spokes(self._grid, self.underpasses(), SHADOW_BEYOND)
            layers.append(Layer("shadow", under, SHADOW, self.inner, cap="butt"))
        return layers

    def underpasses(self) -> Bytes:
        """The sides of each bridge's cell by which a passage goes under it."""
        return np.where(self.bridges > 0, self.bridges ^ 0b1111, 0).astype(np.uint8)

    def line(self, path: Ints) -> Paths:
        line = parts.trail(self._grid, path, through_sides=True)
        points = line.points.copy()
        points[[0, -1]] = self.places(path[[0, -1]])
        return replace(line, points=points)

    def places(self, cells: Ints) -> Floats:
        """The point in each cell at which a mark stands: off centre where a tube cuts a corner."""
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
        """The bridges, with all that lies on them. The other walls are part of the ground."""
        is_bridge = self.bridges > 0
        decks = [(is_bridge, self._floor, "tube")]
        for bands, colours, name in fills:
            decks += [
                (bands == b, colours[b], f"{name}-{b}")
                for b in np.unique(bands[is_bridge])
                if b >= 0
            ]
        wanted = [(is_bridge, self._look["wall_color"], "walls", self.outer, 0.0)]
        wanted += [(*deck, self.inner, _DECK_BEYOND) for deck in decks]
        if solution and path is not None:
            is_crossed = np.isin(np.arange(self._grid.size), path[1:-1])
            wanted.append(
                (is_crossed, solution.colour, "solution", solution.width, _SOLUTION_BEYOND)
            )
        return [
            Layer(f"{name}.over", self._across(cells, beyond), colour, width, cap="butt")
            for cells, colour, name, width, beyond in wanted
            if (cells & is_bridge).any()
        ]

    def _across(self, cells: Bools, beyond: float) -> Paths:
        """A straight line over each bridge among the cells."""
        return parts.across(self._grid, np.where(cells, self.bridges, 0), beyond)

    def _fill(self, cells: Bools, colour: str, name: str) -> list[Layer]:
        return self._tubes(cells, colour, name, self.inner, _MOUTH_BEYOND)

    def _tubes(
        self, cells: Bools, colour: str, name: str, width: float, beyond: float
    ) -> list[Layer]:
        layers = [Layer(name, self.bends(np.flatnonzero(cells))[0], colour, width)]
        if (mouths := np.where(cells, self.mouths, 0)).any():
            spokes = parts.spokes(self._grid, mouths, beyond)
            layers.append(Layer(f"{name}.mouths", spokes, colour, width, cap="butt"))
        return layers

    def bends(self, cells: Ints) -> tuple[Paths, Ints]:
        """The middle lines of the tubes in some cells, and the cell of each.

        A curve runs from each way out to the next. A dead end has a stub, and a closed cell a dot.
        """
        corners, owners = self._corners(cells)
        closed = cells[self._ways[cells] == 0]
        centres = self._grid.geometry.centres(closed)
        dots = np.repeat(centres[:, None], 3, axis=1) + np.arange(3)[:, None] / 1000
        points = np.vstack((corners, dots)).reshape(-1, 2)
        lines = Paths(points, np.zeros(len(points)), np.arange(len(points)) % 3 == 0)
        return lines.without_straight_joints().rounded(parts.BEND), np.append(cells[owners], closed)

    def _corners(self, cells: Ints) -> tuple[Floats, Ints]:
        """Lines of three points through the centres, and whose each is: a place in `cells`."""
        grid, clockwise = self._grid, np.array(self._grid.topology.clockwise)
        owners, places = np.nonzero(self._ways[cells, None] >> clockwise & 1)
        counts = np.bincount(owners, minlength=len(cells))
        index, count = places_within(counts), counts[owners]
        if self._middles is None:
            ends = parts.middles(grid, cells[owners], clockwise[places])
        else:
            ends = self._middles[cells[owners], clockwise[places]]
        centres = grid.geometry.centres(cells)[owners]
        following = ends[np.arange(len(ends)) - index + (index + 1) % count]
        is_stub = (count == 1) | (self.mouths[cells[owners]] != 0)
        triples = np.stack((ends, centres, following), axis=1)
        triples[is_stub, 2] = centres[is_stub]
        is_drawn = is_stub | (count > 2) | (index == 0)
        return triples[is_drawn], owners[is_drawn]
