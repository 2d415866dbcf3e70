"""The registries, as the page's controls and the OpenAPI document need them."""

from collections.abc import Container, Iterable
from dataclasses import replace

from hedgerow import formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.book.options import RECTANGLE
from hedgerow.drawing import artwork, icons, items
from hedgerow.drawing.teaching.instructions import INSTRUCTION
from hedgerow.drawing.teaching.quiz import QUIZ
from hedgerow.drawing.trails import TRAIL
from hedgerow.formats.html import views
from hedgerow.formats.print import quiz_sheets
from hedgerow.generation import clashes
from hedgerow.grids import GRIDS
from hedgerow.reading.text.legend import LEGEND
from hedgerow.shaping import illustration
from hedgerow.solvers import SOLVER, SOLVERS
from hedgerow.support import extras, languages
from hedgerow.support.clashing import Side, Table
from hedgerow.support.messages import Message
from hedgerow.support.options import Option, Values, without_none
from hedgerow.web import own, queries

# The option that brings the items of each picture. Without it, the page holds the picture back.
_BROUGHT_BY = {
    "key_icon": "keys",
    "lock_icon": "keys",
    "treasure_icon": "treasures",
    "hazard_icon": "hazards",
}
_TASK_LOOKS = (
    TRAIL,
    QUIZ,
    INSTRUCTION,
    *(one.only_with(_BROUGHT_BY[one.name]) for one in items.OPTIONS),
)


def _how_to_send(option: Option) -> str:
    if option.name.endswith("mask"):
        return " Here it is a code from POST /api/mask."
    return " Here a file is a token from POST /api/upload." if option.names_file else ""


def parameters(*groups: Iterable[Option]) -> list[Values]:
    """OpenAPI's description of options."""
    return [
        {
            "name": option.name,
            "in": "query",
            "description": option.help + _how_to_send(option),
            "schema": dict(option.schema)
            | (
                {"default": option.default} if isinstance(option.default, str | int | float) else {}
            ),
        }
        for group in groups
        for option in group
    ]


def label_of(name: str) -> str:
    return name.replace("_mm", " (mm)").replace("_", " ").capitalize()


def in_parts(message: Message) -> list[object]:
    """A message in the page's language: text, and each option that the page is to label."""
    return [
        one if isinstance(one, str) else {"option": one.option, "value": one.value}
        for one in languages.shown(message)
    ]


def controls(options: Iterable[Option]) -> list[Values]:
    """Descriptions of options, with how and when the page shows each."""
    return [
        parameters([option])[0]
        | {"description": option.help, "needs": option.needs, "isFile": option.names_file}
        | {"look": {"label": label_of(option.name)} | without_none(option.control._asdict())}
        for option in options
    ]


def _clashes(offered: own.Offered) -> Values:
    """The pairs that each of the page's forms must keep apart."""

    def side(one: Side, off: Values) -> Values:
        is_own = one.values == (clashes.OWN_ALGORITHM,)
        values = [*one.values, *own.algorithms_for_the_page(offered)] if is_own else one.values
        spelled = [str(value).lower() for value in values]
        return {"option": one.option, "values": spelled, "off": off.get(one.option, one.off)}

    def pairs(*tables: Table, apart_from: Container[str] = (), **off: str) -> list[Values]:
        """`off` has the form's own values that stand for an option not given."""
        return [
            {"sides": [side(one, off), side(other, off)], "unless": clash.unless}
            for table in tables
            for one, other, clash in table.pairs()
            if not (one.option in apart_from and other.option in apart_from)
            and one.option != "layout"  # the form keeps what a layout has no use for
        ]

    return {
        "maze": pairs(clashes.MAZE, clashes.FILE),
        "file": pairs(clashes.FILE),
        "book": pairs(
            clashes.MAZE,
            clashes.FILE,
            clashes.BOOK,
            clashes.BOOK_OUTLINES,
            apart_from=clashes.FIGURES,
            shape=RECTANGLE,
        ),
    }


def for_the_page(offered: own.Offered) -> Values:
    built_in = {name: {"title": one.title, "about": one.about} for name, one in SOLVERS.items()}
    solvers = built_in | own.solvers_for_the_page(offered)
    any_solver = replace(SOLVER, schema={**SOLVER.schema, "enum": list(solvers)})
    return views.words() | {
        "languages": {name: languages.own_name(name) for name in languages.NAMES},
        "labels": {
            option["name"]: option["look"]["label"]
            for option in controls([formats.FORMAT, *formats.OPTIONS, *queries.BOOK_OPTIONS])
        },
        "clashes": _clashes(offered),
        "icons": controls(icons.OPTIONS),
        "parameters": [option.name for option in queries.MAZE_OPTIONS],
        "maze": controls(queries.GENERAL_OPTIONS),
        "art": controls([artwork.ART])[0],
        "artGrid": illustration.USUAL_GRID,
        "quizAlgorithm": quiz_sheets.ALGORITHM,
        "taskLooks": controls(_TASK_LOOKS),
        "reading": controls([LEGEND]),
        "book": controls(queries.BOOK_OPTIONS),
        "grids": {
            name: {
                "endpoints": grid.suggested_endpoints,
                "fitted": grid.takes_any_outline,
                "round": grid.is_round,
                "columns": grid.has_columns,
                "across": grid.cells_across,
            }
            for name, grid in GRIDS.items()
        },
        "algorithms": {
            name: {
                "title": algorithm.title,
                "texture": algorithm.texture,
                "options": controls(algorithm.options),
            }
            for name, algorithm in ALGORITHMS.items()
        }
        | own.algorithms_for_the_page(offered),
        "solver": controls([any_solver])[0],
        "solvers": solvers,
        "formats": {
            name: {
                "title": format.title,
                "extension": "zip" if format.companion else format.extension,
                "options": controls(
                    any_solver if one is SOLVER else one for one in queries.format_options(format)
                ),
                "install": extras.command_to_install(format.needs),
            }
            for name, format in formats.FORMATS.items()
        },
    }
