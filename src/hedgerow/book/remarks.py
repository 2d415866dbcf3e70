"""What the maker of a book should be told about its puzzles and pictures."""

from collections.abc import Iterator
from itertools import islice

from hedgerow.book import own_pages
from hedgerow.book.order import Order
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print.paper import INCH
from hedgerow.formats.print.typeset import Sheet
from hedgerow.support import images
from hedgerow.support.languages import tr

_LEAST_SHARP_DPI = 150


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


def on_coarse_pictures(sheets: list[Sheet], file_name: str) -> Iterator[str]:
    """A sentence for each of the user's pictures that has too few pixels for its size in print."""
    for number, sheet in enumerate(sheets, 1):
        for layer in sheet.layers:
            if layer.role != "picture" or not layer.picture:
                continue
            (left, _), (right, _) = layer.paths.points
            dpi = round(images.open_picture(layer.picture).width * INCH / (right - left))
            if dpi < _LEAST_SHARP_DPI:
                yield tr(
                    "Your picture on page {page} of {file} has only {dpi} pixels an inch, and "
                    "will look blurred in print. Printers ask for {wanted}.",
                    page=number,
                    file=file_name,
                    dpi=dpi,
                    wanted=own_pages.DPI,
                )
