"""Endpoints, paths, statistics and difficulty."""

import io
import pickle
from itertools import pairwise

import numpy as np
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hedgerow

pytestmark = pytest.mark.kernels
mazes = st.builds(
    hedgerow.generate,
    st.integers(2, 7),
    grid=st.sampled_from(oracles.GRIDS),
    algorithm=st.sampled_from(["hunt-and-kill", "kruskal"]),
    loops=st.sampled_from([0, 0.5, 1]),
    seed=st.integers(0, 10**6),
)


def from_text(text):
    return hedgerow.load(io.BytesIO(text.encode()))


def outline(maze):
    touching = oracles.touching(maze.grid, maze.width, maze.height)
    if maze.grid == "polar":
        return [place for place in touching if place[1] == maze.width - 1]
    sides = {"square": (4, 4), "hex": (6, 6), "triangle": (3, 3), "octagon": (8, 4)}[maze.grid]
    return [place for place in touching if len(touching[place]) < sides[sum(place) % 2]]


@given(mazes, st.data())
def test_shortest_path_between_any_two_cells(maze, data):
    start, finish = (data.draw(st.sampled_from(sorted(oracles.members(maze)))) for _ in range(2))
    oracles.assert_shortest(maze, maze.solve(start, finish), start, finish)


@given(mazes, st.sampled_from(["border", "longest"]))
def test_the_pair_is_the_furthest_apart(maze, mode):
    graph, marked = oracles.ways(maze), maze.with_endpoints(mode)
    allowed = outline(maze) if mode == "border" else list(graph)
    assert {marked.start, marked.finish} <= set(allowed)
    furthest = max(max(map(oracles.distances(graph, one).get, allowed)) for one in allowed)
    assert len(marked.solve()) - 1 == furthest


@given(mazes, st.sampled_from([None, "across", "border", "corners", "center", "longest", "random"]))
def test_endpoints_change_nothing_else(maze, mode):
    marked = maze.with_endpoints(mode)
    assert maze.start is None and marked != maze and marked.start != marked.finish
    assert np.array_equal(marked.passages(), maze.passages())
    assert hedgerow.from_recipe(marked.recipe) == marked == pickle.loads(pickle.dumps(marked))
    oracles.assert_shortest(marked, marked.solve(), marked.start, marked.finish)


def test_modes():
    maze = hedgerow.generate(7, 5, seed=1)
    corners = maze.with_endpoints("corners")
    assert (corners.start, corners.finish) == ((0, 0), (6, 4))
    assert corners == hedgerow.generate(7, 5, seed=1, endpoints="corners")
    assert maze.with_endpoints("center").finish == (3, 2)
    assert hedgerow.generate(5, grid="polar").with_endpoints().finish == (0, 0)
    assert np.array_equal(maze.solve(), maze.with_endpoints("across").solve())
    assert maze.with_endpoints(start=(3, 3)).start == (3, 3)


@pytest.mark.parametrize(
    "ends, doors", [({}, 0), ({"endpoints": "border"}, 2), ({"start": (2, 2), "finish": (0, 3)}, 1)]
)
def test_doors(ends, doors):
    tiles = hedgerow.generate(6, 5, seed=1, **ends).to_array()
    assert (tiles.shape, tiles.dtype) == ((11, 13), np.uint8)
    assert (tiles == 0).sum() - (tiles[1:-1, 1:-1] == 0).sum() == doors


@given(mazes)
def test_stats(maze):
    graph, stats = oracles.ways(maze), maze.stats()
    exits = [len(others) for others in graph.values()]
    assert (stats.dead_ends, stats.junctions) == (exits.count(1), sum(n > 2 for n in exits))
    assert stats.loops == sum(exits) // 2 - len(graph) + 1
    assert stats.perfect == (stats.loops == 0) == (stats.why_not_perfect is None)
    assert stats.longest_path == max(max(oracles.distances(graph, one).values()) for one in graph)
    assert stats.solution_length == len(maze.solve()) - 1
    runs = []
    for first, second in ((c, o) for c in graph if len(graph[c]) != 2 for o in graph[c]):
        run = [first, second]
        while len(graph[run[-1]]) == 2:
            run += graph[run[-1]] - {run[-2]}
        runs.append(len(run) - 1)
    if runs:
        assert (stats.corridors, stats.longest_corridor) == (len(runs) // 2, max(runs))
        assert stats.mean_corridor == pytest.approx(np.mean(runs), abs=1e-3)


def test_no_path():
    maze = from_text("+--+--+\n|S |E |\n+--+--+")
    with pytest.raises(hedgerow.NoPathError, match="no path leads from 0,0 to 1,0"):
        maze.solve()
    stats = maze.stats()
    assert (stats.perfect, stats.regions, stats.solution_length) == (False, 2, None)
    assert "2 regions" in stats.why_not_perfect


def built(width, height, corridors, start, finish):
    tiles = np.ones((2 * height + 1, 2 * width + 1), np.uint8)
    tiles[1::2, 1::2] = 0
    for corridor in corridors:
        for (x, y), (to_x, to_y) in (sorted(stretch) for stretch in pairwise(corridor)):
            tiles[2 * y + 1 : 2 * to_y + 2, 2 * x + 1 : 2 * to_x + 2] = 0
    return hedgerow.load(tiles).with_endpoints(start=start, finish=finish)


def zigzag(x, y, to_x):
    """A corridor that turns at every step, in this row and the next."""
    step = 1 if to_x > x else -1
    corners = (
        (at, y + down)
        for at in range(x + step, to_x, step)
        for down in (0, 1)[:: -1 if (at - x) % 2 == 0 else 1]
    )
    return [(x, y), *corners]


def test_straight_leads_are_seen_through_and_winding_ones_are_not():
    snake = [(x, y) for y in range(15) for x in ((0, 14) if y % 2 == 0 else (14, 0))]
    way = [(0, 0), (0, 14), (14, 14), (14, 0)]

    def with_leads(lead):
        leads = [lead(y) for y in range(0, 13, 2)] + [
            [(14 - x, y) for x, y in lead(y)] for y in range(0, 13, 2)
        ]
        return built(15, 15, [way, *leads], (0, 0), (14, 0)).stats().difficulty

    one_corridor = built(15, 15, [snake], (0, 0), (14, 14)).stats().difficulty
    assert with_leads(lambda y: [(0, y), (6, y)]) < one_corridor < 3
    assert with_leads(lambda y: zigzag(0, y, 7)) > 30
    spokes, winding = (
        hedgerow.generate(25, algorithm=name, seed=7).stats() for name in ("growing-tree", None)
    )
    assert 3 * spokes.difficulty < winding.difficulty


def test_leads_towards_the_other_end_are_harder_than_leads_away():
    def with_leads(left, right):
        way = [(10, 0), (10, 8), (30, 8), (30, 0)]
        leads = [zigzag(x, y, to) for y in (0, 2, 4) for x, to in ((10, left), (30, right))]
        return built(41, 9, [way, *leads], (10, 0), (30, 0)).stats().difficulty

    assert with_leads(19, 21) > 1.5 * with_leads(1, 39)
    assert with_leads(19, 39) < 1.1 * with_leads(1, 39)  # the easier direction counts


@given(mazes)
def test_difficulty_is_the_same_from_either_end(maze):
    there = maze.with_endpoints()
    back = maze.with_endpoints(start=there.finish, finish=there.start)
    assert there.stats().difficulty == back.stats().difficulty


@pytest.mark.parametrize(
    "ends", [{"endpoints": "corners"}, {"endpoints": "random"}, {"start": (3, 3)}], ids=str
)
def test_the_puzzle_that_is_rated_is_the_one_that_is_given(ends):
    for seed in range(20):
        levels = [hedgerow.generate(9, seed=seed, difficulty=d, **ends) for d in ("easy", "hard")]
        assert levels[0].stats().difficulty < levels[1].stats().difficulty


@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_choosing_a_difficulty(grid):
    chosen = [
        hedgerow.generate(12, grid=grid, seed=4, difficulty=d) for d in ("easy", "medium", "hard")
    ]
    easy, medium, hard = (maze.stats().difficulty for maze in chosen)
    assert easy < medium < hard
    assert all(hedgerow.from_recipe(maze.recipe) == maze for maze in chosen)


def test_the_mode_goes_by_either_name():
    maze = hedgerow.generate(5, seed=1)
    assert maze.with_endpoints(mode="corners").finish == (4, 4)
    assert maze.with_endpoints(endpoints="corners").finish == (4, 4)


@pytest.mark.parametrize(
    "options", [{}, {"grid": "polar"}, {"floors": 2}, {"difficulty": "expert"}]
)
def test_a_cell_s_number_serves_as_its_position(options):
    plain = hedgerow.generate(4, seed=1, **options)
    here, there = (0, 0, 0), (1, 1, 0)
    if "floors" not in options:
        here, there = here[:2], there[:2]
    numbers = {"start": 0, "finish": np.int64(2 if plain.grid == "polar" else 5)}
    positions = {"start": here, "finish": there}
    for use in (
        lambda ends: hedgerow.generate(4, seed=1, **options, **ends).recipe,
        lambda ends: hedgerow.generate_batch(1, 4, seed=1, **options, **ends)[0].recipe,
        lambda ends: plain.with_endpoints(**ends).recipe,
        lambda ends: plain.with_endpoints(start=ends["start"]).recipe,
        lambda ends: plain.solve(**ends).tolist(),
        lambda ends: plain.explore(**ends).path.tolist(),
    ):
        assert use(numbers) == use(positions)
    with pytest.raises(hedgerow.MazeError, match="there is no cell 999"):
        plain.solve(0, 999)
