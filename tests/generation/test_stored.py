"""What each release stored still opens, and its seeds still give the same mazes."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pinned import RELEASES, changed, digest, stored

import hedgerow

of_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@of_each_release
def test_recipes(release):
    assert not changed(stored(release, "recipes"))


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
def test_a_json_file_is_saved_again_in_its_own_version(release):
    """A higher one would shut that release out, and a lower one would mislead an older release."""
    for path in (release / name for name in stored(release, "files") if name.endswith(".json")):
        saved = json.loads(hedgerow.load(path).render("json"))
        assert saved["version"] == json.loads(path.read_bytes())["version"], path.name


@of_each_release
@pytest.mark.parametrize("seed", [1, None])
def test_a_data_set_resumes(release, seed):
    shutil.copytree(release / "dataset", "set")
    Path("set/train/part-00001.parquet").unlink()
    assert hedgerow.make_dataset("set", 5, count=12, shard_size=6, seed=seed)["complete"]
    assert pd.read_parquet("set/train").equals(pd.read_parquet(release / "dataset/train"))
