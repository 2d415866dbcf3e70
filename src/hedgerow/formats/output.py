"""The way from a maze to a file's bytes."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hedgerow.drawing import fitting, items, style
from hedgerow.formats import FORMATS
from hedgerow.formats.image import overlay
from hedgerow.formats.spec import Format
from hedgerow.generation import clashes
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.items import task_of
from hedgerow.support import drafts, extras, files, limits, progress
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Option, Values, parse_options, without_none

_QUICKLY_WRITTEN_CELLS = 30_000


def parse_format_options(
    options: Sequence[Option], given: Mapping[str, Any], owner: Message
) -> Values:
    """The options' values. One that only other formats take is refused with their names."""
    own = {option.name for option in options}
    for name in (name for name in without_none(given) if name not in own):
        takers = [f.name for f in FORMATS.values() if name in (one.name for one in f.options)]
        if takers:
            raise MazeError(
                "{name} is not an option of {owner}; give a {@format} that takes it: {formats}",
                name,
                name=Mention(name),
                owner=owner,
                formats=takers,
            )
    return parse_options(options, given, owner)


def _unfit(fault: Message, would_do: Callable[[Format], bool]) -> MazeError:
    """The refusal of a format, which names those that would do."""
    others = [name for name, other in FORMATS.items() if would_do(other)]
    return MazeError(
        "{fault}; this maze can be saved as {others}", "format", fault=fault, others=others
    )


class Output:
    """A format with its options checked. It can refuse a grid before any maze is carved on it."""

    def __init__(self, format: Format, given: Mapping[str, Any]) -> None:
        self.format, self._given = format, without_none(given).keys()
        self.options = parse_format_options(format.options, given, format.described())
        if "wall_color" in self.options.keys() - self._given and style.has_dark_floor(self.options):
            self.options["wall_color"] = style.LIGHT_WALLS

    def admit(self, grid: Grid) -> None:
        format = self.format
        if not format.can_hold(grid):
            if format.why_unfit and (reason := format.why_unfit(grid)):
                fault = reason
            elif grid.is_flat:
                fault = Message(
                    "{format} holds only {mazes}", format=format, mazes=Message(format.holds)
                )
            else:
                fault = Message("{format} cannot hold a {grid}", format=format, grid=grid)
            raise _unfit(fault, lambda other: other.can_hold(grid))
        clashes.FILE.check(self.options | grid.parameters() | {"photo": grid.is_portrait})
        extras.require(*format.needs)
        format.most_cells.check(grid.size, "format")
        if format.check:
            format.check(grid, self.options)

    def prepared(self, maze: MazeData) -> MazeData:
        """The maze as the file will have it."""
        if self._is_on_original(maze):
            if others := sorted(self._given - set(overlay.LOOK)):
                raise MazeError(
                    "{name} does not apply on the original picture",
                    others[0],
                    name=Mention(others[0]),
                )
        else:
            maze.require_cells()
            self.admit(maze.plan.grid)
        self._admit_design(maze)
        maze = fitting.with_ends_for(self.options, maze)
        if not self.options.get("doors", True):
            maze = maze._replace(plan=maze.plan.without_doors())
        if self.format.with_ends:
            maze = self.format.with_ends(maze)
        if "start_color" in self._given and maze.plan.start is None:
            raise MazeError("{@start_color} applies only to a maze with a start", "start_color")
        if "finish_color" in self._given and maze.plan.finish is None:
            raise MazeError("{@finish_color} applies only to a maze with a finish", "finish_color")
        return maze

    def _admit_design(self, maze: MazeData) -> None:
        """Refuse what the grid alone does not show: loops, rooms or a task that this file bars."""
        task, shaping = task_of(maze.plan.items), maze.recipe.shaping if maze.recipe else {}
        clashes.FILE.check(self.options | shaping | task)
        items.require_a_use_for_icons(self.options, task)
        if task and not self.format.keeps_items:
            fault = Message("{format} cannot hold a task's items", format=self.format)
            raise _unfit(fault, lambda other: other.keeps_items and other.can_hold(maze.plan.grid))

    def _is_on_original(self, maze: MazeData) -> bool:
        if self.options.get("original") and not (maze.source and maze.source.picture):
            raise MazeError(
                "{@original} applies only to a maze that was read from a picture's pixels",
                "original",
            )
        return bool(self.format.write_on_original and (self.options["original"] or maze.is_traced))

    def remark(self, maze: MazeData) -> str | None:
        return self.format.remark and self.format.remark(self.prepared(maze), self.options)

    def render(self, maze: MazeData, stem: str = "maze", theirs: Values | None = None) -> bytes:
        maze, companion = self.prepared(maze), self.format.companion
        options = self.options | ({"companion": companion.name(stem)} if companion else {})
        options |= (theirs or {}) | {"task": task_of(maze.plan.items)}
        if maze.plan.grid.size > _QUICKLY_WRITTEN_CELLS:
            progress.report(f"Writing {self.format.name}")
        with limits.memory_for(
            0, Message("writing this maze as {format}", format=self.format.name)
        ):
            if self.format.write_on_original and self._is_on_original(maze):
                return self.format.write_on_original(maze, options)
            return self.format.write(maze, options)

    def on_original_if_it_can(self) -> "Output":
        """This output drawn on the original picture, unless an option asks for our own drawing."""
        if not self.format.write_on_original or self._given - set(overlay.LOOK):
            return self
        return Output(
            self.format, {name: self.options[name] for name in self._given} | {"original": True}
        )

    def beside(self, path: Path) -> Path | None:
        """Where the format's second file goes, if it has one."""
        companion = self.format.companion
        return companion and path.with_name(companion.name(path.stem))

    def kept_beside(self, path: Path) -> Values | None:
        """What is known of the second file, if it is there already with the user's work in it."""
        companion, place = self.format.companion, self.beside(path)
        return companion.as_users(place, self.options) if companion and place else None

    def contents(self, maze: MazeData, path: Path, whole: bool = False) -> dict[Path, bytes]:
        """The files that save a maze at `path`. If `whole`, no second file is there to keep."""
        companion, place = self.format.companion, self.beside(path)
        theirs = None if whole else self.kept_beside(path)
        if companion and place and theirs is None:
            return {path: self.render(maze, path.stem), place: companion.write(self.options)}
        return {path: self.render(maze, path.stem, theirs)}

    def require_one_file(self) -> None:
        if self.format.companion:
            raise MazeError(
                "the {name} format is two files; give it a path", "format", name=self.format.name
            )

    def save(self, maze: MazeData, target: files.PathLike | files.Writable) -> None:
        if files.is_open(target, "write"):
            self.require_one_file()
            files.write_to(target, self.render(maze))
        else:
            files.check_targets(filter(None, (path := files.as_path(target), self.beside(path))))
            drafts.write_all(self.contents(maze, path))
