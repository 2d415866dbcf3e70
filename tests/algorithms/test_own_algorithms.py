"""Algorithms in plain Python, through the library, the command and the server."""

import io
import pickle
import random
import re
import time
from itertools import pairwise
from pathlib import Path

import httpx
import networkx as nx
import numpy as np
import oracles
import pytest
from filming import shots

import hedgerow
from hedgerow.support.own_code import running
from tools.browsing import serving

pytestmark = pytest.mark.kernels
LESSON = (Path(__file__).parents[2] / "docs/learning.md").read_text()
SOURCE = "\n".join(re.findall(r"(?m)^def \w+\(grid.*\n(?: .*\n)+", LESSON))
exec(SOURCE, TAUGHT := {})
hunt_and_kill, growing_tree = TAUGHT["hunt_and_kill"], TAUGHT["growing_tree"]


@pytest.mark.parametrize("function", [hunt_and_kill, growing_tree])
@pytest.mark.parametrize("grid", oracles.GRIDS)
@pytest.mark.parametrize("outline", [{"width": 6}, {"width": 1}, {"text": "io"}], ids=str)
def test_the_lesson_s_algorithms_are_perfect_anywhere(function, grid, outline):
    maze = hedgerow.generate(algorithm=function, grid=grid, seed=1, **outline)
    oracles.assert_perfect(maze)
    assert maze.recipe is None and hedgerow.load(io.BytesIO(maze.render("json"))) == maze


@pytest.mark.parametrize(
    "function, built_in",
    [
        (hunt_and_kill, {}),
        (growing_tree, {"algorithm": "growing-tree", "pick": "newest:9,random:1"}),
    ],
)
def test_they_have_the_built_in_textures(function, built_in):
    own, usual = (
        np.mean([hedgerow.generate(24, seed=seed, **how).stats().dead_ends for seed in range(12)])
        for how in ({"algorithm": function}, built_in)
    )
    assert own == pytest.approx(usual, rel=0.06)


def test_what_the_function_is_given():
    def look(grid, luck):
        touching = oracles.touching("hex", 4, 3)
        assert [grid.position(cell) for cell in grid.cells] == list(touching)
        for cell in grid.cells:
            assert set(map(grid.position, grid.neighbours(cell))) == touching[grid.position(cell)]
        assert luck.random() == random.Random(0).random()
        return [(0, 1), (1, 0), ((1, 0), (2, 0))]

    maze = hedgerow.generate(4, 3, grid="hex", algorithm=look, seed=0)
    assert maze.passages().tolist() == [[0, 1], [1, 2]] and "seed 0" in maze.notes[0]
    assert maze.stats().why_not_perfect == "it has 10 regions that no path joins"


def test_its_carving_is_kept_and_not_run_again():
    def careless(grid, _):
        return growing_tree(grid, random.Random())

    maze = pickle.loads(pickle.dumps(hedgerow.generate(9, algorithm=careless, loops=0.2, rooms=1)))
    story = shots(maze.with_endpoints())
    assert story[-1].passages == set(map(frozenset, maze.passages().tolist()))
    assert maze.events()["kind"].tolist()[:81] == ["carve"] * 80 + ["open"]


def test_the_notes_say_when_the_seed_was_not_used():
    (note,) = hedgerow.generate(3, algorithm=lambda grid, _: growing_tree(grid, random)).notes
    assert "used the random module" in note
    assert "module" not in hedgerow.generate(3, algorithm=growing_tree).notes[0]


def test_the_step_that_makes_a_loop_says_so():
    pairs = [(0, 1), (3, 4), (1, 4), (0, 3), (1, 2)]
    story = shots(hedgerow.generate(3, 2, algorithm=lambda *_: pairs))
    words = ("two unvisited", "two unvisited", "separate", "a loop", "visited cell", "1 loop and 2")
    assert all(word in shot.line for word, shot in zip(words, story[1:], strict=True))


def yields(*pairs):
    def mine(grid, luck):
        yield from pairs

    return mine


@pytest.mark.parametrize(
    "function, message",
    [
        (yields((0, 1), (2, 3)), r"line \d+ of test_own.*cells 2 and 3, at \(2, 0\) and \(0, 1\)"),
        (yields((4, 4)), "cells 4 and 4"),
        (yields((0, -1)), "no cell -1"),
        (yields((0, 2**70)), "no cell"),
        (yields((0, 1.0)), "1.0 is not a cell"),
        (yields((0, None)), "None is not a cell"),
        (yields(3), "a pair of cells, not 3"),
        (yields((0, 1, 2)), "a pair of cells"),
        (lambda grid, luck: None, "must yield pairs"),
        (lambda grid: [], "two arguments"),
        (lambda grid, luck: luck.choice([]), r"line \d+ of test_own_algorithms.py: IndexError"),
        (lambda grid, luck: grid.neighbours(9), "no cell 9"),
    ],
)
def test_slips_are_named(function, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(3, algorithm=function)


def test_endless_functions_are_stopped(monkeypatch):
    def repeats(grid, luck):
        while True:
            yield 0, 1

    def never_yields(grid, luck):
        yield 0, 1
        while True:
            try:
                grid.neighbours(0)
            except Exception:
                continue

    def sleeps(grid, luck):
        while True:
            time.sleep(0.01)

    monkeypatch.setattr(running, "_IDLE_SECONDS", 0.1)
    for function in (repeats, never_yields, sleeps):
        with pytest.raises(hedgerow.MazeError, match=f"{function.__name__} was stopped.*endless"):
            hedgerow.generate(3, algorithm=function)


def test_the_command_runs_a_file(run):
    Path("my maze.py").write_text(f"print('hello')\n{SOURCE}\nif __name__ == '__main__': 1 / 0")
    arguments = ("generate", 6, "--seed", 3, "--format", "json", "--algorithm")
    done = run(*arguments, "my maze.py:growing_tree")
    assert hedgerow.load(io.StringIO(done.stdout)) == hedgerow.generate(
        6, algorithm=growing_tree, seed=3
    )
    assert "hello" in done.stderr and "seed 3" in done.stderr and "my maze" not in done.stdout
    assert "hunt_and_kill, growing_tree" in run(*arguments, "my maze.py", status=2).stderr
    assert (
        "is the input"
        in run(*arguments, "my maze.py:growing_tree", "-o", "my maze.py", status=2).stderr
    )


def test_no_text_but_a_command_line_names_code(address):
    Path("trap.py").write_text(f"open({str(Path('sprung').absolute())!r}, 'w')\ndef f(g, r): yield")
    name = f"{Path('trap.py').absolute()}:f"
    for attempt in (
        lambda: hedgerow.generate(3, algorithm=name),
        lambda: hedgerow.from_recipe("3x3_trap.py:f_seed-1"),
        lambda: hedgerow.generate_batch(2, 3, algorithm=growing_tree),
        lambda: hedgerow.make_book("a.pdf", algorithm=name),
    ):
        with pytest.raises(hedgerow.MazeError, match="algorithm"):
            attempt()
    for query in ({"algorithm": name}, {"algorithm": "own"}, {"recipe": "3x3_trap.py:f_seed-1"}):
        assert httpx.get(f"{address}api/maze.svg", params=query, trust_env=False).status_code == 400
    assert not Path("sprung").exists()


@pytest.mark.thorough
def test_the_page_follows_the_file(browser):
    from playwright.sync_api import expect

    Path("mine.py").write_text(SOURCE)
    with serving("--algorithm", "mine.py:growing_tree") as address, browser.new_page() as page:
        page.goto(f"{address}?width=5&seed=1&view=compare&step=999")
        page.get_by_label("Compared with").select_option(label="growing_tree")
        dead_ends = page.get_by_role("row", name="Dead ends").locator("td").last
        maze = hedgerow.generate(5, seed=1, algorithm=growing_tree)
        expect(dead_ends).to_have_text(str(maze.stats().dead_ends))
        Path("mine.py").write_text("def growing_tree(grid, random)\n")
        expect(page.locator("#rival-fields")).to_contain_text("SyntaxError")
        Path("mine.py").write_text("def growing_tree(grid, random):\n    yield 0, 1")
        expect(dead_ends).to_have_text("2")


@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_to_networkx_and_back(grid):
    maze = hedgerow.generate(6, grid=grid, seed=1, loops=0.5)
    graph, places = nx.Graph(maze.passages().tolist()), oracles.positions(grid, 6, 6)
    assert dict(enumerate(maze.distances(places[7]))) == nx.shortest_path_length(graph, 7)
    assert np.allclose(maze.centres(), [oracles.centre(maze, place) for place in places])
    by_position = nx.relabel_nodes(graph, dict(enumerate(places)))
    for pairs in (
        graph,
        by_position.edges(data=True),
        maze.passages().astype("u1"),
        iter(graph.edges),
    ):
        assert hedgerow.from_passages(6, 6, pairs, grid=grid) == maze


def test_passages_under_a_mask():
    mask = np.array([[1, 0, 1], [1, 1, 1]], bool)
    maze = hedgerow.from_passages(3, 2, pairwise([0, 3, 4, 5, 2]), mask=mask)
    assert maze.stats().perfect and maze.distances(0).tolist() == [0, -1, 4, 1, 2, 3]
    assert hedgerow.from_passages(3, 2, []).stats().regions == 6
    for pairs, message in (
        ([(0, 1)], "1,0 is in a wall or outside"),
        ([(0, 4)], "cells 0 and 4"),
        ([((3, 0), (0, 0))], "3,0 is outside"),
        ([(0, 3), (5,)], "pair of cells"),
        ([(0, 6)], "no cell 6"),
        (None, "pairs of cells"),
    ):
        with pytest.raises(hedgerow.MazeError, match=message):
            hedgerow.from_passages(3, 2, pairs, mask=mask)


def test_hard_is_harder_than_easy_where_it_makes_loops():
    def loopy(grid, random):
        seen, way = {grid.cells[0]}, [grid.cells[0]]
        while way:
            if new := [cell for cell in grid.neighbours(way[-1]) if cell not in seen]:
                yield way[-1], (cell := random.choice(new))
                seen.add(cell)
                way.append(cell)
            else:
                way.pop()
        for cell in random.sample(grid.cells, 25):
            yield cell, random.choice(grid.neighbours(cell))

    for seed in (2, 5):
        easy, medium, hard = (
            hedgerow.generate(15, algorithm=loopy, seed=seed, difficulty=level).stats().difficulty
            for level in ("easy", "medium", "hard")
        )
        assert easy < medium < hard
