"""`hedgerow solve`"""

import json
from typing import Any

from hedgerow.analysis import endpoints
from hedgerow.cli import mazes
from hedgerow.cli.console import emit, say
from hedgerow.cli.flags import command
from hedgerow.support.errors import MazeError
from hedgerow.support.options import parse_options, take


@command(Start_and_finish=endpoints.OPTIONS, Output=mazes.OUTPUT_OPTIONS)
@mazes.source
@mazes.targets
@mazes.as_json
def solve(source: str, targets: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Find the shortest path through a maze from any file. Exits with 1 if there is none.

    FILE is a maze's file or recipe, or - for standard input.

    \b
    hedgerow solve maze.png
    hedgerow solve maze.txt --start 0,0 --finish 9,4 --json
    hedgerow solve maze.png -o solved.svg
    """
    ends = parse_options(endpoints.OPTIONS, take(options, endpoints.OPTIONS), "solve")
    outputs = mazes.Outputs(targets, options, [mazes.file_of(source)], {"solution": True})
    if as_json and "-" in outputs.by_target and not outputs.on_screen:
        raise MazeError("--json takes standard output, so name a file with -o")
    maze = mazes.read(source, outputs.admit if targets or not as_json else None)
    open_ends = [
        e for e in ("start", "finish") if not (ends[e] or ends["endpoints"] or getattr(maze, e))
    ]
    if as_json and not targets and ends["start"] and ends["finish"] and not ends["endpoints"]:
        path = maze.solve(ends["start"], ends["finish"])  # which may be one cell
    else:
        maze = maze.with_endpoints(**ends)
        path = maze.solve()
    if open_ends:
        say(f"This maze has no {' or '.join(open_ends)}, so Hedgerow's suggestion is used.")
    if not as_json:
        say("{:,} steps from {},{} to {},{}".format(len(path) - 1, *path[0], *path[-1]))
    if targets or not as_json:
        outputs.write(maze)
    if as_json:
        emit(json.dumps({"steps": len(path) - 1, "path": path.tolist()}) + "\n")
