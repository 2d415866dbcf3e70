"""Refuses a data set whose mazes could not have their paths cut."""

from collections.abc import Iterable

import numpy as np

from hedgerow.dataset.options import MAZE_OPTIONS
from hedgerow.designs import unsolvable
from hedgerow.generation import clashes
from hedgerow.generation.many import make_solved
from hedgerow.generation.recipe import Recipe
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

_MAZES_IN_TRIALS = (8, 100, 5000)  # a longer trial runs only if the last one found none
_CELLS_IN_A_TRIAL = 5_000_000


def require_no_clash(algorithms: Iterable[str], maze_options: Values) -> None:
    names = {other.option for one, other, _ in clashes.MAZE.pairs() if one.option == "unsolvable"}
    rivals = [option for option in MAZE_OPTIONS if option.name in names & maze_options.keys()]
    values = {option.name: option.parse(maze_options[option.name]) for option in rivals}
    for algorithm in algorithms:
        clashes.MAZE.check({"unsolvable": True, "algorithm": algorithm, **values})


def require_cuttable(kind: Recipe) -> None:
    """Refuse a kind of maze of which a trial can cut none."""
    unsolvable.require_room(kind.grid)
    most = max(_CELLS_IN_A_TRIAL // kind.grid.size, _MAZES_IN_TRIALS[0])
    for count in sorted({min(count, most) for count in _MAZES_IN_TRIALS}):
        made = make_solved(kind, np.arange(count, dtype=np.uint64), is_reported=False)
        _, were_cut = unsolvable.cut(kind.grid, made.cells, made.starts, made.finishes, made.seeds)
        if were_cut.any():
            return
    raise MazeError(
        "the paths of {algorithm} on a {grid} cannot be cut without it showing; try a larger "
        "size, another {@algorithm} or other {@endpoints}",
        "unsolvable",
        algorithm=kind.algorithm_name,
        grid=kind.grid,
    )
