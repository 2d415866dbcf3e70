"""Solvers in plain Python, through the library, the command and the server."""

import collections
import contextlib
import heapq
import io
import itertools
import json
import math
import pickle
import random
import re
from functools import partial
from pathlib import Path

import httpx
import numpy as np
import oracles
import pytest
from PIL import Image
from playwright.sync_api import expect

import hedgerow
from hedgerow.support.own_code import running, watchdog
from tools.browsing import serving

LESSON = (Path(__file__).parents[2] / "docs/learning.md").read_text()
(FLOOD,) = re.findall(r"(?m)^def flood.*\n(?: .*\n)+", LESSON)
(BEST_FIRST,) = re.findall(r"(?m)^def best_first.*\n(?: .*\n)+", LESSON)
exec(FLOOD + BEST_FIRST, TAUGHT := {"heapq": heapq, "math": math})
flood, best_first = TAUGHT["flood"], TAUGHT["best_first"]
CORRIDOR = hedgerow.from_passages(3, 2, [(0, 1), (1, 2), (2, 5), (5, 4), (4, 3)])


@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_a_flood_finds_a_shortest_path(grid):
    maze = hedgerow.generate(7, grid=grid, loops=0.5, seed=1, endpoints="border")
    search = pickle.loads(pickle.dumps(maze.explore(flood)))
    oracles.assert_shortest(maze, search.path, maze.start, maze.finish)
    assert search.solver == "flood"
    assert search.visited == len(set(search.events["cell"].tolist()))


@pytest.mark.parametrize("kind", [{"weave": 1}, {"wrap": "torus"}, {"floors": 2}], ids=str)
def test_it_crosses_bridges_seams_and_stairs(kind):
    maze = hedgerow.generate(7, seed=1, **kind)
    assert np.array_equal(maze.explore(flood).path, maze.solve())
    assert Image.open(io.BytesIO(maze.render("gif", solver=flood, frames=4))).n_frames > 2


def test_it_stops_at_the_finish_and_runs_once():
    steps = []

    def wander(maze, cell, finish):
        while True:
            steps.append((cell, cell := random.choice(maze.neighbours(cell))))
            yield steps[-1]

    search = CORRIDOR.explore(wander, (0, 0), (1, 1))
    assert search.path.tolist() == [[0, 0], [1, 0], [2, 0], [2, 1], [1, 1]]
    assert len(search.events) == len(steps) + 1 and search.visited == 5
    assert [there for _, there in steps].count((1, 1)) == 1


def test_it_may_search_from_both_ends():
    def both(maze, start, finish):
        for pair in zip(flood(maze, start, finish), flood(maze, finish, start), strict=True):
            yield from pair

    maze = hedgerow.generate(12, seed=3)
    assert np.array_equal(maze.explore(both).path, maze.solve())


def test_parameters_are_passed_with_partial():
    maze = hedgerow.generate(20, seed=1, loops=0.5)
    calm, greedy = (maze.explore(partial(best_first, greed=greed)) for greed in (0, 10))
    assert greedy.visited < calm.visited and greedy.solver == "best_first"


def test_one_that_gives_up_has_no_path():
    search = CORRIDOR.explore(lambda maze, start, finish: [(start, start), (0, 1)], 0, 3)
    assert search.path is None and search.visited == 2


def through_a_wall(maze, start, finish):
    yield start, finish


def from_afar(maze, start, finish):
    yield (1, 1), finish


def lone_cells(maze, start, finish):
    yield (1, 0)


def delegating(maze, start, finish):
    yield from through_a_wall(maze, start, finish)


@pytest.mark.parametrize(
    "function, line_of, message",
    [
        (through_a_wall, through_a_wall, r"from \(0, 0\) to \(0, 1\) through a wall"),
        (delegating, through_a_wall, "through a wall"),
        (from_afar, from_afar, r"has not reached \(1, 1\)"),
        (lone_cells, lone_cells, r"if \(1, 0\) is one position"),
    ],
)
def test_a_wrong_step_is_named_with_its_line(function, line_of, message):
    line = line_of.__code__.co_firstlineno + 1
    with pytest.raises(hedgerow.MazeError, match=f"line {line} of test_own_s.*{message}") as caught:
        CORRIDOR.explore(function, (0, 0), (0, 1))
    assert caught.value.option == "solver"


def random_mouse(maze, start, finish):
    luck, cell = random.Random(1), 0
    while True:
        before, cell = cell, luck.choice(maze.neighbours(cell))
        yield before, cell


def test_a_random_walk_always_shows_the_watchdog_that_it_is_alive(monkeypatch):
    gauges, readings = [], collections.Counter()

    def watched(maze, start, finish):
        for pair in random_mouse(maze, start, finish):
            readings[gauges[0]()] += 1
            yield pair

    def stopping_after(seconds, progress):
        gauges.append(progress)
        return contextlib.nullcontext()

    monkeypatch.setattr(watchdog, "stopping_after", stopping_after)
    assert len(hedgerow.generate(150, 1).explore(watched, 0, 149).path) == 150
    assert readings.total() > 5_000
    assert max(readings.values()) < 200  # steps between two signs of life


def test_a_walk_that_circles_or_is_trapped_is_stopped(monkeypatch):
    def circling(maze, start, finish):
        while True:
            yield from itertools.pairwise([*range(900), *range(900, -1, -1)])

    def trapped(maze, start, finish):
        return random_mouse(hedgerow.generate(4, 1), start, finish)

    monkeypatch.setattr(running, "_IDLE_SECONDS", 0.05)
    monkeypatch.setattr(running, "_IDLE_SECONDS_A_CELL", 0)
    for function in (circling, trapped):
        with pytest.raises(hedgerow.MazeError, match="endless"):
            hedgerow.generate(1000, 1).explore(function, 0, 999)


def test_other_slips_are_named(monkeypatch):
    def pacing(maze, start, finish):
        while True:
            yield 0, 1

    monkeypatch.setattr(running, "_IDLE_SECONDS", 0.1)
    with pytest.raises(hedgerow.MazeError, match=r"endless.*no new cell"):
        CORRIDOR.explore(pacing, 0, 3)
    with pytest.raises(hedgerow.MazeError, match="three arguments"):
        CORRIDOR.explore(lambda maze: [], 0, 3)
    with pytest.raises(hedgerow.MazeError, match="without calling it"):
        CORRIDOR.explore(pacing(CORRIDOR, 0, 3))
    with pytest.raises(hedgerow.MazeError, match="one of breadth-first"):
        CORRIDOR.explore("mine.py:flood")


def test_the_command_runs_a_file_once(run):
    Path("mine.py").write_text(FLOOD.replace("    queue, seen", "    print('hi')\n    queue, seen"))
    maze = hedgerow.generate(6, seed=1)
    done = run(
        "solve", maze.recipe, "--solver", "mine.py:flood", "--json", "-o", "a.gif", "-o", "a.png"
    )
    found = json.loads(done.stdout)
    assert (found["solver"], found["path"]) == ("flood", maze.solve().tolist())
    assert done.stderr.count("hi\n") == 1
    run("generate", maze.recipe, "--solver", "mine.py", "-o", "b.gif")
    assert Image.open("a.gif").n_frames == Image.open("b.gif").n_frames > 2


def test_no_link_names_a_solver(address):
    Path("mine.py").write_text("open('ran', 'w')\n" + FLOOD)
    for solver in (f"{Path('mine.py').resolve()}:flood", "own-solver"):
        for route in ("film", "maze.gif"):
            assert httpx.get(f"{address}api/{route}", params={"solver": solver}).status_code == 400
    assert not Path("ran").exists()


@pytest.mark.thorough
@pytest.mark.chromium
def test_it_races_a_built_in_one(visit):
    Path("mine.py").write_text(FLOOD)
    visited = hedgerow.generate(6, seed=1).explore(flood).visited
    with serving("--solver", "mine.py") as address:
        page = visit("?width=6&height=6&seed=1&view=compare&solver=own-solver", at=address)
        expect(page.locator("#comparison")).to_contain_text("floodA*")
        row = page.locator("#comparison tr", has_text="Cells visited")
        expect(row.locator("td").first).to_have_text(str(visited))
        assert httpx.get(f"{address}api/maze.gif?width=4&solver=own-solver").status_code == 200
        Path("mine.py").write_text("def flood(maze, start, finish):\n    yield start, finish\n")
        expect(page.locator("body")).to_contain_text("line 2 of mine.py")
