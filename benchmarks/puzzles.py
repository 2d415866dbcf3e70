"""Medians over 41 seeds at 25×25, of the default maze and of `difficulty="expert"`.

The searches are plain Python in this file. The design is tuned on those that head for the goal.
"""

import heapq
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

import hedgerow
from benchmarks.measuring import Row, at_least, at_most, medians, shown

TITLE = "Expert mazes"
COLUMNS = ("Measure", "Default", "Expert", "Target")
DEEP = 6


class Puzzle:
    def __init__(self, maze: hedgerow.Maze) -> None:
        self.maze, self.centres = maze, maze.centres()
        self.path = [y * maze.width + x for x, y in maze.solve().tolist()]
        self.ways = defaultdict(list)
        for one, other in maze.passages().tolist():
            self.ways[one].append(other)
            self.ways[other].append(one)

    def deep_branches(self) -> int:
        seen, count = set(self.path), 0
        for first in (
            other for cell in self.path for other in self.ways[cell] if other not in seen
        ):
            depth, layer = 0, [first]
            while layer:
                seen.update(layer)
                depth, layer = depth + 1, [o for c in layer for o in self.ways[c] if o not in seen]
            count += depth >= DEEP
        return count

    def wasted(self, priority: Callable[[int, float], float], norm: int = 2) -> int:
        """Cells off the solution that a search enters, from its better end.

        It takes the waiting cell of lowest `priority(steps so far, distance to the goal)`.
        """
        found = []
        for start, goal in ((self.path[0], self.path[-1]), (self.path[-1], self.path[0])):
            distances = np.linalg.norm(self.centres - self.centres[goal], norm, axis=1).tolist()
            waiting, entered = [(0.0, 0, start)], set()
            while goal not in entered:
                _, steps, cell = heapq.heappop(waiting)
                entered.add(cell)
                for other in set(self.ways[cell]) - entered:
                    heapq.heappush(
                        waiting, (priority(steps + 1, distances[other]), steps + 1, other)
                    )
            found.append(len(entered) - len(self.path))
        return min(found)


def rows() -> Iterator[Row]:
    luck = random.Random(0)
    both = [
        [Puzzle(hedgerow.generate(25, seed=seed, difficulty=level)) for seed in range(41)]
        for level in (None, "expert")
    ]
    measures: dict[str, tuple[Callable[[Puzzle], float | None], int]] = {
        f"Branches at least {DEEP} cells deep": (Puzzle.deep_branches, 26),
        "Cells wasted: greedy best-first": (lambda p: p.wasted(lambda _, left: left), 280),
        "The same, by rows and columns": (lambda p: p.wasted(lambda _, left: left, 1), 280),
        "Cells wasted: A*": (lambda p: p.wasted(lambda steps, left: steps + left), 0),
        "Cells wasted: breadth-first": (lambda p: p.wasted(lambda steps, _: steps), 0),
        "Cells wasted: depth-first, heading for the goal": (
            lambda p: p.wasted(lambda steps, left: left - 100 * steps),
            0,
        ),
        "Cells wasted: random depth-first": (
            lambda p: statistics.mean(p.wasted(lambda n, _: luck.random() - n) for _ in range(5)),
            0,
        ),
        "Steps in the solution": (lambda p: len(p.path) - 1, 0),
        "`stats().difficulty`": (lambda p: p.maze.stats().difficulty, 0),
    }
    for name, (measure, target) in measures.items():
        usual, expert = (statistics.median(measure(one) or 0 for one in some) for some in both)
        yield name, shown(usual), *(at_least(expert, target, "") if target else (shown(expert), ""))
    for size, target in ((25, 0.2), (100, 3)):
        (seconds,) = medians(
            lambda seed, n=size: hedgerow.generate(n, seed=seed, difficulty="expert")
        )
        yield f"Time at {size}×{size}", "", *at_most(seconds, target, " s")
