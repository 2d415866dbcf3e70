"""The options of a maze."""

import re
from collections.abc import Generator, Iterable
from dataclasses import replace

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis import endpoints
from hedgerow.designs import hidden, tasks
from hedgerow.designs.expert import EXPERT
from hedgerow.designs.pruning import PRUNE
from hedgerow.designs.unsolvable import UNSOLVABLE
from hedgerow.grids import GRID, HEIGHT, WAYS, WIDTH, spelled
from hedgerow.shaping import masks
from hedgerow.support.errors import MazeError
from hedgerow.support.options import (
    Option,
    Values,
    choice,
    distinct,
    fields,
    number,
    parse_options,
    several,
    span,
    whole,
    without_none,
)

LEVELS = ("easy", "medium", "hard")

_BUILT_IN = choice("algorithm", "How the maze is carved.", ALGORITHMS, "hunt-and-kill").shown(
    None, "algorithm"
)


def _as_built_in(value: object) -> object:
    if callable(value):
        raise MazeError("your own algorithm makes one maze at a time; call generate for each")
    if isinstance(value, Generator):
        raise MazeError("pass your function itself as the algorithm, without calling it")
    if re.search(r"\.py|\w:\w", str(value)):
        raise MazeError(
            "hedgerow generate and hedgerow serve take your own algorithm as FILE.py:FUNCTION; "
            "in Python, pass the function itself"
        )
    return _BUILT_IN.convert(value)


ALGORITHM = replace(_BUILT_IN, convert=_as_built_in)
ALGORITHM_LIST = several(ALGORITHM, "algorithm", "An algorithm, or several with commas between.")
_OR_FUNCTION = f"{ALGORITHM.annotation} | Callable[[Any, Random], Iterable[Any]]"
SEED = whole(
    "seed", "The same seed gives the same maze; by default one is drawn.", 0, 2**64 - 1
).shown(None, "size", half=True)
DIFFICULTY = choice(
    "difficulty",
    "Choose among mazes of this size by measured effort; expert builds one to mislead.",
    (*LEVELS, EXPERT),
).shown(None, "puzzle", none="Any")


def _as_ends(value: object) -> Values:
    if value == "none":
        return {}
    found = re.findall(r"([a-z]+),(\d+(?:,\d+)+)", ",".join(fields(value)))
    given = dict(found) if found else {"endpoints": value}
    return without_none(parse_options(endpoints.OPTIONS, given, "designed_for"))


def spell_ends(ends: Values) -> str:
    if "endpoints" in ends or not ends:
        return str(ends.get("endpoints", "none"))
    return ",".join(f"{end},{spelled(ends[end])}" for end in ends)


DESIGNED_FOR = (
    Option(
        "designed_for",
        "The endpoints that the puzzle was designed for, where it now has others.",
        "a mode, or such as start,0,0,finish,5,5",
        _as_ends,
    )
    .only_with("difficulty", "reveal", "reveal_mask", "prune", "unsolvable")
    .shown(None, None)
)
DESIGN = (DIFFICULTY, *hidden.OPTIONS)
SHAPING = (
    number("loops", "The share of dead ends to open.", 0, 1, 0.0).shown(
        "Dead ends opened into loops"
    ),
    whole("rooms", "The number of open rooms.", 0, 1_000_000, 0).shown(None, half=True),
    span("room_size", "The least and greatest side of a room, in cells.", 2, 1000, (3, 5))
    .only_with("rooms")
    .shown(None, half=True, none="3-5"),
)
GRID_OPTIONS = (WIDTH, HEIGHT, GRID, *WAYS, *masks.OPTIONS)
# Those of every maze, and those that only some algorithms take.
GENERAL = (
    WIDTH,
    HEIGHT,
    ALGORITHM.typed(_OR_FUNCTION),
    GRID,
    *WAYS,
    SEED,
    *masks.OPTIONS,
    *DESIGN,
    *tasks.OPTIONS,
    DESIGNED_FOR,
    *SHAPING,
    PRUNE,
    UNSOLVABLE,
    *endpoints.OPTIONS,
)
TUNING = distinct(algorithm.options for algorithm in ALGORITHMS.values())
OPTIONS = (*GENERAL, *TUNING)


def for_one_of(algorithms: Iterable[str], algorithm: str, given: Values) -> Values:
    """The options for one of several algorithms, less those that only the others take."""
    others = {option.name for name in algorithms for option in ALGORITHMS[name].options}
    others -= {option.name for option in ALGORITHMS[algorithm].options}
    return {name: given[name] for name in given if name not in others} | {"algorithm": algorithm}
