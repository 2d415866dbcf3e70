"""Where the user gave no size, a printed maze is one that a pencil can follow."""

import math
import textwrap
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from hedgerow.analysis.openings import narrowest_side
from hedgerow.drawing import style
from hedgerow.formats.print import paper
from hedgerow.formats.print.paper import MM, Fit
from hedgerow.generation.recipe import Recipe, at_width, resolve
from hedgerow.grids import Grid
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message, later
from hedgerow.support.options import Values, lines_of

PENCIL = 3 * MM  # the opening to aim for
ROOMY_CELL = 3.4 * MM  # a square one with that opening
_TRAIL_TYPE = 9  # points; a cramped cell's is smaller
_ROOM_FOR_AN_ITEM = 6.5 * MM  # a cell in which a key's letter is 7 pt
_FINEST_CELL = 2.5 * MM  # a sharp pencil can just follow it
_FINEST_LANE = 1.7 * MM  # of a portrait: in a finer one, a pen leaves the walls no room to swell
_SMALLEST_ITEM_TYPE = 4  # points; a bold letter that has a colour too
_MOST_LINES = 4  # of words that are broken to fit the page
_PAGES = ("A5", "A5-landscape", "A4", "A4-landscape", "A3", "A3-landscape")
_POSTER_STEP_MM, _LARGEST_POSTER_MM = 100, 5000

Fitter = Callable[[Grid, Values], Fit]  # how a grid fits on the page that the options ask for


def opening(grid: Grid, look: Values, fit: Fit) -> float:
    """The narrowest gap that a pencil must pass, in points."""
    if style.is_inset(grid, look):
        line = fit.wall if look.get("wall_width") else style.TUBE_LINE * fit.wall
        return style.tube_for(grid) * fit.cell - 2 * line
    return min(narrowest_side(grid), 1) * fit.cell - fit.wall


def sized_for_page(recipe: Recipe, look: Values, fit: Fitter) -> Recipe:
    """The recipe, at a smaller size if it was given none and its usual one is too fine."""
    roomy = max(_cell_for_items(recipe, look), ROOMY_CELL)
    if recipe.unsized is None or fit(recipe.grid, look).cell >= roomy:
        return recipe
    if recipe.grid.is_portrait:  # it needs its cells, and is for a pen
        return recipe
    coarser = _coarser(recipe, look, fit)
    if (cell := fit(coarser.grid, look).cell) >= _FINEST_CELL:
        return coarser
    for broken in _in_more_lines(recipe):
        other = _coarser(broken, look, fit)
        if fit(other.grid, look).cell >= _FINEST_CELL:
            return other
    raise _too_fine(cell, _page_for(coarser.grid, look, fit))


def _in_more_lines(recipe: Recipe) -> Iterator[Recipe]:
    """The recipe with its one line of words broken at spaces and hyphens, fewest lines first."""
    assert recipe.unsized is not None
    lines = lines_of(recipe.figures.get("text") or "")
    if len(lines) != 1:  # the user chose the breaks
        return
    # For each number of lines, the narrowest setting comes last and is kept.
    widths = range(len(lines[0]), 0, -1)
    settings = (textwrap.wrap(lines[0], width, break_long_words=False) for width in widths)
    by_count = {len(setting): "\n".join(setting) for setting in settings}
    for count, text in by_count.items():
        if 1 < count <= _MOST_LINES:
            options = recipe.unsized | {"text": text, "seed": recipe.seed}
            with suppress(MazeError):  # such as a start that is no longer in the maze
                yield resolve(options, takes_function=True)


def require_room(recipe: Recipe | None, look: Values, fit: Fitter) -> None:
    """Refuse a maze that is made already, if nobody asked for a size as fine as it has."""
    if not recipe or recipe.unsized is None or recipe.grid.is_portrait:
        return
    if (cell := fit(recipe.grid, look).cell) >= _FINEST_CELL:
        return
    coarser = _coarser(recipe, look, fit)
    would_do = fit(coarser.grid, look).cell >= _FINEST_CELL
    raise _too_fine(cell, _page_for(recipe.grid, look, fit), coarser.grid.width if would_do else 0)


def require_room_for_a_pen(grid: Grid, look: Values, fit: Fitter) -> None:
    """Refuse a portrait that is too fine for its page, whoever chose its size."""
    if not grid.is_portrait or (lane := fit(grid, look).cell * grid.lane) >= _FINEST_LANE:
        return
    raise MazeError(
        "on this page its corridors would be {size:g} mm, too fine for a pen; "
        "give {page}, or a smaller {@width}",
        "page",
        size=math.floor(10 * lane / MM) / 10,
        page=Mention("page", _page_for(grid, look, fit, _FINEST_LANE / grid.lane)),
    )


def require_room_for_items(grid: Grid, look: Values, fit: Fitter) -> None:
    """Refuse a task whose items would be too small to tell apart on its page."""
    least = style.least_cell_for_items(grid, look, _SMALLEST_ITEM_TYPE)
    if least and fit(grid, look).cell < least:
        raise MazeError(
            "on this page the task's items would be too small to see; "
            "give {page}, or a smaller {@width}",
            "page",
            page=Mention("page", _page_for(grid, look, fit, least)),
        )


def _cell_for_items(recipe: Recipe, look: Values) -> float:
    """The size of a cell in which a task's or a trail's items are clear, or else 0."""
    if look.get("trail"):
        return _TRAIL_TYPE / style.type_size(recipe.grid, look)
    return _ROOM_FOR_AN_ITEM if recipe.has_items else 0


def _too_fine(cell: float, page: str, width: int = 0) -> MazeError:
    """The refusal, with a page that would do, and a width too if there is one."""
    if width:
        advice = later("make the maze with {width}, or give {page}")
    else:
        advice = later("give {page}, or a {@width} to print it anyway")
    return MazeError(
        "on this page its cells would be {size:g} mm, too fine for a pencil; {advice}",
        "page",
        size=math.floor(10 * cell / MM) / 10,
        advice=Message(advice, width=Mention("width", width), page=Mention("page", page)),
    )


def _coarser(recipe: Recipe, look: Values, fit: Fitter) -> Recipe:
    """The recipe at the greatest width that suits a pencil, or the least that keeps its figure."""

    @cache
    def at(width: int) -> Recipe | None:
        try:
            return at_width(recipe, width)
        except MazeError:  # its words, picture or rooms need more cells
            return None

    def is_too_fine(width: int) -> bool:
        other = at(width)
        if other is None:
            return False
        sizes = fit(other.grid, look)
        is_cramped = sizes.cell < _cell_for_items(other, look)
        return is_cramped or opening(other.grid, look, sizes) < PENCIL

    first_too_fine = bisect_left(range(recipe.grid.width), True, lo=2, key=is_too_fine)
    return at(first_too_fine - 1) or at(first_too_fine) or recipe


def _page_for(grid: Grid, look: Values, fit: Fitter, finest: float = _FINEST_CELL) -> str:
    """The smallest usual page that suits the grid; or else one that will just do, or a poster."""

    def cell_on(page: str) -> float:
        try:
            return fit(grid, look | {"page": paper.PAGE.parse(page)}).cell
        except MazeError:  # the title is too long for it
            return 0

    sides = range(5 * _POSTER_STEP_MM, _LARGEST_POSTER_MM + 1, _POSTER_STEP_MM)
    posters = [f"{side}x{side}mm" for side in sides]
    roomy = max(PENCIL, finest)
    for pages, least in ((_PAGES, roomy), (_PAGES, finest), (posters, roomy)):
        if page := next((page for page in pages if cell_on(page) >= least), None):
            return page
    return posters[-1]
