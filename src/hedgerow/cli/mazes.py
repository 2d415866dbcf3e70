"""How commands take a maze in and put one out."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

import hedgerow
from hedgerow import formats
from hedgerow.analysis import endpoints
from hedgerow.api.maze import Maze, data_of
from hedgerow.cli import own
from hedgerow.cli.console import emit, ending_at_once, say, standard_input, standard_output
from hedgerow.drawing import own_route
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.image import badges
from hedgerow.formats.output import Output, parse_format_options
from hedgerow.formats.spec import Format
from hedgerow.formats.text import terminal
from hedgerow.generation import picture_ends, recipe
from hedgerow.generation.maze_data import make
from hedgerow.generation.recipe_text import is_recipe
from hedgerow.generation.source import Source
from hedgerow.grids import Admit, Grid
from hedgerow.solvers import SOLVER
from hedgerow.support import drafts, files, limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message, either
from hedgerow.support.options import (
    Option,
    Values,
    distinct,
    files_named,
    parse_options,
    take,
    without_none,
)
from hedgerow.support.own_code import running

source = click.argument("source", metavar="FILE")
targets = click.option(
    *("-o", "--output", "targets"),
    multiple=True,
    metavar="FILE",
    help="A file to write, or -. Repeat for more.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
LONGEST_RECIPE_SHOWN = 240  # characters, which are three lines of a terminal
# Each option of a file stands under the first heading with a format that takes it.
_HEADINGS = {
    "Pictures": ("svg",),
    "Pages_and_animations": ("pdf", "gif", "html"),
    "Tile_maps": ("tmx",),
    "Plotters,_lasers_and_3D_printers": tuple(formats.FORMATS),
}
_ANY_SOLVER = replace(SOLVER, help=f"{SOLVER.help} Your own is FILE.py:FUNCTION.")
OUTPUT_GROUPS = {"Output": (formats.FORMAT, SOLUTION)} | {
    heading: [
        _ANY_SOLVER if option is SOLVER else option
        for option in formats.OPTIONS
        if any(option.name == one.name for name in names for one in formats.FORMATS[name].options)
    ]
    for heading, names in _HEADINGS.items()
}

_FILE_NAME = re.compile(r"[^,\s]+\.(txt|csv|json)")
_INPUT, _OUTPUT = 0, 1  # the standard streams' descriptors


def file_of(source: str) -> str | int:
    return _INPUT if source == "-" else source


def read(source: str, legend: str | None, admit: Admit | None) -> Maze:
    if is_recipe(source) and not os.path.exists(source):  # noqa: PTH110 (Path's own raises on long names)
        if legend:
            raise MazeError("a legend applies only to text, tables and lists", "legend")
        return Maze(make(recipe.from_text(source, admit)))
    maze = hedgerow.load(standard_input() if source == "-" else source, legend)
    for note in maze.notes:
        say(note)
    if admit and not data_of(maze).is_traced:
        admit(data_of(maze).plan.grid)
    return maze


def ends_in(maze: Maze, typed: Values) -> Values:
    """The endpoint flags' values. Only a picture has places that a lone number can name."""
    read_from = data_of(maze).source
    if read_from and read_from.picture:
        typed = picture_ends.with_numbers(typed)
    return parse_options(endpoints.OPTIONS, typed, "endpoints")


def with_ends(maze: Maze, typed: Values) -> Maze:
    """The maze with the ends that the flags give; or as it is, if they give none."""
    if not any(typed.values()):
        return maze
    with asking_with_a_picture(maze):
        return maze.with_endpoints(**ends_in(maze, typed))


@contextmanager
def asking_with_a_picture(maze: Maze) -> Iterator[None]:
    """Put the question about a picture's ends in flags, and save the picture with its numbers."""
    try:
        yield
    except picture_ends.UnclearEndsError as error:
        read_from = data_of(maze).source
        lines = ["".join(map(_as_flag, error.message.parts()))]
        if read_from and read_from.candidates:
            try:
                lines.append(f"The places are numbered in {_save_numbered(read_from)}")
            except (OSError, MazeError) as failure:  # the question stands without its picture
                lines.append(f"The picture with the numbers could not be saved: {failure}")
        raise MazeError("{question}", error.option, question="\n".join(lines)) from error


def _as_flag(part: str | Mention) -> str:
    return f"--{part.option} {part.value}" if isinstance(part, Mention) else part


def _save_numbered(read_from: Source) -> Path:
    """Save the numbered picture in a new folder, where it can replace or pass for nothing."""
    picture = badges.numbered(read_from)
    path = Path(tempfile.mkdtemp(prefix="hedgerow-")) / "ends.png"
    with drafts.writing(path) as file:
        picture.save(file, "PNG", compress_level=1)
    return path


class Outputs:
    """The places that a maze will go to. They are checked before any long work."""

    def __init__(
        self,
        targets: Sequence[str],
        given: Values,
        sources: Iterable[files.PathLike | int],
        implied: Values | None = None,
    ) -> None:
        """`implied` options go to the formats that take them, and are no error for the rest."""
        given = without_none(given)
        sources = [*sources, *own.load(given, running.SOLVER)]
        named = given.pop("format", None)
        if _names_a_file(route := given.get(own_route.ROUTE.name, "")):
            # It is read here, once, as it may be a pipe. Elsewhere a text never names a file.
            given[own_route.ROUTE.name], sources = own_route.text_in(route), [*sources, route]
        self.on_screen = not targets and not named
        chosen = _formats(targets or ["-"], named)
        takes = distinct(format.options for _, format in chosen)
        owners = Message("{formats}", formats=either(list({f.name: f for _, f in chosen}.values())))
        given = take(dict(implied or {}), takes) | given
        if self.on_screen:
            parse_options(takes, given, "text in the terminal (name a file with -o)")
        else:
            parse_format_options(takes, given, owners)
        outputs = [(to, Output(format, take(dict(given), format.options))) for to, format in chosen]
        _check_files(outputs, [*sources, *files_named(takes, given)])
        self.by_target = dict(outputs)

    def admit(self, grid: Grid) -> None:
        if not self.on_screen:
            for output in self.by_target.values():
                output.admit(grid)
        elif standard_output().isatty():
            terminal.dots_a_cell(grid, _columns())
        elif not grid.has_tiles:
            limits.DRAWN_CELLS.check(grid.size)

    def sized(self, made_by: recipe.Recipe) -> recipe.Recipe:
        """The recipe at the size that suits these files, if the user gave none."""
        for output in self.by_target.values():
            if output.format.sized:
                made_by = output.format.sized(made_by, output.options)
        return made_by

    def prefer_original(self) -> None:
        self.by_target = {to: one.on_original_if_it_can() for to, one in self.by_target.items()}

    def keep_those_taking(self, option: Option) -> None:
        self.by_target = {to: o for to, o in self.by_target.items() if option in o.format.options}

    def write(self, maze: Maze) -> None:
        if self.on_screen:
            data_of(maze).require_cells()
            _show(maze, self.by_target["-"].options["solution"])
            return
        # A puzzle box chooses its own ends, and a key that is saved with it must show the same.
        for output in self.by_target.values():
            if output.format.with_ends:
                maze = Maze(output.format.with_ends(data_of(maze)))
        contents: dict[Path, bytes] = {}
        piped, companions = None, set()
        with ending_at_once(), own.printing_aside():
            for target, output in self.by_target.items():
                if target == "-":
                    piped = output.render(data_of(maze))
                else:
                    contents |= output.contents(data_of(maze), path := files.as_path(target))
                    companions.add(output.beside(path))
        drafts.write_all(contents)
        for path in contents:
            say(f"wrote {path}")
        remarks = (output.remark(data_of(maze)) for output in self.by_target.values())
        for remark in filter(None, dict.fromkeys(remarks)):
            say(remark)
        for painted in companions - {None, *contents}:
            say(f"kept {painted}, which has your own art")
        puzzles = [one for one in self.by_target.values() if one.format.is_a_puzzle]
        plans = (one.prepared(data_of(maze)).plan for one in puzzles)
        if any(plan.start is None and not plan.doors for plan in plans):
            mode = data_of(maze).plan.grid.suggested_endpoints
            say(f"This maze has no start or finish. To make it a puzzle, add --endpoints {mode}")
        if piped is not None:
            emit(piped)


def _names_a_file(text: str) -> bool:
    """Whether a flag's text is the name of a file, or looks like that of a missing one."""
    return os.path.exists(text) or bool(_FILE_NAME.fullmatch(text))  # noqa: PTH110 (Path's own raises)


def _formats(targets: Sequence[str], named: str | None) -> list[tuple[str, Format]]:
    """Each target's format. Among several files, a named one is for those with its extension."""
    its_own = [
        t for t in targets if named and t.lower().endswith(f".{formats.find(named).extension}")
    ]
    return [
        (target, formats.find(named or "box"))
        if target == "-"
        else (target, formats.find(named if target in (its_own or targets) else None, target))
        for target in targets
    ]


def _check_files(
    outputs: list[tuple[str, Output]], sources: Iterable[files.PathLike | int]
) -> None:
    paths: list[Path] = []
    companions: dict[object, Path] = {}  # two maps may share a tileset
    for target, output in outputs:
        format, path = output.format, files.as_path(target)
        if not format.is_text and _is_terminal(target):
            raise MazeError(
                "the {format} format is not text; name a file with -o", format=format.name
            )
        if target == "-":
            output.require_one_file()
            if any(files.identity(_OUTPUT) == files.identity(to) for to, _ in outputs if to != "-"):
                raise MazeError("standard output goes to a file that -o names too")
            continue
        paths.append(path)
        if beside := output.beside(path):
            companions[files.identity(beside)] = beside
            output.kept_beside(path)
    files.check_targets([*paths, *companions.values()], sources)


def _is_terminal(target: str) -> bool:
    if target == "-":
        return standard_output().isatty()
    try:
        if not Path(target).is_char_device():
            return False
        with Path(target).open("wb") as device:
            return device.isatty()
    except OSError:  # writing it will say why
        return False


def _show(maze: Maze, solution: bool) -> None:
    if solution:
        maze = maze.with_endpoints()
    plan = data_of(maze).plan
    if standard_output().isatty():
        emit(terminal.fitted(plan, solution, not os.environ.get("NO_COLOR"), _columns()))
    else:
        emit(terminal.plain(data_of(maze), solution))


def _columns() -> int:
    return shutil.get_terminal_size().columns
