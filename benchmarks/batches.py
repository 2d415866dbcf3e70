"""Batches are of solved 10×10 backtracker mazes; the peer is maze-dataset's `gen_dfs` with its own
solver. The data set is `hedgerow dataset 10x10 --count N --split train:90,test:10 --workers 2`,
and the stream is `hedgerow generate 200xN --algorithm eller --stream`."""

from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
from maze_dataset import LatticeMazeGenerators, SolvedMaze
from maze_dataset.tokenization import MazeTokenizer, TokenizationMode

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Cost, Row, at_least, at_most, command, medians

TITLE = "Batches, data sets and streams"
COLUMNS = TARGET_COLUMNS
OURS, EXAMPLES, THEIRS = 200_000, 50_000, 200
_TOKENIZER = MazeTokenizer(tokenization_mode=TokenizationMode.AOTP_UT_uniform, max_grid_size=10)


def rows() -> Iterator[Row]:
    _require_alike()
    one, two, peer = medians(partial(_batch, 1), partial(_batch, 2), _maze_dataset)
    name = f"One core, {OURS / one:,.0f} a second, over maze-dataset's {THEIRS / peer:,.0f}"
    yield name, *at_least(OURS / one / (THEIRS / peer), 500)
    for name, ours, theirs, target in (
        ("Solved, with random endpoints", len, lambda maze: None, 1200),
        ("Pictures with targets", _pictures, _their_pictures, 100),
        ("Tokens", _tokens, lambda maze: maze.as_tokens(_TOKENIZER), 100),
    ):
        mine, peers = medians(partial(_examples, ours), partial(_maze_dataset, then=theirs))
        rates = EXAMPLES / mine, THEIRS / peers
        yield (
            f"{name}: {rates[0]:,.0f} a second, over {rates[1]:,.0f}",
            *at_least(rates[0] / rates[1], target),
        )
    yield "Two threads over one", *at_least(one / two, 1.7)
    million, more = _dataset(10**6), _dataset(10**7)
    yield "A million rows: time", *at_most(million.seconds, 20, " s")
    yield "A million rows: memory", *at_most(million.megabytes, 500, " MB")
    yield "Ten million over a million: time", *at_most(more.seconds / million.seconds, 12)
    yield "Ten million rows: memory", f"{more.megabytes:.0f} MB", ""
    few, many = (
        command("generate", f"200x{height}", "--algorithm", "eller", "--stream").megabytes
        for height in (10**4, 10**7)
    )
    yield (
        f"Stream memory: {many:.0f} MB for 10⁷ rows over {few:.0f} for 10⁴",
        *at_most(many / few, 1.1),
    )


def _batch(workers: int, seed: int) -> None:
    hedgerow.generate_batch(OURS, 10, algorithm="backtracker", seed=seed, workers=workers)


def _examples(then: Callable[[hedgerow.Batch], object], seed: int) -> None:
    options = {"algorithm": "backtracker", "endpoints": "random", "seed": seed, "workers": 1}
    then(hedgerow.generate_batch(EXAMPLES, 10, **options))


def _pictures(batch: hedgerow.Batch) -> object:
    return batch.images(), batch.targets()


def _their_pictures(maze: SolvedMaze) -> object:
    return maze.as_pixels(show_solution=False), maze.as_pixels()


def _tokens(batch: hedgerow.Batch) -> None:
    for index in range(len(batch)):
        batch.tokens(index)


def _require_alike() -> None:
    """maze-dataset's own parser reads our tokens as our maze, and draws our picture of it."""
    batch = hedgerow.generate_batch(50, 10, seed=1, endpoints="random")
    for index, (picture, target) in enumerate(zip(batch.images(), batch.targets(), strict=True)):
        maze = SolvedMaze.from_tokens(batch.tokens(index), _TOKENIZER)
        assert np.array_equal(maze.connection_list, batch.connection_lists()[index])
        assert np.array_equal(maze.solution[:, ::-1], batch.solution(index))
        is_alike = (maze.as_pixels() == picture).all(axis=2)
        assert np.array_equal(
            ~is_alike, target & picture.all(axis=2)
        )  # theirs has the path in blue


def _maze_dataset(seed: int, then: Callable[[SolvedMaze], object] = id) -> None:
    for _ in range(THEIRS):
        maze = LatticeMazeGenerators.gen_dfs(np.array((10, 10)))
        then(SolvedMaze.from_lattice_maze(maze, maze.generate_random_path()))


def _dataset(count: int) -> Cost:
    with TemporaryDirectory() as folder:
        options = ("--split", "train:90,test:10", "--seed", 1, "--workers", 2, "-o", folder)
        return command("dataset", "10x10", "--count", count, *options)
