"""The ways to get a maze."""

from collections.abc import Iterable, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, Unpack

from hedgerow.api.keywords import GridOptions, MazeOptions
from hedgerow.api.maze import Maze
from hedgerow.api.signatures import naming_options
from hedgerow.generation import clashes, recipe
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import GRID_OPTIONS
from hedgerow.grids import pairs as passages
from hedgerow.grids.plan import Plan
from hedgerow.shaping import masks
from hedgerow.support import files, limits
from hedgerow.support.arrays import Array
from hedgerow.support.messages import Message
from hedgerow.support.options import parse_options

if TYPE_CHECKING:
    from PIL.Image import Image


@naming_options
def generate(
    width: int | None = None, height: int | None = None, **options: Unpack[MazeOptions]
) -> Maze:
    """Make a maze of `width` by `height` cells: by default square, and 20 cells wide.

    The options, all described in docs/reference.md:

    - `seed`; `algorithm`, a name or your own function; `scan`, `hunt_chance`, `max_walk`, `pick`
    - `grid`, and one of `shape`, `mask` (with `invert`) and `text` (with `font`); `islands`
    - `weave`, `wrap`, `floors`; `loops`, `rooms`, `room_size`, `prune`
    - `difficulty`, or a hidden picture in `reveal` or `reveal_mask`
    - `endpoints`, or `start` and `finish`

    >>> generate(30, 20, seed=7).recipe
    '30x20_hunt-and-kill_seed-7'
    """
    given = {"width": width, "height": height, **options}
    return Maze(make(recipe.resolve(given, takes_function=True)))


@naming_options
def from_passages(
    width: int | None, height: int | None, pairs: Iterable[Any], **options: Unpack[GridOptions]
) -> Maze:
    """The maze with a passage between each pair of cells, given as numbers or as positions.

    The options are those of `generate` that choose the grid and its outline.

    >>> from_passages(2, 2, [(0, 1), (1, 3), ((1, 1), (0, 1))]).stats().perfect
    True
    """
    given = {"width": width, "height": height, **options}
    values = parse_options(GRID_OPTIONS, given, "from_passages")
    clashes.MAZE.check(values)
    grid = masks.build_grid(values, lambda grid: None)
    with limits.memory_for((4 + grid.bytes_a_cell) * grid.size, Message("a {grid}", grid=grid)):
        return Maze(MazeData(Plan(grid, passages.open_sides(grid, pairs))))


def from_recipe(text: str) -> Maze:
    """Make the maze that a recipe stands for.

    >>> import hedgerow
    >>> hedgerow.from_recipe("30x20_wilson_seed-7").width
    30
    """
    return Maze(make(recipe.from_text(text)))


def load(
    source: "files.PathLike | IO[Any] | Array | Sequence[Sequence[object]] | Image",
    legend: str | Mapping[str, object] | None = None,
) -> Maze:
    """Read a maze from a path, an open file, lines of text, an array, a list of rows or an image.

    The content gives the format. What symbols mean is worked out, unless a `legend` says.

    >>> load(["xSxx", "x**x", "xx*x", "xE*x"]).notes
    ('Legend: wall:x,floor:*,start:S,finish:E',)
    """
    from hedgerow.reading import sources  # most programs never read, and start sooner without it

    return Maze(sources.read(source, legend))
