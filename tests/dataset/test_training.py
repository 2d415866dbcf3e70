"""Batches and data sets as a model takes them, and the judging of its answers."""

import io
import re
from itertools import pairwise

import datasets
import numpy as np
import oracles
import pandas as pd
import pytest
from PIL import Image

import hedgerow

BATCH = hedgerow.generate_batch(40, 6, 4, seed=1, endpoints="random")
LETTERS = {(0, -1): "U", (1, 0): "R", (0, 1): "D", (-1, 0): "L"}
COLOURS = {"#": (0, 0, 0), " ": (255, 255, 255), "S": (0, 255, 0), "E": (255, 0, 0)}


def text_of(maze):
    tiles = np.full((2 * maze.height + 1, 2 * maze.width + 1), "#")
    for pair in maze.passages().tolist():
        (y1, x1), (y2, x2) = (divmod(cell, maze.width) for cell in pair)
        tiles[2 * y1 + 1 : 2 * y2 + 2, 2 * x1 + 1 : 2 * x2 + 2] = " "
    for (x, y), mark in ((maze.start, "S"), (maze.finish, "E")):
        tiles[2 * y + 1, 2 * x + 1] = mark
    return "\n".join(map("".join, tiles))


def picture_of(maze):
    return np.array([[COLOURS[tile] for tile in row] for row in text_of(maze).split("\n")])


def moves_of(maze):
    return "".join(LETTERS[tuple(step)] for step in np.diff(maze.solve(), axis=0).tolist())


def test_pictures_and_targets():
    for maze, picture, target in zip(BATCH, BATCH.images(), BATCH.targets(), strict=True):
        assert np.array_equal(picture, picture_of(maze))
        path = maze.solve()
        on_it = {*map(tuple, 2 * path + 1), *(tuple(a + b + 1) for a, b in pairwise(path))}
        assert set(map(tuple, np.argwhere(target)[:, ::-1])) == on_it


def test_tokens_spell_the_maze():
    for index, maze in enumerate(BATCH):
        sections = re.findall(r"<(\w+)_START> (.*?) <\1_END>", " ".join(BATCH.tokens(index)))
        cells = {
            n: [6 * int(y) + int(x) for y, x in re.findall(r"(\d),(\d)", s)] for n, s in sections
        }
        assert sorted(np.reshape(cells["ADJLIST"], (-1, 2)).tolist()) == sorted(
            maze.passages().tolist()
        )
        assert cells["PATH"] == (maze.solve() @ (1, 6)).tolist()
        assert cells["ORIGIN"] + cells["TARGET"] == [cells["PATH"][0], cells["PATH"][-1]]
        assert maze.check(BATCH.tokens(index)).optimal


@pytest.mark.parametrize(
    "index", [np.s_[5:9], np.s_[::-7], np.s_[3:3], [7, -1], np.arange(40) > 30]
)
def test_a_batch_slices(index):
    part, places = BATCH[index], np.arange(40)[index]
    assert list(part) == [BATCH[place] for place in places]
    assert np.array_equal(part.targets(), BATCH.targets()[places])
    assert np.array_equal(part.images(), BATCH.images()[places])


def test_columns_and_a_larger_test_split(run):
    sizes, columns = "5x4,6x6,test:9x7", "moves,Image,text,tokens"
    run(
        "dataset",
        sizes,
        "--count",
        60,
        "--split",
        "train:2,test:1",
        "--columns",
        columns,
        "-o",
        "set",
    )
    loaded = datasets.load_dataset("set", cache_dir="cache")
    assert [set(loaded[name]["width"]) for name in ("train", "test")] == [{5, 6}, {9}]
    for row in (*loaded["train"], *loaded["test"]):
        maze, picture = hedgerow.from_recipe(row["recipe"]), np.asarray(row["image"])
        assert (row["text"], row["moves"]) == (text_of(maze), moves_of(maze))
        own = picture_of(maze)
        assert picture.shape == (15, 19, 3) and picture.sum() == own.sum()
        assert np.array_equal(picture[: len(own), : own.shape[1]], own)
        assert len(row["tokens"]) == 4 * (maze.cell_count - 1) + len(maze.solve()) + 10
        assert maze.check(row["tokens"]).optimal


def test_a_set_with_sizes_of_its_own_resumes(tmp_path):
    options = {"count": 90, "split": "a:2,b:1", "shard_size": 30, "seed": 1, "columns": "image"}
    hedgerow.make_dataset("set", {"a": 4, "b": "4,5"}, **options)
    before = pd.read_parquet("set/b")
    (tmp_path / "set/b/part-00001.parquet").unlink()
    hedgerow.make_dataset("set", {"a": 4, "b": "4,5"}, **options)
    assert pd.read_parquet("set/b").recipe.tolist() == before.recipe.tolist()
    assert not set(before.fingerprint) & set(pd.read_parquet("set/a").fingerprint)
    assert Image.open(io.BytesIO(before.image[0]["bytes"])).size == (11, 11)


def alike(maze):
    pairs = maze.passages()
    pairs = pairs if maze.width == 3 else pairs % 4 * 3 + pairs // 4  # transposed
    return oracles.turned_and_mirrored(3, 4, pairs.tolist())


def test_another_set_s_mazes_are_kept_out():
    options = {"algorithm": "wilson", "seed": 1}
    hedgerow.make_dataset("first", "3x4", count=400, **options)
    hedgerow.make_dataset("second", "4x3", count=150, exclude="first", **options)
    first, second = (
        {alike(hedgerow.from_recipe(one)) for one in pd.read_parquet(f"{name}/train").recipe}
        for name in ("first", "second")
    )
    assert len(second) == 150 and not first & second
    for more, message in (
        ({"exclude": "first"}, "besides those"),
        ({"exclude": "."}, "not a data set"),
    ):
        with pytest.raises(hedgerow.MazeError, match=message):
            hedgerow.make_dataset("third", "4x3", count=400, **options | more)


def test_extra_columns_leave_rows_of_mixed_sizes_in_their_order():
    options = {"count": 30, "seed": 1, "workers": 1}
    hedgerow.make_dataset("plain", "4,5,6", **options)
    hedgerow.make_dataset("more", "4,5,6", columns="moves", **options)
    plain, more = (pd.read_parquet(f"{name}/train") for name in ("plain", "more"))
    assert not plain.width.is_monotonic_increasing
    assert more.recipe.tolist() == plain.recipe.tolist()
    assert more.moves.tolist() == [moves_of(hedgerow.from_recipe(one)) for one in plain.recipe]
