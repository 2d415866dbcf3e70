"""Where the user gave no size, a quiz gets a maze that makes a good sheet."""

import math
from collections.abc import Iterator
from contextlib import suppress

from hedgerow.drawing import style
from hedgerow.drawing.teaching import forks, signposts
from hedgerow.formats.print import paper, words
from hedgerow.formats.print.paper import INCH, Box
from hedgerow.generation import pipeline
from hedgerow.generation.options import TUNING
from hedgerow.generation.recipe import Recipe, resolve_once
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

ALGORITHM = "kruskal"  # it gives a route more than twice the forks that the usual one does

_GOOD_TYPE, _GOOD_LIST_TYPE = 12, 11  # points
_FEWEST_QUESTIONS, _MOST_QUESTIONS = 2, 12  # on the route
_QUESTIONS_A_POINT = 3  # so many too few are as bad as type that is a point too small
_WIDTHS = range(2, 17)
MOST_OBLONG = 2.5  # a maze's longer side to its shorter
_A4_WITHIN_MARGINS = Box(0, 0, paper.UPRIGHT[0] - INCH, paper.UPRIGHT[1] - INCH)


def fault_of(plan: Plan, look: Values, box: Box) -> float:
    """How far a maze is from a good sheet in a box: 0 at best, and infinite if it will not do."""
    try:
        forks.require_no_loops(plan)
        asked, set_words = forks.count_on_the_route(plan), words.around(plan, look, box)
    except MazeError:
        return math.inf
    fit = paper.fit(plan.grid, set_words.maze_box, look)
    if (
        asked < _FEWEST_QUESTIONS
        or fit.cell * style.type_size(plan.grid, look) < paper.SMALLEST_TYPE
    ):
        return math.inf
    size = fit.cell * signposts.smallest_type(fit.draw(plan, look))
    if size < paper.SMALLEST_TYPE:
        return math.inf
    too_small = max(_GOOD_TYPE - size, 0) + max(_GOOD_LIST_TYPE - set_words.list_type, 0)
    wanted = min(len(look["quiz"].questions), _MOST_QUESTIONS)
    return too_small**2 + ((asked - wanted) / _QUESTIONS_A_POINT) ** 2


def sized(recipe: Recipe, look: Values, box: Box = _A4_WITHIN_MARGINS) -> Recipe:
    """The recipe, at the size that suits its quiz if it has one and was given no size."""
    if not look.get("quiz") or recipe.unsized is None:
        return recipe
    look = look | {"solution": False}
    best, least = recipe, math.inf
    for other in _candidates(recipe, look, words.around(None, look, box).maze_box, box):
        with suppress(MazeError):  # a design may need more cells
            if (fault := fault_of(pipeline.carve(other.with_some_ends()), look, box)) <= least:
                best, least = other, fault
    return best if least < math.inf else recipe


def _candidates(recipe: Recipe, look: Values, room: Box, box: Box) -> Iterator[Recipe]:
    """The recipe at each width that might be legible, in the proportion of the `room`."""
    assert recipe.unsized is not None
    options = recipe.unsized | {"seed": recipe.seed}
    if not options.keys() & {"algorithm", *(option.name for option in TUNING)}:
        options["algorithm"] = ALGORITHM
    proportion = min(max(room.height / room.width, 1 / MOST_OBLONG), MOST_OBLONG)
    for width in _WIDTHS:
        height = None if recipe.grid.has_outline else recipe.grid.height_for(width, proportion)
        try:
            other = resolve_once(options | {"width": width, "height": height}, takes_function=True)
        except MazeError:  # its outline needs more cells
            continue
        cell = paper.fit(other.grid, box, look).cell
        if cell * style.type_size(other.grid, look) < paper.SMALLEST_TYPE:
            return
        yield other
