"""An order for a data set: the choices that decide its rows, checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from hedgerow.analysis import endpoints
from hedgerow.analysis.answers import prompts
from hedgerow.dataset import card, cuts
from hedgerow.dataset.options import (
    COLUMNS,
    EXCLUDE,
    IN_A_UNIT,
    MAZE_OPTIONS,
    OWN_OPTIONS,
    PIXEL_A_TILE,
    sizes_by_split,
)
from hedgerow.designs import hidden, unsolvable
from hedgerow.generation import recipe
from hedgerow.generation.lengths import Bounds
from hedgerow.generation.many import require_no_task, require_one_grid
from hedgerow.generation.options import ALGORITHM, for_one_of
from hedgerow.grids import GRID, GRIDS
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, parse_options, require_known, take, without_none

__all__ = ["EXCLUDE", "MAZE_OPTIONS", "OWN_OPTIONS", "Order", "place_order"]

# The rows that a seed gives depend on all of these.
_CELLS_A_SHARD, _MOST_ROWS_A_SHARD = 5_000_000, 100_000
_CELLS_A_BLOCK, _MOST_CANDIDATES_A_BLOCK = 2**20, 2**14
_SPARE_CANDIDATES = 255  # to make up for repeats, so that one block can fill a small set
_PIXELS_A_SHARD = 10**9  # about 30 MB as PNG
_SEED_STRIDE = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class Order:
    """Everything that decides a data set's rows. It is pickled and sent to each worker."""

    count: int
    split: dict[str, int]
    seed: int
    recipes: list[recipe.Recipe]  # a kind of maze each; their own seeds are not used
    min_solution: int
    max_solution: int | None
    unique: bool
    shard_size: int
    block_size: int  # candidates in one task
    # A manifest has these only if they are set, so that sets from before them resume.
    columns: tuple[str, ...] = ()
    split_recipes: dict[str, list[int]] | None = None  # places in `recipes`, where splits differ
    excluded: list[int] | None = None  # how many mazes, and their digest
    unsolvable: float = 0  # the share of rows with no path
    cell_size: int | None = None
    unit: str | None = None  # of the prompts
    is_cut: bool = False  # only among `sources`: this one supplies the rows with no path

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.min_solution, self.max_solution)

    @property
    def is_filtered(self) -> bool:
        return _has_filters(self.bounds, self.unsolvable)

    def for_manifest(self) -> Values:
        names = ("columns", "split_recipes", "excluded", "unsolvable", "cell_size", "unit")
        optional = {name: getattr(self, name) for name in names}
        return {  # a set resumes only if its manifest has these keys, in this order
            "count": self.count,
            "split": self.split,
            "seed": self.seed,
            "recipes": list(map(str, self.recipes)),
            "difficulty": self.recipes[0].difficulty,
            "min_solution": self.min_solution,
            "max_solution": self.max_solution,
            "unique": self.unique,
            "shard_size": self.shard_size,
            "block_size": self.block_size,
            **{name: one for name, one in optional.items() if one},
        }

    def sources(self) -> list["Order"]:
        """An order for each group of splits that have the same sizes, and so one supply.

        The rows with no path have orders of their own.
        """
        groups: dict[tuple[tuple[int, ...], bool], dict[str, int]] = {}
        for is_cut in (False, True) if self.unsolvable else (False,):
            for name, total in self.totals().items():
                places = (
                    self.split_recipes[name] if self.split_recipes else range(len(self.recipes))
                )
                groups.setdefault((tuple(places), is_cut), {})[name] = self._among(total, is_cut)
        # With a seed of its own, it need not pass over all the mazes of another that has its seed.
        salt = self.excluded[1] if self.excluded else 0
        return [
            replace(
                self,
                count=sum(split.values()),
                split=split,
                seed=(self.seed + salt + _SEED_STRIDE * number) % 2**64,
                recipes=[self.recipes[place] for place in places],
                block_size=self.block_size // len(self.recipes) * len(places),
                is_cut=is_cut,
            )
            for number, ((places, is_cut), split) in enumerate(groups.items())
        ]

    def totals(self) -> dict[str, int]:
        """Rows in each split. Those left by rounding down go to the largest remainders."""
        whole_share = sum(self.split.values())
        parts = {
            name: divmod(self.count * share, whole_share) for name, share in self.split.items()
        }
        totals = {name: rows for name, (rows, _) in parts.items()}
        left = self.count - sum(totals.values())
        by_remainder = sorted(parts, key=lambda name: -parts[name][1])
        for name in by_remainder[:left]:
            totals[name] += 1
        return totals

    @property
    def shard_count(self) -> int:
        return -(-self.count // self.shard_size)

    def quotas(self, shard: int, is_cut: bool | None = None) -> dict[str, int]:
        """Rows that each split gets in this shard: all, or only those with no path, or with one."""
        count = self.shard_count
        return {
            name: self._among(total * (shard + 1) // count, is_cut)
            - self._among(total * shard // count, is_cut)
            for name, total in self.totals().items()
        }

    def _among(self, rows: int, is_cut: bool | None) -> int:
        """How many of a split's first `rows` are of that sort."""
        if is_cut is None:
            return rows
        cut = math.floor(rows * self.unsolvable + 0.5)
        return cut if is_cut else rows - cut


def place_order(size: Any, given: Values, stored: Values | None) -> Order:
    """Check a user's options, and settle all that they leave open.

    `stored` is the manifest of a set to finish, whose earlier choices stand.
    """
    own, maze_options = _own_and_maze_options(given)
    if not stored:
        card.require_loadable(own["split"])
    algorithms = own["algorithm"] or (ALGORITHM.default,)
    if own["unsolvable"]:
        cuts.require_no_clash(algorithms, maze_options)
    kinds, places = _kinds_of_maze(
        sizes_by_split(size, own["split"]),
        algorithms,
        _with_endpoints(maze_options, stored),
    )
    columns = _checked_columns(own["columns"] or (), kinds)
    cell_size = _checked_cell_size(own, kinds)
    for some in places.values():
        _require_possible(own, [kinds[place] for place in some])
    begun = stored["options"] if stored else {}
    splits_differ = any(len(own_places) < len(kinds) for own_places in places.values())
    order = Order(
        count=own["count"],
        split=own["split"],
        seed=begun.get("seed", recipe.draw_seed()) if own["seed"] is None else own["seed"],
        min_solution=own["min_solution"],
        max_solution=own["max_solution"],
        unique=own["unique"],
        shard_size=_shard_size(own, kinds, cell_size),
        block_size=begun.get("block_size") or _block_size(own, kinds),
        recipes=[replace(kind.with_some_ends(), seed=0) for kind in kinds],
        columns=columns,
        split_recipes=places if splits_differ else None,
        unsolvable=own["unsolvable"],
        cell_size=cell_size,
        unit=_checked_unit(own["unit"], columns),
    )
    if not stored:
        _require_rows_in_every_split(order)
    return order


def _own_and_maze_options(given: Values) -> tuple[Values, Values]:
    """The data set's own options, parsed, and those of its mazes, as they were given."""
    given, owner = without_none(given), Message("a data set")
    own = parse_options(OWN_OPTIONS, take(given, OWN_OPTIONS), owner)
    require_known([option.name for option in (*MAZE_OPTIONS, *OWN_OPTIONS)], given, owner)
    if own["count"] is None:
        raise MazeError("say how many mazes you want with {@count}", "count")
    return own, given


def _with_endpoints(maze_options: Values, stored: Values | None) -> Values:
    """The options, with random endpoints by default: a model could learn where others lie."""
    if any(option.name in maze_options for option in (*endpoints.OPTIONS, *hidden.OPTIONS)):
        return maze_options
    if stored and stored["version"] == 1:  # such a set is finished with the default of its time
        grid = GRIDS[GRID.parse(maze_options.get("grid", GRID.default))]
        return maze_options | {"endpoints": "center" if grid.is_round else "border"}
    return maze_options | {"endpoints": "random"}


def _kinds_of_maze(
    sizes: dict[str, list[Values]], algorithms: Sequence[str], maze_options: Values
) -> tuple[list[recipe.Recipe], dict[str, list[int]]]:
    """A recipe for each size and algorithm, and the places in that list of each split's own."""
    kinds: list[recipe.Recipe] = []
    places_by_sizes: dict[str, list[int]] = {}
    for group in sizes.values():
        if str(group) in places_by_sizes:  # splits with the same sizes share their recipes
            continue
        first = len(kinds)
        kinds += [
            recipe.resolve(
                size | for_one_of(algorithms, algorithm, maze_options),
                lambda grid: limits.DATASET_CELLS.check(grid.size),
            )
            for size in group
            for algorithm in algorithms
        ]
        places_by_sizes[str(group)] = list(range(first, len(kinds)))
    require_one_grid(kinds[0])
    return kinds, {split: list(places_by_sizes[str(group)]) for split, group in sizes.items()}


def _checked_columns(asked: Sequence[str], kinds: list[recipe.Recipe]) -> tuple[str, ...]:
    """The extra columns, in their fixed order."""
    unfit = [kind.grid for kind in kinds if not kind.grid.has_tiles]
    if asked and unfit:
        raise MazeError(
            "these {@columns} need square cells on one flat floor, and the mazes are on a {grid}",
            "columns",
            grid=unfit[0],
        )
    if set(asked) - {"moves"}:
        require_no_task(kinds[0], "columns")
    return tuple(name for name in COLUMNS if name in asked)


def _require_possible(own: Values, kinds: list[recipe.Recipe]) -> None:
    """Refuse what a split with these kinds of maze could never give."""
    _bounds(own).require_possible(kinds, unsolvable.FEWEST_MOVES if own["unsolvable"] else 0)
    if own["unsolvable"]:
        for kind in kinds:
            cuts.require_cuttable(kind.with_some_ends())


def _bounds(own: Values) -> Bounds:
    return Bounds(own["min_solution"], own["max_solution"])


def _checked_cell_size(own: Values, kinds: list[recipe.Recipe]) -> int | None:
    """The images' `cell_size`, or None for a pixel a tile."""
    cell_size: int | None = own["cell_size"]
    if cell_size and "image" not in (own["columns"] or ()):
        raise MazeError("{@cell_size} applies only with {@columns=image}", "cell_size")
    if cell_size is None or cell_size == PIXEL_A_TILE:
        return None
    limits.DATASET_IMAGE_SIDE.check(max(_image_shape(kinds, cell_size)), "cell_size")
    return cell_size


def _checked_unit(unit: str | None, columns: Sequence[str]) -> str | None:
    if IN_A_UNIT.intersection(columns):
        return unit or prompts.USUAL_UNIT
    if unit:
        raise MazeError("{@unit} applies only with {@columns=prompt} or answer", "unit")
    return None


def _image_shape(kinds: list[recipe.Recipe], cell_size: int) -> tuple[int, int]:
    height, width = max(kind.grid.height for kind in kinds), max(kind.grid.width for kind in kinds)
    return height * cell_size + cell_size // 2, width * cell_size + cell_size // 2


def _shard_size(own: Values, kinds: list[recipe.Recipe], cell_size: int | None) -> int:
    largest = max(kind.grid.size for kind in kinds)
    rows: int = own["shard_size"] or min(max(_CELLS_A_SHARD // largest, 1), _MOST_ROWS_A_SHARD)
    if cell_size:
        pixels = math.prod(_image_shape(kinds, cell_size))
        rows = own["shard_size"] or min(rows, _PIXELS_A_SHARD // pixels)
        limits.SHARD_PIXELS.check(min(own["count"], rows) * pixels)
    limits.SHARDS.check(own["count"] // rows)
    limits.SHARD_CELLS.check(min(own["count"], rows) * largest)
    return rows


def _block_size(own: Values, kinds: list[recipe.Recipe]) -> int:
    """The number of candidates in one task, which has equally many of each kind."""
    largest = max(kind.grid.size for kind in kinds)
    candidates = min(_CELLS_A_BLOCK // largest, _MOST_CANDIDATES_A_BLOCK)
    if not _has_filters(_bounds(own), own["unsolvable"]):
        candidates = min(candidates, own["count"] + _SPARE_CANDIDATES)
    return max(candidates // len(kinds), 1) * len(kinds)


def _has_filters(bounds: Bounds, unsolvable_share: float) -> bool:
    """With unsolvable rows, mazes that cannot be cut are dropped from the solvable ones too."""
    return bounds.are_set or unsolvable_share > 0


def _require_rows_in_every_split(order: Order) -> None:
    empty = [name for name, rows in order.totals().items() if order.split[name] and not rows]
    if empty:
        raise MazeError(
            "the split {name} would get no rows; raise its share or the {@count}",
            "split",
            name=quoted(empty[0]),
        )
