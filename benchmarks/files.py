"""PNG figures are for the whole command. The picture that is read has only pixels, with none of
Hedgerow's own data in it. Pen-up travel is from `vpype stat`, over the same after
`linemerge linesort`."""

import io
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Row, at_most, command, medians
from tests import drawn

TITLE = "Files"
COLUMNS = TARGET_COLUMNS


def rows() -> Iterator[Row]:
    yield from _animations()
    with TemporaryDirectory() as folder:
        yield from _pictures(Path(folder))
        yield from _plots(Path(folder, "plot.svg"))


def _animations() -> Iterator[Row]:
    for width, height in ((30, 20), (100, 100)):
        maze = hedgerow.generate(width, height, seed=1)
        (seconds,) = medians(lambda _, maze=maze: maze.render("gif"), runs=3)
        yield f"{width}×{height} GIF", f"{seconds:.2g} s", ""
    squares, hexagons = (hedgerow.generate(30, 20, grid=grid, seed=1) for grid in ("square", "hex"))
    plain, on_hexagons, with_a_solver = medians(
        lambda _: squares.render("gif"),
        lambda _: hexagons.render("gif"),
        lambda _: squares.render("gif", solver="a-star"),
    )
    yield "30×20 GIF on hexagons, over squares", *at_most(on_hexagons / plain, 6)
    yield "30×20 GIF of a solver, over a carving", *at_most(with_a_solver / plain, 6)


def _pictures(folder: Path) -> Iterator[Row]:
    picture = folder / "maze.png"
    for side in (2000, 4000):
        cost = command("generate", side, "--cell-size", 2, "-o", picture, runs=3)
        yield f"{side}×{side} maze as PNG, a pixel a tile", *at_most(cost.seconds, 3, " s")
    (seconds,) = medians(lambda s: hedgerow.generate(100, grid="hex", seed=s).render("svg"))
    yield "100×100 hex SVG", *at_most(seconds, 0.3, " s")
    tiles = hedgerow.generate(2000, seed=1, endpoints="corners").to_array()
    Image.fromarray(tiles == 0).convert("RGB").save(picture)
    cost = command("solve", picture, "--json", runs=3)
    yield "Read and solve a 4001×4001 picture: time", *at_most(cost.seconds, 3, " s")
    yield "Read and solve a 4001×4001 picture: memory", *at_most(cost.megabytes, 500, " MB")
    photo = folder / "photo.jpg"
    case = drawn.picture(Random(1), "round", clutter=True, photo=True, side=1200)
    Image.open(io.BytesIO(case.data)).resize((4000, 3000)).save(photo, quality=90)
    cost = command("solve", photo, "-o", picture, runs=3)
    yield (
        "Solve a 12-megapixel photograph, and draw on it: time",
        *at_most(cost.seconds, 3, " s"),
    )
    yield "The same: memory", *at_most(cost.megabytes, 600, " MB")


def _plots(plot: Path) -> Iterator[Row]:
    for grid, size in (("square", 50), ("hex", 50), ("triangle", 50), ("polar", 25)):
        hedgerow.generate(size, grid=grid, seed=1).save(plot, "plotter")
        ours, best = _pen_up(plot), _pen_up(plot, "linemerge", "linesort")
        name = f"Pen-up travel, {grid} {size}: {ours:,.0f} mm over {best:,.0f} mm"
        yield name, *at_most(ours / best, 1.2)


def _pen_up(plot: Path, *steps: str) -> float:
    vpype = Path(sys.executable).with_name("vpype")
    report = subprocess.check_output([vpype, "read", plot, *steps, "stat"], text=True)
    return float(re.findall(r"Pen-up length: ([\d.]+)", report)[-1]) * 25.4 / 96
