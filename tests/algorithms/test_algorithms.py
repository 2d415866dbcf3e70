import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import ALGORITHMS, ALGORITHMS_FOR_ANY_GRID

import hedgerow
from hedgerow.algorithms import ALGORITHMS as REGISTRY

pytestmark = pytest.mark.kernels
seeds = st.integers(0, 2**64 - 1)


def test_every_algorithm_is_tested():
    assert set(REGISTRY) == set(ALGORITHMS)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(st.integers(1, 24), st.integers(1, 24), seeds)
def test_perfect(algorithm, width, height, seed):
    maze = hedgerow.generate(width, height, algorithm=algorithm, seed=seed)
    assert (maze.width, maze.height, maze.start, maze.finish) == (width, height, None, None)
    oracles.assert_perfect(maze)


@pytest.mark.thorough
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", [(1, 1), (1, 2), (2, 1), (2, 2), (1, 300), (300, 1), (130, 70)])
def test_perfect_at_the_extremes(algorithm, size):
    oracles.assert_perfect(hedgerow.generate(*size, algorithm=algorithm, seed=0))


@pytest.mark.parametrize(
    "options",
    [
        {"scan": "columns", "max_walk": 3},
        {"hunt_chance": 1},
        {"algorithm": "growing-tree", "pick": "random"},
        {"algorithm": "growing-tree", "pick": "newest:1,oldest:1,random:1"},
    ],
    ids=str,
)
@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_perfect_with_options(options, grid):
    oracles.assert_perfect(hedgerow.generate(90, 60, grid=grid, seed=3, **options))


@pytest.mark.parametrize("algorithm", ALGORITHMS_FOR_ANY_GRID)
@pytest.mark.parametrize("grid", oracles.GRIDS)
@given(st.integers(2, 10), st.integers(1, 10), st.sampled_from([1, 0.8, 0.4]), seeds)
def test_perfect_on_any_grid_under_random_masks(algorithm, grid, width, height, density, seed):
    height = width if grid == "polar" else height
    shape = (1, sum(oracles.ring_sizes(width))) if grid == "polar" else (height, width)
    mask = np.random.default_rng(seed).random(shape) < density
    mask.flat[seed % mask.size] = True
    maze = hedgerow.generate(width, height, grid=grid, algorithm=algorithm, mask=mask, seed=seed)
    oracles.assert_perfect(maze)
    places = oracles.positions(grid, width, height)
    assert {places[cell] for cell in np.flatnonzero(mask)} <= oracles.members(maze)
    assert hedgerow.from_recipe(maze.recipe) == maze


@pytest.mark.parametrize(
    "algorithm, low, high",
    [
        ("hunt-and-kill", 9, 11),
        ("backtracker", 9.5, 10.5),
        ("prim", 35, 36),
        ("kruskal", 30, 31),
        ("wilson", 28.8, 29.8),
        ("aldous-broder", 28.8, 29.8),
        ("eller", 28, 30),
        ("recursive-division", 23, 27.2),
        ("sidewinder", 27.2, 28.2),
        ("binary-tree", 24.5, 25.5),
    ],
)
def test_share_of_dead_ends(algorithm, low, high):
    mazes = [hedgerow.generate(100, algorithm=algorithm, seed=seed) for seed in range(10)]
    dead_ends = [(np.bincount(maze.passages().reshape(-1)) == 1).mean() for maze in mazes]
    assert low < 100 * np.mean(dead_ends) < high


@pytest.mark.parametrize("scan", ["rows", "columns"])
def test_a_hunt_finds_the_first_cell(scan):
    """On a grid large enough for every level of the hunt's index."""
    width, height = 90, 50
    maze = hedgerow.generate(width, height, scan=scan, hunt_chance=0.02, seed=5)
    visited = np.zeros((height + 2, width + 2), bool)
    hunts = 0
    for kind, cell, other in maze.events().tolist():
        if kind == "hunt":
            near = visited[:-2, 1:-1] | visited[2:, 1:-1] | visited[1:-1, :-2] | visited[1:-1, 2:]
            found = np.argwhere(near & ~visited[1:-1, 1:-1]).tolist()
            assert min(found, key=lambda at: at[:: 1 if scan == "rows" else -1]) == [
                *divmod(cell, width)
            ]
            hunts += 1
        else:
            for y, x in (divmod(cell, width), divmod(other, width)):
                visited[y + 1, x + 1] = True
    assert hunts > 300


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_events_build_the_same_maze(algorithm):
    maze = hedgerow.generate(11, 9, algorithm=algorithm, rooms=1, loops=0.3, seed=2)
    everything = {(c, c + 1) for c in range(99) if c % 11 < 10} | {(c, c + 11) for c in range(88)}
    passages = everything if algorithm == "recursive-division" else set()
    for kind, *cells in maze.events().tolist():
        if kind in ("carve", "join", "open"):
            passages.add(tuple(sorted(cells)))
        elif kind in ("wall", "close"):
            passages.remove(tuple(sorted(cells)))
    assert passages == set(map(tuple, maze.passages().tolist()))


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - set(ALGORITHMS_FOR_ANY_GRID)))
@pytest.mark.parametrize("options", [{"grid": "hex"}, {"shape": "heart"}], ids=str)
def test_rectangle_algorithms_name_those_that_work(algorithm, options):
    with pytest.raises(hedgerow.MazeError, match=", ".join(ALGORITHMS_FOR_ANY_GRID)):
        hedgerow.generate(9, algorithm=algorithm, **options)


def test_seeds():
    states = random.getstate(), np.random.get_state()[1].tolist()
    assert (
        hedgerow.generate(9, seed=0) == hedgerow.generate(9, seed=0) != hedgerow.generate(9, seed=1)
    )
    drawn = hedgerow.generate(9)
    assert hedgerow.from_recipe(drawn.recipe) == drawn != hedgerow.generate(9)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == states


def test_threads_do_not_disturb_each_other():
    shared = hedgerow.generate(60, loops=0.2, seed=1)

    def work(number):
        options = {"algorithm": ALGORITHMS[number % 11], "rooms": 3, "loops": 0.1, "seed": number}
        maze = hedgerow.generate(70, endpoints="longest", **options)
        return (
            maze,
            maze.stats(),
            maze.render("plotter"),
            shared.solve((number, 0), (9, 9)).tolist(),
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(44))) == list(map(work, range(44)))
