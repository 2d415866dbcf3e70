"""Many solved mazes at once, as arrays."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, SupportsIndex, Unpack, overload

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.api.keywords import BatchOptions
from hedgerow.api.maze import Maze
from hedgerow.api.signatures import naming_options
from hedgerow.engine.sequence import derive_seeds
from hedgerow.generation import lengths, pipeline
from hedgerow.generation.many import make_solved, require_a_path, require_no_task, require_one_grid
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.options import OPTIONS
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.grids import Grid, tiles
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import E, S
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Ints, places_within
from hedgerow.support.caching import cached_property
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, parse_options, require_known, take, whole, without_none

if TYPE_CHECKING:
    from hedgerow.formats.training import Examples

COUNT = whole("count", "How many mazes.", 1, 2_000_000_000)
_FIRST = whole("first", "The number of the first maze.", 0, 2**63)
_A_BATCH = Message("a batch")


@dataclass(frozen=True, eq=False)
class Batch:
    """Solved mazes on one grid. `batch[i]` is a `Maze`; the arrays hold cell numbers.

    >>> import hedgerow
    >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
    >>> len(batch), batch[0].finish, batch.starts.tolist()
    (5, (1, 0), [0, 0, 0, 0, 0])
    """

    seed: int  # the batch's own, drawn if none was given
    seeds: Array = field(repr=False)  # each maze's
    cells: Bytes = field(repr=False)  # (count, height, width) open sides
    starts: Ints = field(repr=False)
    finishes: Ints = field(repr=False)
    solutions: Ints = field(repr=False)  # every solution, end to end
    offsets: Ints = field(repr=False)  # solution i is solutions[offsets[i] : offsets[i + 1]]
    _recipe: Recipe = field(repr=False)

    @cached_property
    def _rule(self) -> endpoints.Rule:
        return endpoints.rule_for(self._recipe.grid, **self._recipe.ends)

    def __len__(self) -> int:
        return len(self.seeds)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Maze: ...

    @overload
    def __getitem__(self, index: slice | Sequence[int]) -> "Batch": ...

    def __getitem__(self, index: Any) -> "Maze | Batch":
        if isinstance(index, slice) or np.ndim(index):
            return self._only(index)
        index = operator.index(index)
        recipe = replace(self._recipe, seed=int(self.seeds[index]), difficulty=None)
        if recipe.has_items:  # the arrays do not hold them
            return Maze(MazeData(pipeline.carve(recipe), recipe))
        plan = Plan(self._recipe.grid, self.cells[index].flatten(), is_connected=True)
        ends = self._rule._replace(start=int(self.starts[index]), finish=int(self.finishes[index]))
        plan = replace(endpoints.place(plan, ends), reveals=recipe.reveals)
        return Maze(MazeData(plan, recipe))

    def _only(self, index: Any) -> "Batch":
        sizes = self.offsets[1:][index] - self.offsets[:-1][index]
        places = self.offsets[:-1][index].repeat(sizes) + places_within(sizes)
        each = {
            name: getattr(self, name)[index] for name in ("seeds", "cells", "starts", "finishes")
        }
        offsets = np.append(0, sizes.cumsum())
        return replace(self, solutions=self.solutions[places], offsets=offsets, **each)

    def __iter__(self) -> Iterator[Maze]:
        return (self[index] for index in range(len(self)))

    def solution(self, index: int) -> Ints:
        """The positions on one maze's solution, as `batch[index].solve()` gives them.

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.solution(0).tolist()
        [[0, 0], [1, 0]]
        """
        first, end = self.offsets[:-1][index], self.offsets[1:][index]
        return self._recipe.grid.positions(self.solutions[first:end])

    def tiles(self, *, doors: bool = True) -> Bytes:
        """The tiles of every maze, as its `to_array()` gives them, in one array.

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.tiles().shape
        (5, 3, 5)
        """
        grid, has_loops = self._recipe.grid, self._recipe.carving.has_loops
        if not tiles.DOORS.parse(doors):
            return tiles.levels(grid, self.cells, has_loops)
        if self._recipe.has_items:  # several starts have a door each
            return np.stack([maze.to_array() for maze in self])
        openings = self.cells.copy().reshape(-1, grid.size)
        for cells, is_start in ((self.starts, True), (self.finishes, False)):
            gaps = np.zeros(grid.size, np.uint8)
            for cell in np.unique(cells[grid.topology.exits[cells] != 0]).tolist():
                gaps[cell] = 1 << endpoints.outward_side(grid, cell, is_start, self._rule.heading)
            openings[np.arange(len(self)), cells] |= gaps[cells]
        return tiles.levels(grid, openings, has_loops)

    def images(self) -> Bytes:
        """Pictures with a pixel for each tile, a green start, a red finish and no doors.

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.images().shape
        (5, 3, 5, 3)
        """
        return self._examples().images()

    def targets(self) -> Bools:
        """Masks of the pixels that each picture's solution covers, ends included.

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.targets()[0, 1].tolist()
        [False, True, True, True, False]
        """
        return self._examples().targets()

    def tokens(self, index: int) -> list[str]:
        """One maze as maze-dataset's list of tokens, whose positions are (row, column).

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.tokens(0)[:4]
        ['<ADJLIST_START>', '(0,0)', '<-->', '(0,1)']
        """
        from hedgerow.formats.training import tokens_of_one

        require_no_task(self._recipe)
        first, end = self.offsets[:-1][index], self.offsets[1:][index]
        grid, solution = self._recipe.grid, self.solutions[first:end]
        return tokens_of_one(grid, self.cells[index], solution)

    def _examples(self) -> "Examples":
        from hedgerow.formats.training import Examples

        require_no_task(self._recipe)
        grid, has_loops = self._recipe.grid, self._recipe.carving.has_loops
        return Examples(
            grid, self.cells, self.starts, self.finishes, self.solutions, self.offsets, has_loops
        )

    def connection_lists(self) -> Bools:
        """Every maze as maze-dataset's `connection_list`: (count, 2, height, width).

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.connection_lists()[0].tolist()
        [[[False, False]], [[True, False]]]
        """
        tiles.require_square(self._recipe.grid)
        return np.stack([self.cells & (1 << side) != 0 for side in (S, E)], axis=1)

    def maze_map(self, index: int) -> list[list[int | str]]:
        """One maze as Gymnasium-Robotics' `maze_map`. It has no doors, so the robot stays in.

        >>> import hedgerow
        >>> batch = hedgerow.generate_batch(5, 2, 1, endpoints="corners")
        >>> batch.maze_map(0)[1]
        [1, 'r', 0, 'g', 1]
        """
        require_no_task(self._recipe)
        grid = self._recipe.grid
        solid = tiles.from_openings(grid, self.cells[index], self._recipe.carving.has_loops)[0]
        rows: list[list[int | str]] = solid.tolist()
        for cell, mark in ((self.finishes[index], "g"), (self.starts[index], "r")):
            x, y = grid.position(cell)
            rows[2 * y + 1][2 * x + 1] = mark
        return rows


@naming_options
def generate_batch(
    count: int,
    width: int | None = None,
    height: int | None = None,
    *,
    first: int = 0,
    workers: int | None = None,
    **options: Unpack[BatchOptions],
) -> Batch:
    """Make and solve `count` mazes, with `generate`'s options.

    Maze i depends only on the seed and i, so `first=i` gives it without those before it.
    `min_solution` and `max_solution` bound the number of moves in every solution.

    >>> batch = generate_batch(1000, 10, seed=1)
    >>> batch[700] == generate_batch(1, 10, seed=1, first=700)[0]
    True
    """
    count, first = COUNT.parse(count), _FIRST.parse(first)
    given: Values = {"width": width, "height": height, **options}
    asked = parse_options(lengths.OPTIONS, take(given, lengths.OPTIONS), _A_BATCH)
    bounds = lengths.Bounds(asked["min_solution"], asked["max_solution"])
    require_known([one.name for one in (*OPTIONS, *lengths.OPTIONS)], without_none(given), _A_BATCH)

    def room_for(grid: Grid) -> AbstractContextManager[None]:
        return limits.memory_for(
            count * (4 * grid.size + 48), Message("a batch of {count:,}", count=count)
        )

    recipe = resolve(given, room_for).with_some_ends()
    require_one_grid(recipe)
    require_a_path(recipe)
    with room_for(recipe.grid):
        seeds = derive_seeds(recipe.seed, first, count)
        if bounds.are_set:
            seeds = lengths.choose_seeds(recipe, seeds, bounds, workers)
            recipe = replace(recipe, difficulty=None)
        made = make_solved(recipe, seeds, workers)._asdict()
        del made["items"]
        return Batch(recipe.seed, **made, _recipe=recipe)
