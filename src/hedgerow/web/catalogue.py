"""The registries, as the page's controls and the OpenAPI document need them."""

from collections.abc import Iterable

from hedgerow import formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.text.legend import LEGEND
from hedgerow.grids import GRIDS
from hedgerow.solvers import SOLVER, SOLVERS
from hedgerow.support.options import Option, Values, without_none
from hedgerow.web import own, queries


def parameters(*groups: Iterable[Option]) -> list[Values]:
    """OpenAPI's description of options."""
    return [
        {
            "name": option.name,
            "in": "query",
            "description": option.help,
            "schema": dict(option.schema)
            | (
                {"default": option.default} if isinstance(option.default, str | int | float) else {}
            ),
        }
        for group in groups
        for option in group
    ]


def controls(options: Iterable[Option]) -> list[Values]:
    """The same, with how and when the page shows each."""
    return [
        parameters([option])[0]
        | {"look": without_none(option.control._asdict()), "needs": option.needs}
        for option in options
    ]


def for_the_page(offered: own.Offered) -> Values:
    return {
        "parameters": [option.name for option in queries.MAZE_OPTIONS],
        "maze": controls(queries.GENERAL_OPTIONS),
        "trail": controls([TRAIL])[0],
        "reading": controls([LEGEND]),
        "book": controls(queries.BOOK_OPTIONS),
        "grids": {
            name: {
                "endpoints": grid.suggested_endpoints,
                "columns": grid.has_columns,
                "wraps": grid.can_wrap,
                "weaves": grid.has_tiles,
                "fitted": grid.takes_any_outline,
                "round": grid.is_round,
                "across": grid.cells_across,
            }
            for name, grid in GRIDS.items()
        },
        "algorithms": {
            name: {
                "title": algorithm.title,
                "texture": algorithm.texture,
                "options": controls(algorithm.options),
            }
            for name, algorithm in ALGORITHMS.items()
        }
        | own.for_the_page(offered),
        "solver": controls([SOLVER])[0],
        "solvers": {name: {"title": s.title, "about": s.about} for name, s in SOLVERS.items()},
        "formats": {
            name: {
                "title": format.title,
                "extension": "zip" if format.companion else format.extension,
                "options": controls(queries.format_options(format)),
            }
            for name, format in formats.FORMATS.items()
        },
    }
