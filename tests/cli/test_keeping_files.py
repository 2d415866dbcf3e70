"""No command replaces its input, a user's art, or one of its own results."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import on_posix
from PIL import Image

import hedgerow
from hedgerow.support import drafts, files, fonts


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.thorough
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


@pytest.fixture
def shared_book():
    """Writes books/mine.toml. Its neighbours are private."""
    Path("books").mkdir()
    Path("private.txt").write_text("Secret\n")
    Path("private.pdf").write_text("taxes")
    Image.radial_gradient("L").save("private.png")

    def write(*lines):
        Path("books/mine.toml").write_text("\n".join(("count = 1", "seed = 1", *lines)))
        return "books/mine.toml"

    return write


@pytest.mark.parametrize(
    "line",
    [
        'manifest = "~/private.txt"',
        'output = "../private.pdf"',
        'cover = "{here}/new.pdf"',
        'layout = "worksheet"\nkey = "../private.txt"',
        'format = "png"\noutput = "../pictures"',
        'names = "../private.txt"',
        'Names = "up/private.txt"',
        'names = "bits:/../../private.txt"',
        'font = "../private.txt"',
        'mask = "bits:1:1:x,../private.png"',
        'reveal-mask = ["link.png"]',
        '[[section]]\nstart_icon = "../private.png"',
        'manifest = "dangling.json"',
    ],
)
@on_posix
def test_a_book_s_file_reaches_only_its_own_folder(shared_book, monkeypatch, line):
    source = shared_book(line.replace("{here}", str(Path.cwd())))
    Path("books/up").symlink_to("..")
    Path("books/link.png").symlink_to("../private.png")
    Path("books/dangling.json").symlink_to("../new.json")
    Path("books/bits:").mkdir()
    monkeypatch.setenv("HOME", str(Path.cwd()))
    before = contents()
    with pytest.raises(hedgerow.MazeError, match="outside the book's folder"):
        hedgerow.make_book(source=source)
    assert contents() == before and not Path("books/mine.pdf").exists()


@pytest.mark.parametrize("line", ['manifest = ".profile"', 'names = ".ssh/key"'])
def test_a_book_s_file_does_not_reach_hidden_files(shared_book, line):
    with pytest.raises(hedgerow.MazeError, match="is hidden"):
        hedgerow.make_book(source=shared_book(line))


def test_the_user_s_own_paths_are_free(shared_book):
    source = shared_book('output = "../a.pdf"', 'names = "../private.txt"', 'grid = "square"')
    made = hedgerow.make_book("private.pdf", source=source, names="private.txt")
    assert made["puzzles"][0]["text"] == "Secret" and not Path("a.pdf").exists()
    assert Path("private.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "lines, name",
    [
        ((), "mine.pdf"),
        (('manifest = "notes.txt"',), "notes.txt"),
        (('cover = "c.pdf"',), "c.pdf"),
        (('layout = "worksheet"',), "mine-key.pdf"),
        (('format = "png"', 'output = "."'), "puzzle-001.png"),
        (('format = "svg"', 'output = "."'), "solution-001.svg"),
    ],
)
def test_an_unnamed_file_is_replaced_only_as_its_job_wrote_it(shared_book, lines, name):
    path = Path("books", name)
    hedgerow.make_book(source=(source := shared_book(*lines)))
    first = path.read_bytes()
    hedgerow.make_book(source=source, seed=2)
    assert path.read_bytes() != first
    for data in (first + b" ", b"mine"):
        path.write_bytes(data)
        with pytest.raises(hedgerow.MazeError, match=f"would replace .*{name}"):
            hedgerow.make_book(source=source)
        assert path.read_bytes() == data


def test_one_book_s_file_does_not_replace_another_s_pdf(shared_book):
    hedgerow.make_book(source=(source := shared_book('output = "book.pdf"')))
    other = shutil.copy(source, "books/other.toml")
    with pytest.raises(hedgerow.MazeError, match="would replace"):
        hedgerow.make_book(source=other)
    hedgerow.make_book("books/book.pdf", source=other)
    assert hedgerow.make_book(source=other)


def test_a_key_does_not_replace_our_other_files():
    hedgerow.generate(4).save("a-key.pdf")
    hedgerow.make_book("b-key.pdf", layout="worksheet", count=1, key="c-key.pdf")
    for name in "abc":
        with pytest.raises(hedgerow.MazeError, match=f"would replace {name}-key.pdf"):
            hedgerow.make_book(f"{name}.pdf", layout="worksheet", count=1)


def test_files_with_no_number_are_told_apart(monkeypatch):
    def on_a_network_drive(*given, real=os.stat, **named):
        mode, _, *rest = real(*given, **named)
        return os.stat_result((mode, 0, *rest))

    for name in "ab":
        Path(name).touch()
    monkeypatch.setattr(os, "stat", on_a_network_drive)
    files.check_targets([Path("a")], ["b"])
    with pytest.raises(hedgerow.MazeError, match="is the input"):
        files.check_targets([Path("a")], ["./a"])


def write_three(monkeypatch, before_rename):
    """Replace three files, and return what the folder then holds."""
    for name in "abc":
        Path(name).write_text("old")
    renames = itertools.count()

    def replace(source, target, real=Path.replace):
        before_rename(next(renames))
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises((KeyboardInterrupt, hedgerow.MazeError)):
        drafts.write_all({Path(name): b"new" for name in "abc"})
    return list(contents().values())


@pytest.mark.parametrize("moment", range(6))
def test_a_failed_rename_brings_the_old_files_back(monkeypatch, moment):
    def fail(rename):
        assert len({Path(n).read_text() for n in "abc" if Path(n).exists()}) < 2  # for a kill
        if rename == moment:
            raise PermissionError(13, "It is open elsewhere")

    assert write_three(monkeypatch, fail) == [b"old"] * 3


def test_ctrl_c_waits_for_the_renames(monkeypatch):
    assert write_three(monkeypatch, lambda _: signal.raise_signal(signal.SIGINT)) == [b"new"] * 3


def test_a_rerun_clears_a_killed_run_s_drafts_and_no_others():
    script = "from hedgerow.support import drafts; import pathlib\n"
    script += "with drafts.writing(pathlib.Path('a')): print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as writer:
        writer.stdout.readline()
        hedgerow.generate(3).save("m.txt")
        assert len(contents()) == 2
        writer.kill()
    hedgerow.generate(3).save("m.txt")
    assert list(contents()) == [Path("m.txt")]
