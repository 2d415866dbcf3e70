"""`hedgerow solve`"""

import json
from typing import Any

from hedgerow.analysis import endpoints
from hedgerow.api.maze import data_of
from hedgerow.cli import mazes
from hedgerow.cli.console import emit, say
from hedgerow.cli.flags import command
from hedgerow.support.errors import MazeError
from hedgerow.support.options import parse_options, take


@command(
    Reading=mazes.READING_OPTIONS, Start_and_finish=endpoints.OPTIONS, Output=mazes.OUTPUT_OPTIONS
)
@mazes.source
@mazes.targets
@mazes.as_json
def solve(
    source: str, targets: tuple[str, ...], as_json: bool, legend: str | None, **options: Any
) -> None:
    """Find the shortest path through a maze from any file. Exits with 1 if there is none.

    FILE is a maze's file or recipe, or - for standard input.

    \b
    hedgerow solve maze.png
    hedgerow solve maze.txt --start 0,0 --finish 9,4 --json
    hedgerow solve photo.jpg -o solved.png
    hedgerow solve level.txt --legend wall:x,floor:*,start:s,finish:e
    """
    ends = parse_options(endpoints.OPTIONS, take(options, endpoints.OPTIONS), "solve")
    outputs = mazes.Outputs(targets, options, [mazes.file_of(source)], {"solution": True})
    if as_json and "-" in outputs.by_target and not outputs.on_screen:
        raise MazeError("--json takes standard output, so name a file with -o")
    maze = mazes.read(source, legend, outputs.admit if targets or not as_json else None)
    open_ends = [
        e for e in ("start", "finish") if not (ends[e] or ends["endpoints"] or getattr(maze, e))
    ]
    between = ends["start"], ends["finish"]
    if targets or not as_json or not all(between) or ends["endpoints"]:
        maze, between = maze.with_endpoints(**ends), (None, None)
    data, (path, in_file) = data_of(maze), data_of(maze).solved(*between)
    if open_ends:
        say(f"This maze has no {' or '.join(open_ends)}, so Hedgerow's suggestion is used.")
    if not as_json:
        say(data.summary(path, in_file))
    if data.source and data.source.picture:
        outputs.prefer_original()
    if data.is_traced and outputs.on_screen and not as_json:
        say("To see the route on the picture, add: -o solved.png")
    elif targets or not as_json:
        outputs.write(maze)
    if as_json:
        result: dict[str, Any] = {"steps": len(path) - 1, "path": path.tolist()}
        if in_file:
            result["source"] = in_file | {"path": in_file["path"].tolist()}
        emit(json.dumps(result) + "\n")
