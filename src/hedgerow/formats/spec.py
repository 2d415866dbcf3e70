"""What the registry knows about a format, and what writers and readers are given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hedgerow.analysis import endpoints
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid, LinkKind
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.messages import Message, later
from hedgerow.support.options import Option, Values

TEXT = "text/plain; charset=utf-8"


HOLDS: dict[str, Callable[[Grid], bool]] = {
    "any maze": lambda grid: True,
    "mazes with no weave": lambda grid: not grid.has(LinkKind.UNDERPASS),
    "flat mazes": lambda grid: grid.is_flat,
    "flat mazes and square cylinders": lambda grid: grid.is_flat or grid.is_square_cylinder,
    later("floors of square cells"): lambda grid: grid.has_floors_of_tiles,
    later("one floor of square cells"): lambda grid: grid.has_floors_of_tiles and grid.floors == 1,
    later("square cells"): lambda grid: grid.has_tiles,
    later("a full rectangle of square cells"): lambda grid: grid.is_full_of_tiles,
}


def asked_solution(maze: MazeData, options: Values) -> Ints | None:
    return endpoints.solution(maze.plan) if options.get("solution") else None


class Companion(NamedTuple):
    """A second file that a format needs beside its own, and that users may make theirs."""

    name: Callable[[str], str]  # from the first file's stem; its writer gets it as "companion"
    write: Callable[[Values], bytes]
    # If the file is the user's own, what the writer must know of it. Raises if it cannot serve.
    as_users: Callable[[Path, Values], Values | None]


class Variant(NamedTuple):
    """What a format makes of one kind of grid, where it makes different things of others."""

    title: str
    idle: tuple[str, ...]  # the options that it then refuses


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    extension: str
    media_type: str
    write: Callable[[MazeData, Values], bytes]  # given every option of the format, checked
    options: tuple[Option, ...] = ()
    holds: str = "any maze"  # one of HOLDS
    companion: Companion | None = None
    most_cells: limits.Limit = limits.CELLS
    # Writes a maze on the picture that it was read from.
    write_on_original: Callable[[MazeData, Values], bytes] | None = None
    remark: Callable[[MazeData, Values], str] | None = None  # what its maker should be told
    needs: tuple[str, ...] = ()  # optional modules
    # Raises whatever `write` would that the grid and the options alone decide.
    check: Callable[[Grid, Values], object] | None = None
    # Gives a recipe that was left without a size the one that suits this file.
    sized: Callable[[Recipe, Values], Recipe] | None = None
    keeps_items: bool = False
    is_a_puzzle: bool = False  # people will want a way in and a way out
    variant: Callable[[Grid], Variant] | None = None
    why_unfit: Callable[[Grid], Message | None] | None = None  # for a grid that it nearly holds
    with_ends: Callable[[MazeData], MazeData] | None = None  # those that the file cannot do without

    @property
    def is_text(self) -> bool:
        return self.media_type.startswith("text/") or self.media_type.endswith(
            ("xml", "json", "dxf")
        )

    @property
    def keeps_recipe(self) -> bool:
        """Whether reading a file of this format gives the maze's recipe back."""
        return self.extension in ("svg", "png", "gif", "pdf", "html", "json")

    def described(self) -> Message:
        return Message("the {name} format", name=self.name)

    def can_hold(self, grid: Grid) -> bool:
        return HOLDS[self.holds](grid)
