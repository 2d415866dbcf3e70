import numpy as np
import pytest
from scipy import ndimage

from hedgerow.support import morphology

NOISE = np.random.default_rng(1).integers(0, 256, (37, 50), np.uint8)


@pytest.mark.parametrize("reach", [0, 1, 2, 5, 60])
def test_squares_agree_with_scipy(reach):
    side = 2 * reach + 1
    expected = ndimage.maximum_filter(NOISE, side, mode="nearest")
    assert np.array_equal(morphology.spread(NOISE, reach, np.maximum), expected)
    expected = ndimage.grey_closing(NOISE, side, mode="nearest")
    assert np.array_equal(morphology.closed(NOISE, reach), expected)


@pytest.mark.parametrize("reach", [0, 1, 1.5, 4.3, 7, 45])
def test_discs_agree_with_distances(reach):
    dots = NOISE == 7
    near = ndimage.distance_transform_edt(~dots) <= reach
    assert np.array_equal(morphology.grown(dots, reach), near)
    deep = ndimage.distance_transform_edt(np.pad(~dots, 1))[1:-1, 1:-1] > reach
    assert np.array_equal(morphology.shrunk(~dots, reach), deep)
