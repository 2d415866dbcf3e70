"""What a drawing asks of its maze: endpoints, and a solution with room for the trail."""

from dataclasses import replace
from itertools import count

from hedgerow.analysis import endpoints
from hedgerow.drawing import trails
from hedgerow.generation import pipeline
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

_SEEDS_TRIED = 30


def with_ends_for(look: Values, maze: MazeData) -> MazeData:
    if any(map(look.get, ("solution", "solver", "trail", "start_icon", "finish_icon", "ball_mm"))):
        maze = maze.with_endpoints()
    if trail := look.get("trail"):
        _require_room_for(trail, maze)
    return maze


def _require_room_for(items: trails.Items, maze: MazeData) -> None:
    if len(items) <= (room := len(trails.room_on(maze.plan, maze.path()))):
        return
    recipe = maze.recipe
    advice = f"it needs a solution of {len(items) + 1} steps"
    if recipe and recipe.ends.get("endpoints"):
        advice = _size_that_would_do(recipe, len(items)) or advice
    elif recipe:
        advice += ", so put the start and the finish further apart, or make the maze larger"
    raise MazeError(f"{trails.too_long(items, room)}; {advice}", "trail")


def _size_that_would_do(recipe: Recipe, items: int) -> str | None:
    """With this seed, and with all the others tried, as the next run may draw its own."""
    grid, options = recipe.grid, recipe.options()
    for step in count(1):
        width = round(grid.width * 1.1**step) + step
        height = width if grid.is_round else round(grid.height * width / grid.width)
        if grid.repeat.down:  # hexagons meet round a torus only at an even height
            height += height % 2
        try:
            larger = resolve(options | {"width": width, "height": height})
        except MazeError:
            break
        is_alike = not recipe.design and recipe.ends["endpoints"] != "random"
        seeds = (recipe.seed, *range(_SEEDS_TRIED * is_alike))
        plans = (pipeline.carve(replace(larger, seed=seed)) for seed in seeds)
        if all(len(trails.room_on(plan, endpoints.solution(plan))) >= items for plan in plans):
            return f"a size of {width}x{height} would do"
    return None
