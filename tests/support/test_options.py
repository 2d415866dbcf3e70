"""The values that each kind of option takes."""

import pytest

import hedgerow


@pytest.mark.parametrize("backwards", ["4-3", (4, 3)], ids=str)
def test_a_range_cannot_run_backwards(backwards):
    with pytest.raises(hedgerow.MazeError, match="must be a range such as") as refusal:
        hedgerow.generate(12, rooms=1, room_size=backwards, seed=1)
    assert refusal.value.option == "room_size"
