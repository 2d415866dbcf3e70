"""What the registry knows about an algorithm."""

from collections.abc import Callable
from dataclasses import dataclass

from hedgerow.engine.carver import Kernel
from hedgerow.grids import Grid
from hedgerow.story.board import Steps
from hedgerow.support.options import Option


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    kernel: Callable[..., Kernel]  # called with the options as keywords
    texture: str
    steps: Steps
    narrate: Callable[
        ..., None
    ]  # called with a storyboard, the events, and the options as keywords
    options: tuple[Option, ...] = ()
    needs_rectangle: bool = False
    walks_at_random: bool = False  # which takes long on a long grid
    is_built_in: bool = True  # and so known to give a perfect maze

    def runs_on(self, grid: Grid) -> bool:
        return not self.needs_rectangle or grid.is_full_of_tiles
