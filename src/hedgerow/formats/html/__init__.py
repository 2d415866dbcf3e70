"""One file that shows, plays and animates a maze offline, with the page's own modules."""

import base64
import json
import re
import zlib
from contextlib import suppress
from graphlib import TopologicalSorter
from html import escape
from pathlib import Path
from string import Template

from hedgerow import solvers
from hedgerow.drawing import artwork, film, icons, items, style
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats import native
from hedgerow.formats.html import views
from hedgerow.formats.image import svg
from hedgerow.formats.print import quiz_sheets
from hedgerow.formats.print.paper import TITLE
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids.plan import Plan
from hedgerow.solvers import SOLVER
from hedgerow.solvers.spec import Solver
from hedgerow.support import limits
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.languages import speaking, tr
from hedgerow.support.options import Values

_PAGE = Path(__file__).parents[2] / "web" / "static"
_IMPORT = re.compile(r'"\./([\w-]+\.js)"')
_HELD = re.compile(rb'name="hedgerow-maze" content="((?:[\w+/]{4})*+(?:[\w+/]{2}[\w+/=]=)?)"')
_STAND_INS = {"api.js": "offline-api.js"}
_STILL_CELL = 24  # pixels, in the still picture that shows before any script runs


def write(maze: MazeData, options: Values) -> bytes:
    with speaking(options["language"]):
        data = {"modules": _modules(), "replies": _replies(maze, options)}
        title = escape((options["title"] or tr("Maze")).replace("\\n", " "))
    unpacked = json.dumps(data, separators=(",", ":")).encode()
    packed = zlib.compress(unpacked, wbits=-zlib.MAX_WBITS)
    page = _static("index.html")
    shared = {
        name: re.findall(rf'(?s)<{tag} id="{name}".*?</{tag}>', page)[0]
        for name, tag in (("stage", "section"), ("sprites", "svg"))
    }
    text = Template(_static("offline.html")).substitute(
        shared,
        language=options["language"],
        title=title,
        maze=base64.b64encode(native.pack(maze)).decode(),
        style=_static("layout.css") + _static("controls.css"),
        still=_still(maze, options),
        unpacker=_static("inflate.js"),
        size=len(unpacked),
        data=base64.b64encode(packed).decode(),
    )
    return text.encode()


def _still(maze: MazeData, look: Values) -> str:
    cell = max(_STILL_CELL, style.cell_for_type(maze.plan.grid, look))
    return svg.render(svg.worded(maze.plan, look, cell, views.wall_for(look) * cell), cell)


def read_embedded(data: bytes) -> MazeData | None:
    held = data.startswith(b"<!doctype html>") and _HELD.search(data)
    return native.unpack(base64.b64decode(held[1])) if held else None


def _static(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _modules() -> list[tuple[str, str]]:
    """The name and source of each module that the page needs, after those that it imports.

    Safari before 16.4 has no import maps, so the page links them itself, and allows no cycle.
    """
    sources: dict[str, str] = {}
    waiting = ["offline.js"]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name] = _static(_STAND_INS.get(name, name))
            waiting += _IMPORT.findall(sources[name])
    imports = {name: _IMPORT.findall(source) for name, source in sources.items()}
    return [(name, sources[name]) for name in TopologicalSorter(imports).static_order()]


def _replies(maze: MazeData, look: Values) -> Values:
    """What the server would answer."""
    plan, marked = maze.plan, maze.with_endpoints().plan
    look, is_solved = look | {"solution": False}, look["solution"]
    bare = dict.fromkeys(("trail", "quiz", "start_icon", "finish_icon"))
    scenes = {"marked": views.scene(marked, look)}
    if not plan.items:  # without them it would be another puzzle
        scenes["plain"] = views.scene(plan.bare(), look | bare)
    with suppress(NoPathError):
        scenes["solved"] = views.scene(marked, look | {"solution": True})
    unsolved = "plain" if plan.start is None else "marked"
    return {
        "options": views.words() | {"first": "solved" if is_solved else unsolved},
        "scenes": scenes,
        "board": views.board(marked, look),
        "film": _film(maze, marked, look),
    }


def _film(maze: MazeData, marked: Plan, look: Values) -> Values | None:
    reel, is_search = _reel(maze, marked, look["solver"])
    if reel is None:
        return None
    own_board = {} if reel.plan.grid == marked.grid else {"board": views.board(reel.plan, look)}
    return views.film(reel) | {"isSearch": is_search} | own_board


def _reel(
    maze: MazeData, marked: Plan, solver: str | Solver | None
) -> tuple[film.Film | None, bool]:
    """The film to play, and whether it shows a search.

    It shows the carving, unless a search is asked for, or the carving is unknown or too long.
    No solver keeps the rules of items, so a maze with those may have no film.
    """
    with suppress(MazeError):
        if not solver:
            return film.of_carving(maze), False
    if marked.items and not solver:
        return None, False
    return film.of_search(marked, solvers.find(solver or "breadth-first")), True


_OPTIONS = (
    style.SOLUTION,
    TRAIL,
    style.FONT,
    style.STYLE,
    artwork.ART,
    *icons.OPTIONS,
    *items.OPTIONS,
    SOLVER,
    TITLE,
    *style.WORDED,
)
FORMATS = (
    Format(
        "html",
        "Web page, to play offline",
        "html",
        "text/html; charset=utf-8",
        write,
        _OPTIONS,
        most_cells=limits.ANIMATED_CELLS,
        keeps_items=True,
        sized=quiz_sheets.sized,
    ),
)
