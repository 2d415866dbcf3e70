"""Make, solve, watch and print mazes.

>>> import hedgerow
>>> maze = hedgerow.generate(30, 20, seed=7)
>>> hedgerow.from_recipe(maze.recipe) == maze
True
"""

import importlib
from typing import TYPE_CHECKING

from hedgerow import algorithms, solvers
from hedgerow.analysis.answers.judging import Check
from hedgerow.analysis.rooms import Room
from hedgerow.analysis.rules import Item
from hedgerow.analysis.stats import Stats
from hedgerow.api.batch import Batch, generate_batch
from hedgerow.api.exploration import Exploration
from hedgerow.api.functions import from_passages, from_recipe, generate, load
from hedgerow.api.maze import Maze
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.progress import on_progress

# Most programs use none of these, and start sooner without their modules.
_IMPORTED_WHEN_USED = {
    "make_book": "book",
    "make_dataset": "dataset",
    "stream_rows": "api.streaming",
}

if TYPE_CHECKING:
    from hedgerow.api.streaming import stream_rows
    from hedgerow.book import make_book
    from hedgerow.dataset import make_dataset
else:

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_WHEN_USED:
            raise AttributeError(f"module 'hedgerow' has no attribute {name!r}")
        return getattr(importlib.import_module(f"hedgerow.{_IMPORTED_WHEN_USED[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


ALGORITHMS = tuple(algorithms.ALGORITHMS)
SOLVERS = tuple(solvers.SOLVERS)

__version__ = "0.3.0"
__all__ = [
    "ALGORITHMS",
    "SOLVERS",
    "Batch",
    "Check",
    "Exploration",
    "Item",
    "Maze",
    "MazeError",
    "NoPathError",
    "Room",
    "Stats",
    "from_passages",
    "from_recipe",
    "generate",
    "generate_batch",
    "load",
    "make_book",
    "make_dataset",
    "on_progress",
    "stream_rows",
]
