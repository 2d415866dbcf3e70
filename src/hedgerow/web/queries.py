"""A request's parameters: which there are, and the maze that they describe."""

import base64
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from hedgerow import book, grids
from hedgerow.analysis import endpoints
from hedgerow.formats import native
from hedgerow.formats.spec import Loaded
from hedgerow.generation import pipeline, recipe
from hedgerow.grids import Admit
from hedgerow.grids.plan import Plan
from hedgerow.shaping import masks, stencil
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option, Values, parse_options, take, whole

Query = dict[str, str]

MOST_CELLS = 1_000_000

_URL_SAFE = b"-_"


def _as_code(value: str) -> Any:
    if not stencil.is_code(value):
        raise ValueError
    return stencil.decode(value)


def _for_the_web(options: Iterable[Option]) -> tuple[Option, ...]:
    """No parameter names a file: a mask comes as a code, and there is no font."""
    kept = (_OWN.get(option.name, option) for option in options)
    return tuple(option for option in kept if not option.names_file)


_MASK = replace(
    masks.MASK,
    help="A mask's code, from POST /api/mask.",
    expects="a code from POST /api/mask",
    convert=_as_code,
    names_file=False,
)
_OWN = {
    "mask": _MASK,
    "count": whole("count", "How many puzzles.", 1, 1000, 30),
    **{o.name: whole(o.name, o.help, 1, MOST_CELLS) for o in (grids.WIDTH, grids.HEIGHT)},
}
_RECIPE = Option("recipe", "A recipe, in place of the other options.", "a recipe", recipe.parse)
_MAZE = Option(
    "maze",
    "A whole maze's code, from POST /api/read, in place of the other options.",
    "a code from POST /api/read",
    lambda code: native.unpack(base64.b64decode(code + "==", _URL_SAFE)),
)
MAZE_OPTIONS = (*_for_the_web(recipe.OPTIONS), _RECIPE, _MAZE)
BOOK_OPTIONS = _for_the_web(book.OPTIONS)


def maze_for(query: Query, admit: Admit | None = None) -> Loaded:
    values = parse_options(MAZE_OPTIONS, query, "this request")
    source = next((name for name in ("maze", "recipe") if name in query), None)
    if source is None:
        return _made(query, admit)
    ends = take({name: values[name] for name in query}, endpoints.OPTIONS)
    for name in query.keys() - {source, *ends}:
        raise MazeError(f"{name} does not apply with {source}", name)
    maze: Loaded = values["maze"] or _made(values["recipe"], admit)
    return Loaded(*pipeline.with_endpoints(*maze, **ends)) if ends else maze


def _made(options: Values, admit: Admit | None) -> Loaded:
    return Loaded(*pipeline.make(*recipe.resolve(options, admit)))


def query_for(plan: Plan, made_by: recipe.Recipe | None) -> Query:
    """The parameters that give this maze."""
    if made_by is None:
        return {"maze": base64.b64encode(native.pack(plan, None), _URL_SAFE).decode().rstrip("=")}
    options = recipe.parse(str(made_by))
    return {
        name: value.replace("~", "," if name in ("start", "finish") else ":")
        for name, value in options.items()
    }
