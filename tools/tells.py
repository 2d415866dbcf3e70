"""Measures whether a data set's mazes with no path can be told from the rest without solving them.

    python -m tools.tells SIZE COUNT [NAME=VALUE ...]

It prints the accuracy of a logistic regression on local features. Chance is 50%.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from numpy.lib.stride_tricks import sliding_window_view

import hedgerow
from hedgerow.support.arrays import Array

_WINDOW = 3  # tiles along the side of a pattern
_NEWTON_STEPS, _PENALTY = 6, 10


def features(texts: list[str]) -> Array:
    """Counts of walls and of each pattern of tiles; and the ends' patterns and places."""
    tiles = np.array([[list(line.encode()) for line in text.split("\n")] for text in texts])
    is_wall, mazes = tiles == ord("#"), np.arange(len(tiles))
    bits = 1 << np.arange(_WINDOW**2).reshape(_WINDOW, _WINDOW)
    patterns = np.einsum("myxij,ij->myx", sliding_window_view(is_wall, bits.shape, (1, 2)), bits)
    kinds = 2**bits.size
    counts = np.array([np.bincount(one.ravel(), minlength=kinds) for one in patterns])
    ends = [np.argwhere(tiles == ord(mark))[:, 1:] for mark in "SE"]
    at_ends = [
        patterns[mazes, y - 1, x - 1][:, None] == np.arange(kinds)
        for y, x in map(np.transpose, ends)
    ]
    apart = abs(ends[0] - ends[1]).sum(axis=1)
    distances = apart[:, None] == np.unique(apart)
    found = np.column_stack([counts, *at_ends, is_wall.sum(axis=(1, 2)), *ends, distances])
    found = found[:, found.std(axis=0) > 0]
    return np.column_stack([(found - found.mean(axis=0)) / found.std(axis=0), np.ones(len(found))])


def accuracy(texts: list[str], labels: list[bool]) -> float:
    """Fit on the first half of the mazes, and score on the second."""
    (known, unseen), (truth, answers) = (
        np.array_split(one, 2) for one in (features(texts), np.array(labels))
    )
    weights = np.zeros(known.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(known @ weights / 2)) / 2
        slope = known.T @ (chances - truth) + _PENALTY * weights
        curvature = known.T * (chances * (1 - chances)) @ known + _PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return float(np.mean((unseen @ weights > 0) == answers))


def measure(size: str, count: int, **options: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        options = {"unsolvable": 0.5, "columns": "text", "seed": 1} | options
        hedgerow.make_dataset(folder, size, count=count, **options)
        rows = pq.read_table(Path(folder) / "train")
        return accuracy(rows["text"].to_pylist(), rows["solvable"].to_pylist())


if __name__ == "__main__":
    size, count, *settings = sys.argv[1:]
    print(f"{measure(size, int(count), **dict(one.split('=') for one in settings)):.1%}")
