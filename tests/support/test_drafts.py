"""What a file keeps when a draft takes its place."""

import stat
from pathlib import Path

import pytest
from conftest import on_posix

import hedgerow


@on_posix
@pytest.mark.parametrize("mode", [0o600, 0o664], ids=oct)
def test_a_replaced_file_keeps_its_permissions(mode):
    path, maze = Path("maze.json"), hedgerow.generate(4, seed=2)
    hedgerow.generate(4, seed=1).save(path)
    path.chmod(mode)
    maze.save(path)
    assert hedgerow.load(path) == maze
    assert stat.S_IMODE(path.stat().st_mode) == mode
