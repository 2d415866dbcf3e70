"""Options from different corners, together; and what people type for them."""

import io
from pathlib import Path

import httpx
import numpy as np
import pypdfium2
import pytest
from PIL import Image

import hedgerow

MAZE = hedgerow.generate(8, seed=1, endpoints="corners")


def lightest(picture):
    return np.asarray(picture.convert("L")).max()


@pytest.mark.parametrize("format", ["png", "gif"])
@pytest.mark.parametrize("dark", [{"background": "black"}, {"background": "navy", "cell_size": 2}])
def test_walls_show_on_a_dark_ground(format, dark):
    picture = Image.open(io.BytesIO(hedgerow.generate(8, seed=1).render(format, **dark)))
    picture.seek(getattr(picture, "n_frames", 1) - 1)
    assert lightest(picture) > 170


def white_pixels(maze, **look):
    picture = Image.open(io.BytesIO(maze.render("png", instruction="none", **look)))
    return np.asarray(picture.convert("RGB")).min(axis=2) > 240


def test_items_stand_out_from_shades():
    maze = hedgerow.generate(8, keys=2, seed=1)
    cell = 40
    is_white = white_pixels(maze, shade=True, cell_size=cell)
    margin = (is_white.shape[1] - maze.width * cell) // 2
    for x, y in (np.multiply(item.position, cell) + margin for item in maze.items):
        assert is_white[y : y + cell, x : x + cell].mean() > 0.1


def test_a_route_stands_out_from_art():
    maze = hedgerow.generate(8, picture="🍊", grid="square", seed=1)
    route, cell = maze.solve(), 40
    edging = white_pixels(maze, route=route, cell_size=cell) & ~white_pixels(maze, cell_size=cell)
    assert edging.sum() > cell * len(route)


def test_a_dark_book_shows_its_marks_and_answers():
    dark = {"background": "black", "wall_color": "#404040", "format": "png"}
    hedgerow.make_book("dark", count=1, level="beginner", seed=1, **dark)
    puzzle, answer = (
        (np.asarray(Image.open(f"dark/{name}-001.png").convert("L")) > 200).mean()
        for name in ("puzzle", "solution")
    )
    assert 0 < puzzle < answer / 2 < 0.2


def test_a_cover_keeps_a_hidden_picture_hidden():
    hedgerow.make_book("b.pdf", reveal="A", seed=1, cover="c.pdf")
    pixels = np.asarray(pypdfium2.PdfDocument("c.pdf")[0].render().to_pil().convert("RGB"))
    assert (pixels == (0xF0, 0x54, 0x2D)).all(axis=2).mean() < 0.001  # only the finish is orange


@pytest.mark.parametrize("kind", [{"floors": 2}, {"weave": 1}, {"wrap": "cylinder"}], ids=str)
def test_our_pdf_of_a_maze_that_is_not_flat_opens_whole(kind):
    maze = hedgerow.generate(8, seed=2, **kind)
    maze.save("m.pdf", solution=True)
    assert hedgerow.load("m.pdf") == maze.with_endpoints()


def test_stairs_cannot_be_taken_for_a_trail_s_letters():
    maze = hedgerow.generate(12, floors=2, seed=1)
    stairs = maze.render("svg", trail="ABC").decode().partition('id="label-ground.stairs"')[2]
    assert ">1</text>" in stairs.partition("</g>")[0]


@pytest.mark.parametrize("split", ["80,20", "80:20"])
def test_shares_with_no_names_are_no_split(split):
    with pytest.raises(hedgerow.MazeError, match="train:"):
        hedgerow.make_dataset("set", "6", count=100, split=split)


def test_values_as_people_type_them():
    typed = hedgerow.generate(8, seed=1, algorithm="Hunt and Kill", start="(0, 0)", finish="[7,7]")
    assert (typed.start, typed.finish) == ((0, 0), (7, 7))
    assert np.array_equal(typed.passages(), MAZE.passages())
    assert MAZE.render("plotter", cell_mm="6 mm") == MAZE.render("plotter", cell_mm=6)
    assert MAZE.check(f"**{MAZE.solve().tolist()}**").optimal


def test_another_format_s_option_names_that_format(run):
    assert "laser" in run("generate", 8, "--ball-mm", 6, "-o", "m.svg", status=2).stderr
    with pytest.raises(hedgerow.MazeError, match="laser"):
        MAZE.render("svg", ball_mm=6)


@pytest.mark.parametrize("name", ["m.tmx", "m.tmj"])
def test_a_tiled_map_is_named_as_one(name):
    MAZE.save(Path(name))
    with pytest.raises(hedgerow.MazeError, match="a Tiled map"):
        hedgerow.load(name)


def test_a_german_status_keeps_its_capitals(address):
    picture = Image.open(io.BytesIO(MAZE.render("png"))).convert("RGB")
    picture.paste("#1b1f24", (24, 120, picture.width - 24, 123))  # a wall right across
    picture.save(file := io.BytesIO(), "BMP")
    german = {"X-Hedgerow-Page": "de"}
    with httpx.Client(base_url=f"{address}api", headers=german, trust_env=False) as client:
        token = client.post("upload", content=file.getvalue()).json()["token"]
        reply = client.get("open", params={"file": token})
    assert reply.json()["status"].startswith("Kein Weg")
