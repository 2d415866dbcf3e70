"""No command replaces its input, a user's art, or one of its own results."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import on_posix
from PIL import Image

import hedgerow
from hedgerow.support import fonts


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "generate --mask cat.png -o cat.png",
        "generate --mask cat.png -o sub/../cat.png",
        "generate --mask link.png -o {here}/cat.png",
        "generate --mask ~/cat.png -o here/link.png",
        "generate --mask cat-tiles.png -o cat.tmx",
        "generate --text A --font font.ttf --format svg -o font.ttf",
        "solve m.txt -o m.txt",
        "solve - -o m.txt",
        "convert m.txt ./m.txt",
        "book --mask link.png,cat-tiles.png -o b.pdf --manifest cat.png",
        "book --layout worksheet -o s.pdf --key {here}/s.pdf",
        "book --layout worksheet -o s.pdf --manifest here/s-key.pdf",
        "generate -o lv.tmx -o lv-tiles.png",
        "generate -o a.svg -o here/a.svg",
    ],
)
@on_posix
def test_a_clash_is_refused_however_it_is_spelled(run, arguments):
    for name in ("cat.png", "cat-tiles.png"):
        Image.radial_gradient("L").save(name)
    hedgerow.generate(3).save("m.txt")
    Path("font.ttf").write_bytes(fonts.BOLD.read_bytes())
    Path("sub").mkdir()
    Path("here").symlink_to(".")
    Path("link.png").symlink_to("cat.png")
    before, at_home = contents(), os.environ | {"HOME": str(Path.cwd())}
    with Path("m.txt").open() as maze:
        done = run(*arguments.format(here=Path.cwd()).split(), status=2, stdin=maze, env=at_home)
    assert "is the input" in done.stderr or "written twice" in done.stderr
    assert contents() == before


def test_a_painted_tileset_is_kept(run):
    run("generate", 4, "-o", "level.tmx", "-o", "level.tmj")
    art = Image.open("level-tiles.png")
    art.putpixel((40, 9), (1, 2, 3))
    art.save("level-tiles.png")
    painted = Path("level-tiles.png").read_bytes()
    assert "kept level-tiles.png" in run("generate", 5, "-o", "level.tmx").stderr
    hedgerow.generate(6).save("level.tmj")
    with pytest.raises(hedgerow.MazeError, match="tile_size of 16"):
        hedgerow.generate(6).save("level.tmx", tile_size=32)
    assert Path("level-tiles.png").read_bytes() == painted
    assert 'width="11"' in Path("level.tmx").read_text()


def test_the_stock_tileset_follows_the_tile_size():
    for size in (16, 32):
        hedgerow.generate(4).save("level.tmx", tile_size=size)
        assert Image.open("level-tiles.png").size == (3 * size, 17 * size)


def test_a_file_that_only_has_the_key_s_name_is_kept():
    for _ in range(2):
        hedgerow.make_book("s.pdf", layout="worksheet", count=1)
    Path("s-key.pdf").write_text("mine")
    with pytest.raises(hedgerow.MazeError, match="would replace"):
        hedgerow.make_book("s.pdf", layout="worksheet", count=1)


@on_posix
def test_standard_output_by_name_appends():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        arguments = ["generate", "1", "--format", "blocks", "-o", "/dev/stdout"]
        subprocess.run([sys.executable, "-m", "hedgerow", *arguments], stdout=log, check=True)
    assert Path("log").read_text() == "earlier\n###\n# #\n###\n"
