"""What a drawing asks of its maze: endpoints, and a solution that suits its trail or quiz."""

from dataclasses import replace
from itertools import count

from hedgerow.analysis import endpoints
from hedgerow.drawing import trails
from hedgerow.drawing.teaching import forks
from hedgerow.generation import clashes, pipeline
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.options import Values

_SEEDS_TRIED = 30
_GROWTH = 1.1  # from one width that is tried to the next
_NEEDING_ENDS = (
    "solution",
    "solver",
    "trail",
    "quiz",
    "start_icon",
    "finish_icon",
    "ball_mm",
    "fold",
)


def with_ends_for(look: Values, maze: MazeData) -> MazeData:
    if any(look.get(name) for name in _NEEDING_ENDS):
        maze = maze.with_endpoints()
    if trail := look.get("trail"):
        _require_room_for(trail, maze)
    if look.get("quiz"):
        _require_a_fork(maze)
    return maze


def require_suits_a_quiz(plan: Plan) -> None:
    """Refuse a kind of maze that can have no quiz, wherever its forks lie."""
    limits.QUIZ_CELLS.check(plan.grid.size, "quiz")
    clashes.FILE.check({"quiz": True} | plan.grid.parameters())
    forks.require_no_loops(plan)


def _require_a_fork(maze: MazeData) -> None:
    require_suits_a_quiz(maze.plan)
    if not forks.count_on_the_route(maze.plan):
        raise MazeError(
            "this maze's route has no fork for a question; "
            "use a larger maze, another seed or {@algorithm=kruskal}",
            "quiz",
        )


def _require_room_for(items: trails.Items, maze: MazeData) -> None:
    if len(items) <= (room := len(trails.room_on(maze.plan, maze.path()))):
        return
    advice = _advice(maze.recipe, len(items))
    raise MazeError("{fault}; {advice}", "trail", fault=trails.too_long(items, room), advice=advice)


def _advice(recipe: Recipe | None, items: int) -> Message:
    if recipe and not recipe.ends.get("endpoints"):
        return Message(
            "it needs a solution of {steps} steps, "
            "so put the start and the finish further apart, or make the maze larger",
            steps=items + 1,
        )
    if recipe and (size := _size_that_would_do(recipe, items)):
        return Message("a size of {width}x{height} would do", width=size[0], height=size[1])
    return Message("it needs a solution of {steps} steps", steps=items + 1)


def _size_that_would_do(recipe: Recipe, items: int) -> tuple[int, int] | None:
    """A size with room for the items, with this seed and others: the next run may draw its own."""
    grid, options = recipe.grid, recipe.options()
    for step in count(1):
        width = round(grid.width * _GROWTH**step) + step
        height = width if grid.is_round else round(grid.height * width / grid.width)
        if grid.repeat.down:  # hexagons meet round a torus only at an even height
            height += height % 2
        try:
            larger = resolve(options | {"width": width, "height": height})
        except MazeError:
            break
        is_alike = not recipe.design and recipe.ends["endpoints"] != "random"
        seeds = [recipe.seed, *range(_SEEDS_TRIED)] if is_alike else [recipe.seed]
        plans = (pipeline.carve(replace(larger, seed=seed)) for seed in seeds)
        if all(len(trails.room_on(plan, endpoints.solution(plan))) >= items for plan in plans):
            return width, height
    return None
