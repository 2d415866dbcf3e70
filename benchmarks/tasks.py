"""The time to make a puzzle and find its shortest walk: medians over 7 seeds."""

from collections.abc import Iterator

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Row, at_most, medians

TITLE = "Tasks"
COLUMNS = TARGET_COLUMNS
_CASES = (
    (25, {"keys": 6}, 100),
    (25, {"treasures": 10}, 100),
    (25, {"keys": 6, "treasures": 10}, 100),
    (25, {"hazards": 10}, 100),
    (25, {"starts": 6}, 100),
    (200, {"keys": 4}, 1000),
)


def rows() -> Iterator[Row]:
    for size, task, most_milliseconds in _CASES:
        (seconds,) = medians(
            lambda seed, n=size, task=task: hedgerow.generate(n, seed=seed, **task).solve()
        )
        options = ", ".join(f"`{name}={count}`" for name, count in task.items())
        yield f"{size}×{size}, {options}", *at_most(1000 * seconds, most_milliseconds, " ms")
