"""The way from a maze to a file's bytes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hedgerow.formats import FORMATS
from hedgerow.formats.spec import Format, Job
from hedgerow.generation import pipeline
from hedgerow.generation.recipe import Recipe
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits, progress
from hedgerow.support.errors import MazeError
from hedgerow.support.options import parse_options, without_none

_QUICKLY_WRITTEN_CELLS = 30_000


class Output:
    """A format with its options checked. It can refuse a grid before any maze is carved on it."""

    def __init__(self, format: Format, given: Mapping[str, Any]) -> None:
        self.format, self._given = format, without_none(given).keys()
        self.options = parse_options(format.options, given, f"the {format.name} format")

    def admit(self, grid: Grid) -> None:
        format = self.format
        if not format.can_hold(grid):
            others = ", ".join(name for name, other in FORMATS.items() if other.can_hold(grid))
            fault = f"the {format.name} format holds only {format.holds}"
            raise MazeError(f"{fault}; this maze can be saved as {others}", "format")
        format.most_cells.check(grid.size, "format")
        if format.check:
            format.check(grid, self.options)

    def job(self, plan: Plan, recipe: Recipe | None, stem: str = "maze") -> Job:
        self.admit(plan.grid)
        if self.options.get("solution"):
            plan, recipe = pipeline.with_endpoints(plan, recipe)
        for end, cell in (("start", plan.start), ("finish", plan.finish)):
            if f"{end}_color" in self._given and cell is None:
                fault = f"{end}_color applies only to a maze with a {end}; give it endpoints"
                raise MazeError(fault, f"{end}_color")
        return Job(plan, recipe, self.options, stem)

    def render(self, job: Job) -> bytes:
        if job.plan.grid.size > _QUICKLY_WRITTEN_CELLS:
            progress.report(f"Writing {self.format.name}")
        with limits.memory_for(0, f"writing this maze as {self.format.name}"):
            return self.format.write(job)

    def beside(self, path: Path) -> Path | None:
        """Where the format's second file goes, if it has one."""
        companion = self.format.companion
        return companion and path.with_name(companion.name(path.stem))

    def keeps_beside(self, path: Path) -> bool:
        """Whether the second file is there already, with the user's own work in it."""
        companion, place = self.format.companion, self.beside(path)
        return bool(companion and place and companion.is_users(place, self.options))

    def files(self, plan: Plan, recipe: Recipe | None, path: Path) -> dict[Path, bytes]:
        """What to write, to save a maze at `path`."""
        job = self.job(plan, recipe, path.stem)
        companion, place = self.format.companion, self.beside(path)
        if companion and place and not self.keeps_beside(path):
            return {path: self.render(job), place: companion.write(job)}
        return {path: self.render(job)}
