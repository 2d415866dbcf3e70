"""Arrays that are not one plain table of numbers."""

import io

import numpy as np
import pytest
from PIL import Image

import hedgerow


@pytest.mark.parametrize(
    "kind",
    [{}, {"wrap": "cylinder"}, {"wrap": "torus"}, {"shape": "circle"}, {"rooms": 1}],
    ids=str,
)
def test_floors_are_read_back(kind):
    for seed in range(3):
        maze = hedgerow.generate(10, 9, floors=3, seed=seed, **kind)
        assert hedgerow.load(maze.to_array()) == maze


def test_the_doors_of_floors_are_their_ends():
    maze = hedgerow.generate(6, floors=2, seed=1, endpoints="across")
    read = hedgerow.load(maze.to_array())
    assert {read.start, read.finish} == {maze.start, maze.finish}


def test_a_stair_that_leads_nowhere_is_refused():
    tiles = hedgerow.generate(6, floors=2, seed=1).to_array()
    with pytest.raises(hedgerow.MazeError, match="not laid out"):
        hedgerow.load(np.where(tiles == 6, 0, tiles))


def test_an_image_and_a_batch_of_one():
    batch = hedgerow.generate_batch(1, 6, 5, seed=1, endpoints="corners")
    for array in (batch.images()[0], batch.images() / 255, batch.tiles()):
        assert hedgerow.load(array) == batch[0]


def test_a_saved_array_of_characters():
    np.save(file := io.BytesIO(), [list(row) for row in ("#####", "#S E#", "#####")])
    assert hedgerow.load(io.BytesIO(file.getvalue())).solve_in_source()["steps"] == 2


def test_a_string_of_lines_and_a_pillow_image():
    assert hedgerow.load("\n#####\n#S E#\n#####\n").solve_in_source()["steps"] == 2
    maze = hedgerow.generate(7, 5, seed=1, endpoints="corners")
    picture = Image.fromarray(np.kron(maze.to_array() == 0, np.ones((6, 6), bool)))
    read = hedgerow.load(picture.convert("CMYK"))
    assert read.passages().tolist() == maze.passages().tolist()


def test_a_3mf_model_is_named():
    with pytest.raises(hedgerow.MazeError, match="3MF model"):
        hedgerow.load(io.BytesIO(hedgerow.generate(3).render("3mf")))
