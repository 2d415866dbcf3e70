"""Batches and endless streams."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import oracles
import pytest

import hedgerow
from hedgerow.grids import Square

kernels = pytest.mark.kernels


@kernels
@pytest.mark.parametrize(
    "options",
    [{"algorithm": name} for name in oracles.ALGORITHMS]
    + [{"grid": grid, "endpoints": "random", "loops": 0.5} for grid in oracles.GRIDS]
    + [{"shape": "heart", "rooms": 1, "room_size": 2}, {"difficulty": "hard"}, {"start": (1, 1)}],
    ids=str,
)
def test_every_maze_is_the_one_that_its_recipe_gives(options):
    batch = hedgerow.generate_batch(12, 7, seed=1, **options)
    assert len(set(batch)) == 12
    for index, maze in enumerate(batch):
        assert hedgerow.from_recipe(maze.recipe) == maze
        assert np.array_equal(batch.solution(index), maze.solve())
        oracles.assert_shortest(maze, batch.solution(index), maze.start, maze.finish)
        assert hedgerow.generate_batch(1, 7, seed=1, first=index, **options)[0] == maze


@kernels
def test_workers_do_not_change_the_result():
    one, several = (hedgerow.generate_batch(20_000, 10, seed=0, workers=n) for n in (1, 3))
    for name in ("cells", "starts", "finishes", "solutions", "offsets"):
        assert np.array_equal(getattr(one, name), getattr(several, name))


def test_views():
    batch = hedgerow.generate_batch(5, 6, 4, seed=1, loops=0.3)
    for index, maze in enumerate(batch):
        assert np.array_equal(batch.tiles()[index], maze.to_array())
        graph, (down, right) = oracles.ways(maze), batch.connection_lists()[index]
        rows = batch.maze_map(index)
        for x, y in graph:
            assert (down[y, x], right[y, x]) == (
                (x, y + 1) in graph[x, y],
                (x + 1, y) in graph[x, y],
            )
            assert (rows[2 * y + 2][2 * x + 1], rows[2 * y + 1][2 * x + 2]) == (
                not down[y, x],
                not right[y, x],
            )
            assert rows[2 * y + 1][2 * x + 1] == {maze.start: "r", maze.finish: "g"}.get((x, y), 0)


def test_a_batch_too_large_for_memory_is_refused():
    with pytest.raises(hedgerow.MazeError, match="memory"):
        hedgerow.generate_batch(2_000_000_000, 1000)


@kernels
@pytest.mark.parametrize("width, height", [(1, 1), (1, 9), (9, 1), (200, 700), (70_000, 3)])
def test_a_stream_is_the_same_maze(width, height):
    tiles = hedgerow.generate(width, height, algorithm="eller", seed=4).to_array() == 0
    sides = (
        tiles[:-1:2, 1::2] + 2 * tiles[1::2, 2::2] + 4 * tiles[2::2, 1::2] + 8 * tiles[1::2, :-1:2]
    )
    assert np.array_equal(list(hedgerow.stream_rows(width, height, seed=4)), sides)
    endless = np.array(list(islice(hedgerow.stream_rows(width, seed=4), height)))
    assert np.array_equal(endless[:-1], sides[:-1])


@pytest.mark.thorough
@pytest.mark.parametrize("format", ["box", "ascii", "blocks"])
def test_streamed_text_is_the_same_text(run, format):
    arguments = ("generate", "300x500", "--algorithm", "eller", "--seed", 4, "--format", format)
    assert run(*arguments, "--stream").stdout == run(*arguments).stdout


def test_a_stream_ends_quietly_when_its_reader_does():
    command = [
        sys.executable,
        "-m",
        "hedgerow",
        "generate",
        "200x10000000000",
        "--algorithm",
        "eller",
        "--stream",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().decode().startswith("┌──")
        process.stdout.close()
        assert process.wait(30) == 0
        assert len(process.stderr.read().splitlines()) == 1  # the recipe


def test_two_threads_lay_out_grids_without_waiting_for_each_other():
    """On Python 3.11, masked grids in two threads could wait for each other for ever."""
    meeting = threading.Barrier(2, timeout=3)

    class Meeting(Square):
        def lay_topology(self):
            meeting.wait()
            return super().lay_topology()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda n: Meeting(n, 1).topology.shape, (2, 3))) == [(1, 2), (1, 3)]
