"""Pictures are drawn here with Pillow, or stripped of Hedgerow's own data first."""

import io
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import hedgerow

MAZE = hedgerow.generate(17, 12, seed=3, loops=0.1, endpoints="border")


def drawn(maze, wall, corridor, margin=0):
    tiles = maze.to_array()
    for axis in (0, 1):
        tiles = tiles.repeat(np.resize([wall, corridor], tiles.shape[axis]), axis)
    return Image.fromarray(250 - 240 * np.pad(tiles, margin))


def own(maze, **look):
    return Image.open(io.BytesIO(maze.render("png", **look))).convert("RGB")


def load(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return hedgerow.load(io.BytesIO(file.getvalue()))


def scaled(picture, times, method=Image.Resampling.BICUBIC):
    return picture.resize([round(length * times) for length in picture.size], method)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP"])
@pytest.mark.parametrize(
    "wall, corridor, margin", [(1, 1, 0), (5, 5, 1), (2, 14, 0), (1, 9, 30), (12, 5, 9)]
)
def test_any_thickness_and_margin(format, wall, corridor, margin):
    assert load(drawn(MAZE, wall, corridor, margin), format, quality=85) == MAZE


@pytest.mark.parametrize("times", [0.6, 0.83, 1.37, 2.5])
@pytest.mark.parametrize("method", ["NEAREST", "BILINEAR", "LANCZOS"])
@pytest.mark.parametrize("wall, corridor", [(2, 14), (8, 8)])
def test_screenshots(times, method, wall, corridor):
    picture = scaled(drawn(MAZE, wall, corridor, 11), times, Image.Resampling[method])
    assert load(picture, "JPEG", quality=70) == MAZE


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"solution": True},
        {"solution": True, "shade": True},
        {"cell_size": 2},
        {"wall_color": "navy"},
    ],
    ids=str,
)
def test_own_pictures_after_an_editor(look):
    maze = hedgerow.generate(14, 9, seed=1, start=(6, 4), finish=(2, 3))
    assert load(own(maze, **look)) == maze


def test_other_inks():
    plain = drawn(MAZE, 2, 14, 10)
    assert load(ImageOps.invert(plain)) == MAZE
    assert load(ImageOps.colorize(plain, "darkgreen", "wheat")) == MAZE
    assert load(Image.merge("LA", (Image.new("L", plain.size), ImageOps.invert(plain)))) == MAZE


def test_a_caption_is_left_out():
    picture = drawn(MAZE, 2, 14, 30)
    ImageDraw.Draw(picture).text((100, 5), "Maze 3", 0)
    assert load(picture) == MAZE


def test_tiles_off_the_lattice():
    rows = ["## #####", "#      #", "# ## # #", "#  # # #", "## #   #", "#### ###"]
    picture = Image.fromarray(np.array([[tile == " " for tile in row] for row in rows]))
    for times in (1, 10):
        maze = load(scaled(picture, times, Image.Resampling.NEAREST))
        assert (maze.width, maze.start, maze.finish, len(maze.solve())) == (8, (2, 0), (4, 5), 8)


def test_a_maze_that_is_cut_off_is_not_solved():
    with pytest.raises(hedgerow.MazeError):
        load(drawn(MAZE, 2, 14).crop((0, 0, 150, 194))).solve()


def test_a_reading_is_right_and_seldom_refused():
    random, refused = Random(1), 0
    for seed in range(150):
        wall, corridor = random.randint(1, 6), random.randint(3, 12)
        times = random.uniform(max(0.4, 2 / wall, 5 / corridor), 2.5)
        maze = hedgerow.generate(11, 8, seed=seed, algorithm="kruskal", endpoints="corners")
        picture = scaled(drawn(maze, wall, corridor, 5), times)
        try:
            assert load(picture, "JPEG", quality=random.randint(20, 95)) == maze
        except hedgerow.MazeError:
            assert min(wall, corridor) * times < 6
            refused += 1
    assert refused <= 15


def test_a_picture_too_fine_to_read_is_not_misread():
    random, read = Random(1), 0
    for seed in range(60):
        maze = hedgerow.generate(11, 8, seed=seed, algorithm="kruskal", endpoints="corners")
        picture = drawn(maze, random.randint(1, 3), random.randint(1, 8), 5)
        with suppress(hedgerow.MazeError):
            found = load(
                scaled(picture, random.uniform(0.4, 2)), "JPEG", quality=random.randint(20, 95)
            )
            assert found == maze
            read += 1
    assert read >= 15


def test_an_oversized_picture_is_refused():
    with pytest.raises(hedgerow.MazeError, match="limit is 100,000,000"):
        load(Image.new("1", (10_001, 10_000)))


@pytest.mark.parametrize("size", [(3, 6), (6, 3), (2, 5)])
def test_a_small_maze_with_oblong_cells_is_read_as_cells(size):
    for seed in range(4):
        maze = hedgerow.generate(*size, seed=seed, algorithm="backtracker", endpoints="corners")
        picture = drawn(maze, 2, 14, 5)
        assert load(picture.resize((picture.width * 3 // 2, picture.height))) == maze


@pytest.mark.thorough
def test_a_huge_drawing_of_fine_light_lines():
    maze = hedgerow.generate(900, seed=1, endpoints="border")
    assert load(ImageOps.invert(drawn(maze, 1, 3, 8))) == maze
