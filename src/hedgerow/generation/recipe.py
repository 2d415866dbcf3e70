"""A recipe: every choice that decides a maze, checked."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from hedgerow import designs
from hedgerow.algorithms import ALGORITHMS, own
from hedgerow.algorithms.spec import Algorithm
from hedgerow.analysis import endpoints
from hedgerow.carving import Carving
from hedgerow.designs import Design
from hedgerow.generation import clashes, recipe_text, widening
from hedgerow.generation.options import GENERAL, LEVELS, SHAPING, TUNING, spell_ends
from hedgerow.grids import GRID, WAYS, Admit, Grid
from hedgerow.shaping import illustration, masks
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, TooFineError
from hedgerow.support.messages import Mention, Message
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
    design: Design | None = None
    designed_for: Values = field(default_factory=dict)  # the endpoint options that the design had
    rated_for: Values | None = field(default=None, compare=False)  # the same, for `difficulty`
    unsized: Values | None = field(default=None, compare=False)  # the options, if none gave a size
    figures: Values = field(default_factory=dict, compare=False)  # as given, for refusals to name
    font: bytes | None = field(default=None, compare=False, repr=False)  # that gave its figure

    @property
    def reveals(self) -> bool:
        """Whether the solution between the recipe's endpoints draws a picture."""
        return bool(self.design and self.design.reveals and self.ends == self.designed_for)

    @property
    def keeps_the_grid(self) -> bool:
        """Whether every seed's maze has all the cells of the recipe's grid."""
        return self.design is None or self.design.keeps_the_grid

    @property
    def has_items(self) -> bool:
        return bool(self.design and self.design.has_items)

    @property
    def has_path(self) -> bool:
        return self.design is None or self.design.has_path

    @property
    def algorithm(self) -> Algorithm:
        return self.own or ALGORITHMS[self.algorithm_name]

    @property
    def carving(self) -> Carving:
        return Carving(self.grid, self.algorithm, self.tuning, self.shaping)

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
        if self.design:
            chosen |= self.design.options()
            if self.designed_for != self.ends:
                chosen["designed_for"] = spell_ends(self.designed_for)
        if grid.text_lines:
            chosen["text_lines"] = grid.text_lines
        if self.outline:
            chosen["shape"] = self.outline
        elif code := grid.outline_code():
            chosen["mask"] = code
        return chosen

    def around_seed(self) -> tuple[str, str]:
        """The recipe's text before the seed's digits, and after them."""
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

    Words or a picture that are too fine for the usual size get a wider maze. If a size was given,
    the refusal says which width would do.
    """
    asked = without_none(given)

    def tried_at(width: int) -> Recipe:
        wider = resolve_once(
            asked | {"width": width, "height": None}, admit, general, takes_function
        )
        _require_a_route(wider, is_seeded="seed" in asked)
        return wider

    try:
        usual = resolve_once(asked, admit, general, takes_function)
        if usual.unsized is not None:
            _require_a_route(usual, is_seeded=True)
        return usual
    except TooFineError as error:
        refusal = error
    if "width" not in asked and "height" not in asked:
        wider = widening.first_that_works(tried_at, refusal.width)
        return replace(wider, unsized=asked)
    try:
        width = widening.first_that_works(tried_at, refusal.width).grid.width
    except MazeError:
        raise refusal from None
    raise MazeError(_advice_on_size(refusal.fault, width, asked), refusal.option)


def _advice_on_size(fault: Message, width: int, asked: Values) -> Message:
    """The fault, and only what must change in the size for this width to stand alone."""
    if "height" not in asked:
        return Message("{fault}; give a {@width} of {width}", fault=fault, width=width)
    if str(asked.get("width")) == str(width):
        return Message("{fault}; give no {@height}", fault=fault)
    return Message("{fault}; give a {@width} of {width} and no {@height}", fault=fault, width=width)


def resolve_once(
    given: Mapping[str, Any],
    admit: Admit | None = None,
    general: Sequence[Option] = GENERAL,
    takes_function: bool = False,
) -> Recipe:
    """As `resolve`, but it tries no other width. It is for callers that try widths themselves."""
    asked = without_none(given)
    rest = dict(asked)
    tuning = take(rest, TUNING)
    function = rest.pop("algorithm") if takes_function and callable(rest.get("algorithm")) else None
    values = _DEFAULTS | parse_options((*general, *TUNING), rest, _A_MAZE)
    algorithm = own.ALGORITHM if function else ALGORITHMS[values["algorithm"]]
    values |= (tuning := _tuned(algorithm, tuning))
    if function:
        values["algorithm"] = clashes.OWN_ALGORITHM
    if asked.keys() & {"picture", "photo"} and "grid" not in asked:
        values["grid"] = illustration.USUAL_GRID
    chosen = {name: values[name] for name in asked}
    clashes.MAZE.check(chosen | {clashes.FILLS_THE_GRID: True})
    has_size = _has_size(chosen)

    kind = designs.asked_for(values)
    if kind:
        values |= kind.size_for(values)
    elif values["designed_for"] is not None and not values["difficulty"]:
        raise MazeError("only an expert maze or a hidden picture is designed", "designed_for")
    grid = masks.build_grid(values, partial(_admit, algorithm, kind, values, admit))
    if grid.has_outline:
        clashes.MAZE.check(chosen)
    ends = endpoints.as_positions(grid, without_none(take(values, endpoints.OPTIONS)))
    design = kind.from_options(values, grid) if kind else None
    if design:
        ends = ends or design.usual_ends(grid)
    if grid.art:
        ends = ends or {"endpoints": grid.suggested_endpoints}
    return Recipe(
        grid,
        algorithm.name,
        draw_seed() if values["seed"] is None else values["seed"],
        tuning,
        take(values, SHAPING) | {"weave": values["weave"]},
        ends,
        values["shape"],
        values["difficulty"] if values["difficulty"] in LEVELS else None,
        own.algorithm_for(function, grid) if function else None,
        design,
        _designed_for(design, values["designed_for"], ends, chosen) if design else {},
        None if design else values["designed_for"],
        None if has_size else asked,
        {name: chosen[name] for name in clashes.FIGURES if name in chosen},
        values["font"],
    )


def at_width(recipe: Recipe, width: int) -> Recipe:
    """A recipe that was given no size, as it would have been with this width."""
    assert recipe.unsized is not None
    return resolve_once(recipe.unsized | {"width": width, "seed": recipe.seed}, takes_function=True)


def from_text(text: str, admit: Admit | None = None) -> Recipe:
    return resolve(recipe_text.parse(text), admit)


def with_algorithm(recipe: Recipe, given: Values) -> Recipe:
    """The recipe with another `algorithm` and its options, on the grid that is laid out already."""
    tuning = dict(given)
    algorithm = ALGORITHMS[tuning.pop("algorithm")]
    tuning = _tuned(algorithm, tuning)
    chosen = recipe.grid.parameters() | recipe.figures
    chosen |= {"width": recipe.grid.width, clashes.FILLS_THE_GRID: not recipe.grid.has_outline}
    clashes.MAZE.check({"algorithm": algorithm.name, **tuning, **chosen})
    _require_walkable(algorithm, recipe.grid)
    return replace(recipe, algorithm_name=algorithm.name, tuning=tuning)


def draw_seed() -> int:
    return random.SystemRandom().randrange(10**15)


_DEFAULTS = {option.name: option.default for option in GENERAL}
_A_MAZE = Message("a maze")
_SEEDS_FOR_ADVICE = range(4)  # these stand for the seed that a later call will draw


def _tuned(algorithm: Algorithm, given: Values) -> Values:
    """The values of the algorithm's own options."""
    if given and (stray := sorted(given.keys() - {one.name for one in algorithm.options})):
        owners = [a.name for a in ALGORITHMS.values() if stray[0] in (o.name for o in a.options)]
        raise MazeError(
            "{name} is an option of {owners}, not {algorithm}",
            stray[0],
            name=Mention(stray[0]),
            owners=owners,
            algorithm=algorithm.name,
        )
    return parse_options(algorithm.options, given, algorithm.name)


def _require_a_route(recipe: Recipe, is_seeded: bool) -> None:
    """Refuse a hidden picture that fits the grid, but leaves its solution no way through."""
    if recipe.design and recipe.design.reveals:
        for seed in [recipe.seed] if is_seeded else [recipe.seed, *_SEEDS_FOR_ADVICE]:
            recipe.design.build(recipe.carving, seed, recipe.designed_for)


def _has_size(chosen: Values) -> bool:
    """An array gives a size too, as each of its elements becomes a cell."""
    if "width" in chosen or "height" in chosen:
        return True
    return any(isinstance(value, np.ndarray) for value in chosen.values())


def _designed_for(design: Design, asked: Values | None, ends: Values, chosen: Values) -> Values:
    """The endpoint options that a design builds for: the maze's own, unless others were asked."""
    if asked is None or (not asked and design.needs_ends):
        asked = ends
    if "designed_for" in chosen:
        others = chosen.keys() - {"designed_for", *(option.name for option in endpoints.OPTIONS)}
        clashes.MAZE.check(
            {name: chosen[name] for name in others} | asked | {clashes.FILLS_THE_GRID: True}
        )
    return asked


def _admit(
    algorithm: Algorithm,
    design: type[Design] | None,
    values: Values,
    admit: Admit | None,
    grid: Grid,
) -> None:
    _require_walkable(algorithm, grid)
    if values["difficulty"]:
        limits.RATED_CELLS.check(grid.size, "difficulty")
    if design:
        design.admit(values, grid)
    if not algorithm.is_built_in:
        limits.OWN_CELLS.check(grid.size, "algorithm")
    if admit:
        admit(grid)


def _require_walkable(algorithm: Algorithm, grid: Grid) -> None:
    if algorithm.walks_at_random:
        limits.WALKED_SIDE.check(max(grid.width, grid.height), "algorithm")
