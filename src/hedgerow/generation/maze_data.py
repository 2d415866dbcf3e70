"""A maze as the library passes it round: its plan, and where that came from."""

import random
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from hedgerow.algorithms import own
from hedgerow.analysis import endpoints, rooms
from hedgerow.designs import Replay
from hedgerow.generation import clashes, clear_doors, difficulty, picture_ends, pipeline
from hedgerow.generation.picture_ends import ENDS
from hedgerow.generation.recipe import Recipe
from hedgerow.generation.source import Source
from hedgerow.grids import Position, spelled
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.arrays import Ints
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.languages import grouped, tr
from hedgerow.support.messages import later
from hedgerow.support.options import Values, without_none

_PIXELS, _TILES, _CELLS = later("pixels"), later("tiles"), later("cells")


class OwnCarving(NamedTuple):
    """What a user's function did. It is kept, as the function might not do the same again."""

    title: str
    seed: int
    events: Ints


class MazeData(NamedTuple):
    plan: Plan
    recipe: Recipe | None = None
    source: Source | None = None
    notes: tuple[str, ...] = ()  # what a reader assumed
    own: OwnCarving | None = None
    kept_rooms: tuple[rooms.Area, ...] = ()  # where there is no recipe to give them
    is_in_doubt: bool = False  # a text has ends that it does not make clear, so none is suggested

    def room_areas(self) -> tuple[rooms.Area, ...]:
        return _areas_of(self.recipe) if self.recipe else self.kept_rooms

    @property
    def is_traced(self) -> bool:
        return bool(self.source and self.source.is_traced)

    def require_cells(self) -> None:
        if self.is_traced:
            raise MazeError(
                "this maze was traced from its picture, so it has no cells; "
                "it can be solved, and saved as PNG or SVG"
            )

    def replay(self, limit: limits.Limit = limits.EVENTS) -> Replay:
        """How the maze was made."""
        if self.own:
            algorithm = replace(own.ALGORITHM, title=self.own.title)
            return Replay(self.plan, algorithm, {}, self.own.events)
        if self.recipe is None and self.plan.items:  # which no solver takes
            raise MazeError("this maze has no recipe, so there is no record of its carving")
        if self.recipe is None:
            raise MazeError(
                "this maze has no recipe, so there is no record of its carving; "
                "give {@solver=a-star} or another, to watch it being solved"
            )
        return pipeline.replay(self.recipe, limit)

    def positions(self, cells: Ints) -> Ints:
        """The positions of cells as users know them, which are pixels in a traced picture."""
        if self.source and self.is_traced:
            return self.source.points(self.plan, cells)
        return self.plan.grid.positions(cells)

    def path(self, start: Position | None = None, finish: Position | None = None) -> Ints:
        """The cells of a shortest path, by default between the endpoints."""
        ends = self._as_cells(without_none({"start": start, "finish": finish}))
        try:
            return endpoints.path_between(self.plan, ends.get("start"), ends.get("finish"))
        except NoPathError:
            if not self.is_traced:
                raise
        cells = [
            self.plan.grid.cell(ends[e], e) if e in ends else getattr(self.plan, e) for e in ENDS
        ]
        here, there = map(spelled, self.positions(np.array(cells)))
        raise NoPathError("no path leads from {start} to {finish}", start=here, finish=there)

    def solved(
        self, start: Position | None = None, finish: Position | None = None
    ) -> tuple[Ints, Values | None]:
        """A shortest path as positions; and, if it has a source, in that file's own terms."""
        cells = self.path(start, finish)
        if not self.source:
            return self.positions(cells), None
        route = self.source.route(self.plan, cells)
        in_file = {"unit": self.source.unit, "steps": len(route) - 1, "path": route}
        return route if self.is_traced else self.positions(cells), in_file

    def summary(self, path: Ints, in_file: Values | None) -> str:
        """A sentence about what `solved` gave, which names the unit."""
        if self.is_traced:
            unit = _PIXELS
        else:
            unit = _TILES if self.source and not self.source.is_lattice else _CELLS
        text = tr(
            "{steps} steps from {start} to {finish}, counted in {unit}",
            steps=grouped(len(path) - 1),
            start=spelled(path[0]),
            finish=spelled(path[-1]),
            unit=tr(unit),
        )
        if not in_file or in_file["unit"] == unit:
            return text
        steps, unit = grouped(in_file["steps"]), tr(in_file["unit"])
        return tr(
            "{summary}, or {steps} in the file's {unit}", summary=text, steps=steps, unit=unit
        )

    def _as_cells(self, wanted: Values) -> Values:
        """Endpoint options as positions of cells."""
        if not self.source or not self.source.picture:
            if self.is_in_doubt and "endpoints" not in wanted:
                picture_ends.require_ends(self.plan, wanted)
            return endpoints.as_positions(self.plan.grid, wanted)
        if "endpoints" in wanted:
            self.require_cells()
            return wanted
        return picture_ends.as_cells(self.plan, self.source, wanted)

    def _require_own_ends(self, wanted: Values) -> None:
        """Refuse endpoint options that would move either end."""
        cells = [cell for cell in (self.plan.start, self.plan.finish) if cell is not None]
        own = dict(zip(ENDS, map(self.plan.grid.position, cells), strict=True))
        own |= self.recipe.ends if self.recipe else {}
        moved = [name for name, end in self._as_cells(wanted).items() if own.get(name) != end]
        if moved:
            raise MazeError(
                "this maze's items were placed for its own start and finish; "
                "to have others, give them when you make the maze",
                moved[0],
            )

    def with_endpoints(self, **wanted: Any) -> "MazeData":
        """Apply the endpoint options, already checked, and keep the recipe true."""
        plan, recipe, wanted = self.plan, self.recipe, without_none(wanted)
        if plan.items:
            self._require_own_ends(wanted)
            return self
        if wanted:
            clashes.MAZE.check(wanted | plan.grid.parameters())
        elif recipe and not recipe.ends:
            wanted = {"endpoints": plan.grid.suggested_endpoints}
        wanted = self._as_cells(wanted)
        if "endpoints" not in wanted:
            placed = endpoints.complete(plan, **wanted)
            if not recipe or not wanted:
                return self._replace(plan=placed)
            assert placed.start is not None and placed.finish is not None
            wanted = {
                "start": plan.grid.position(placed.start),
                "finish": plan.grid.position(placed.finish),
            }
        if recipe and recipe.design and wanted == recipe.designed_for:
            return self if wanted == recipe.ends else make(replace(recipe, ends=wanted))
        # A made maze's doors follow from its recipe alone, and not from its earlier endpoints.
        bare = plan.bare() if recipe or self.own else replace(plan, goals=())
        rule = endpoints.rule_for(plan.grid, **wanted)
        made = recipe or self.own
        placed = endpoints.place(bare, rule, made.seed if made else 0)
        return self._replace(plan=placed, recipe=recipe and replace(recipe, ends=wanted))


def make(recipe: Recipe) -> MazeData:
    """The maze, with the recipe that gives it without the need to choose again."""
    is_across = recipe.ends == {"endpoints": "across"}
    if recipe.grid.is_illustrated and is_across and recipe.has_items:
        recipe = _with_clear_doors(recipe)
    if recipe.difficulty:
        (seed,) = difficulty.choose_seeds(recipe, np.array([recipe.seed], np.uint64)).tolist()
        recipe = replace(recipe, seed=seed, difficulty=None)
    if recipe.own:
        before = random.getstate()
        plan, _, _, events = pipeline.replay(recipe)
        note = tr("Carved by {name} with seed {seed}.", name=recipe.own.title, seed=recipe.seed)
        if random.getstate() != before:
            note += " " + tr(
                "It used the random module, which no seed decides; use its second argument."
            )
        carving = OwnCarving(recipe.own.title, recipe.seed, events)
        maze = MazeData(plan, notes=(note,), own=carving, kept_rooms=_areas_of(recipe))
    else:
        maze = MazeData(pipeline.carve(recipe), recipe)
    if recipe.grid.is_illustrated and is_across and not recipe.design:
        # The recipe then names the two cells, as it does not carry the art.
        return maze.with_endpoints(**clear_doors.ends_for(maze.plan))
    return maze


def _with_clear_doors(recipe: Recipe) -> Recipe:
    """A task's recipe with ends that its art leaves clear. They cannot be moved afterwards."""
    assert recipe.design
    if "starts" in recipe.design.options():  # it chooses its own, all round the figure
        return recipe
    ends = clear_doors.ends_for(recipe.carving.carve(recipe.seed, {})[0]) or recipe.ends
    return replace(recipe, ends=ends, designed_for=ends)


def _areas_of(recipe: Recipe) -> tuple[rooms.Area, ...]:
    if not recipe.shaping["rooms"]:
        return ()
    return rooms.areas_in(recipe.grid, recipe.carving.cells_in_rooms(recipe.seed))
