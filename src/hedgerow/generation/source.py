"""Where a maze that was read from tiles or pixels lies in its file."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from hedgerow.grids import Position, spelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, eq=False)
class Source:
    """The tiles that a maze was read as. A lattice has a cell at odd tiles, and a map at all."""

    columns: Ints  # the middle of each column of tiles, in the file's units
    rows: Ints
    is_lattice: bool
    # The file's own start and finish, where they are in a door and not in their cell.
    door_tiles: dict[int, Position] = field(default_factory=dict)
    picture: "Image | None" = None
    corridor: float = 1  # its width in the picture
    is_bare: bool = False  # the picture has no sign of ends of its own
    candidates: tuple[Position, ...] = ()  # pixels that may be its ends, if those are unclear
    is_traced: bool = False  # then the tiles are only samples, and users speak of pixels

    @property
    def unit(self) -> Literal["tiles", "pixels"]:
        return "pixels" if self.picture else "tiles"

    def points(self, plan: Plan, cells: Ints) -> Ints:
        return self._at(self._tiles(plan, cells))

    def route(self, plan: Plan, path: Ints) -> Ints:
        """Every tile or pixel along a path, from door to door if the file has them."""
        tiles = self._tiles(plan, path)
        first, last = (self.door_tiles.get(int(path[end]), tiles[end]) for end in (0, -1))
        stops = self._at(np.vstack([first, tiles, last]))
        moves = np.diff(stops, axis=0)
        steps = np.sign(moves).repeat(np.abs(moves).sum(axis=1), axis=0)
        route: Ints = np.vstack((stops[:1], steps)).cumsum(axis=0)
        return route

    def position_at(self, plan: Plan, pixel: Position, option: str) -> Position:
        """The cell at a pixel. One that is just in a wall, or just outside a door, will do."""
        assert self.picture
        if not all(
            0 <= place < length for place, length in zip(pixel, self.picture.size, strict=True)
        ):
            raise MazeError(
                "{place} is outside this picture of {size} pixels",
                option,
                place=spelled(pixel),
                size="{}x{}".format(*self.picture.size),
            )
        cells = np.flatnonzero(plan.grid.topology.members)
        gaps = np.hypot(*(self.points(plan, cells) - pixel).T)
        pitch = np.ptp(self.columns) / plan.grid.width
        if gaps.min() > max(1.5 * pitch, 0.05 * max(self.picture.size)):
            raise MazeError("{place} is not in the maze, or near it", option, place=spelled(pixel))
        return plan.grid.position(int(cells[gaps.argmin()]))

    def _tiles(self, plan: Plan, cells: Ints) -> Ints:
        positions = plan.grid.positions(cells)
        return 2 * positions + 1 if self.is_lattice else positions

    def _at(self, tiles: Ints) -> Ints:
        return np.column_stack((self.columns[tiles[:, 0]], self.rows[tiles[:, 1]]))
