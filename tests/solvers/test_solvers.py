import io
import json
import pickle
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import oracles
import pytest
from filming import shots
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import hedgerow

pytestmark = pytest.mark.kernels
SOLVERS = ("breadth-first", "depth-first", "a-star", "wall-follower", "tremaux", "dead-end-filling")
SHORTEST = ("breadth-first", "a-star", "dead-end-filling")


@pytest.mark.parametrize("grid", oracles.GRIDS)
@given(st.integers(2, 8), st.sampled_from([0, 0, 0.3, 1]), st.booleans(), st.integers(0, 999))
def test_every_solver_finds_a_true_path(grid, width, loops, on_border, seed):
    ends = "border" if on_border else "random"
    maze = hedgerow.generate(width, grid=grid, loops=loops, endpoints=ends, seed=seed)
    ways, places = oracles.ways(maze), oracles.positions(grid, width, width)
    steps = oracles.distances(ways, maze.start)
    for solver in SOLVERS:
        search = maze.explore(solver)
        met = [
            places[cell] for kind, cell, _ in search.events.tolist() if kind in ("visit", "fill")
        ]
        assert search.visited == len(met) == len(set(met))
        for _, cell, other in search.events.tolist():
            assert cell == other or places[other] in ways[places[cell]]
        if search.path is None:
            assert solver == "wall-follower" and loops and not on_border
            continue
        path = list(map(tuple, search.path.tolist()))
        assert (path[0], path[-1]) == (maze.start, maze.finish) and len(set(path)) == len(path)
        assert all(there in ways[here] for here, there in pairwise(path)) and set(path) <= set(met)
        assert len(path) - 1 == steps[maze.finish] or (loops and solver not in SHORTEST)


def mazes():
    for seed, loops in enumerate((0, 0.4, 1)):
        maze = hedgerow.generate(7, 6, seed=seed, loops=loops, endpoints="corners")
        ways = {y * 7 + x: {b * 7 + a for a, b in to} for (x, y), to in oracles.ways(maze).items()}
        yield maze, ways


@pytest.mark.parametrize("solver", ["breadth-first", "a-star"])
def test_the_waiting_cell_with_the_lowest_number_goes_next(solver):
    def to_go(cell):
        return (6 - cell % 7 + 5 - cell // 7) * (solver == "a-star")

    for maze, ways in mazes():
        steps, visited = oracles.distances(ways, 0), set()
        for before, shot in pairwise(shots(maze, solver)[1:-1]):
            waiting = before.cells("Waiting", "Just begun")
            assert shot.cursor in waiting
            assert shot.numbers[shot.cursor] == steps[shot.cursor] + to_go(shot.cursor)
            assert shot.numbers[shot.cursor] == min(before.numbers[cell] for cell in waiting)
            visited.add(shot.cursor)
            assert ("is the finish" in shot.line) == (shot.cursor == 41)
            if shot.cursor != 41:
                reached = {other for cell in visited for other in ways[cell]}
                assert shot.cells("Waiting", "Just begun") == reached - visited
                assert ("nothing new" in shot.line) == (not shot.cells("Just begun"))


def test_depth_first_goes_back_only_when_it_must():
    for maze, ways in mazes():
        way, visited = [0], {0}
        for shot in shots(maze, "depth-first")[2:-1]:
            new = [way[-1] + move for move in (-7, 1, 7, -1)]
            new = [cell for cell in new if cell in ways[way[-1]] - visited]
            way = way + new[:1] if new else way[:-1]
            visited.add(way[-1])
            assert shot.cursor == way[-1] and ("step back" in shot.line) == (not new)
            assert shot.threads[0] == set(map(frozenset, pairwise(way)))


def test_the_wall_follower_prefers_right_then_straight_then_left():
    moves = (-7, 1, 7, -1)
    for maze, ways in mazes():
        story = shots(maze, "wall-follower")[2:-1]
        for before, shot in pairwise(story):
            here, heading = before.cursor, moves.index(before.cursor - before.mark[0])
            turns = [here + moves[(heading + turn) % 4] for turn in (1, 0, 3, 2)]
            assert shot.cursor == next(cell for cell in turns if cell in ways[here])
            assert ("dead end", "only one way", "furthest")[
                min(len(ways[here]), 3) - 1
            ] in shot.line


def test_tremaux_keeps_its_rules():
    for maze, ways in mazes():
        marks, here, came_by = Counter(), 0, None
        for shot in shots(maze, "tremaux")[2:-1]:
            around = [frozenset((here, other)) for other in ways[here]]
            taken = frozenset((here, shot.cursor))
            if marks[came_by] == 1 and any(marks[one] for one in around if one != came_by):
                assert "turn back" in shot.line and taken == came_by
            elif all(marks[one] for one in around):
                assert "Every passage had a mark" in shot.line and marks[taken] == 1
            else:
                assert "no mark" in shot.line and taken in around and not marks[taken]
            marks[taken] += 1
            here, came_by = shot.cursor, taken
            assert shot.threads == tuple({one for one in marks if marks[one] == n} for n in (1, 2))


def test_only_dead_ends_are_filled_and_all_of_them():
    for maze, ways in mazes():
        filled = set()
        for shot in shots(maze, "dead-end-filling")[1:-1]:
            ends = {
                cell for cell in ways.keys() - filled - {0, 41} if len(ways[cell] - filled) == 1
            }
            assert shot.cells("Visited, and filled") == filled and ("No dead end" in shot.line) == (
                not ends
            )
            assert shot.cursor in (ends or ways.keys() - filled)
            filled |= {shot.cursor} & ends


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_step_of_a_search_shows(solver):
    maze = hedgerow.generate(4, grid="polar", loops=0.5, seed=1)
    story, search = shots(maze, solver), maze.explore(solver)
    assert all(before[1:] != shot[1:] for before, shot in pairwise(story))
    assert story[-1].line.startswith("Finished") and f" {search.visited} of" in story[-1].line


@pytest.mark.parametrize("solver", SOLVERS)
def test_opened_mazes(solver):
    field = hedgerow.load(["......#", ".....#.", "..S..#.", ".....#F", "......."], "wall:#,floor:.")
    path = field.explore(solver).path
    assert path[[0, -1]].tolist() == [[2, 2], [6, 3]]
    sealed = hedgerow.load(["#######", "#S..#F#", "#.#.#.#", "#...#.#", "#######"])
    assert sealed.explore(solver).path is None
    assert hedgerow.generate(1).explore(solver).path.tolist() == [[0, 0]]
    assert Image.open(io.BytesIO(sealed.render("gif", solver=solver, frames=3))).n_frames == 3


def test_a_wall_follower_may_go_round_for_ever(run):
    ring = hedgerow.from_passages(3, 3, [*pairwise([0, 1, 2, 5, 8, 7, 6, 3, 0]), (4, 5)])
    maze = ring.with_endpoints(start=(0, 0), finish=(1, 1))
    search = pickle.loads(pickle.dumps(maze.explore("Wall_Follower")))
    assert (search.path, search.visited) == (None, 8)
    maze.save("ring.json")
    arguments = ["ring.json", "--solver", "wall-follower", "-o", "a.gif", "-o", "a.png", "--json"]
    done = run("solve", *arguments, "-o", "a.txt", "--frames", 3, status=1)
    assert json.loads(done.stdout)["path"] is None and "cannot get there" in done.stderr
    assert Path("a.gif").exists() and Path("a.png").exists() and not Path("a.txt").exists()


def test_the_command_shows_the_solver_s_own_path(run):
    maze = hedgerow.generate(9, loops=1, seed=1, endpoints="corners")
    search = maze.explore("depth-first")
    assert len(search.path) > len(maze.solve())
    done = run("solve", maze.recipe, "--solver", "depth-first", "--json", "-o", "a.json")
    facts = {"solver": "depth-first", "visited": search.visited, "steps": len(search.path) - 1}
    assert json.loads(done.stdout) == facts | {"path": search.path.tolist()}
    assert np.array_equal(json.loads(Path("a.json").read_text())["solution"], search.path)
    assert (
        f"visited {search.visited} of 81"
        in run("solve", maze.recipe, "--solver=depth-first").stderr
    )


def test_an_unknown_solver_lists_the_known():
    with pytest.raises(hedgerow.MazeError, match=", ".join(SOLVERS)):
        hedgerow.generate(3).explore("dijkstra")
