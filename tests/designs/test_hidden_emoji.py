"""An emoji that a solution draws."""

import numpy as np
import oracles
import pytest
from scipy import ndimage

import hedgerow

pytestmark = pytest.mark.kernels


def shaded(maze):
    cells = np.zeros((maze.height, maze.width), bool)
    columns, rows = np.array(list(maze.solve())).T
    cells[rows, columns] = True
    return cells


def holes_in(cells):
    """The middles of the holes that are more than a few missed cells, as shares of the maze."""
    holes, count = ndimage.label(ndimage.binary_fill_holes(cells) & ~cells)
    found = (np.argwhere(holes == hole + 1) for hole in range(count))
    return [(hole.mean(axis=0) + 0.5) / cells.shape for hole in found if len(hole) > 8]


@pytest.mark.thorough
@pytest.mark.parametrize("emoji", ["😀", "💀", "🐸", "🐻"])
def test_a_face_has_two_eyes(emoji):
    maze = hedgerow.generate(reveal=emoji, seed=1)
    oracles.assert_perfect(maze)
    holes = holes_in(shaded(maze))
    left, right = [one for one in holes if one[1] < 0.42], [one for one in holes if one[1] > 0.58]
    assert any(np.allclose((y, 1 - x), other, atol=0.04) for y, x in left for other in right)
    assert hedgerow.from_recipe(maze.recipe) == maze


def test_a_cake_has_three_candles_and_two_layers():
    cells = shaded(hedgerow.generate(reveal="🎂", seed=1))
    assert ndimage.label(cells[len(cells) * 3 // 10])[1] == 3
    icing, base = cells[36:41, 10:-10], cells[-11:-7, 14:-14]
    assert icing.mean() < 0.4 and base.mean() > 0.9


def test_a_dog_has_solid_ears_and_a_light_brow():
    cells = shaded(hedgerow.generate(reveal="🐶", seed=1))
    ear, brow, other_ear = cells[8:14, 6:12], cells[8:14, 24:30], cells[8:14, -12:-6]
    assert min(ear.mean(), other_ear.mean()) > 0.9 and brow.mean() < 0.2


def test_a_small_emoji_is_solid():
    assert not holes_in(shaded(hedgerow.generate(26, 26, reveal="😀", seed=1)))


def test_an_emoji_of_the_usual_size_fits_a_page():
    assert hedgerow.generate(reveal="😀", seed=1).render("pdf")
