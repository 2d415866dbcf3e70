"""What a drawing asks of its maze: endpoints, and a solution with room for the trail."""

from dataclasses import replace
from itertools import count

from hedgerow.analysis import endpoints
from hedgerow.drawing import trails
from hedgerow.generation import pipeline
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe import Recipe, resolve
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.options import Values

_SEEDS_TRIED = 30
_GROWTH = 1.1  # from one width that is tried to the next
_NEEDING_ENDS = ("solution", "solver", "trail", "start_icon", "finish_icon", "ball_mm")


def with_ends_for(look: Values, maze: MazeData) -> MazeData:
    if any(look.get(name) for name in _NEEDING_ENDS):
        maze = maze.with_endpoints()
    if trail := look.get("trail"):
        _require_room_for(trail, maze)
    return maze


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
