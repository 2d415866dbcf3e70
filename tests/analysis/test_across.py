"""The suggested start and finish."""

import json
import pickle

import numpy as np
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hedgerow

pytestmark = pytest.mark.kernels


@pytest.mark.parametrize("grid", ["square", "hex", "octagon"])
@given(st.integers(2, 9), st.integers(2, 9), st.sampled_from([0, 0, 0.5]), st.integers(0, 999))
def test_the_longest_solution_from_one_edge_to_the_other(grid, width, height, loops, seed):
    maze = hedgerow.generate(width, height, grid=grid, loops=loops, seed=seed).with_endpoints()
    is_wide = width + 0.5 > (1.5 * height + 0.5) / 3**0.5 if grid == "hex" else width > height
    axis, last, graph = 1 - is_wide, (width if is_wide else height) - 1, oracles.ways(maze)
    assert (maze.start[axis], maze.finish[axis]) == (0, last)
    longest = max(
        steps
        for start in graph
        if start[axis] == 0
        for finish, steps in oracles.distances(graph, start).items()
        if finish[axis] == last
    )
    assert len(maze.solve()) - 1 == longest
    doors = [side for *_, side in json.loads(maze.render("json"))["doors"]]
    assert grid == "hex" or doors == ([3, 1] if is_wide else [0, 2])
    batch = hedgerow.generate_batch(2, width, height, grid=grid, loops=loops, seed=seed)
    assert batch[1].render("json") == hedgerow.from_recipe(batch[1].recipe).render("json")


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
@pytest.mark.parametrize("shape", [None, *oracles.SHAPES])
def test_an_outline_is_crossed_between_its_far_ends(grid, shape):
    for seed in range(3):
        maze = hedgerow.generate(24, grid=grid, shape=shape, seed=seed).with_endpoints()
        spans = np.ptp([oracles.centre(maze, place) for place in oracles.members(maze)], axis=0)
        moved = np.subtract(oracles.centre(maze, maze.finish), oracles.centre(maze, maze.start))
        assert moved.max() > 0.83 * spans.max()


def test_a_slanting_figure_is_crossed_along_its_length():
    ell = np.zeros((20, 20), bool)
    ell[:, :5] = ell[15:] = True
    for seed in range(9):
        maze = hedgerow.generate(mask=ell, seed=seed).with_endpoints()
        assert maze.start[1] < 3 and maze.finish[0] > 16


@pytest.mark.parametrize("text", ["Oliver", "Il", "Jo\\nand Maximilian\\nII", "Wonderful\\n\\no"])
def test_words_run_from_the_first_letter_to_the_last(text):
    for seed in range(3):
        plain = hedgerow.generate(text=text, seed=seed)
        maze = plain.with_endpoints()
        cells = np.array(sorted(oracles.members(maze)))
        has_lines = "\\n" in text
        first = cells[cells[:, 1] < 15] if has_lines else cells
        last = cells[cells[:, 1] > maze.height - 15] if has_lines else cells
        assert maze.start[0] <= first[:, 0].min() + 6 and maze.finish[0] >= last[:, 0].max() - 6
        assert not has_lines or (maze.start[1] < 27 and maze.finish[1] > maze.height - 22)
        assert maze.start[0] < maze.finish[0] or has_lines
        plain.save("plain.json")
        copies = hedgerow.from_recipe(plain.recipe), hedgerow.load("plain.json")
        assert all(
            one.with_endpoints() == maze for one in (*copies, pickle.loads(pickle.dumps(plain)))
        )


def test_a_maze_that_cannot_be_crossed_still_gets_a_pair():
    maze = hedgerow.from_passages(3, 3, [(0, 1), (1, 2), (2, 5)]).with_endpoints()
    assert (maze.start, maze.finish) == ((0, 0), (2, 1))


def test_a_pdf_with_no_endpoints_says_how_to_add_them(run):
    assert "--endpoints across" in run("generate", 5, "-o", "a.pdf").stderr
    assert "--endpoints" not in run("generate", 5, "-o", "a.pdf", "--solution").stderr
