"""What each route answers. These run in a worker, so they take and give plain values."""

import base64
import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hedgerow import formats, solvers
from hedgerow.analysis import endpoints
from hedgerow.analysis.stats import measure
from hedgerow.api.exploration import Exploration
from hedgerow.book import building, names, order
from hedgerow.drawing import artwork, fitting, icons, items, style
from hedgerow.drawing import film as films
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.teaching import instructions
from hedgerow.drawing.teaching.quiz import QUIZ
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.html import views
from hedgerow.formats.image import svg
from hedgerow.formats.output import Output
from hedgerow.generation import clashes
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.options import spell_ends
from hedgerow.grids import Admit, Grid
from hedgerow.grids.items import task_of
from hedgerow.grids.plan import Plan
from hedgerow.shaping import masks, stencil
from hedgerow.solvers import SOLVER
from hedgerow.support import bit_codes, images, limits
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.languages import LANGUAGE, speaking, spoken
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, distinct, number, parse_options, take
from hedgerow.web import opening, own, queries, snippets, walls
from hedgerow.web.queries import Query

LOOK = (
    style.SOLUTION,
    style.SHADE,
    TRAIL,
    QUIZ,
    instructions.INSTRUCTION,
    style.STYLE,
    style.FONT,
    artwork.ART,
    *icons.OPTIONS,
    *items.OPTIONS,
)
POINT = tuple(number(axis, f"The point's {axis}, in cells.", -1e9, 1e9, 0) for axis in "xy")

_LONGEST_MASK_SIDE = 600  # pixels, to keep links short
_MOST_PAGES_SHOWN, _MOST_CHARACTERS_SHOWN = 300, 40_000_000


class Reply(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    recipe: str | None = None
    remark: str | None = None


def file(extension: str, query: Query) -> Reply:
    """A maze as a file; or as a zip of that file and those that belong beside it."""
    if extension == "zip" and "format" not in query:
        raise MazeError("say what the zip should hold, as with format=tmx", "format")
    format = formats.find(query.pop("format", None), f"maze.{extension}")
    if extension not in (format.extension, "zip"):
        raise MazeError(
            "the {format} format is at maze.{extension}",
            "format",
            format=format.name,
            extension=format.extension,
        )
    own.load_solver(query)
    output = Output(format, formats.take_options(query))
    maze = output.prepared(_maze(query, output.admit))
    made_by = str(maze.recipe) if maze.recipe else None
    if extension != "zip":
        return Reply(output.render(maze), format.media_type, made_by, output.remark(maze))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in output.contents(
            maze, Path(f"maze.{format.extension}"), whole=True
        ).items():
            # With no date, so that the same request gives the same bytes.
            entry = zipfile.ZipInfo(path.name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return Reply(packed.getvalue(), "application/zip", made_by)


def stats(query: Query) -> Reply:
    return _json(asdict(measure(queries.maze_for(query).plan)))


def scene(query: Query) -> Reply:
    return _json(_scene(query)[0])


def game(query: Query) -> Reply:
    """A maze's picture and its board in one reply, so that they cannot differ."""
    drawn, plan = _scene(query, _can_animate)
    return _json({"scene": drawn, "board": views.board(plan, {})})


def walls_to_edit(query: Query) -> Reply:
    """A maze's board, and the places where its walls can stand."""
    look = parse_options([style.STYLE], take(query, [style.STYLE]), Message("a scene"))
    plan = queries.maze_for(query, _can_animate).plan
    places = views.packed(walls.places(plan.grid), "int32")
    return _json({"board": views.board(plan.bare(), look), "places": places})


def _scene(query: Query, admit: Admit | None = None) -> tuple[Values, Plan]:
    look = parse_options(LOOK, typed := formats.take_options(query, LOOK), Message("a scene"))
    playable = query.pop("playable", None)
    unedited = queries.unedited(query, admit)
    maze = queries.edited(unedited, query)
    maze = _ready_for(look, _playable(maze, query) if playable else maze)
    try:
        drawn = views.scene(maze.plan, look)
    except NoPathError:  # which the figures under it say
        drawn = views.scene(maze.plan, look | {"solution": False})
    switches = {name: look[name] is True or typed[name] for name in look if look[name]}
    if drawn["instruction"] and not look["instruction"] and spoken() != LANGUAGE.default:
        switches["language"] = spoken()
    held_by = [
        name
        for name, one in formats.FORMATS.items()
        if one.can_hold(maze.plan.grid) and (one.keeps_items or not maze.plan.items)
    ]
    design = _design_of(unedited, query)
    doors = np.array(maze.plan.doors).tolist()
    variants = {
        name: one.variant(maze.plan.grid)._asdict()
        for name, one in formats.FORMATS.items()
        if one.variant
    }
    facts = {"formats": held_by, "variants": variants, "design": design, "doors": doors}
    facts |= {
        "hasOwnEnds": unedited.plan.start is not None,
        "suggestedEnds": maze.plan.grid.suggested_endpoints,
    }
    return drawn | facts | snippets.copies(maze, query, switches), maze.plan


def _design_of(maze: MazeData, query: Query) -> Values | None:
    """The `designed_for` that keeps a maze's walls, if they depend on its start and finish."""
    recipe = maze.recipe
    if maze.plan.items:  # they were placed for these ends, so others get another maze
        return None
    if recipe and recipe.design:
        return {"ends": spell_ends(recipe.designed_for), "reveals": recipe.design.reveals}
    if "difficulty" not in query:
        return None
    ends = {one.name: one.parse(query[one.name]) for one in endpoints.OPTIONS if one.name in query}
    ends = ends or {"endpoints": maze.plan.grid.suggested_endpoints}
    return {"ends": query.get("designed_for") or spell_ends(ends), "reveals": False}


def cell(query: Query) -> Reply:
    point = parse_options(POINT, take(query, POINT), Message("a point")).values()
    grid = queries.maze_for(query).plan.grid
    if (found := grid.cell_at(*point)) is None:
        return _json(None)
    centre = grid.geometry.centres(np.array([found]))[0]
    return _json({"position": grid.position(found), "centre": centre.tolist()})


def film(query: Query) -> Reply:
    """A film with all that its player needs, in one reply."""
    own.load_solver(query)
    look = parse_options(
        (*LOOK, SOLVER), formats.take_options(query, (*LOOK, SOLVER)), Message("a film")
    )
    maze, solver = _ready_for(look, queries.maze_for(query, _can_animate)), look.pop("solver")
    plan = maze.plan
    reply: Values = {"stats": asdict(measure(plan)), "isSearch": bool(solver)}
    if solver:
        search = Exploration(maze, solvers.find(solver))
        found = None if search.path is None else len(search.path) - 1
        reply["stats"] |= {"visited": search.visited, "found": found}
        reel = films.of_search(plan, solvers.find(solver))
        look |= {"solution": False, "shade": False, "trail": None, "quiz": None}
    else:
        reel = films.of_carving(maze)
    settings = maze.recipe.tuning if maze.recipe else {}
    reply["board"] = views.board(reel.plan, look)
    return _json(reply | views.film(reel) | {"scene": views.scene(plan, look), "tuning": settings})


def mask(body: bytes, query: Query) -> Reply:
    ink = masks.figure_in(images.open_picture(body)).stencil
    stencil.trim(ink)  # refuses an empty one
    return _json({"mask": bit_codes.encode(stencil.shrink(ink, _LONGEST_MASK_SIDE))})


def read(body: bytes, query: Query) -> Reply:
    maze = opening.maze_in(body, query)
    maze.require_cells()
    return _json(queries.query_for(maze))


def open_file(query: Query) -> Reply:
    return _json(opening.opened(query.pop(queries.OPENED, b""), query))


def check(query: Query) -> Reply:
    """Refuse an upload that its option cannot use, before the page puts it in another's place."""
    for option in distinct([queries.FILE_OPTIONS]):
        if option.name in query:
            option.parse(query[option.name])
    return _json(None)


def class_list(query: Query) -> Reply:
    """The names that a book will have, from its pasted `text` and its file of `names`."""
    lists = [_pasted(query["text"])] if "text" in query else []
    lists += [names.NAMES.parse(query["names"])] if "names" in query else []
    return _json([{"names": one.names, "notes": one.notes()} for one in lists])


def puzzle_book(query: Query) -> Reply:
    """A book's files, and a picture of each page. Its `text` is a list as people paste one."""
    if "text" in query:
        pasted = _pasted(query.pop("text"))
        query |= {"text": pasted.names} if "names" in query else {"names": pasted}
    count = next(one for one in queries.BOOK_OPTIONS if one.name == "count")
    wanted = order.place_order(query, count, queries.BOOK_OPTIONS)
    with speaking(wanted.values["language"], wanted.values["labels"]):
        book = building.choose(wanted)
        second, drawn = (
            ("key", building.key) if book.layout.is_worksheet else ("cover", building.wrap)
        )
        files = {"pdf": building.interior(book), second: drawn(book)}
        pages = _as_pictures(files["pdf"])
        reply = {
            "files": {
                name: base64.b64encode(building.as_pdf(book, files[name])).decode()
                for name in files
            },
            "pages": pages,
            "keyPages": _as_pictures(files.get("key", [])),
            "isWhole": len(pages) == len(files["pdf"]),
            "cover": svg.render(files["cover"][0], 1) if "cover" in files else None,
        }
        return _json(reply | {"size": files["pdf"][0].extent, "manifest": building.manifest(book)})


def _as_pictures(pages: Sequence[Drawing]) -> list[str]:
    """As many of the pages as a browser can hold with ease. Illustrated ones are large."""
    pictures, characters = [], 0
    for page in pages[:_MOST_PAGES_SHOWN]:
        pictures.append(svg.render(page, 1, unit="pt"))
        if (characters := characters + len(pictures[-1])) > _MOST_CHARACTERS_SHOWN:
            break
    return pictures


def _pasted(text: str) -> names.ClassList:
    pasted: names.ClassList = replace(masks.TEXT, convert=names.read).parse(text)
    return pasted


def _ready_for(look: Values, maze: MazeData) -> MazeData:
    clashes.FILE.check({name: look[name] for name in ("trail", "quiz")} | task_of(maze.plan.items))
    style.require_few_enough_cells(maze.plan.grid, look)
    return fitting.with_ends_for(look, maze)


def _can_animate(grid: Grid) -> None:
    limits.ANIMATED_CELLS.check(grid.size, "width")


def _maze(query: Query, admit: Admit | None = None) -> MazeData:
    """A query's maze. The page's `playable` gives it and `query` endpoints, if it has none."""
    playable = query.pop("playable", None)
    maze = queries.maze_for(query, admit)
    return _playable(maze, query) if playable else maze


def _playable(maze: MazeData, query: Query) -> MazeData:
    if maze.plan.start is None and maze.plan.finish is None:
        if maze.recipe and maze.recipe.design:
            query["designed_for"] = spell_ends(maze.recipe.designed_for)
        query["endpoints"] = maze.plan.grid.suggested_endpoints
    return maze.with_endpoints()


def _json(value: Any) -> Reply:
    return Reply(json.dumps(value, separators=(",", ":")).encode())
