"""The object that users hold. Its methods only delegate.

Drawing and formats are imported when they are first used, as they are a third of the start-up.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np

from hedgerow import solvers
from hedgerow.analysis import endpoints as ends
from hedgerow.analysis import rooms, routes, rules
from hedgerow.analysis.answers import judging, prompts, walks
from hedgerow.analysis.answers.judging import Check
from hedgerow.analysis.rooms import Room
from hedgerow.analysis.rules import Item
from hedgerow.analysis.stats import Stats, measure
from hedgerow.api.exploration import Exploration
from hedgerow.api.keywords import SaveOptions
from hedgerow.api.signatures import naming_options
from hedgerow.engine.log import as_records
from hedgerow.generation import editing
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Position, pairs, tiles
from hedgerow.grids.plan import Plan
from hedgerow.solvers import SOLVER
from hedgerow.solvers.spec import Solver
from hedgerow.support import files, limits
from hedgerow.support.arrays import Array, Bools, Bytes, Floats, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.options import parse_options
from hedgerow.support.own_code.running import Function

if TYPE_CHECKING:
    from hedgerow.formats.output import Output

Place = Position | int  # a position, or a cell's number

_MOST_CELLS_IN_A_NOTEBOOK = 40_000


class Maze:
    """A maze, from `generate`, `from_recipe` or `load`. It never changes.

    A position is (x, y) from 0 at the top left; on the polar grid, (cell in ring, ring); with
    floors, (x, y, floor). Whatever takes a position also takes a cell's number.

    >>> import hedgerow
    >>> hedgerow.generate(4, 3, seed=1)
    <Maze 4x3_hunt-and-kill_seed-1>
    """

    __slots__ = ("_data",)

    def __init__(self, data: MazeData) -> None:
        self._data = data

    @property
    def _plan(self) -> Plan:
        return self._data.plan

    @property
    def width(self) -> int:
        """The number of cells across, or of rings on the polar grid.

        >>> import hedgerow
        >>> hedgerow.generate(4, 3).width
        4
        """
        return self._plan.grid.width

    @property
    def height(self) -> int:
        """The number of cells down, or of rings on the polar grid.

        >>> import hedgerow
        >>> hedgerow.generate(4, 3).height
        3
        """
        return self._plan.grid.height

    @property
    def grid(self) -> str:
        """The name of the maze's grid.

        >>> import hedgerow
        >>> hedgerow.generate(4, grid="hex").grid
        'hex'
        """
        return self._plan.grid.name

    @property
    def floors(self) -> int:
        """The number of floors.

        >>> import hedgerow
        >>> hedgerow.generate(4, floors=2).floors
        2
        """
        return self._plan.grid.floors

    @property
    def cell_count(self) -> int:
        """The number of cells that belong to the maze.

        >>> import hedgerow
        >>> hedgerow.generate(4, 3).cell_count
        12
        """
        return self._plan.grid.cell_count

    @property
    def mask(self) -> Bools:
        """True for each cell that belongs to the maze, as `mask[y, x]` or `mask[floor, y, x]`.

        Polar and organic cells lie in no columns, so there the cell's number takes their place.

        >>> import hedgerow
        >>> hedgerow.generate(mask=[[True, True], [False, True]]).mask.tolist()
        [[True, True], [False, True]]
        """
        self._data.require_cells()
        return self._plan.grid.members_in_place

    @property
    def start(self) -> Position | None:
        """The position of the start, or None if the maze has none.

        >>> import hedgerow
        >>> hedgerow.generate(4, endpoints="corners").start
        (0, 0)
        """
        return self._position(self._plan.start)

    @property
    def finish(self) -> Position | None:
        """The position of the finish, or None if the maze has none.

        >>> import hedgerow
        >>> hedgerow.generate(4, endpoints="corners").finish
        (3, 3)
        """
        return self._position(self._plan.finish)

    def _position(self, cell: int | None) -> Position | None:
        if cell is None:
            return None
        return tuple(self._data.positions(np.array([cell]))[0].tolist())

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences on what was assumed in reading the maze, or on your own algorithm's seed.

        >>> import hedgerow
        >>> hedgerow.load(["xSxx", "x**x", "xx*x", "xE*x"]).notes
        ('Legend: wall:x,floor:*,start:S,finish:E',)
        """
        return self._data.notes

    @property
    def rooms(self) -> tuple[Room, ...]:
        """The maze's rooms in reading order. There are none unless it was made with `rooms`.

        >>> import hedgerow
        >>> [room.width for room in hedgerow.generate(12, rooms=2, room_size=3).rooms]
        [3, 3]
        """
        return rooms.described(self._plan, self._data.room_areas())

    @property
    def items(self) -> tuple[Item, ...]:
        """The keys, locks, treasures, hazards or starts of a maze that has a task.

        >>> import hedgerow
        >>> [item.label for item in hedgerow.generate(12, starts=3).items]
        ['A', 'B', 'C']
        """
        return rules.described(self._plan)

    @property
    def recipe(self) -> str | None:
        """The text from which `from_recipe` makes this maze; None if it came from elsewhere.

        >>> import hedgerow
        >>> hedgerow.generate(4, 3, seed=1).recipe
        '4x3_hunt-and-kill_seed-1'
        """
        return str(self._data.recipe) if self._data.recipe else None

    def with_endpoints(
        self,
        mode: str | None = None,
        *,
        endpoints: str | None = None,
        start: Place | None = None,
        finish: Place | None = None,
    ) -> "Maze":
        """A maze with the same passages, and with a start and a finish.

        `mode`, or `endpoints` as in `generate`, is `across`, `border`, `corners`, `center`,
        `longest` or `random`. With no arguments, the maze keeps the pair that it has, or gets the
        suggested one.

        >>> import hedgerow
        >>> hedgerow.generate(5, seed=1).with_endpoints("corners").finish
        (4, 4)
        >>> hedgerow.generate(5, seed=1).with_endpoints(start=0, finish=(2, 3)).start
        (0, 0)
        """
        if mode is not None and endpoints is not None:
            raise MazeError("mode and endpoints are one option; give it once", "endpoints")
        given = {"endpoints": endpoints if mode is None else mode, "start": start, "finish": finish}
        wanted = parse_options(ends.OPTIONS, given, "endpoints")
        return Maze(self._data.with_endpoints(**wanted))

    def edited(self, *, open: Iterable[Any] = (), close: Iterable[Any] = ()) -> "Maze":
        """A maze with passages between the `open` pairs of cells, and walls between the `close`.

        It keeps the outline, the rooms, the endpoints and the items. It has no recipe.

        >>> import hedgerow
        >>> hedgerow.generate(3, 1).edited(close=[((0, 0), (1, 0))]).passages().tolist()
        [[1, 2]]
        """
        return Maze(editing.edited(self._data, open, close))

    def solve(self, start: Place | None = None, finish: Place | None = None) -> Ints:
        """A shortest path, as an (n, 2) array of positions with both ends included.

        By default it joins the maze's endpoints, or else the suggested pair. Raises `NoPathError`
        if there is none. If the maze has items, it is the shortest walk that keeps their rules.

        >>> import hedgerow
        >>> hedgerow.generate(3, 1).solve((2, 0), (0, 0)).tolist()
        [[2, 0], [1, 0], [0, 0]]
        """
        given = parse_options(ends.OPTIONS, {"start": start, "finish": finish}, "solve")
        if self._data.is_traced:
            return self._data.solved(given["start"], given["finish"])[0]
        path = self._data.path(given["start"], given["finish"])
        return self._data.positions(path).astype(np.int64)

    def solve_in_source(
        self, start: Place | None = None, finish: Place | None = None
    ) -> dict[str, Any] | None:
        """The shortest path in the terms of the maze's file: a `unit`, the `steps` and the `path`.

        The result is None unless the maze was read from tiles or pixels.

        >>> import hedgerow
        >>> found = hedgerow.load(["#####", "#S E#", "#####"]).solve_in_source()
        >>> found["steps"], found["unit"]
        (2, 'tiles')
        """
        given = parse_options(ends.OPTIONS, {"start": start, "finish": finish}, "solve")
        return self._data.solved(given["start"], given["finish"])[1]

    def check(self, answer: Any, unit: str | None = None, *, rows_first: bool = False) -> Check:
        """Judge an answer, between the endpoints or else the suggested pair.

        It may be moves, positions, "no path", or a model's whole reply that ends in one of those.
        `unit` is `cells` or `tiles`; with none, either will do. With `rows_first`, positions are
        (row, column).

        >>> import hedgerow
        >>> hedgerow.generate(3, 1, endpoints="corners").check("right, up").fault
        'step 2, from 1,0 to 1,-1, leaves the maze'
        """
        self._data.require_cells()
        given = parse_options(judging.OPTIONS, {"unit": unit, "rows_first": rows_first}, "check")
        return judging.check(ends.complete(self._plan), answer, **given)

    def prompt(self, unit: str = prompts.USUAL_UNIT) -> str:
        """The maze as a complete question for a language model, with moves counted in `unit`.

        >>> import hedgerow
        >>> "#S E#" in hedgerow.generate(2, 1, endpoints="corners").prompt()
        True
        """
        from hedgerow.formats import training

        self._data.require_cells()
        return training.prompt_for(ends.complete(self._plan), walks.UNIT.parse(unit))

    def explore(
        self,
        solver: str | Function = "breadth-first",
        start: Place | None = None,
        finish: Place | None = None,
    ) -> Exploration:
        """Let a solver look for the finish: one of `SOLVERS`, or your own function.

        >>> import hedgerow
        >>> hedgerow.generate(3, 1).explore("a-star", (1, 0), (2, 0)).visited
        2
        """
        given = parse_options(ends.OPTIONS, {"start": start, "finish": finish}, "explore")
        return Exploration(self._data.with_endpoints(**given), as_solver(solver))

    def distances(self, start: Place | None = None) -> Ints:
        """The steps from `start` to each cell, by cell number; -1 where there is no way.

        `start` is by default the maze's start.

        >>> import hedgerow
        >>> hedgerow.generate(3, 1).distances((2, 0)).tolist()
        [2, 1, 0]
        """
        self._data.require_cells()
        cell = ends.complete(self._plan).start if start is None else start
        place = ends.START.parse(cell) if isinstance(cell, str) else cell
        return routes.distances(self._plan, pairs.number_of(self._plan.grid, place))

    def centres(self) -> Floats:
        """The (x, y) of each cell's centre as it is drawn, by cell number; y points down.

        >>> import hedgerow
        >>> hedgerow.generate(2, 1).centres().tolist()
        [[0.5, 0.5], [1.5, 0.5]]
        """
        self._data.require_cells()
        with limits.memory_for(64 * self._plan.grid.size, "listing these centres"):
            return self._plan.grid.geometry.centres(np.arange(self._plan.grid.size))

    def passages(self) -> Ints:
        """An (m, 2) array of the cell numbers that each passage joins, lower number first.

        >>> import hedgerow
        >>> hedgerow.generate(3, 1).passages().tolist()
        [[0, 1], [1, 2]]
        """
        self._data.require_cells()
        return self._plan.grid.topology.pairs(self._plan.open_sides)

    @overload
    def neighbours(self, cell: Sequence[int] | Ints) -> list[Position]: ...
    @overload
    def neighbours(self, cell: int | np.integer[Any]) -> list[int]: ...
    def neighbours(self, cell: Any) -> list[Position] | list[int]:
        """The cells that one can walk to from a cell: positions for a position, else numbers.

        >>> import hedgerow
        >>> maze = hedgerow.generate(3, 1)
        >>> maze.neighbours((1, 0)), maze.neighbours(1)
        ([(2, 0), (0, 0)], [2, 0])
        """
        self._data.require_cells()
        grid = self._plan.grid
        found = grid.topology.beyond(pairs.number_of(grid, cell), self._plan.open_sides)
        return list(map(grid.position, found)) if pairs.is_position(cell) else list(found)

    neighbors = neighbours  # as NetworkX spells it

    def walls(self) -> Floats:
        """The walls as an (n, 2, 2) array: the (x, y) of both ends of each straight segment.

        The units are those of `centres`. Doors are gaps, and a curve is many short segments.

        >>> import hedgerow
        >>> hedgerow.generate(2, 1).walls().shape
        (4, 2, 2)
        """
        from hedgerow.drawing import parts

        self._data.require_cells()
        return parts.straight_walls(self._plan)

    def to_array(self, *, doors: bool = True) -> Bytes:
        """A square maze as (2 * height + 1, 2 * width + 1) tiles, where 1 is a wall.

        With floors, those come first, and 5 is a stair up and 6 a stair down. With `doors=False`,
        the outer wall has no gaps at the start and the finish.

        >>> import hedgerow
        >>> hedgerow.generate(2, 1).to_array().tolist()
        [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        """
        self._data.require_cells()
        return tiles.level(self._plan if tiles.DOORS.parse(doors) else self._plan.without_doors())

    def stats(self) -> Stats:
        """Measure the maze: its dead ends, loops, difficulty and more.

        >>> import hedgerow
        >>> stats = hedgerow.generate(3, 1).stats()
        >>> stats.perfect, stats.dead_ends
        (True, 2)
        """
        self._data.require_cells()
        return measure(self._plan)

    def events(self) -> Array:
        """What the algorithm did, in order: records of `kind`, `cell` and `other` cell.

        >>> import hedgerow
        >>> hedgerow.generate(2, 1, seed=0).events()["kind"].tolist()
        ['start', 'carve']
        """
        return as_records(self._data.replay().events)

    @naming_options
    def render(self, format: str, **options: Unpack[SaveOptions]) -> bytes:
        """The bytes that `save` would write in a format.

        >>> import hedgerow
        >>> hedgerow.generate(2, 1).render("blocks").split(b"\\n")[1]
        b'#   #'
        """
        return _output(options, format).render(self._data)

    @naming_options
    def save(
        self,
        path: files.PathLike | files.Writable,
        format: str | None = None,
        **options: Unpack[SaveOptions],
    ) -> None:
        """Write the maze to a path, whole or not at all, or to an open binary file.

        The name's extension gives the format, unless you do. docs/formats.md lists the formats and
        their options.

        >>> import hedgerow
        >>> hedgerow.generate(20).save("maze.png", solution=True)
        """
        _output(options, format, files.name_of(path)).save(self._data, path)

    def __str__(self) -> str:
        from hedgerow.formats.text import terminal

        if self._data.is_traced:
            return repr(self)
        return terminal.plain(self._data, solution=False).removesuffix("\n")

    def __repr__(self) -> str:
        name = self.recipe or (
            "traced from a picture" if self._data.is_traced else f"on a {self._plan.grid}"
        )
        return f"<Maze {name if len(name) < 120 else name[:117] + '...'}>"

    def _repr_svg_(self) -> str | None:
        small = self._data.is_traced or self._plan.grid.size <= _MOST_CELLS_IN_A_NOTEBOOK
        return self.render("svg").decode() if small else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._plan == other._plan

    def __hash__(self) -> int:
        return hash(self._plan)


def as_solver(value: str | Function | Solver) -> Solver:
    """The solver that a name or a user's function stands for. It is not a public name."""
    if callable(value):
        from hedgerow.solvers import own

        return own.solver_for(value, lambda plan: Maze(MazeData(plan)))
    return solvers.find(SOLVER.parse(value))


def _output(options: Mapping[str, Any], format: str | None, file_name: str = "") -> "Output":
    from hedgerow import formats
    from hedgerow.formats.output import Output

    if callable(options.get("solver")):
        options = {**options, "solver": as_solver(options["solver"])}
    return Output(formats.find(format, file_name), options)


def data_of(maze: Maze) -> MazeData:
    """The data inside a maze, for the command. It is not a public name."""
    return maze._data
