"""Memory is the peak of a whole process."""

import compileall
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Row, at_most, command, medians, python, shown

TITLE = "Large and small"
COLUMNS = TARGET_COLUMNS


def rows() -> Iterator[Row]:
    huge = python("-c", "import hedgerow; hedgerow.generate(10_000, seed=1)")
    yield "10,000×10,000: memory", *at_most(huge.megabytes, 600, " MB")
    yield "10,000×10,000: time", f"{shown(huge.seconds)} s", ""
    for algorithm in ("hunt-and-kill", "backtracker"):
        small, large = medians(*(partial(_make, side, algorithm) for side in (1000, 3163)))
        yield f"{algorithm}: time for 10 million cells over 1 million", *at_most(large / small, 15)
    million = hedgerow.generate(1000, seed=1)
    for name, job, times, unit in (
        ("10×10, made and solved one at a time", _one_at_a_time, 1e6 / 500, "µs"),
        ("1000×1000: `border` endpoints", lambda _: million.with_endpoints("border"), 1e3, "ms"),
        ("1000×1000: `stats()`", lambda _: million.stats(), 1e3, "ms"),
    ):
        yield name, f"{shown(medians(job)[0] * times)} {unit}", ""
    compileall.compile_dir(Path(hedgerow.__file__).parent, quiet=1)  # as pip does on installing
    ours, numpy = command("generate", "30x20", runs=15), python("-c", "import numpy", runs=15)
    yield "`hedgerow generate 30x20` over `import numpy`", *at_most(ours.seconds / numpy.seconds, 3)


def _make(side: int, algorithm: str, seed: int) -> None:
    hedgerow.generate(side, algorithm=algorithm, seed=seed)


def _one_at_a_time(first: int) -> None:
    for seed in range(first, first + 500):
        hedgerow.generate(10, seed=seed).solve()
