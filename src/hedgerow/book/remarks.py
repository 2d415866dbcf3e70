"""What the maker of a book should be told about the puzzles that were chosen."""

from collections.abc import Iterator
from itertools import islice

from hedgerow.book.order import Order
from hedgerow.book.puzzles import Puzzle
from hedgerow.support.languages import tr


def on_unused_grids(order: Order, puzzles: list[Puzzle]) -> Iterator[str]:
    """A sentence for each grid that a section lists, and that none of its puzzles has."""
    remaining = iter(puzzles)
    for section in order.sections:
        used = {one.maze.plan.grid.name for one in islice(remaining, section.values["count"])}
        listed = dict.fromkeys(section.values["grid"] or ())
        if len(listed) <= section.values["count"]:
            for grid in (grid for grid in listed if grid not in used):
                yield tr(
                    "No puzzle has the grid {grid}, as none that fits the page is at the level "
                    "asked for. Try a larger page or another level.",
                    grid=grid,
                )
