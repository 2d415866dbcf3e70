"""A figure that is too fine gets a wider maze, or a refusal with a width that works."""

import re

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import hedgerow
from hedgerow.generation import recipe

GRIDS = ("square", "hex", "triangle", "polar", "octagon", "organic", "contour")


def refusal_of(**options):
    with pytest.raises(hedgerow.MazeError) as caught:
        hedgerow.generate(**options)
    return caught.value


@pytest.mark.thorough
@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("shape", ["🦕", "🌙"])
def test_hidden_words_find_room_in_an_outline_whose_middle_is_empty(shape, grid):
    maze = hedgerow.generate(shape=shape, grid=grid, reveal="HI", seed=1)
    assert hedgerow.from_recipe(maze.recipe) == maze


@pytest.mark.parametrize("grid", ["square", "organic"])
def test_a_picture_keeps_its_proportion_in_an_outline_that_would_cut_it(grid):
    outline = np.ones((60, 60), bool)
    outline[:40, 20:] = False
    band = np.ones((10, 40), bool)
    made_by = recipe.resolve({"mask": outline, "reveal_mask": band, "grid": grid, "width": 60})
    centres = made_by.grid.geometry.centres(np.flatnonzero(made_by.design._cells()))
    wide, high = np.ptp(centres, axis=0)
    assert 3.5 < wide / high < 4.8 and wide > 50 and centres[:, 1].min() > 40


def test_a_picture_in_thin_lines_gets_a_wider_maze():
    cross = ndimage.binary_dilation(np.eye(400, dtype=bool) | np.eye(400, dtype=bool)[::-1])
    picture = Image.fromarray(~cross).convert("L")
    assert "too fine" in str(refusal_of(mask=picture, width=40))
    assert hedgerow.generate(mask=picture, seed=1).width > 40


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "options",
    [
        {"reveal": "HI", "width": 6},
        {"reveal": "HI", "shape": "🦕", "width": 12},
        {"text": "Anna", "width": 2},
        {"text": "A\\nB\\nC", "height": 2},
    ],
    ids=str,
)
def test_the_width_that_a_refusal_advises_works(options, grid):
    options = options | {"grid": grid, "seed": 1}
    width = int(re.search(r"width of (\d+)", str(refusal_of(**options)))[1])
    assert width < 100
    assert hedgerow.generate(**options | {"width": width, "height": None}).width == width


@pytest.mark.parametrize(
    "options, option, words",
    [
        ({"shape": "🦕", "wrap": "cylinder"}, "wrap", "this shape does not meet"),
        ({"text": "\N{ZERO WIDTH SPACE}"}, "text", "the text is empty"),
        ({"reveal": "\N{ZERO WIDTH SPACE}"}, "reveal", "the reveal is empty"),
        ({"reveal_mask": np.zeros((4, 4), bool)}, "reveal_mask", "the reveal_mask is empty"),
        ({"reveal": "HI", "grid": "octagon", "width": 14, "seed": 1}, "reveal", "one path"),
    ],
)
def test_a_refusal_names_the_option_that_was_given(options, option, words):
    refusal = refusal_of(**options)
    assert refusal.option == option and words in str(refusal)
