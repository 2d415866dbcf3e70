"""The registries, as the page's controls and the OpenAPI document need them."""

from collections.abc import Iterable

from hedgerow import formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.grids import GRIDS
from hedgerow.support.options import Option, Values
from hedgerow.web import queries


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


def for_the_page() -> Values:
    return {
        "maze": parameters(queries.MAZE_OPTIONS),
        "book": parameters(queries.BOOK_OPTIONS),
        "grids": {
            name: {
                "endpoints": grid.suggested_endpoints,
                "columns": grid.has_columns,
                "across": grid.cells_across,
            }
            for name, grid in GRIDS.items()
        },
        "algorithms": {
            name: {
                "title": algorithm.title,
                "texture": algorithm.texture,
                "options": [option.name for option in algorithm.options],
            }
            for name, algorithm in ALGORITHMS.items()
        },
        "formats": {
            name: {
                "title": format.title,
                "extension": "zip" if format.companion else format.extension,
                "options": parameters(format.options),
            }
            for name, format in formats.FORMATS.items()
        },
    }
