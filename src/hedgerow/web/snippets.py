"""What the page offers to copy: ways to get the same picture as a request, without the server."""

from typing import Any

from hedgerow.generation.maze_data import MazeData
from hedgerow.support.extras import command_line
from hedgerow.support.options import Values
from hedgerow.web import own, walls
from hedgerow.web.queries import MAZE_OPTIONS, Query, query_for, typed

_OPTIONS = {option.name: option for option in MAZE_OPTIONS}


def copies(maze: MazeData, query: Query, switches: Values) -> Values:
    """The command, the Python and the recipe; and the options whose files they leave out.

    Where a font shaped the maze, `parameters` has its outline, so that a link needs no font either.
    """
    left_out = [name for name, value in switches.items() if isinstance(value, bytes)]
    parameters = None
    uploads = [name for name, value in query.items() if isinstance(value, bytes)]
    if walls.WALLS.name in query:
        # A link needs the whole maze if the server alone has what it was made from.
        is_fleeting = uploads or query.get("algorithm") in own.OFFERED.get()
        parameters = query_for(maze) if is_fleeting else None
        query = {"maze": "FILE"}  # no options give an edited maze, so the copies load its file
    elif maze.recipe and uploads:
        query = typed(maze.recipe)
        parameters = None if maze.plan.grid.art else query
    if not parameters:
        left_out += uploads
    texts = _equivalents(_without(query, left_out), _without(switches, left_out))
    recipe = maze.recipe and str(maze.recipe)
    return texts | {"recipe": recipe, "parameters": parameters, "leftOut": sorted({*left_out})}


def _without(values: Values, names: list[str]) -> Values:
    return {name: value for name, value in values.items() if name not in names}


def _equivalents(query: Query, switches: dict[str, Any]) -> dict[str, str]:
    """The command and the Python for a query, and for the picture's options in `switches`."""
    values = {name: _as_typed(name, text) for name, text in query.items()}
    imports = "import hedgerow\n"
    if "maze" in values or "recipe" in values:
        source = values.pop("recipe", "FILE")
        function = "load" if values.pop("maze", None) else "from_recipe"
        command = ["convert", source, "maze.svg", *_flags(values)]
        call = f"{function}({source!r})"
        if values:
            call += f".with_endpoints({_arguments(values)})"
    else:
        names = ("width", "height") if "width" in values else ()
        size = [str(values.pop(name)) for name in names if name in values]
        command, first = ["generate", "x".join(size)] if size else ["generate"], size
        if script := own.OFFERED.get().get(values.get("algorithm", "")):
            del values["algorithm"]
            command += ["--algorithm", str(script)]
            first = [*size, f"algorithm={script.name}"]
            imports += f"from {script.path.stem} import {script.name}\n"
        command += [*_flags(values), "-o", "maze.svg"]
        call = f"generate({_arguments(values, *first)})"
    saving = _arguments(switches, repr("maze.svg"))
    return {
        "command": command_line(["hedgerow", *command, *_flags(switches)]),
        "python": f"{imports}\nmaze = hedgerow.{call}\nmaze.save({saving})",
    }


def _as_typed(name: str, text: Any) -> Any:
    return text if _OPTIONS[name].schema["type"] == "string" else _OPTIONS[name].parse(text)


def _flags(values: dict[str, Any]) -> list[str]:
    flags: list[str] = []
    for name, value in values.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            flags.append(flag)
        elif value is not False:
            flags += [flag, str(value)]
    return flags


def _arguments(keywords: dict[str, Any], *first: str) -> str:
    return ", ".join([*first, *(f"{name}={value!r}" for name, value in keywords.items())])
