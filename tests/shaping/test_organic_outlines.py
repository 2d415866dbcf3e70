"""An organic outline's pixels are not cells, and a hidden picture lies whole within it."""

import numpy as np
import pytest

import hedgerow
from hedgerow.generation.recipe import resolve
from hedgerow.grids.organic import pixels_for
from hedgerow.support import bit_codes, limits
from hedgerow.web.workers import CEILINGS


@pytest.mark.parametrize("outline", [{}, {"shape": "heart"}, {"shape": "🦕"}])
def test_an_outline_s_pixels_do_not_count_as_cells(outline):
    with limits.lowered({limits.CELLS: 500}):
        maze = hedgerow.generate(17, grid="organic", seed=1, **outline)
        assert hedgerow.from_recipe(maze.recipe) == maze
        with pytest.raises(hedgerow.MazeError, match="too many cells"):
            hedgerow.generate(30, grid="organic", **outline)


def test_the_server_takes_the_code_of_the_largest_outline():
    shape = pixels_for(limits.ORGANIC_CELLS.most // 250, 250)
    with limits.lowered(CEILINGS):
        assert bit_codes.decode(bit_codes.encode(np.ones(shape, bool))).shape == shape


def test_a_code_is_either_too_large_or_damaged():
    code = bit_codes.encode(np.ones((4000, 4000), bool))
    with limits.lowered(CEILINGS), pytest.raises(hedgerow.MazeError, match=r"^too many pixels"):
        hedgerow.generate(20, mask=code)
    with pytest.raises(hedgerow.MazeError, match=r"damaged or cut short$"):
        hedgerow.generate(20, mask=code[:-9])


def test_a_hole_does_not_crop_a_hidden_picture():
    frame = np.ones((90, 90), bool)
    frame[30:60, 30:60] = False
    options = {"grid": "organic", "width": 45, "mask": frame, "reveal_mask": np.ones((9, 9), bool)}
    recipe = resolve(options)
    cells = np.flatnonzero(bit_codes.decode(recipe.options()["reveal_mask"]))
    points = recipe.grid.geometry.centres(cells) / recipe.grid.geometry.extent
    # A whole square lies to one side of the hole, which takes the middle third.
    assert (points.max(axis=0) < 0.36).any() or (points.min(axis=0) > 0.64).any()
    assert np.ptp(points, axis=0).min() > 0.2


@pytest.mark.parametrize(
    ("size", "advice"),
    [
        ({"width": 8}, r"give a width of \d+$"),
        ({"width": 23, "height": 8}, "give no height$"),
        ({"width": 8, "height": 21}, r"give a width of \d+ and no height$"),
    ],
)
def test_advice_on_the_size_names_only_what_must_change(size, advice):
    with pytest.raises(hedgerow.MazeError, match=advice):
        hedgerow.generate(reveal="♥", seed=1, **size)
