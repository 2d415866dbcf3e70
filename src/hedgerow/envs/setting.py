"""An environment's options, checked: its mazes, what the agent sees, and how long it has."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from hedgerow.envs.dealers import SPLITS
from hedgerow.envs.supply import Supply, supply_of
from hedgerow.generation import options as maze_options
from hedgerow.generation.recipe import resolve
from hedgerow.grids import WAYS, Grid
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import (
    Option,
    Values,
    as_int,
    choice,
    parse_options,
    require_known,
    take,
    whole,
    without_none,
)

FULL = "full"
MOST_STEPS = 2**31 - 1
_WIDEST_VIEW = 255
_STEPS_A_CELL = 4  # twice what it takes to walk every passage there and back


def _as_view(value: Any) -> int | str:
    if isinstance(value, str) and value == FULL:
        return FULL
    if (side := as_int(value, 3, _WIDEST_VIEW)) % 2 == 0:
        raise ValueError
    return side


OPTIONS = (
    Option("view", "What the agent sees.", "an odd number from 3 to 255, or full", _as_view, 7),
    choice("split", "Which mazes the episodes have.", SPLITS, "train"),
    whole("levels", "The number of training mazes.", 1, 100_000_000),
    whole("level_seed", "Chooses the levels.", 0, 2**64 - 1, 0).only_with("levels"),
    whole("max_steps", "The steps after which an episode is cut short.", 1, MOST_STEPS),
)


@dataclass(frozen=True)
class Setting:
    supply: Supply
    view: int | None  # tiles along a side; with None, the whole maze
    max_steps: int
    keys: int
    treasures: int

    @property
    def grid(self) -> Grid:
        return self.supply.recipe.grid

    @property
    def tile_shape(self) -> tuple[int, int]:
        return 2 * self.grid.height + 1, 2 * self.grid.width + 1

    @property
    def board_shape(self) -> tuple[int, int]:
        """The maze's tiles, with a margin of half a view all round."""
        rows, columns = self.tile_shape
        margins = self.view - 1 if self.view else 0
        return rows + margins, columns + margins

    @property
    def has_items(self) -> bool:
        return self.supply.recipe.has_items

    @property
    def view_shape(self) -> tuple[int, int]:
        return (self.view, self.view) if self.view else self.tile_shape


def setting_of(given: Values) -> Setting:
    given = without_none(given)
    require_known([one.name for one in (*OPTIONS, *maze_options.OPTIONS)], given, "Hedgerow-v0")
    own = parse_options(OPTIONS, take(given, OPTIONS), "Hedgerow-v0")
    if "seed" in given:
        raise MazeError(
            "each episode has its own maze, so give the {@seed} to reset; "
            "{@level_seed} chooses the levels",
            "seed",
        )
    recipe = resolve(given | {"seed": 0}, partial(_admit, given)).with_some_ends()
    task = recipe.design.options() if recipe.design else {}
    if "starts" in task:
        raise MazeError("an agent stands on one start, so it takes no {@starts}", "starts")
    if "unsolvable" in task:
        raise MazeError("an agent needs a path, so it takes no {@unsolvable}", "unsolvable")
    if recipe.grid.cell_count < 2:
        raise MazeError("the start and the finish are the same cell", "width")
    keys = task.get("keys", 0)
    usual_steps = _STEPS_A_CELL * recipe.grid.cell_count * (1 + keys)
    return Setting(
        supply_of(recipe, own["split"], own["levels"], own["level_seed"]),
        None if own["view"] == FULL else own["view"],
        own["max_steps"] or usual_steps,
        keys,
        task.get("treasures", 0),
    )


def _admit(given: Values, grid: Grid) -> None:
    limits.EPISODE_CELLS.check(grid.size, "width")
    if grid.has_tiles:
        return
    parameters = grid.parameters()
    ways = [way.name for way in WAYS if parameters.get(way.name, way.default) != way.default]
    name = [*ways, *(name for name in ("grid", "picture", "photo") if name in given)][0]
    raise MazeError(
        "four actions need square cells on one flat floor, which {name} does not give",
        name,
        name=Mention(name, given[name]) if name == "grid" else Mention(name),
    )
