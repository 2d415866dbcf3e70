"""An order for a data set: the choices that decide its rows, checked."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from hedgerow.analysis import endpoints, routes
from hedgerow.api import batch
from hedgerow.dataset import card
from hedgerow.designs import hidden
from hedgerow.generation import recipe
from hedgerow.generation.many import require_one_grid
from hedgerow.generation.options import ALGORITHM, ALGORITHM_LIST, OPTIONS, SEED, for_one_of
from hedgerow.grids import GRID, GRIDS
from hedgerow.grids.plan import Plan
from hedgerow.support import files, limits
from hedgerow.support.errors import MazeError
from hedgerow.support.options import (
    Option,
    Values,
    choice,
    flag,
    parse_options,
    parse_shares,
    parse_size,
    require_known,
    several,
    take,
    whole,
    without_none,
)

_CELLS_A_BLOCK, _CELLS_A_SHARD = 2**20, 5_000_000
_SEED_STRIDE = 0x9E3779B97F4A7C15


def _split(value: Any) -> dict[str, int]:
    shares = parse_shares(value)
    if re.fullmatch(r"[\d., ]+(:[\d. ]+)?", str(value)):  # 80,20 is not a split that is named 80
        raise ValueError
    if not all(re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,40}", name) for name in shares):
        raise ValueError
    return shares


def _sizes_by_split(size: Any, splits: Mapping[str, int]) -> dict[str, list[Values]]:
    """Sizes after a split's name are its own, and those before any name are the others'."""
    typed: dict[str, list[Any]] = {}
    if isinstance(size, Mapping):
        typed = {str(name).lower(): list(SIZES.parse(size[name])) for name in size}
    else:
        owner = ""
        for one in several(Option("size", "", "a size", str), "size", "").parse(size):
            name, _, one = one.rpartition(":")
            typed.setdefault(owner := name.strip().lower() or owner, []).extend(SIZES.parse(one))
    for name in sorted(typed.keys() - {"", *splits}):
        raise MazeError(f"{name!r} has a size, but the splits are {', '.join(splits)}", "size")
    for name in (name for name in splits if not typed.keys() & {name, ""}):
        raise MazeError(f"the split {name!r} has no size; give one, as {name}:10x10", "size")
    return {name: typed.get(name) or typed[""] for name in splits}


def _as_folders(value: Any) -> tuple[Path, ...]:
    if isinstance(value, str) and not os.path.lexists(value):
        value = [one.strip() for one in value.split(",")]
    return tuple(map(files.as_path, value if isinstance(value, list | tuple) else [value]))


COLUMNS = ("image", "text", "tokens", "moves")
EXCLUDE = Option(
    "exclude",
    "Keep out the mazes of this data set, even turned or mirrored; several with commas between.",
    "a data set's folder",
    _as_folders,
    (),
    names_file=True,
    annotation="str | PathLike[str] | Sequence[str | PathLike[str]]",
)
SIZES = several(Option("size", "", "a size such as 10x10", parse_size), "size", "The sizes.")
OWN_OPTIONS = (
    batch.COUNT,
    Option(
        "split",
        "The splits and their shares, such as train:90,test:10.",
        "different names of letters, digits and _, each with a share, such as train:90,test:10",
        _split,
        {"train": 1},
        annotation="str | Mapping[str, float]",
    ),
    ALGORITHM_LIST,
    SEED,
    whole(
        "min_solution",
        "Keep only mazes whose solution has at least this many moves.",
        0,
        limits.CELLS.most,
        0,
    ),
    whole(
        "max_solution",
        "Keep only mazes whose solution has at most this many moves.",
        0,
        limits.CELLS.most,
    ),
    flag("unique", "No maze appears twice, even rotated or mirrored; on by default.", True),
    several(choice("columns", "", COLUMNS), "columns", f"More columns: {', '.join(COLUMNS)}."),
    EXCLUDE,
    whole("shard_size", "Rows in a shard, over all the splits.", 1, 100_000_000),
)
MAZE_OPTIONS = tuple(o for o in OPTIONS if o.name not in ("width", "height", "algorithm", "seed"))


@dataclass(frozen=True)
class Order:
    """It travels to workers."""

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
        totals, groups = self.totals(), dict[tuple[int, ...], dict[str, int]]()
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
        left = self.count - sum(rows for rows, _ in parts.values())
        lucky = sorted(parts, key=lambda name: -parts[name][1])[:left]
        return {name: rows + (name in lucky) for name, (rows, _) in parts.items()}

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
    """`stored` is the manifest of a set to finish, which settles what was left to choose."""
    given = without_none(given)
    begun = stored["options"] if stored else {}
    own = parse_options(OWN_OPTIONS, take(given, OWN_OPTIONS), "a data set")
    require_known([option.name for option in (*MAZE_OPTIONS, *OWN_OPTIONS)], given, "a data set")
    if own["count"] is None:
        raise MazeError("say how many mazes you want with count", "count")
    if not stored:
        card.require_loadable(own["split"])
    # A model could learn where suggested endpoints lie. A set that was begun keeps its own.
    if not take(dict(given), (*endpoints.OPTIONS, *hidden.OPTIONS)):
        is_first_version = stored and stored["version"] == 1
        suggested_then = (
            "center" if GRIDS[GRID.parse(given.get("grid", GRID.default))].is_round else "border"
        )
        given["endpoints"] = suggested_then if is_first_version else "random"
    algorithms = own.pop("algorithm") or (ALGORITHM.default,)
    del own["exclude"]  # the caller reads those
    sizes = _sizes_by_split(size, own["split"])
    distinct_sizes = list({str(one): one for one in sizes.values()}.values())
    kinds = [
        recipe.resolve(
            one | for_one_of(algorithms, algorithm, given),
            lambda grid: limits.DATASET_CELLS.check(grid.size),
        )
        for group in distinct_sizes
        for one in group
        for algorithm in algorithms
    ]
    require_one_grid(kinds[0])
    ends = [0, *accumulate(len(group) * len(algorithms) for group in distinct_sizes)]
    places = {name: list(range(*ends[distinct_sizes.index(sizes[name]) :][:2])) for name in sizes}
    own["columns"] = tuple(name for name in COLUMNS if name in (own["columns"] or ()))
    for kind in (kind for kind in kinds if own["columns"] and not kind.grid.has_tiles):
        fault = "these columns need square cells on one flat floor"
        raise MazeError(f"{fault}, and the mazes are on a {kind.grid}", "columns")
    largest = max(kind.grid.size for kind in kinds)
    most_moves = min(max(kinds[n].grid.cell_count for n in own) for own in places.values()) - 1
    longest = most_moves if own["max_solution"] is None else min(most_moves, own["max_solution"])
    if own["min_solution"] > longest:
        fault = (
            f"min_solution is {own['min_solution']}, but no solution here has over {longest} moves"
        )
        raise MazeError(fault, "min_solution")
    if (most := own["max_solution"]) is not None:
        fewest = min(_fewest_moves(kind) for kind in kinds)
        if most < fewest:
            fault = f"max_solution is {most}, but no solution here has under {fewest} moves"
            raise MazeError(fault, "max_solution")
    own["seed"] = begun.get("seed", recipe.draw_seed()) if own["seed"] is None else own["seed"]
    own["shard_size"] = own["shard_size"] or min(max(_CELLS_A_SHARD // largest, 1), 100_000)
    limits.SHARDS.check(own["count"] // own["shard_size"])
    limits.SHARD_CELLS.check(min(own["count"], own["shard_size"]) * largest)
    is_filtered = own["min_solution"] or own["max_solution"] is not None
    enough = 2**14 if is_filtered else min(2**14, own["count"] + 255)
    each = max(min(_CELLS_A_BLOCK // largest, enough) // len(kinds), 1)
    order = Order(
        recipes=[replace(kind.with_some_ends(), seed=0) for kind in kinds],
        block_size=begun.get("block_size") or each * len(kinds),
        split_recipes=places if len(distinct_sizes) > 1 else None,
        **own,
    )
    for name, rows in order.totals().items():
        if order.split[name] and not rows and not stored:
            raise MazeError(
                f"the split {name!r} would get no rows; raise its share or the count", "split"
            )
    return order


def _fewest_moves(kind: recipe.Recipe) -> int:
    grid, rule = kind.grid, endpoints.rule_for(kind.grid, **kind.ends)
    if min(rule.start, rule.finish) < 0:
        return min(grid.cell_count - 1, 1)
    return (
        len(routes.shortest_path(Plan(grid, grid.topology.sides.copy()), rule.start, rule.finish))
        - 1
    )
