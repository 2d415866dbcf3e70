"""The registry of grids, and the options that choose one."""

from collections.abc import Mapping

from hedgerow.grids.grid import Admit, Grid, Position, spelled
from hedgerow.grids.hexagonal import Hexagonal
from hedgerow.grids.octagon import Octagonal
from hedgerow.grids.organic import Contour, Organic
from hedgerow.grids.polar import Polar
from hedgerow.grids.square import Square
from hedgerow.grids.storeys import Storeys
from hedgerow.grids.topology import LinkKind
from hedgerow.grids.triangle import Triangle
from hedgerow.grids.woven import Woven
from hedgerow.grids.wrapped import WRAPS, Wrapped
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, choice, number, parse_options, take, whole

__all__ = ["GRIDS", "Admit", "Claim", "Grid", "LinkKind", "Position", "Square", "spelled"]

_ALL: tuple[type[Grid], ...] = (Square, Hexagonal, Triangle, Polar, Octagonal, Organic, Contour)
GRIDS = {grid.name: grid for grid in _ALL}

WIDTH = whole("width", "Cells across, or rings on the polar grid.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
HEIGHT = whole("height", "Cells down; by default, the width.", 1, limits.CELLS.most).shown(
    None, "size", half=True
)
GRID = choice("grid", "The shape of the cells.", GRIDS, "square").shown("Cells", "size", half=True)

WAYS = (
    number(
        "weave", "How much passages cross over and under each other, from 0 to 1.", 0, 1, 0.0
    ).shown("Over and under", "ways"),
    choice("wrap", "Join left to right (cylinder), and top to bottom too (torus).", WRAPS).shown(
        None, "ways", True, "None"
    ),
    whole("floors", "Floors, joined by stairs.", 1, 100, 1).shown(None, "ways", True),
)


def extended(grid: Grid, ways: Values) -> Grid:
    """The grid with the seams, underpasses and stairs that those options ask for."""
    grid = Wrapped(grid, ways["wrap"]) if ways["wrap"] else grid
    grid = Woven(grid) if ways["weave"] else grid
    return Storeys(grid, ways["floors"]) if ways["floors"] > 1 else grid


class Claim:
    """The `Grid.parameters` in a file, which is checked before a slow grid is laid out for it."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._kind = GRIDS[GRID.parse(given["grid"])]
        self._size = WIDTH.parse(given["width"]), HEIGHT.parse(given["height"])
        self._outline = {"outline": str(given["outline"])} if given.get("outline") else {}
        if self._outline and not self._kind.takes_any_outline:
            raise MazeError("a {grid} has no outline", "grid", grid=self)
        ways = take({**given, "weave": int(bool(given.get("weave")))}, WAYS)
        self._ways = parse_options(WAYS, ways, Message("a grid"))
        self.options: Values = {"grid": self._kind.name, **self._ways}
        self.rows: int = self._size[1] * self._ways["floors"]
        self.most_cells: int = self._kind.most_cells(*self._size) * self._ways["floors"]

    def may_have_at_most(self, cells: int) -> bool:
        return self._kind.may_have_at_most(cells, *self._size, self._outline.get("outline"))

    def grid(self) -> Grid:
        """The grid, without its mask."""
        outline: Values = self._outline
        return extended(self._kind(*self._size, **outline), self._ways)

    def described(self) -> Message:
        width, height = self._size
        kind = Message(self._kind.name)
        return Message("{width}x{height} {kind} grid", width=width, height=height, kind=kind)

    def __str__(self) -> str:
        return str(self.described())
