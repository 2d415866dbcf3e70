"""About a million cells, as a share of the same algorithm's cells a second on the square grid.
Laying out the mask is part of the time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Row, at_least, at_most, medians
from tools.still_life import still_life

TITLE = "Other grids"
COLUMNS = TARGET_COLUMNS
WEAVE = {"width": 1000, "weave": 1}
CASES: tuple[tuple[str, dict[str, Any], float], ...] = (
    ("hex", {"width": 1000, "grid": "hex"}, 0.5),
    ("triangle", {"width": 1000, "grid": "triangle"}, 0.5),
    ("circle outline", {"width": 1128, "shape": "circle"}, 0.5),
    ("heart outline", {"width": 1250, "shape": "heart"}, 0.5),
    ("polar", {"width": 564, "grid": "polar"}, 0.333),
    ("weave", WEAVE, 0.333),
    ("torus", {"width": 1000, "wrap": "torus"}, 0.333),
    ("four floors", {"width": 500, "floors": 4}, 0.333),
)


def rows() -> Iterator[Row]:
    for algorithm in ("hunt-and-kill", "backtracker"):
        for name, options, target in CASES:
            yield f"{algorithm}, {name}", *at_least(_share(algorithm, options), target)
    yield "growing-tree, weave", *at_least(_share("growing-tree", WEAVE), 0.333)
    # Each size is new, as a layout is kept for the next maze.
    (seconds,) = medians(lambda run: hedgerow.generate(42 + run, 48 - run, grid="organic"))
    yield "2,000 organic cells, laid out and carved", *at_most(seconds, 0.3, " s")
    (seconds,) = medians(lambda run: hedgerow.generate(42 + run, 48 - run, grid="contour"))
    yield "2,000 contour cells, laid out and carved", *at_most(seconds, 0.5, " s")
    photo = still_life()
    (seconds,) = medians(
        lambda run: hedgerow.generate(100, 133 - run, photo=photo).render("pdf", page="A3")
    )
    yield "A photograph as an A3 poster, 100 by 133", *at_most(seconds, 3, " s")


def _share(algorithm: str, options: dict[str, Any]) -> float:
    plain, other = (partial(_make, algorithm, one) for one in ({"width": 1000}, options))
    square_seconds, seconds = medians(plain, other, runs=15)
    return other(0).cell_count / 1e6 * square_seconds / seconds


def _make(algorithm: str, options: dict[str, Any], seed: int) -> hedgerow.Maze:
    return hedgerow.generate(algorithm=algorithm, seed=seed, **options)
