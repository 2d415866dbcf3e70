"""`hedgerow stats`"""

import json
from dataclasses import asdict
from typing import Any

from hedgerow.analysis import endpoints
from hedgerow.analysis.stats import room_to_measure
from hedgerow.cli import mazes
from hedgerow.cli.console import emit
from hedgerow.cli.flags import command
from hedgerow.reading.text.legend import LEGEND


@command(Reading=(LEGEND,), Start_and_finish=endpoints.OPTIONS)
@mazes.source
@mazes.as_json
def stats(source: str, as_json: bool, legend: str | None, **ends: Any) -> None:
    """Measure a maze, and say whether it is perfect.

    FILE is a maze's file or recipe, or - for standard input.

    \b
    hedgerow stats maze.json
    hedgerow stats 30x20_wilson_seed-7 --json
    """
    maze = mazes.with_ends(mazes.read(source, legend, room_to_measure), ends)
    facts: dict[str, Any] = {"grid": maze.grid, "width": maze.width, "height": maze.height}
    facts |= asdict(maze.stats()) | {"recipe": maze.recipe}
    if as_json:
        emit(json.dumps(facts) + "\n")
        return
    why_not = facts.pop("why_not_perfect")
    facts["perfect"] = f"no: {why_not}" if why_not else "yes"
    if len(maze.recipe or "") > mazes.LONGEST_RECIPE_SHOWN:
        facts["recipe"] = "too long to show here; --json has it"
    if facts["solution_length"] is None:
        facts["solution_length"] = "no path"
    shown = {name.replace("_", " "): value for name, value in facts.items() if value is not None}
    emit("".join(f"{name:18}{value}\n" for name, value in shown.items()))
