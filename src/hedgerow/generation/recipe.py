"""A recipe: every choice that decides a maze, checked, and its text form.

The text is fields with `_` between them: the size, the algorithm, then `name-value` pairs, as in
`30x20_growing-tree_seed-7_pick-newest~90~random~10`.
"""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from hedgerow.algorithms import ALGORITHMS
from hedgerow.algorithms.spec import Algorithm
from hedgerow.analysis import endpoints
from hedgerow.grids import GRID, HEIGHT, WIDTH, Admit, Grid
from hedgerow.shaping import masks, stencil
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import (
    Values,
    choice,
    distinct,
    number,
    parse_options,
    parse_size,
    several,
    span,
    take,
    whole,
    without_none,
)

LEVELS = ("easy", "medium", "hard")

ALGORITHM = choice("algorithm", "How the maze is carved.", ALGORITHMS, "hunt-and-kill")
SEED = whole("seed", "The same seed gives the same maze; by default one is drawn.", 0, 2**64 - 1)
DIFFICULTY = choice("difficulty", "Choose among mazes of this size by measured effort.", LEVELS)
SHAPING = (
    number("loops", "The share of dead ends to open.", 0, 1, 0.0),
    whole("rooms", "The number of open rooms.", 0, 1_000_000, 0),
    span(
        "room_size", "The least and greatest side of a room, in cells.", 2, 1000, (3, 5)
    ).only_with("rooms"),
)
ALGORITHM_OPTIONS = distinct(algorithm.options for algorithm in ALGORITHMS.values())
ALGORITHM_LIST = several(ALGORITHM, "algorithm", "An algorithm, or several with commas between.")
_GENERAL = (WIDTH, HEIGHT, ALGORITHM, SEED, GRID, *masks.OPTIONS, *SHAPING, DIFFICULTY)
OPTIONS = (*_GENERAL, *ALGORITHM_OPTIONS, *endpoints.OPTIONS)

_SPELLED = (SEED, GRID, *ALGORITHM_OPTIONS, *SHAPING, *endpoints.OPTIONS)


@dataclass(frozen=True)
class Recipe:
    grid: Grid
    algorithm: Algorithm
    seed: int
    tuning: Values  # the algorithm's own options
    shaping: Values
    ends: Values  # the endpoint options that were given
    outline: str | None = None

    @property
    def has_loops(self) -> bool:
        return bool(self.shaping["loops"] or self.shaping["rooms"])

    def options(self) -> Values:
        """The fewest keywords with which `generate` makes this maze, besides its size."""
        values = {"seed": self.seed, "grid": self.grid.name}
        values |= self.tuning | self.shaping | self.ends
        chosen = {
            o.name: values[o.name] for o in _SPELLED if values.get(o.name, o.default) != o.default
        }
        if self.outline:
            chosen["shape"] = self.outline
        elif self.grid.mask is not None:
            chosen["mask"] = stencil.encode(self.grid.mask.reshape(self.grid.shape))
        return {"algorithm": self.algorithm.name} | chosen

    def __str__(self) -> str:
        options = self.options()
        parts = [f"{self.grid.width}x{self.grid.height}", options.pop("algorithm")]
        for name, value in options.items():
            text = "~".join(map(str, value)) if isinstance(value, tuple) else str(value)
            parts.append(f"{name.replace('_', '-')}-{text.replace(':', '~').replace(',', '~')}")
        return "_".join(parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_text, (str(self),)  # the options hold functions, which do not pickle


def resolve(given: Mapping[str, Any], admit: Admit | None = None) -> tuple[Recipe, str | None]:
    """Check `generate`'s options. The difficulty comes apart, as it only chooses the seed.

    `admit` may refuse the grid. It is asked as soon as the size is known, since a mask can take
    seconds to lay out, and again after that.
    """
    given = without_none(given)
    values = parse_options(OPTIONS, given, "a maze")
    algorithm = ALGORITHMS[values["algorithm"]]
    own = {option.name: values[option.name] for option in algorithm.options}
    for name in take(dict(given), ALGORITHM_OPTIONS).keys() - own.keys():
        owners = [a.name for a in ALGORITHMS.values() if name in (o.name for o in a.options)]
        raise MazeError(f"{name} is an option of {', '.join(owners)}, not {algorithm.name}", name)

    def check(grid: Grid) -> None:
        _check_fit(algorithm, grid)
        if algorithm.check:
            algorithm.check(grid, own)
        if values["difficulty"]:
            limits.RATED_CELLS.check(grid.size, "difficulty")
        if admit:
            admit(grid)

    grid = masks.build_grid(values, check)
    seed = draw_seed() if values["seed"] is None else values["seed"]
    ends = without_none(take(values, endpoints.OPTIONS))
    recipe = Recipe(grid, algorithm, seed, own, take(values, SHAPING), ends, values["shape"])
    return recipe, values["difficulty"]


def with_own_options(algorithm: str, options: Values, among: Iterable[str]) -> Values:
    """For one of several algorithms: the options, less those that only the others take."""
    others = {option.name for name in among for option in ALGORITHMS[name].options}
    others -= {option.name for option in ALGORITHMS[algorithm].options}
    return {name: options[name] for name in options if name not in others} | {
        "algorithm": algorithm
    }


def draw_seed() -> int:
    return secrets.randbelow(10**15)


def from_text(text: str) -> Recipe:
    return resolve(parse(text))[0]


def is_recipe(text: str) -> bool:
    return bool(re.match(r"\d+x\d+_[a-z-]+_seed-\d", text))


def parse(text: str) -> Values:
    """A recipe's text as options. None of them can name a file."""
    parts = text.strip().split("_") if isinstance(text, str) else []
    if len(parts) < 3:
        raise MazeError(f"{quoted(text)} is not a recipe, such as 30x20_hunt-and-kill_seed-7")
    options = parse_size(parts[0]) | {"algorithm": parts[1]}
    names = {
        f"{name.replace('_', '-')}-": name
        for name in (*(o.name for o in _SPELLED), "shape", "mask")
    }
    for part in parts[2:]:
        prefix = next((prefix for prefix in names if part.startswith(prefix)), None)
        if prefix is None or (prefix == "mask-" and not stencil.is_code(part[len(prefix) :])):
            raise MazeError(
                f"the recipe has an unknown or repeated part, {quoted(part)}; "
                "it is damaged, or from a newer Hedgerow"
            )
        options[names.pop(prefix)] = part.removeprefix(prefix)
    if "seed" not in options:
        raise MazeError("the recipe has no seed; it may be cut short")
    return options


def runs_on(algorithm: Algorithm, grid: Grid) -> bool:
    return not algorithm.needs_rectangle or (grid.is_full_of_tiles)


def _check_fit(algorithm: Algorithm, grid: Grid) -> None:
    if not runs_on(algorithm, grid):
        others = ", ".join(name for name, other in ALGORITHMS.items() if runs_on(other, grid))
        raise MazeError(
            f"{algorithm.name} needs a full rectangle of square cells; these work here: {others}",
            "algorithm",
        )
    if algorithm.walks_at_random:
        limits.WALKED_SIDE.check(max(grid.width, grid.height), "algorithm")
