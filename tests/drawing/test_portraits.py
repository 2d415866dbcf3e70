"""Mazes of photographs, judged by their pixels."""

import io
import re

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageOps
from scipy import ndimage

import hedgerow
from hedgerow import MazeError
from tools.still_life import still_life

PHOTO = still_life()
UNMARKED = {"start_color": "#ffffff", "finish_color": "#ffffff"}
DOTS_A_MM = 12


def portrait(width=40, photo=PHOTO, **options):
    return hedgerow.generate(width, photo=photo, **{"seed": 3} | options)


def pixels(maze, **look):
    return np.asarray(Image.open(io.BytesIO(maze.render("png", **look))).convert("RGB"))


def printed(maze, **look):
    page = pypdfium2.PdfDocument(maze.render("pdf", **look))[0]
    return np.asarray(page.render(DOTS_A_MM * 25.4 / 72).to_pil().convert("RGB"))


def within_the_walls(picture):
    """The part of a picture that its ink spans, and that ink."""
    is_ink = picture.max(axis=2) < 110
    (box,) = ndimage.find_objects(is_ink.astype(int))
    return picture[box], is_ink[box]


def from_afar(picture, maze):
    small = picture.convert("L").resize((4 * maze.width, 4 * maze.height), Image.Resampling.BOX)
    return ndimage.gaussian_filter(np.asarray(small, float), 6).ravel()


def likeness(maze, photo=PHOTO, picture=None):
    drawn = within_the_walls(pixels(maze) if picture is None else picture)[0]
    return np.corrcoef(from_afar(Image.fromarray(drawn), maze), from_afar(photo, maze))[0, 1]


def as_file(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.thorough
@pytest.mark.parametrize("grid", ["contour", "square", "hex", "organic"])
def test_from_afar_it_is_the_photograph(grid):
    assert likeness(portrait(60, grid=grid)) >= 0.9


@pytest.mark.thorough
def test_the_printed_poster_is_the_photograph_in_vectors():
    maze = portrait(100)
    assert (maze.width, maze.height) == (100, 75)
    assert likeness(maze, picture=printed(maze, page="A3")) >= 0.9
    assert b"/Subtype /Image" not in maze.render("pdf") and b"<image" not in maze.render("svg")


def test_light_walls_on_a_dark_ground_make_no_negative():
    maze = portrait()
    negative = 255 - pixels(maze, background="#000000", wall_color="#ffffff")
    assert likeness(maze, picture=negative) <= -0.85


def test_faint_detail_in_the_shade_is_brought_out():
    y, x = np.indices((300, 400))
    bars = np.where(y // 25 % 2, 1, -1)
    photo = Image.fromarray(np.where(x < 200, 45 + 10 * bars, 190 + 60 * bars).astype(np.uint8))
    ink = within_the_walls(pixels(portrait(60, photo, grid="square")))[1]
    shares = np.asarray(Image.fromarray(ink * np.float32(1)).resize((6, 12), Image.Resampling.BOX))
    shade, light = np.abs(shares[::2] - shares[1::2]).mean(axis=0)[[1, 4]]
    assert shade / light > 1.5 * 10 / 60


def test_walls_run_along_an_edge():
    y, x = np.indices((400, 400))
    photo = Image.fromarray(np.where(np.abs(x - y) < 60, 40, 220).astype(np.uint8))
    walls = hedgerow.from_recipe(portrait(40, photo).recipe)
    ink = within_the_walls(pixels(walls))[1].astype(float)
    down, across = np.gradient(ndimage.gaussian_filter(ink, 2))
    y, x = np.indices(ink.shape) * 400 / len(ink)
    is_near = (np.abs(np.abs(x - y) - 60) < 25) & (np.abs(x + y - 400) < 200)
    assert ((down - across)[is_near] ** 2).sum() > 3 * ((down + across)[is_near] ** 2).sum()


def wide_regions(is_ink, radius):
    """The parts of the floor within which a disc can move. The frame is shut at its doors."""
    is_wide = ndimage.distance_transform_edt(np.pad(~is_ink, 1))[1:-1, 1:-1] > radius
    return ndimage.label(is_wide, np.ones((3, 3)))[0]


@pytest.mark.thorough
@pytest.mark.parametrize("grid", ["contour", "square", "hex", "triangle", "octagon", "organic"])
def test_no_passage_closes_and_no_wall_leaks(grid):
    maze, look = portrait(30, grid=grid), {"cell_size": 40, "wall_width": 3}
    plain = hedgerow.from_recipe(maze.recipe)
    is_ink, is_wall = (
        within_the_walls(pixels(one, **look, **UNMARKED))[1] for one in (maze, plain)
    )
    assert is_ink.shape == pytest.approx(is_wall.shape, abs=1)
    both = np.s_[: min(len(is_ink), len(is_wall)), : min(is_ink.shape[1], is_wall.shape[1])]
    is_ink, is_wall = is_ink[both], is_wall[both]
    assert not (is_wall & ~ndimage.binary_dilation(is_ink)).any()
    assert is_ink.sum() > 2 * is_wall.sum()
    # Wherever the plain maze has room, a flood of the portrait's floor arrives.
    depth = ndimage.distance_transform_edt(~is_wall)
    is_inside = np.zeros(is_wall.shape, bool)
    is_inside[60:-60, 60:-60] = True  # a ragged outline has bays
    middles = is_inside & (depth > 16) & (depth == ndimage.maximum_filter(depth, 30))
    reached = wide_regions(is_ink, 4.5)[middles]
    assert reached.min() == reached.max() > 0
    by_the_doors = wide_regions(np.pad(is_ink, 20), 4.5)
    assert by_the_doors[10, 10] == by_the_doors[20:-20, 20:-20][middles][0]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_a_busy_photograph_leaves_no_cell_shut_off(seed):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(200, 200)), 2.5)
    photo = Image.fromarray((128 + 600 * noise).clip(0, 255).astype(np.uint8))
    ink = within_the_walls(pixels(portrait(50, photo), cell_size=24, **UNMARKED))[1]
    sizes = np.sort(np.bincount(wide_regions(ink, 2.5).ravel())[1:])
    assert sizes[:-1].max(initial=0) < 24**2 / 3  # a white speck, and no cell


def test_a_pen_passes_everywhere_on_paper():
    ink = within_the_walls(printed(portrait(60), page="A5", **UNMARKED))[1]
    sizes = np.bincount(wide_regions(ink, 0.42 * DOTS_A_MM).ravel())[1:]
    assert sizes.max() > 0.999 * sizes.sum()


def test_a_page_too_small_for_a_pen_names_one_that_would_do():
    maze = portrait(160, grid="square")
    with pytest.raises(MazeError, match="too fine for a pen") as refusal:
        maze.render("pdf", page="A5")
    assert maze.render("pdf", page=re.search(r"A\d(-landscape)?", str(refusal.value))[0])


@pytest.mark.parametrize("size", [(300, 400), (400, 300), (300, 300), (900, 200)])
def test_with_no_size_it_prints_on_the_usual_page(size):
    maze = hedgerow.generate(photo=PHOTO.resize(size), grid="square")
    assert max(maze.width, maze.height) >= 80
    assert maze.width / maze.height == pytest.approx(size[0] / size[1], rel=0.03)
    assert maze.render("pdf")


def test_the_solution_is_one_unbroken_line_that_outshines_the_walls():
    picture = pixels(portrait(), solution=True, solution_color="#0000ff", **UNMARKED).astype(int)
    is_blue = picture[..., 2] - picture[..., 0] > 200
    sizes = np.bincount(ndimage.label(is_blue)[0].ravel())[1:]
    assert sizes.max() > 0.98 * sizes.sum()
    assert not ndimage.binary_erosion(picture.max(axis=2) < 110, iterations=4).any()


@pytest.mark.parametrize("grid", ["contour", "square"])
def test_the_recipe_gives_the_walls_and_the_json_the_tones_too(grid, tmp_path):
    maze = portrait(20, grid=grid)
    assert hedgerow.from_recipe(maze.recipe) == maze
    assert b"weights" not in hedgerow.from_recipe(maze.recipe).render("svg")
    maze.save(tmp_path / "maze.json")
    assert hedgerow.load(tmp_path / "maze.json").render("svg") == maze.render("svg")


def turned_by_the_camera():
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation] = 6
    return as_file(PHOTO.rotate(90, expand=True), "JPEG", exif=notes)


def as_heic():
    file = io.BytesIO()
    pillow_heif.from_pillow(PHOTO.convert("RGB").resize((200, 150))).save(file)
    return file.getvalue()


SLOPPY = {
    "turned": turned_by_the_camera,
    "heic": as_heic,
    "huge": lambda: PHOTO.resize((6000, 4500), Image.Resampling.NEAREST),
    "tiny": lambda: PHOTO.resize((24, 18)),
    "dark": lambda: PHOTO.point(lambda grey: grey // 16),
    "clear": lambda: Image.merge("LA", (Image.new("L", PHOTO.size), ImageOps.invert(PHOTO))),
    "16 bits": lambda: Image.fromarray(np.asarray(PHOTO).astype(np.uint16) * 257),
    "cmyk": lambda: as_file(PHOTO.convert("CMYK"), "JPEG"),
}


@pytest.mark.thorough
@pytest.mark.parametrize("kind", SLOPPY)
def test_sloppy_photographs(kind):
    assert likeness(portrait(photo=SLOPPY[kind]())) >= 0.9


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (1, 9), (9, 1), (5, 30)])
@pytest.mark.parametrize("grid", ["contour", "square"])
def test_the_smallest_sizes(size, grid):
    maze = hedgerow.generate(*size, photo=PHOTO, grid=grid, seed=1)
    assert b"nan" not in maze.render("svg").partition(b"</metadata>")[2]


@pytest.mark.parametrize(
    ("options", "look", "words"),
    [
        ({"photo": Image.new("RGB", (9, 9), "red")}, {}, "blank"),
        ({"photo": b"words"}, {}, "not a picture"),
        ({"photo": 7}, {}, "photo"),
        ({"width": 1000}, {}, "cells for a photograph"),
        ({"shape": "heart"}, {}, "does not go with"),
        ({"grid": "polar"}, {}, "does not go with"),
        ({"grid": "square", "weave": 1}, {}, "does not go with"),
        ({"width": 9}, {"style": "inset"}, "does not go with"),
        ({"width": 9}, {"trail": "abc"}, "does not go with"),
    ],
)
def test_refusals(options, look, words):
    with pytest.raises(MazeError, match=words):
        portrait(**options).render("svg", **look)


def test_a_plotter_gets_the_plain_walls():
    maze = portrait(12)
    assert maze.render("dxf") == hedgerow.from_recipe(maze.recipe).render("dxf")


def test_the_command_takes_a_photograph(run):
    PHOTO.save("balls.jpg")
    run("generate", "20", "--photo", "balls.jpg", "--seed", "3", "-o", "poster.svg")
    assert hedgerow.load("poster.svg").render("svg") == portrait(20, "balls.jpg").render("svg")
