"""`hedgerow generate`"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

import hedgerow
from hedgerow import formats, grids
from hedgerow.analysis import endpoints
from hedgerow.analysis.stats import why_not_perfect
from hedgerow.api import streaming
from hedgerow.cli import mazes, own
from hedgerow.cli.console import emit, say
from hedgerow.cli.flags import command
from hedgerow.designs import tasks
from hedgerow.designs.pruning import PRUNE
from hedgerow.generation import options as declared
from hedgerow.generation import recipe_text
from hedgerow.generation.maze_data import make
from hedgerow.generation.recipe import Recipe, draw_seed, resolve
from hedgerow.shaping import masks
from hedgerow.support import drafts, extras, files, progress
from hedgerow.support.errors import MazeError
from hedgerow.support.options import (
    Values,
    files_named,
    parse_options,
    parse_size,
    take,
    without_none,
)
from hedgerow.support.own_code import running


@command(
    "targets algorithm seed grid shape text mask difficulty endpoints solution title page",
    Maze=(
        replace(declared.ALGORITHM, help="How the maze is carved. Your own is FILE.py:FUNCTION."),
        *declared.TUNING,
        declared.SEED,
        grids.WIDTH,
        grids.HEIGHT,
    ),
    Shape=(grids.GRID, *grids.WAYS, *masks.OPTIONS, *declared.SHAPING, PRUNE),
    Puzzle=(*declared.DESIGN, *tasks.OPTIONS, declared.DESIGNED_FOR),
    Start_and_finish=endpoints.OPTIONS,
    **mazes.OUTPUT_GROUPS,
)
@click.argument("size", required=False)
@mazes.targets
@click.option(
    "--stream", is_flag=True, help="Write Eller's maze as text, row by row, at any height."
)
def generate(size: str | None, targets: tuple[str, ...], stream: bool, **options: Any) -> None:
    """Make a maze, and show it or save it.

    SIZE is cells, as 30x20 or 30; or a recipe.

    \b
    hedgerow generate 30x20 --seed 7
    hedgerow generate 30x20 --solution -o maze.svg -o maze.png
    hedgerow generate 12 --grid polar --endpoints center -o maze.pdf
    hedgerow generate --text Anna -o anna.png
    hedgerow generate --reveal "I ♥ U" --solution -o card.pdf
    """
    options = without_none(options)
    output = take(options, [formats.FORMAT]) | formats.take_options(options)
    given = {} if size is None else recipe_text.parse(size) if "_" in size else parse_size(size)
    if twice := sorted(given.keys() & options.keys()):
        raise MazeError(
            "{name} is given twice: as a flag, and in {size}", twice[0], name=twice[0], size=size
        )
    if stream:
        _stream(given | options, output, targets or ["-"])
        return
    scripts = own.load(options, running.ALGORITHM)
    outputs = mazes.Outputs(targets, output, [*files_named(declared.OPTIONS, options), *scripts])
    recipe = outputs.sized(resolve(given | options, outputs.admit, takes_function=True))
    with own.printing_aside():
        maze = make(recipe)
    outputs.write(hedgerow.Maze(maze))
    say(_about(maze.recipe, outputs) if maze.recipe else " ".join(maze.notes))
    if scripts and (why_not := why_not_perfect(maze.plan)):
        say(f"It is not a perfect maze: {why_not}.")


def _about(recipe: Recipe, outputs: mazes.Outputs) -> str:
    """The recipe; or, if it is too long to read, its seed and where it is kept."""
    if len(text := str(recipe)) <= mazes.LONGEST_RECIPE_SHOWN:
        return f"recipe: {text}"
    opening = f"The seed is {recipe.seed}. The recipe is too long to show"
    for target, output in outputs.by_target.items():
        if target != "-" and output.format.keeps_recipe:
            show = extras.command_line(["hedgerow", "stats", target, "--json"])
            return f"{opening}, and is kept in {target}; to see it, run: {show}"
    return f"{opening}; to keep it, add: --seed {recipe.seed} -o maze.json"


def _stream(options: Values, output: Values, targets: Sequence[str]) -> None:
    if declared.ALGORITHM.parse(options.pop("algorithm", declared.ALGORITHM.default)) != "eller":
        raise MazeError("only Eller's algorithm can stream; add --algorithm eller", "algorithm")
    if len(targets) > 1:
        raise MazeError("a stream goes to one file")
    width, height = options.pop("width", masks.DEFAULT_SIZE), options.pop("height", None)
    format = output.pop("format", None) or (
        "box" if targets[0] == "-" else formats.find(None, targets[0]).name
    )
    seed = parse_options([declared.SEED], options | output, "a stream")["seed"]
    seed = draw_seed() if seed is None else seed
    pieces = streaming.stream_text(width, height or width, seed, format)
    say(f"recipe: {width}x{height or width}_eller_seed-{seed}")
    if targets[0] == "-":
        for piece in pieces:
            emit(piece)
        return
    with drafts.writing(files.as_path(targets[0])) as file:
        for piece in pieces:
            file.write(piece)
            progress.report("Streaming")
