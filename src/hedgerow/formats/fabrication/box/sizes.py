"""The lengths of a puzzle box, in millimetres. Heights are from the bed, with the box shut."""

import math
from dataclasses import dataclass, replace

from hedgerow.grids import Grid
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Values, number

END = 2.0  # the thickness of the core's floor, and of the sleeve's cap
CORE_WALL = 1.6  # behind a groove
SLEEVE_WALL = 2.0
GRIP_HEIGHT = 8.0
CHAMFER = 0.5
PIN_TIP = 0.6  # half of its width

# A flank runs this far along the box for each millimetre of depth, so it overhangs by 42°.
_FLANK_SLOPE = 1.1
_LEAST_BITE = 0.9  # of the pin in a groove, when the sleeve is pushed as far away as it goes
_THINNEST_RIDGE = 1.0  # at the top of the wall between two grooves
_USUAL_RIDGE = 3.0
_MARGIN = 1.5  # between the pin and the sleeve's mouth, and between the top groove and the rim
# A lid can be levered off if it overlaps by less than twice the root of clearance times diameter.
_OVERLAP_AGAINST_TILT = 3.0
_CLEARANCE = 0.3
_SMALLEST, _SMALLEST_BY_DEFAULT, _LARGEST = 10, 20, 1000

OPTIONS = (
    number(
        "inner_diameter_mm",
        "The diameter of the room in a puzzle box; by default it suits the maze.",
        _SMALLEST,
        _LARGEST,
    ),
    number(
        "inner_height_mm",
        "The height of the room in a puzzle box; by default it suits the maze.",
        _SMALLEST,
        _LARGEST,
    ),
    number("clearance_mm", "The gap between a puzzle box's two parts; 0.3 by default.", 0.05, 1),
)


@dataclass(frozen=True)
class BoxSizes:
    """The lengths of one box. Widths round it are measured at the floor of the grooves."""

    columns: int
    rows: int  # of the maze; the catch has one more below them
    clearance: float
    inner_diameter: float = 0
    inner_height: float = 0

    @property
    def depth(self) -> float:
        """Of a groove. One clearance lies under the pin, and the sleeve can shift by another."""
        return _LEAST_BITE + 2 * self.clearance

    @property
    def flank(self) -> float:
        """The width of the sloping side of a groove, or of the pin."""
        return _FLANK_SLOPE * self.depth

    @property
    def half_floor(self) -> float:
        """Half the width of a groove's floor, which puts its flanks a clearance from the pin's."""
        return PIN_TIP + self.clearance * (math.hypot(1, _FLANK_SLOPE) - _FLANK_SLOPE)

    @property
    def half_groove(self) -> float:
        return self.half_floor + self.flank

    @property
    def floor_radius(self) -> float:
        return self.inner_diameter / 2 + CORE_WALL

    @property
    def core_radius(self) -> float:
        return self.floor_radius + self.depth

    @property
    def bore_radius(self) -> float:
        return self.core_radius + self.clearance

    @property
    def rim(self) -> float:
        """The height of the core."""
        return END + self.inner_height

    @property
    def mouth(self) -> float:
        """The height of the sleeve's open end."""
        return GRIP_HEIGHT + self.clearance

    @property
    def catch(self) -> float:
        """The height of the middle of the pin, and of the pocket that it rests in."""
        return self.mouth + _MARGIN + self.flank + PIN_TIP

    @property
    def collar(self) -> float:
        """From the top row's middle to the rim. It keeps the sleeve upright in that row."""
        overlap = _OVERLAP_AGAINST_TILT * math.sqrt(self.clearance * 2 * self.core_radius)
        below_the_pin = self.catch - self.mouth
        return max(self.half_groove + _MARGIN, overlap + 2 * CHAMFER - below_the_pin)

    @property
    def row_pitch(self) -> float:
        return (self.rim - self.collar - self.catch) / self.rows

    def diameter_for(self, ridge: float) -> int:
        """The inner diameter that leaves ridges of this width between the columns."""
        round_the_floor = self.columns * (2 * self.half_groove + ridge)
        return math.ceil(round_the_floor / math.pi - 2 * CORE_WALL)

    def height_for(self, ridge: float) -> int:
        """The inner height that leaves ridges of this width between the rows."""
        rows = self.rows * (2 * self.half_groove + ridge)
        return math.ceil(self.catch + rows + self.collar - END)


def sized(grid: Grid, options: Values) -> BoxSizes:
    """The sizes that were asked for, with defaults for the rest. Too small a box is refused."""
    limits.BOX_CELLS.check(grid.size, "width")
    box = BoxSizes(grid.width, grid.height, options["clearance_mm"] or _CLEARANCE)
    needed: list[Mention] = []

    def chosen(name: str, least: int, usual: int) -> float:
        if least > _LARGEST:
            raise MazeError(
                "a puzzle box for a {grid} would be over {most:,} mm; use a smaller maze",
                "width",
                grid=grid,
                most=_LARGEST,
            )
        asked: float = options[name] or min(max(usual, _SMALLEST_BY_DEFAULT), _LARGEST)
        if asked < least:
            needed.append(Mention(name, least))
        return max(asked, least)

    # The height comes second, as a wider box needs a higher collar.
    ridges = _THINNEST_RIDGE, _USUAL_RIDGE
    box = replace(box, inner_diameter=chosen("inner_diameter_mm", *map(box.diameter_for, ridges)))
    box = replace(box, inner_height=chosen("inner_height_mm", *map(box.height_for, ridges)))
    if needed:
        raise MazeError(
            "this box is too small for the grooves of a {grid}; give {size}, or use a smaller maze",
            needed[0].option,
            grid=grid,
            size=_all_of(needed),
        )
    return box


def _all_of(sizes: list[Mention]) -> Mention | Message:
    if len(sizes) == 1:
        return sizes[0]
    return Message("{one} and {other}", one=sizes[0], other=sizes[1])
