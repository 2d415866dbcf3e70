"""Illustrated mazes, measured on what is drawn. The teddy is drawn here, so its parts are known."""

import io
import json
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.drawing.parts import doorway

FUR, EYES, WHISKER = (200, 130, 60), ((330, 330), (570, 330)), (60, 450)


def teddy(ground=(0, 0, 0, 0)):
    """A round head with two ears, two eyes and two whiskers; it fills 900 by 700 pixels."""
    picture = Image.new("RGBA", (900, 700), ground)
    pen = ImageDraw.Draw(picture)
    pen.line((0, 450, 899, 450), FUR, 14)
    pen.ellipse((150, 100, 749, 699), FUR)
    for x in (230, 669):
        pen.circle((x, 120), 120, FUR)
    pen.line((250, 560, 650, 560), (60, 40, 20), 3)  # a seam, which might pass for a wall
    for eye in EYES:
        pen.circle(eye, 36, "black")
    return picture


def cell_under(maze, x, y):
    grid = data_of(maze).plan.grid
    (across, down), scale = grid.geometry.extent, grid.geometry.extent[0] / 900
    return grid.cell_at(across / 2 + (x - 450) * scale, down / 2 + (y - 350) * scale)


def pixels(maze, format="png", **look):
    return np.asarray(Image.open(io.BytesIO(maze.render(format, **look))).convert("RGB"), int)


def place_of(maze, picture, points):
    """The rows and columns of points of the maze, which lies in the middle of its picture."""
    extent = np.array(data_of(maze).plan.grid.geometry.extent)
    x, y = ((points - extent / 2) * 24 + np.array(picture.shape[1::-1]) / 2).astype(int).T
    return y, x


@pytest.mark.thorough
@pytest.mark.parametrize("grid", [None, "organic", "square", "hex"])
@pytest.mark.parametrize("ground", [(0, 0, 0, 0), "white"])
def test_the_maze_fills_the_roomy_parts(grid, ground):
    width = 14 if grid in (None, "organic") else 24
    maze = hedgerow.generate(width, picture=teddy(ground), grid=grid, seed=1)
    assert maze.grid == (grid or "contour") and maze.stats().perfect
    assert all(cell_under(maze, *at) is None for at in (*EYES, WHISKER))
    assert all(cell_under(maze, *at) is not None for at in ((440, 200), (230, 110), (669, 110)))


@pytest.mark.thorough
@pytest.mark.parametrize("neck", [12, 20, 27, 40])
def test_a_symmetric_figure_is_treated_alike_on_both_sides(neck):
    picture = Image.new("RGBA", (900, 700))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((260, 0, 639, 699), FUR)
    for x, thickness in ((105, neck), (794, neck + 8)):
        pen.line((x, 350, 450, 350), FUR, thickness)
        pen.circle((x, 350), 105, FUR)
    maze = hedgerow.generate(14, picture=picture, seed=1)
    has_a_maze = [cell_under(maze, x, 360) is not None for x in (105, 794)]
    assert has_a_maze == [neck > 22] * 2


@pytest.mark.thorough
@pytest.mark.parametrize("art", [None, "gray", "lines"])
@pytest.mark.parametrize("picture", [teddy(), "🦔", "🐧"], ids=["teddy", "hedgehog", "penguin"])
def test_what_is_drawn_can_be_solved_and_has_no_other_way(picture, art):
    maze = hedgerow.generate(12, picture=picture, seed=2)
    closed = hedgerow.load(io.BytesIO(_without_doors(maze)))
    drawn = pixels(closed, cell_size=24, art=art)
    floor = ndimage.label(drawn @ (0.3, 0.6, 0.1) > 150)[0]
    (region,) = set(floor[place_of(maze, drawn, maze.centres())].tolist())
    assert region not in (0, floor[0, 0])
    if art:
        assert np.ptp(drawn, axis=2).max() < 20


@pytest.mark.parametrize("look", [{"background": "black"}, {"wall_color": "white"}], ids=str)
def test_light_walls_get_a_dark_floor(look):
    maze = hedgerow.generate(12, picture="🐶", seed=2)
    drawn = pixels(hedgerow.load(io.BytesIO(_without_doors(maze))), cell_size=24, **look)
    assert drawn[place_of(maze, drawn, maze.centres())].max() < 110


def test_a_mark_on_one_side_of_a_symmetric_figure_is_not_mirrored():
    picture = teddy()
    ImageDraw.Draw(picture).circle(EYES[1], 40, FUR)
    maze = hedgerow.generate(14, picture=picture, seed=1)
    assert [cell_under(maze, *eye) is None for eye in EYES] == [True, False]


def _without_doors(maze):
    document = json.loads(maze.render("json"))
    return json.dumps(document | {"doors": [], "start": None, "finish": None}).encode()


@pytest.mark.parametrize("seed", range(6))
def test_doors_open_where_the_art_leaves_a_way_out(seed):
    picture = Image.new("RGBA", (900, 400))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((100, 0, 799, 399), FUR)
    for y in range(10, 400, 30):  # bristles down both of its ends
        pen.line((0, y, 899, y), FUR, 18)
    maze = hedgerow.generate(14, picture=picture, seed=seed)
    plan = data_of(maze).plan
    assert len(plan.doors) == 2
    assert all(abs(doorway(plan.grid, door)[1][1]) > 0.6 for door in plan.doors)


@pytest.mark.thorough
def test_the_recipe_gives_the_walls_and_every_file_carries_the_art():
    maze = hedgerow.generate(12, picture=teddy(), seed=1)
    bare = hedgerow.from_recipe(maze.recipe)
    assert bare == maze and not (pixels(bare) == FUR).all(axis=2).any()
    for format in ("json", "png", "svg", "gif", "html", "pdf"):
        again = hedgerow.load(io.BytesIO(maze.render(format)))
        assert again.recipe == maze.recipe and np.array_equal(pixels(again), pixels(maze)), format


def test_the_art_shows_in_a_pdf_and_throughout_a_gif():
    maze = hedgerow.generate(12, picture=teddy((0, 0, 0, 0)), seed=1)
    page = pypdfium2.PdfDocument(maze.render("pdf"))[0].render(2).to_pil()
    for picture in (np.asarray(page.convert("RGB"), int), pixels(maze, "gif", frames=4)):
        assert (abs(picture - FUR).max(axis=2) < 20).sum() > 200  # the whiskers
        assert (picture[len(picture) // 5, -len(picture) // 15] == 255).all()


@pytest.mark.thorough
def test_the_command_takes_a_file_or_an_emoji(run):
    teddy("white").convert("RGB").save("teddy.jpg")
    for picture in ("teddy.jpg", "🐶"):
        run("generate", "--picture", picture, "--art", "lines", "-o", "maze.pdf")
        assert 80 < hedgerow.load("maze.pdf").cell_count < 260


@pytest.mark.parametrize(
    "options, message",
    [
        ({"picture": "crab"}, "neither one emoji nor"),
        ({"picture": Path("dog")}, "paste the emoji itself, such as 🐕"),
        ({"picture": Image.new("L", (50, 50), 255)}, "is empty"),
        ({"picture": "🚲", "width": 4}, "too fine.*width of"),
        ({"picture": "🐶", "shape": "heart"}, "one outline"),
        ({"picture": "🐶", "floors": 2}, "one flat maze"),
        ({"picture": "🐶", "weave": 1}, "grid=square"),
        ({"picture": "🐶", "grid": "square", "width": 10**5}, "too many"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(**options)


def test_art_applies_only_to_an_illustration():
    with pytest.raises(hedgerow.MazeError, match="only with picture"):
        hedgerow.generate(5).render("svg", art="lines")


@pytest.mark.thorough
@pytest.mark.chromium
def test_a_drawing_dropped_on_the_page_becomes_an_illustrated_maze(visit):
    from playwright.sync_api import expect

    teddy().save("teddy.png")
    page = visit("?width=8&seed=1", color_scheme="dark")
    page.set_input_files("#file", Path("teddy.png"))
    page.locator("[data-use-as=picture]:visible").click()
    expect(page.locator("#status")).to_contain_text("from start to finish")
    for view in ("watch", "play"):
        page.locator(f"[data-view={view}]").click()
        page.wait_for_selector("#stage[aria-busy=false]")
        shown = np.asarray(Image.open(io.BytesIO(page.locator("#maze").screenshot())), int)[..., :3]
        assert (abs(shown - FUR).max(axis=2) < 20).sum() > 200 and shown[20, 20].min() > 240


@pytest.mark.thorough
@pytest.mark.parametrize("option", ["picture", "mask"])
def test_a_dithered_colour_is_part_of_the_figure(option):
    plain = teddy("white").convert("RGB")
    whole, dithered = (
        hedgerow.generate(14, **{option: one}) for one in (plain, plain.convert("P"))
    )
    assert abs(dithered.cell_count - whole.cell_count) < 0.1 * whole.cell_count


@pytest.mark.parametrize("sky, is_whole", [("skyblue", True), ("green", False)])
def test_a_scene_that_is_painted_to_its_edges_is_kept_whole(sky, is_whole):
    picture = Image.new("RGB", (400, 300), "green")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 399, 149), sky)
    pen.rectangle((40, 100, 160, 260), "red")
    pen.ellipse((260, 20, 360, 120), "yellow")
    art = data_of(hedgerow.generate(12, picture=picture, grid="square", seed=1)).plan.grid.art
    alpha = np.asarray(Image.open(io.BytesIO(art.picture)).convert("RGBA"))[..., 3]
    assert ((alpha > 128).mean() > 0.8) == is_whole
