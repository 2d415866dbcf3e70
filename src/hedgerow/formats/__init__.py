"""The registry of formats, and the way from a maze to a file's bytes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hedgerow import carving, limits, progress
from hedgerow.errors import MazeError
from hedgerow.formats import (
    blocks,
    csv_tiles,
    gif,
    hex_digits,
    laser,
    native,
    npy,
    pdf,
    plotter,
    png,
    posts,
    stl,
    svg,
    tiled,
)
from hedgerow.formats.spec import Format, Job
from hedgerow.grids import Grid
from hedgerow.options import choice, distinct, parse_options
from hedgerow.plan import Plan
from hedgerow.recipe import Recipe

# Where formats share an extension, the first is its default.
FORMATS = {
    format.name: format
    for format in (
        *svg.FORMATS,
        *png.FORMATS,
        *pdf.FORMATS,
        *gif.FORMATS,
        *native.FORMATS,
        *posts.FORMATS,
        *blocks.FORMATS,
        *hex_digits.FORMATS,
        *npy.FORMATS,
        *csv_tiles.FORMATS,
        *tiled.FORMATS,
        *plotter.FORMATS,
        *laser.FORMATS,
        *stl.FORMATS,
    )
}
FORMAT = choice("format", "The format, where the file's extension does not say.", FORMATS)
OPTIONS = distinct(format.options for format in FORMATS.values())

_QUICKLY_WRITTEN_CELLS = 30_000


def find(name: str | None, file_name: str = "") -> Format:
    """The named format, or else the one that goes with the file's extension."""
    if name is not None:
        return FORMATS[FORMAT.parse(name)]
    for format in FORMATS.values():
        if file_name.lower().endswith(f".{format.extension}"):
            return format
    extensions = ", ".join(dict.fromkeys(f".{format.extension}" for format in FORMATS.values()))
    raise MazeError(
        f"cannot tell a format from {file_name!r}; give one, or end it in {extensions}", "format"
    )


def require_fit(format: Format, grid: Grid) -> None:
    if not format.can_hold(grid):
        others = ", ".join(name for name, other in FORMATS.items() if other.can_hold(grid))
        fault = f"the {format.name} format holds only {format.holds}"
        raise MazeError(f"{fault}; this maze can be saved as {others}", "format")
    format.most_cells.check(grid.size, "format")


def prepare(
    format: Format,
    plan: Plan,
    recipe: Recipe | None,
    options: Mapping[str, Any],
    stem: str = "maze",
) -> Job:
    values = parse_options(format.options, options, f"the {format.name} format")
    require_fit(format, plan.grid)
    if values.get("solution"):
        plan, recipe = carving.with_endpoints(plan, recipe)
    return Job(plan, recipe, values, stem)


def render(format: Format, job: Job) -> bytes:
    if job.plan.grid.size > _QUICKLY_WRITTEN_CELLS:
        progress.report(f"Writing {format.name}")
    with limits.memory_for(0, f"writing this maze as {format.name}"):
        return format.write(job)


def files_for(format: Format, job: Job, path: Path) -> dict[Path, bytes]:
    """The file, and any that belong beside it."""
    beside = format.beside(job) if format.beside else {}
    return {path: render(format, job)} | {path.with_name(name): beside[name] for name in beside}
