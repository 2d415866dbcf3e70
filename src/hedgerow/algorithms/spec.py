"""What the registry knows about an algorithm."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from hedgerow.engine.carver import Kernel
from hedgerow.grids import Grid
from hedgerow.support.options import Option, Values


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    kernel: Callable[..., Kernel]  # called with the options as keywords
    texture: str
    steps: Mapping[str, str]  # a step in plain words: the kinds of event that it causes
    options: tuple[Option, ...] = ()
    check: Callable[[Grid, Values], None] | None = None  # refuses options that a grid cannot take
    needs_rectangle: bool = False
    walks_at_random: bool = False  # which takes long on a long grid
    # How an animation begins: with solid rock, with a colour a set of cells, or with no walls.
    begins: Literal["solid", "sets", "open"] = "solid"

    def runs_on(self, grid: Grid) -> bool:
        return not self.needs_rectangle or grid.is_full_of_tiles
