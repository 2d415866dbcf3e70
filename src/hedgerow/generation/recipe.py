"""A recipe: every choice that decides a maze, checked."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hedgerow.algorithms import ALGORITHMS, own
from hedgerow.algorithms.spec import Algorithm
from hedgerow.analysis import endpoints
from hedgerow.designs.hidden import picture as hidden
from hedgerow.designs.hidden import route as revealing
from hedgerow.generation import recipe_text
from hedgerow.generation.options import EXPERT, GENERAL, SHAPING, TUNING, spell_ends
from hedgerow.grids import GRID, WAYS, Admit, Grid
from hedgerow.shaping import masks
from hedgerow.support import bit_codes, limits
from hedgerow.support.errors import MazeError, named
from hedgerow.support.options import Option, Values, parse_options, take, without_none


@dataclass(frozen=True)
class Recipe:
    grid: Grid
    algorithm_name: str
    seed: int
    tuning: Values  # the algorithm's own options
    shaping: Values
    ends: Values  # the endpoint options that were given
    outline: str | None = None
    difficulty: str | None = None  # only until it has chosen the seed; it is never in the text
    own: Algorithm | None = None  # a user's function, which no text names; `make` drops the recipe

    # A puzzle that is built round its endpoints: the option that asks for it, and those endpoints.
    design: Values = field(default_factory=dict)
    designed_for: Values = field(default_factory=dict)
    unsized: Values | None = field(default=None, compare=False)  # the options, if none gave a size

    @property
    def reveals(self) -> bool:
        return "reveal_mask" in self.design and self.ends == self.designed_for

    @property
    def prune(self) -> float:
        return float(self.design.get("prune", 0))

    @property
    def algorithm(self) -> Algorithm:
        return self.own or ALGORITHMS[self.algorithm_name]

    @property
    def has_loops(self) -> bool:
        return bool(self.shaping["loops"] or self.shaping["rooms"])

    def with_some_ends(self) -> "Recipe":
        return replace(self, ends=self.ends or {"endpoints": self.grid.suggested_endpoints})

    def options(self) -> Values:
        """The fewest keywords with which `generate` makes this maze, in the order of its text."""
        grid = self.grid
        chosen: Values = {"width": grid.width, "height": grid.height}
        chosen |= {"algorithm": self.algorithm_name, "seed": self.seed}
        values = grid.parameters() | self.tuning | self.shaping | self.ends
        for option in (GRID, *WAYS, *self.algorithm.options, *SHAPING, *endpoints.OPTIONS):
            if values.get(option.name, option.default) != option.default:
                chosen[option.name] = values[option.name]
        chosen |= self.design
        if self.design and self.designed_for != self.ends:
            chosen["designed_for"] = spell_ends(self.designed_for)
        if grid.text_lines:
            chosen["text_lines"] = grid.text_lines
        if self.outline:
            chosen["shape"] = self.outline
        elif code := grid.outline_code():
            chosen["mask"] = code
        return chosen

    def around_seed(self) -> tuple[str, str]:
        """The text before the seed's digits, and after them."""
        size, algorithm, _, *rest = recipe_text.spell(self.options())
        return f"{size}_{algorithm}_seed-", "".join(f"_{part}" for part in rest)

    def __str__(self) -> str:
        return str(self.seed).join(self.around_seed())


def resolve(
    given: Mapping[str, Any],
    admit: Admit | None = None,
    general: Sequence[Option] = GENERAL,
    takes_function: bool = False,
) -> Recipe:
    """Check a maze's options, by the `general` declarations and the algorithm's own.

    `admit` may refuse the grid. It is asked as soon as the size is known, since a mask can take
    seconds to lay out, and again after that.
    """
    asked, given = without_none(given), without_none(given)
    tuning = take(given, TUNING)
    is_own = takes_function and callable(given.get("algorithm"))
    function: Any = given.pop("algorithm") if is_own else None
    values = _DEFAULTS | parse_options((*general, *TUNING), given, "a maze")
    algorithm = own.ALGORITHM if is_own else ALGORITHMS[values["algorithm"]]
    tuning = _tuned(algorithm, tuning)

    has_size = values["width"] or values["height"]
    has_size = has_size or any(isinstance(values[n], np.ndarray) for n in ("mask", "reveal_mask"))
    if picture := hidden.asked_for(values):
        values |= hidden.size_for(values)
    is_expert, designed_for = values["difficulty"] == EXPERT, values["designed_for"]
    if values["prune"]:
        _check_pruning(values, picture)
        if is_own:
            raise MazeError(f"{named('prune')} works with the built-in algorithms", "prune")
    elif picture or is_expert:
        _check_design(values, picture, algorithm)
        designed_for = designed_for or None
    elif designed_for is not None:
        raise MazeError("only an expert maze or a hidden picture is designed", "designed_for")

    def check(grid: Grid) -> None:
        _check_fit(algorithm, grid, tuning)
        if values["difficulty"]:
            limits.RATED_CELLS.check(grid.size, "difficulty")
        if picture:
            limits.REVEALING_CELLS.check(grid.size, picture)
        if is_own:
            limits.OWN_CELLS.check(grid.size, "algorithm")
        if admit:
            admit(grid)

    grid = masks.build_grid(values, check)
    ends, design = without_none(take(values, endpoints.OPTIONS)), {}
    if picture:
        cells = hidden.cells_of(values, grid)
        design = {"reveal_mask": bit_codes.encode(cells.reshape(grid.shape))}
        ends = ends or revealing.usual_ends(grid, cells)
    elif is_expert:
        design, ends = {"difficulty": EXPERT}, ends or {"endpoints": grid.suggested_endpoints}
    elif values["prune"]:
        design = {"prune": values["prune"]}
    return Recipe(
        grid,
        algorithm.name,
        draw_seed() if values["seed"] is None else values["seed"],
        tuning,
        take(values, SHAPING) | {"weave": values["weave"]},
        ends,
        values["shape"],
        None if is_expert else values["difficulty"],
        own.algorithm_for(function, grid) if is_own else None,
        design,
        (ends if designed_for is None else designed_for) if design else {},
        None if has_size else asked,
    )


def at_width(recipe: Recipe, width: int) -> Recipe:
    """A recipe that was given no size, as it would have been with this width."""
    assert recipe.unsized is not None
    return resolve(recipe.unsized | {"width": width, "seed": recipe.seed}, takes_function=True)


def from_text(text: str, admit: Admit | None = None) -> Recipe:
    return resolve(recipe_text.parse(text), admit)


def with_algorithm(recipe: Recipe, given: Values) -> Recipe:
    """`given` is the `algorithm` and its own options. The grid need not be laid out again."""
    tuning = dict(given)
    algorithm = ALGORITHMS[tuning.pop("algorithm")]
    _check_fit(algorithm, recipe.grid, tuning := _tuned(algorithm, tuning))
    return replace(recipe, algorithm_name=algorithm.name, tuning=tuning)


def draw_seed() -> int:
    return random.SystemRandom().randrange(10**15)


_DEFAULTS = {option.name: option.default for option in GENERAL}


def _tuned(algorithm: Algorithm, given: Values) -> Values:
    for name in given.keys() - {option.name for option in algorithm.options}:
        owners = [a.name for a in ALGORITHMS.values() if name in (o.name for o in a.options)]
        raise MazeError(f"{name} is an option of {', '.join(owners)}, not {algorithm.name}", name)
    return parse_options(algorithm.options, given, algorithm.name)


def _check_pruning(values: Values, picture: str | None) -> None:
    for name in filter(None, (picture, *(one for one in ("difficulty", "weave") if values[one]))):
        raise MazeError(f"{named('prune')} would spoil {named(name)}; give only one", "prune")
    if values["floors"] > 1:
        raise MazeError(f"{named('prune')} works on one floor, as all share an outline", "prune")


def _check_design(values: Values, picture: str | None, algorithm: Algorithm) -> None:
    asked = named(picture) if picture else named("difficulty", EXPERT)
    for name in ("loops", "rooms", *["difficulty"] * bool(picture)):
        if values[name]:
            raise MazeError(f"{asked} lays the solution itself, so it takes no {named(name)}", name)
    if picture and (values["weave"] or values["floors"] > 1 or values["wrap"] == "torus"):
        raise MazeError(f"{asked} needs one flat floor with an edge, to be seen whole", picture)
    if algorithm is own.ALGORITHM or (picture and algorithm.needs_rectangle):
        names = (name for name, one in ALGORITHMS.items() if not (picture and one.needs_rectangle))
        raise MazeError(
            f"{asked} works with these built-in algorithms: {', '.join(names)}", "algorithm"
        )


def _check_fit(algorithm: Algorithm, grid: Grid, tuning: Values) -> None:
    if not algorithm.runs_on(grid):
        others = ", ".join(name for name, other in ALGORITHMS.items() if other.runs_on(grid))
        raise MazeError(
            f"{algorithm.name} needs a plain, full rectangle of square cells; "
            f"these work here: {others}",
            "algorithm",
        )
    if algorithm.walks_at_random:
        limits.WALKED_SIDE.check(max(grid.width, grid.height), "algorithm")
    if algorithm.check:
        algorithm.check(grid, tuning)
