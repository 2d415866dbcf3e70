"""An order for a data set: the choices that decide its rows, checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from hedgerow.analysis import endpoints, routes
from hedgerow.dataset import card
from hedgerow.dataset.options import COLUMNS, EXCLUDE, MAZE_OPTIONS, OWN_OPTIONS, sizes_by_split
from hedgerow.designs import hidden
from hedgerow.generation import recipe
from hedgerow.generation.many import require_no_task, require_one_grid
from hedgerow.generation.options import ALGORITHM, for_one_of
from hedgerow.grids import GRID, GRIDS
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, parse_options, require_known, take, without_none

__all__ = ["EXCLUDE", "MAZE_OPTIONS", "OWN_OPTIONS", "Order", "place_order"]

# The rows that a seed gives depend on all of these.
_CELLS_A_SHARD, _MOST_ROWS_A_SHARD = 5_000_000, 100_000
_CELLS_A_BLOCK, _MOST_CANDIDATES_A_BLOCK = 2**20, 2**14
_SPARE_CANDIDATES = 255  # to make up for repeats, so that one block can fill a small set
_MOST_PASSINGS = 3  # of one passage, by the walk that solves a task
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

    @property
    def is_filtered(self) -> bool:
        return _has_filters(self.min_solution, self.max_solution)

    def for_manifest(self) -> Values:
        optional = {name: getattr(self, name) for name in ("columns", "split_recipes", "excluded")}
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
        """An order for each group of splits that have the same sizes, and so one supply."""
        totals = self.totals()
        groups: dict[tuple[int, ...], dict[str, int]] = {}
        for name in self.split:
            places = self.split_recipes[name] if self.split_recipes else range(len(self.recipes))
            groups.setdefault(tuple(places), {})[name] = totals[name]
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
            )
            for number, (places, split) in enumerate(groups.items())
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

    def quotas(self, shard: int) -> dict[str, int]:
        """Rows that each split gets in this shard."""
        count = self.shard_count
        return {
            name: total * (shard + 1) // count - total * shard // count
            for name, total in self.totals().items()
        }


def place_order(size: Any, given: Values, stored: Values | None) -> Order:
    """Check a user's options, and settle all that they leave open.

    `stored` is the manifest of a set to finish, whose earlier choices stand.
    """
    own, maze_options = _own_and_maze_options(given)
    if not stored:
        card.require_loadable(own["split"])
    kinds, places = _kinds_of_maze(
        sizes_by_split(size, own["split"]),
        own["algorithm"] or (ALGORITHM.default,),
        _with_endpoints(maze_options, stored),
    )
    columns = _checked_columns(own["columns"] or (), kinds)
    _require_possible_minimum(own, kinds, places)
    _require_possible_maximum(own, kinds)
    begun = stored["options"] if stored else {}
    splits_differ = any(len(own_places) < len(kinds) for own_places in places.values())
    order = Order(
        count=own["count"],
        split=own["split"],
        seed=begun.get("seed", recipe.draw_seed()) if own["seed"] is None else own["seed"],
        min_solution=own["min_solution"],
        max_solution=own["max_solution"],
        unique=own["unique"],
        shard_size=_shard_size(own, kinds),
        block_size=begun.get("block_size") or _block_size(own, kinds),
        recipes=[replace(kind.with_some_ends(), seed=0) for kind in kinds],
        columns=columns,
        split_recipes=places if splits_differ else None,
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


def _require_possible_minimum(
    own: Values, kinds: list[recipe.Recipe], places: dict[str, list[int]]
) -> None:
    """Refuse a `min_solution` that some split's largest maze cannot reach."""
    cells = [max(kinds[place].grid.cell_count for place in some) for some in places.values()]
    longest = (min(cells) - 1) * (_MOST_PASSINGS if kinds[0].has_items else 1)
    if own["max_solution"] is not None:
        longest = min(longest, own["max_solution"])
    if own["min_solution"] > longest:
        raise MazeError(
            "{@min_solution} is {least}, but no solution here has over {longest} moves",
            "min_solution",
            least=own["min_solution"],
            longest=longest,
        )


def _require_possible_maximum(own: Values, kinds: list[recipe.Recipe]) -> None:
    """Refuse a `max_solution` that is shorter than any way between the endpoints."""
    if own["max_solution"] is None:
        return
    fewest = min(_fewest_moves(kind) for kind in kinds)
    if own["max_solution"] < fewest:
        raise MazeError(
            "{@max_solution} is {most}, but no solution here has under {fewest} moves",
            "max_solution",
            most=own["max_solution"],
            fewest=fewest,
        )


def _fewest_moves(kind: recipe.Recipe) -> int:
    grid, rule = kind.grid, endpoints.rule_for(kind.grid, **kind.ends)
    if min(rule.start, rule.finish) < 0:  # an end differs from maze to maze
        return min(grid.cell_count - 1, 1)
    without_walls = Plan(grid, grid.topology.sides.copy())
    return len(routes.shortest_path(without_walls, rule.start, rule.finish)) - 1


def _shard_size(own: Values, kinds: list[recipe.Recipe]) -> int:
    largest = max(kind.grid.size for kind in kinds)
    rows: int = own["shard_size"] or min(max(_CELLS_A_SHARD // largest, 1), _MOST_ROWS_A_SHARD)
    limits.SHARDS.check(own["count"] // rows)
    limits.SHARD_CELLS.check(min(own["count"], rows) * largest)
    return rows


def _block_size(own: Values, kinds: list[recipe.Recipe]) -> int:
    """The number of candidates in one task, which has equally many of each kind."""
    largest = max(kind.grid.size for kind in kinds)
    candidates = min(_CELLS_A_BLOCK // largest, _MOST_CANDIDATES_A_BLOCK)
    if not _has_filters(own["min_solution"], own["max_solution"]):
        candidates = min(candidates, own["count"] + _SPARE_CANDIDATES)
    return max(candidates // len(kinds), 1) * len(kinds)


def _has_filters(min_solution: int, max_solution: int | None) -> bool:
    return min_solution > 0 or max_solution is not None


def _require_rows_in_every_split(order: Order) -> None:
    empty = [name for name, rows in order.totals().items() if order.split[name] and not rows]
    if empty:
        raise MazeError(
            "the split {name} would get no rows; raise its share or the {@count}",
            "split",
            name=quoted(empty[0]),
        )
