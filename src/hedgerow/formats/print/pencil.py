"""Where the user gave no size, a printed maze is one that a pencil can follow."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from hedgerow.analysis.openings import narrowest_side
from hedgerow.drawing import style
from hedgerow.formats.print import paper
from hedgerow.formats.print.paper import MM, Fit
from hedgerow.generation.recipe import Recipe, at_width
from hedgerow.grids import Grid
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values

PENCIL = 3 * MM  # the opening to aim for
ROOMY_CELL = 3.4 * MM  # a square one with that opening
_FINEST_CELL = 2.5 * MM  # a sharp pencil can just follow it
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
    if recipe.unsized is None or fit(recipe.grid, look).cell >= ROOMY_CELL:
        return recipe
    coarser = _coarser(recipe, look, fit)
    if (cell := fit(coarser.grid, look).cell) < _FINEST_CELL:
        advice = f"give {Mention('page', _page_for(coarser.grid, look, fit))}"
        raise MazeError(f"{_too_fine(cell)}; {advice}, or a width to print it anyway", "page")
    return coarser


def require_room(recipe: Recipe | None, look: Values, fit: Fitter) -> None:
    """Refuse a maze that is made already, if nobody asked for a size as fine as it has."""
    if not recipe or recipe.unsized is None:
        return
    if (cell := fit(recipe.grid, look).cell) >= _FINEST_CELL:
        return
    page, coarser = Mention("page", _page_for(recipe.grid, look, fit)), _coarser(recipe, look, fit)
    if fit(coarser.grid, look).cell < _FINEST_CELL:
        raise MazeError(f"{_too_fine(cell)}; give {page}, or a width to print it anyway", "page")
    width = Mention("width", coarser.grid.width)
    raise MazeError(f"{_too_fine(cell)}; make the maze with {width}, or give {page}", "page")


def _too_fine(cell: float) -> str:
    millimetres = math.floor(10 * cell / MM) / 10
    return f"on this page its cells would be {millimetres} mm, too fine for a pencil"


def _coarser(recipe: Recipe, look: Values, fit: Fitter) -> Recipe:
    """At the greatest width with room for a pencil; or else the least that keeps its figure."""

    @cache
    def at(width: int) -> Recipe | None:
        try:
            return at_width(recipe, width)
        except MazeError:  # its words, picture or rooms need more cells
            return None

    def is_too_fine(width: int) -> bool:
        other = at(width)
        return other is not None and opening(other.grid, look, fit(other.grid, look)) < PENCIL

    first_too_fine = bisect_left(range(recipe.grid.width), True, lo=2, key=is_too_fine)
    return at(first_too_fine - 1) or at(first_too_fine) or recipe


def _page_for(grid: Grid, look: Values, fit: Fitter) -> str:
    """The smallest page on which the grid's cells are roomy."""
    sides = range(5 * _POSTER_STEP_MM, _LARGEST_POSTER_MM + 1, _POSTER_STEP_MM)
    for page in (*_PAGES, *(f"{side}x{side}mm" for side in sides)):
        try:
            if fit(grid, look | {"page": paper.PAGE.parse(page)}).cell >= ROOMY_CELL:
                break
        except MazeError:  # the title is too long for it
            continue
    return page
