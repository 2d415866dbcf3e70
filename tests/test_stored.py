"""What each release stored still opens, and its seeds still give the same mazes."""

import hashlib
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import hedgerow

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())
of_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def digest(maze):
    facts = [maze.start, maze.finish, sorted(maze.passages().tolist())]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def stored(release, name):
    return json.loads((release / "expected.json").read_text())[name]


def test_recipes_that_are_new_since_the_last_release():
    expected = json.loads(Path(__file__).with_name("new_recipes.json").read_text())
    assert {text: digest(hedgerow.from_recipe(text)) for text in expected} == expected


@of_each_release
def test_recipes(release):
    expected = stored(release, "recipes")
    assert {text: digest(hedgerow.from_recipe(text)) for text in expected} == expected


@of_each_release
def test_a_batch_s_seeds(release):
    batch = hedgerow.generate_batch(1, 12, seed=1, first=99, endpoints="border")
    assert batch[0].recipe == stored(release, "chosen")["batch"]


@of_each_release
def test_files(release):
    for name, (recipe, expected) in stored(release, "files").items():
        maze = hedgerow.load(release / name)
        assert (maze.recipe, digest(maze)) == (recipe, expected)


@of_each_release
@pytest.mark.parametrize("seed", [1, None])
def test_a_data_set_resumes(release, seed):
    shutil.copytree(release / "dataset", "set")
    Path("set/train/part-00001.parquet").unlink()
    assert hedgerow.make_dataset("set", 5, count=12, shard_size=6, seed=seed)["complete"]
    assert pd.read_parquet("set/train").equals(pd.read_parquet(release / "dataset/train"))
