"""A book's routes use their mazes, and its difficulty rises smoothly."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest

import hedgerow


def puzzles_of(tmp_path, **options):
    listed = hedgerow.make_book(tmp_path / "book.pdf", **{"seed": 1} | options)["puzzles"]
    return [(entry, hedgerow.from_recipe(entry["recipe"])) for entry in listed]


def wasted_by_hand(maze, hand):
    """The cells off the route that a hand on the wall enters, walking on the maze's tiles."""
    tiles = np.pad(maze.to_array(), 1, constant_values=1)
    start, finish = (complex(2 * x + 2, 2 * y + 2) for x, y in (maze.start, maze.finish))
    beside = {way: start - way for way in (1, -1, 1j, -1j)}
    (heading,) = (
        way
        for way, at in beside.items()
        if not tiles[int(at.imag), int(at.real)]
        and (at.real in (1, tiles.shape[1] - 2) or at.imag in (1, tiles.shape[0] - 2))
    )
    here, seen = start, {start}
    while here != finish:
        for turn in (hand, 1, -hand, -1):
            ahead = here + heading * turn
            if not tiles[int(ahead.imag), int(ahead.real)]:
                break
        here, heading = ahead, heading * turn
        seen.add(here)
    return sum(at.real % 2 == at.imag % 2 == 0 for at in seen) - len(maze.solve())


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options",
    [
        {"count": 15, "level": "medium-expert"},
        {"count": 3, "level": "medium", "difficulty": "expert"},
        {"count": 4, "width": 24, "algorithm": "kruskal"},
    ],
    ids=str,
)
def test_a_rectangle_s_route_leaves_the_rim_gets_about_and_defeats_a_hand(options, tmp_path):
    for _, maze in puzzles_of(tmp_path, grid="square", shape="rectangle", **options):
        route, size = maze.solve(), np.array([maze.width, maze.height])
        on_the_rim = ((route < 2) | (route >= size - 2)).any(axis=1)
        assert on_the_rim.mean() <= 1.3 * (1 - (size - 4).prod() / size.prod())
        assert len(np.unique(route * 4 // size, axis=0)) >= 11
        assert min(wasted_by_hand(maze, hand) for hand in (1j, -1j)) >= maze.cell_count / 5


@pytest.mark.parametrize("shape", ["heart", "star"])
def test_an_outline_is_crossed_from_top_to_bottom(shape, tmp_path):
    for _, maze in puzzles_of(tmp_path, shape=shape, grid="square", level="easy-medium", count=5):
        cells = np.unique(maze.passages())
        rows, (x, y) = cells // maze.width, maze.solve().T
        assert y.min() <= rows.min() + 1 and y.max() >= rows.max() - 1
        assert np.ptp(x) >= 0.4 * maze.width


def test_a_route_through_floors_takes_more_than_one_stair(tmp_path):
    for _, maze in puzzles_of(tmp_path, floors=2, grid="square", level="easy-medium", count=6):
        floors = maze.passages() // (maze.width * maze.height)
        assert np.count_nonzero(np.diff(floors)) > 1
        if maze.cell_count >= 2 * 64:
            assert np.count_nonzero(np.diff(maze.solve()[:, 2])) > 1


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_difficulty_rises_without_a_jump(seed, tmp_path):
    found = puzzles_of(tmp_path, level="medium-expert", count=24, seed=seed)
    assert all(1 <= b["difficulty"] / a["difficulty"] < 1.4 for (a, _), (b, _) in pairwise(found))


@pytest.mark.thorough
def test_every_listed_grid_gets_its_turn(tmp_path):
    options = {"grid": "square,polar", "difficulty": "expert", "page": "7x10in"}
    by_grid = defaultdict(int)
    for _, maze in puzzles_of(tmp_path, level="hard-expert", count=8, **options):
        by_grid[maze.grid] += 1
    assert by_grid["polar"] >= 2 <= by_grid["square"]


def test_a_listed_grid_that_cannot_be_met_is_explained(tmp_path):
    options = {"grid": "square,polar", "page": "5x11in", "level": "expert", "count": 2, "seed": 1}
    (note,) = hedgerow.make_book(tmp_path / "book.pdf", **options)["notes"]
    assert note.startswith("No puzzle has the grid polar")
