"""`hedgerow solve`"""

import json
from typing import Any

from hedgerow.analysis import endpoints
from hedgerow.api.exploration import Exploration, with_its_path
from hedgerow.api.maze import Maze, as_solver, data_of
from hedgerow.cli import mazes, own
from hedgerow.cli.console import emit, say
from hedgerow.cli.flags import command
from hedgerow.reading.text.legend import LEGEND
from hedgerow.solvers import SOLVER
from hedgerow.solvers.spec import Solver
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.options import take
from hedgerow.support.own_code import running


@command(
    "targets as_json legend endpoints start finish solver",
    Reading=(LEGEND,),
    Start_and_finish=endpoints.OPTIONS,
    **mazes.OUTPUT_GROUPS,
)
@mazes.source
@mazes.targets
@mazes.as_json
def solve(
    source: str, targets: tuple[str, ...], as_json: bool, legend: str | None, **options: Any
) -> None:
    """Find the shortest path through a maze from any file. Exits with 1 if there is none.

    FILE is a maze's file or recipe, or - for standard input. Where a picture's start or finish
    is unclear, the likely places are numbered, and you answer with their numbers.

    \b
    hedgerow solve maze.png
    hedgerow solve maze.txt --start 0,0 --finish 9,4 --json
    hedgerow solve photo.jpg -o solved.png
    hedgerow solve photo.jpg --start 2 --finish 1
    hedgerow solve maze.png --solver a-star -o search.gif
    hedgerow solve maze.png --solver mine.py:flood
    hedgerow solve level.txt --legend wall:x,floor:*,start:s,finish:e
    """
    typed_ends = take(options, endpoints.OPTIONS)
    scripts = own.load(options, running.SOLVER)
    chosen = options.pop("solver")
    solver = None if chosen is None else as_solver(chosen)
    implied = {"solution": True, "solver": solver}
    outputs = mazes.Outputs(targets, options, [mazes.file_of(source), *scripts], implied)
    if as_json and "-" in outputs.by_target and not outputs.on_screen:
        raise MazeError("--json takes standard output, so name a file with -o")
    maze = mazes.read(source, legend, outputs.admit if targets or not as_json else None)
    ends = mazes.ends_in(maze, typed_ends)
    open_ends = [
        e for e in ("start", "finish") if not (ends[e] or ends["endpoints"] or getattr(maze, e))
    ]
    between = ends["start"], ends["finish"]
    if targets or solver or not as_json or not all(between) or ends["endpoints"]:
        with mazes.asking_with_a_picture(maze):
            maze, between = maze.with_endpoints(**ends), (None, None)
    if open_ends:
        say(f"This maze has no {' or '.join(open_ends)}, so Hedgerow's suggestion is used.")
    result: dict[str, Any] = {}
    if solver:
        maze, result = _explore(maze, solver, outputs, as_json)
    data, (path, in_file) = data_of(maze), data_of(maze).solved(*between)
    if not as_json:
        say(data.summary(path, in_file))
    if data.source and data.source.picture:
        outputs.prefer_original()
    if data.is_traced and outputs.on_screen and not as_json:
        say("To see the route on the picture, add: -o solved.png")
    elif targets or not as_json:
        outputs.write(maze)
    if as_json:
        result |= {"steps": len(path) - 1, "path": path.tolist()}
        if in_file:
            result["source"] = in_file | {"path": in_file["path"].tolist()}
        emit(json.dumps(result) + "\n")


def _explore(
    maze: Maze, solver: Solver, outputs: mazes.Outputs, as_json: bool
) -> tuple[Maze, dict[str, Any]]:
    """The maze with the solver's path as its solution. A failure is still worth its animation."""
    with own.printing_aside():
        search = Exploration(data_of(maze), solver)
    facts = {"solver": solver.name, "visited": search.visited}
    if not as_json:
        unit = "points of the picture" if data_of(maze).is_traced else "cells"
        say(f"{solver.name} visited {search.visited:,} of {maze.cell_count:,} {unit}")
    if search.path is not None:
        return Maze(with_its_path(search)), facts
    outputs.keep_those_taking(SOLVER)
    if outputs.by_target:
        outputs.write(maze)
    if as_json:
        emit(json.dumps(facts | {"steps": None, "path": None}) + "\n")
    maze.solve()  # says so, if no solver could get there
    raise NoPathError(
        "{solver} cannot get there: {failure}", solver=solver.name, failure=solver.failure
    )
