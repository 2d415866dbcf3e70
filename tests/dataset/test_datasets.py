import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import datasets
import distributed
import oracles
import pandas as pd
import pytest
from conftest import on_posix

import hedgerow

ORDER = {"count": 60_000, "split": "train:90,test:10", "seed": 1, "shard_size": 2000}
FLAGS = [f"--{name.replace('_', '-')}={value}" for name, value in ORDER.items()]


def contents(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes()
        for p in Path(folder).rglob("*")
        if p.is_file() and p.suffix != ".lock"
    }


def passages_of(row):
    east = [(cell, cell + 1) for cell, sides in enumerate(row.cells) if sides & 2]
    return east + [(cell, cell + row.width) for cell, sides in enumerate(row.cells) if sides & 4]


def start(*arguments):
    command = [
        sys.executable,
        "-m",
        "hedgerow",
        "dataset",
        "20x20",
        *FLAGS,
        "-o",
        "set",
        *arguments,
    ]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    while not Path("set/test/part-00002.parquet").exists():
        assert process.poll() is None
        time.sleep(0.005)
    return process


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    hedgerow.make_dataset(folder, "20x20", workers=1, **ORDER)
    return contents(folder)


def test_rows_are_true_to_their_recipes():
    options = {
        "algorithm": "wilson,prim",
        "endpoints": "random",
        "min_solution": 4,
        "max_solution": 9,
    }
    manifest = hedgerow.make_dataset(
        "set", "5x4,6x6", count=101, split="a:3,b:1,c:1", seed=1, **options
    )
    assert manifest["counts"] == {"a": 61, "b": 20, "c": 20}
    assert json.loads(Path("set/manifest.json").read_text()) == manifest
    for split, count in manifest["counts"].items():
        rows = pd.read_parquet(f"set/{split}")
        assert len(rows) == count
        assert set(rows.algorithm) == {"wilson", "prim"} and set(rows.width) == {5, 6}
        for row in rows.itertuples():
            maze = hedgerow.from_recipe(row.recipe)
            assert sorted(passages_of(row)) == sorted(map(tuple, maze.passages().tolist()))
            path = [divmod(cell, row.width)[::-1] for cell in row.solution.tolist()]
            oracles.assert_shortest(maze, path, maze.start, maze.finish)
            assert (row.start, row.finish) == (row.solution[0], row.solution[-1])
            assert 4 <= row.solution_length == len(path) - 1 <= 9


@pytest.mark.kernels
@pytest.mark.parametrize("size, count", [("3x3", 28), ("4x4", 3000), ("3x4,4x3", 500)])
def test_no_maze_comes_twice_even_turned(size, count):
    hedgerow.make_dataset(
        "set", size, count=count, algorithm="wilson", split="train:1,test:1", shard_size=400
    )
    rows = pd.concat(pd.read_parquet(f"set/{split}") for split in ("train", "test")).itertuples()
    assert (
        len({oracles.turned_and_mirrored(r.width, r.height, passages_of(r)) for r in rows}) == count
    )


def test_too_few_mazes_exist():
    with pytest.raises(hedgerow.MazeError, match="only 28 distinct"):
        hedgerow.make_dataset("set", 3, count=29, algorithm="wilson")
    assert not contents("set")
    hedgerow.make_dataset("set", 3, count=500, unique=False)
    assert len(pd.read_parquet("set/train")) == 500


def test_giving_up_keeps_the_finished_shards():
    with pytest.raises(hedgerow.MazeError, match=r"only 28 distinct.*keeps its 20 finished rows"):
        hedgerow.make_dataset("set", 3, count=40, algorithm="wilson", shard_size=10)
    assert len(pd.read_parquet("set/train")) == 20
    assert not json.loads(Path("set/manifest.json").read_text())["complete"]


def test_a_rare_filter_is_not_exhaustion():
    hedgerow.make_dataset("set", 10, count=6, min_solution=88, endpoints="border", seed=2)
    lengths = pd.read_parquet("set/train").solution_length
    assert len(lengths) == 6 and lengths.min() >= 88


def test_a_filter_that_nothing_passes(monkeypatch):
    monkeypatch.setattr("hedgerow.dataset.supply._THROUGH_FILTERS", (50_000, 10**9))
    with pytest.raises(hedgerow.MazeError, match="only 0 mazes that pass the filters"):
        hedgerow.make_dataset(
            "set", 5, count=6, min_solution=9, max_solution=9, endpoints="corners"
        )
    with pytest.raises(hedgerow.MazeError, match="no solution here has under 8"):
        hedgerow.make_dataset("set", 5, count=6, max_solution=7, endpoints="corners")


def test_by_default_the_finish_lies_any_way_from_the_start():
    hedgerow.make_dataset("set", 8, count=2000, seed=1)
    rows = pd.read_parquet("set/train")
    assert 0.45 < (rows.finish < rows.start).mean() < 0.55


@pytest.mark.parametrize("names", ["train ood test", "test_easy test_hard", "a b", "no 1 null"])
def test_hugging_face_sees_every_split_and_every_cell(names):
    split = {name: share for share, name in enumerate(names.split(), 1)}
    counts = hedgerow.make_dataset("set", 12, count=60, split=split, shape="circle")["counts"]
    loaded = datasets.load_dataset("set", cache_dir="cache").with_format("numpy")
    assert loaded.num_rows == counts
    for row in (rows[0] for rows in loaded.values()):
        digits = "".join(json.loads(hedgerow.from_recipe(row["recipe"]).render("json"))["cells"])
        assert row["cells"].tolist() == [int(digit, 16) for digit in digits.replace(".", "0")]


@pytest.mark.parametrize(
    "split", ["train:9,test-hard:1", "all", "a:1,A:1", "a b:1", "train:999,test:1"]
)
def test_split_names_that_would_not_load_are_refused(split):
    with pytest.raises(hedgerow.MazeError) as refusal:
        hedgerow.make_dataset("set", 5, count=10, split=split)
    assert refusal.value.option == "split" and not Path("set").exists()


def test_an_edited_card_is_kept():
    hedgerow.make_dataset("set", 5, count=10)
    Path("set/README.md").write_text("mine")
    hedgerow.make_dataset("set", 5, count=10)
    assert Path("set/README.md").read_text() == "mine"


@pytest.mark.parametrize("other", [[], ["--algorithm", "wilson"]])
@on_posix
@pytest.mark.thorough
def test_a_second_run_at_the_same_time_is_refused(expected, run, other):
    with start() as first:
        first.send_signal(signal.SIGSTOP)
        try:
            second = run("dataset", "20x20", *FLAGS, "-o", "set", *other, status=2)
        finally:
            first.send_signal(signal.SIGCONT)
    assert "another run" in second.stderr and contents("set") == expected


def test_no_more_mazes_are_made_than_the_set_needs():
    class Counting(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            self.tasks += 1
            return super().submit(*arguments)

    with Counting(2) as pool:
        hedgerow.make_dataset("set", 100, count=100, workers=256, executor=pool)
    assert pool.tasks == 1


@pytest.mark.thorough
def test_any_workers_and_any_executor(expected):
    hedgerow.make_dataset("threads", "20x20", workers=3, **ORDER)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        hedgerow.make_dataset("processes", "20x20", executor=pool, **ORDER)
    assert contents("threads") == contents("processes") == expected


@pytest.mark.thorough
def test_resuming_after_a_kill(expected, run):
    with start() as process:
        process.kill()
    assert not json.loads(Path("set/manifest.json").read_text())["complete"]
    run("dataset", "20x20", *FLAGS, "-o", "set")
    assert contents("set") == expected


@pytest.mark.thorough
def test_resuming_after_a_full_disk(expected, monkeypatch):
    room = iter(range(20))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(hedgerow.MazeError, match="No space left"):
            hedgerow.make_dataset("set", "20x20", **ORDER)
    hedgerow.make_dataset("set", "20x20", **ORDER)
    assert contents("set") == expected


def test_another_data_set_is_left_alone():
    hedgerow.make_dataset("set", 5, count=10, seed=1)
    before = contents("set")
    with pytest.raises(hedgerow.MazeError, match=r"different data set.*seed"):
        hedgerow.make_dataset("set", 5, count=10, seed=2)
    with pytest.raises(hedgerow.MazeError, match="something else"):
        hedgerow.make_dataset("set/train", 5, count=10)
    assert contents("set") == before


@on_posix
@pytest.mark.thorough
def test_dask_with_a_worker_killed_midway(expected):
    on_loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False},
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster:
        victim = cluster.workers[0].pid
        with start("--scheduler", cluster.scheduler_address) as process:
            os.kill(victim, signal.SIGKILL)
            assert process.poll() is None
            assert process.wait(90) == 0
    assert contents("set") == expected


def test_an_unfinished_set_cannot_be_excluded():
    """The mazes that it still lacks could not be kept out."""
    order = {"count": 30, "shard_size": 10, "seed": 1}
    hedgerow.make_dataset("first", 5, **order)
    Path("first/train/part-00002.parquet").unlink()
    with pytest.raises(hedgerow.MazeError, match="first lacks some of its rows") as refusal:
        hedgerow.make_dataset("second", 5, exclude="first", **order)
    assert refusal.value.option == "exclude" and not Path("second").exists()
    hedgerow.make_dataset("first", 5, **order)
    assert hedgerow.make_dataset("second", 5, exclude="first", **order)["complete"]


def test_a_set_that_lacks_only_its_smaller_split_cannot_be_excluded():
    hedgerow.make_dataset("first", 5, count=30, split="train:2,test:1", seed=1, workers=1)
    Path("first/test/part-00000.parquet").unlink()
    with pytest.raises(hedgerow.MazeError, match="first lacks some of its rows"):
        hedgerow.make_dataset("second", 5, count=5, exclude="first", seed=1, workers=1)
