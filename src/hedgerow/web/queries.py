"""A request's parameters: which there are, and the maze that they describe."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hedgerow import book, formats, grids
from hedgerow.algorithms.own import remembering
from hedgerow.analysis import endpoints
from hedgerow.designs import hidden
from hedgerow.formats import native
from hedgerow.formats.image.overlay import ORIGINAL
from hedgerow.formats.spec import Format
from hedgerow.generation import recipe_text
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.generation.options import GENERAL, TUNING
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.grids import Admit
from hedgerow.shaping import masks
from hedgerow.shaping.illustration import PICTURE
from hedgerow.support import bit_codes
from hedgerow.support.errors import NoPathError
from hedgerow.support.messages import Message
from hedgerow.support.options import Option, parse_options, several, take, whole, without_none
from hedgerow.support.own_code import running
from hedgerow.web import own, walls

Query = dict[str, Any]  # text, or the bytes of an upload

MOST_CELLS = 1_000_000

_URL_SAFE = b"-_"


def _as_code(value: str) -> Any:
    if not bit_codes.is_code(value):
        raise ValueError
    return bit_codes.decode(value)


def _for_the_web(options: Iterable[Option]) -> tuple[Option, ...]:
    """The options as parameters, of which none names a file: a mask comes as a code."""
    return tuple(_OWN.get(option.name, option) for option in options)


_OWN = {
    **{
        option.name: replace(
            option,
            expects="a code from POST /api/mask",
            convert=_as_code,
            names_file=False,
        )
        for option in (masks.MASK, hidden.REVEAL_MASK)
    },
    "count": whole("count", book.options.COUNT.help, 1, 1000),
    **{
        o.name: replace(whole(o.name, o.help, 1, MOST_CELLS), control=o.control)
        for o in (grids.WIDTH, grids.HEIGHT)
    },
}
_RECIPE = Option(
    "recipe", "A recipe, in place of the other options.", "a recipe", recipe_text.parse
)
_MAZE = Option(
    "maze",
    "A whole maze's code, from POST /api/read, in place of the other options.",
    "a code from POST /api/read",
    lambda code: native.unpack(base64.b64decode(code + "==", _URL_SAFE)),
)
# The page's menu has the shapes in the user's language, so a refusal does not list their names.
_SHAPE = replace(masks.SHAPE, expects="one emoji, or one of the listed shapes")
GENERAL_OPTIONS = _for_the_web(_SHAPE if one is masks.SHAPE else one for one in GENERAL)
MAZE_OPTIONS = (*GENERAL_OPTIONS, *TUNING, _RECIPE, _MAZE, *walls.OPTIONS)


def _for_a_book(option: Option) -> Option:
    """A book's option as a parameter. Its picture is never split into what could be paths."""
    if option.name == PICTURE.name:
        return replace(PICTURE, convert=lambda value: (PICTURE.convert(value),))
    return several(option, option.name, option.help) if option.name.endswith("mask") else option


BOOK_OPTIONS = tuple(map(_for_a_book, _for_the_web(book.OPTIONS)))
OPENED = "file"  # the parameter for a file that the page opens
FILE_OPTIONS = [one for one in (*MAZE_OPTIONS, *BOOK_OPTIONS, *formats.OPTIONS) if one.names_file]
UPLOADED = {OPENED, *(one.name for one in FILE_OPTIONS)}


def format_options(format: Format) -> list[Option]:
    """A format's options, less `original`, as a link carries no picture to draw on."""
    return [option for option in format.options if option is not ORIGINAL]


def maze_for(query: Query, admit: Admit | None = None) -> MazeData:
    return edited(unedited(query, admit), query)


def edited(maze: MazeData, query: Query) -> MazeData:
    """The maze with the query's `walls`, if it has any."""
    if earlier := query.get(walls.ENDS_CHOSEN_IN.name):
        maze = walls.with_walls(maze, earlier, walls.ENDS_CHOSEN_IN)
        ends = parse_options(endpoints.OPTIONS, take(dict(query), endpoints.OPTIONS), "walls")
        with suppress(NoPathError):  # walls that leave no way for them keep the maze's own ends
            maze = maze.with_endpoints(**ends)
    code = query.get(walls.WALLS.name)
    return walls.with_walls(maze, code) if code else maze


def unedited(query: Query, admit: Admit | None = None) -> MazeData:
    """The query's maze as it was made or opened."""
    query = {name: value for name, value in query.items() if name not in walls.NAMES}
    source = next((one for one in (_MAZE, _RECIPE) if one.name in query), None)
    if source is None:
        return make(_recipe_for(query, admit))
    owner = Message("a request with a {name}", name=source.name)
    ends = without_none(parse_options((source, *endpoints.OPTIONS), query, owner))
    found = ends.pop(source.name)
    maze: MazeData = found if source is _MAZE else make(resolve(found, admit))
    return maze.with_endpoints(**ends) if ends else maze


def _recipe_for(query: Query, admit: Admit | None) -> Recipe:
    script = own.script_for(query, running.ALGORITHM)
    if not script:
        return resolve(query, admit, GENERAL_OPTIONS)
    function = script.load()
    recipe = resolve(query | {"algorithm": function}, admit, GENERAL_OPTIONS, takes_function=True)
    return replace(recipe, own=remembering(function, recipe.grid, own.CARVED.get()))


def query_for(maze: MazeData) -> Query:
    """The parameters that give this maze."""
    if maze.recipe is None or maze.plan.grid.art:
        return {"maze": base64.b64encode(native.pack(maze), _URL_SAFE).decode().rstrip("=")}
    return typed(maze.recipe)


def typed(recipe: Recipe) -> Query:
    return {name: recipe_text.as_typed(value) for name, value in recipe.options().items()}
