"""Walls and ends are read from how a picture looks. That a path exists is no evidence."""

import math
from random import Random

import drawn
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from test_tracing import as_file, lined, load, tile_picture

import hedgerow

TOP, BOTTOM = (100, 80), (420, 440)  # the doors of `lined`
GUESS = "is a guess"


def askew(picture):
    return picture.rotate(2, Image.Resampling.BICUBIC, fillcolor="white")


def ends_of(picture):
    maze = load(as_file(picture))
    route = maze.solve_in_source()["path"]
    return route[0], route[-1], " ".join(maze.notes)


def has_no_path_or_asks(data):
    try:
        load(data).solve()
    except hedgerow.NoPathError:
        return "no path"
    except hedgerow.MazeError:
        return "asks"
    return None


@pytest.mark.thorough
def test_no_blocked_maze_is_solved():
    answers = [
        has_no_path_or_asks(drawn.any_picture(Random(seed), blocked=True)[0].data)
        for seed in range(60)
    ]
    assert None not in answers and answers.count("asks") <= 3


@pytest.mark.parametrize("size, margin", [(1, 0), (1, 2), (4, 3), (10, 30), (10, 7)])
@pytest.mark.parametrize("disturb", [Image.Image.copy, ImageOps.invert, askew])
@pytest.mark.parametrize("marks", [False, True])
def test_thick_walls_are_never_walked_on(size, margin, disturb, marks):
    maze = hedgerow.generate(12, 9, seed=size, start=(1, 0), finish=(9, 8))
    rows = [[" #"[tile] for tile in row] for row in maze.to_array()]
    x, y = np.sum(maze.solve()[4:6], axis=0) + 1
    rows[y][x] = "#"
    if marks:
        rows[0][3] = rows[-1][19] = "#"
        rows[1][3], rows[-2][19] = "S", "E"
    picture = ImageOps.expand(tile_picture(rows, size, S="lime", E="red"), margin, "white")
    answer = has_no_path_or_asks(as_file(disturb(picture)))
    assert answer == "no path" or (answer == "asks" and (size < 10 or marks))


def test_lines_with_no_outer_wall_and_two_stubs_are_the_paths():
    maze = hedgerow.generate(9, algorithm="prim", seed=1, start=(0, 0), finish=(8, 8))
    drawing = Image.new("L", (400, 400), "white")
    pen = ImageDraw.Draw(drawing)
    tiles = maze.to_array()
    for y, x in np.argwhere(tiles != 1):
        across, down = (20 * (x % 2 == 0), 20 * (y % 2 == 0))
        middle = 20 + 20 * np.array((x, y))
        half = np.array((across, down)) + 2
        pen.rectangle((*middle - half, *middle + half - 1), "black")
    route = load(as_file(drawing)).solve_in_source()["path"]
    assert not np.asarray(drawing)[route[:, 1], route[:, 0]].any()
    assert math.dist(route[0], (40, 0)) < 25 and math.dist(route[-1], (360, 400)) < 25


@pytest.mark.parametrize("disturb", [Image.Image.copy, askew])
def test_the_centre_is_a_finish_only_where_it_is_a_room(disturb):
    picture, pen, _ = lined(doors=False)
    pen.rectangle((83, 75, 117, 85), "white")
    with pytest.raises(hedgerow.MazeError, match="finish clear"):
        ends_of(disturb(picture))
    pen.rectangle((203, 203, 317, 317), "white")
    start, finish, notes = ends_of(disturb(picture))
    assert math.dist(start, TOP) < 30 and math.dist(finish, (260, 260)) < 30 and "centre" in notes


def test_a_faint_stretch_of_wall_is_no_door():
    picture, pen, _ = lined(doors=False)
    pen.rectangle((83, 75, 117, 85), "white")
    pen.rectangle((436, 243, 446, 277), "white")
    pen.line((440, 240, 440, 280), "#d0d0d0", 4)
    with pytest.raises(hedgerow.MazeError, match="finish clear"):
        ends_of(askew(picture))


def test_where_the_pictures_edge_cuts_a_round_wall_is_no_door():
    case = drawn.picture(Random(6), "round", ends="marks", side=600)
    picture = Image.new("L", (600, 600), "white")
    for wall in case.walls.geoms:
        ImageDraw.Draw(picture).line(list(wall.coords), "black", 3)
    left, top, right, bottom = ImageOps.invert(picture).getbbox()
    with pytest.raises(hedgerow.MazeError, match="start and finish clear"):
        ends_of(picture.crop((left - 9, top - 9, right - 5, bottom - 5)))


def test_a_dark_strip_along_one_side_hides_no_door():
    maze = hedgerow.generate(14, seed=2, start=(3, 0), finish=(9, 13))
    tiles = tile_picture(["".join(" #"[tile] for tile in row) for row in maze.to_array()], 8)
    picture = ImageOps.expand(tiles, (0, 0, 0, 3), "#222")
    assert load(as_file(picture)) == maze


def solid(pen, x, y, way, ink):
    pen.polygon([(x, y + 12 * way), (x - 11, y - 8 * way), (x + 11, y - 8 * way)], ink)


def with_a_shaft(pen, x, y, way, ink):
    pen.polygon([(x, y + 20 * way), (x - 10, y + 2 * way), (x + 10, y + 2 * way)], ink)
    pen.line((x, y + 4 * way, x, y - 20 * way), ink, 4)


def of_strokes(pen, x, y, way, ink):
    pen.line((x - 11, y + 5 * way, x, y + 20 * way, x + 11, y + 5 * way), ink, 3, "curve")
    pen.line((x, y + 19 * way, x, y - 20 * way), ink, 3)


@pytest.mark.parametrize("arrow", [solid, with_a_shaft, of_strokes])
@pytest.mark.parametrize("ink, turn", [("black", 0), ("red", 90), ("black", 93), ("blue", 182)])
@pytest.mark.parametrize("way", [1, -1])
def test_arrows_are_followed(arrow, ink, turn, way):
    picture, pen, _ = lined()
    arrow(pen, TOP[0], TOP[1] - 30, way, ink)
    arrow(pen, BOTTOM[0], BOTTOM[1] + 30, way, ink)
    start, _, notes = ends_of(picture.rotate(turn, Image.Resampling.BICUBIC, fillcolor="white"))
    x, y = np.subtract(TOP if way == 1 else BOTTOM, 260)
    sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    assert math.dist(start - 260, (x * cos + y * sin, y * cos - x * sin)) < 40
    assert GUESS not in notes


@pytest.mark.parametrize("word", ["", "A", "START", "In", "1", "4"])
def test_without_arrows_the_direction_is_said_to_be_a_guess(word):
    picture, pen, _ = lined()
    pen.text((TOP[0], TOP[1] - 25), word, "black", ImageFont.load_default(30), "mm")
    start, _, notes = ends_of(picture)
    assert math.dist(start, TOP) < 30 and GUESS in notes


def test_a_word_in_red_does_not_pass_for_the_finish():
    picture, pen, _ = lined()
    pen.text((TOP[0], TOP[1] - 25), "Start", "red", ImageFont.load_default(22), "mm")
    assert GUESS in ends_of(askew(picture))[2]


@pytest.mark.parametrize("width, height, scale", [(15, 3, 1.43), (12, 3, 0.68), (10, 7, 0.52)])
def test_the_cells_of_bare_corridors_are_never_miscounted(width, height, scale):
    tiles = np.zeros((2 * height + 1, 2 * width + 1), np.uint8)
    tiles[1::2, 1:-1] = tiles[2:-1:4, -2] = tiles[4:-1:4, 1] = tiles[0, 1] = tiles[-1, -2] = 255
    lines = (np.arange(2 * count + 1).repeat([10, 30] * count + [10]) for count in (height, width))
    picture = ImageOps.expand(Image.fromarray(tiles[np.ix_(*lines)]), 20, 255)
    maze = load(as_file(ImageOps.scale(picture, scale).filter(ImageFilter.GaussianBlur(1.8))))
    assert (maze.width, maze.height) == (width, height) or "traced" in maze.notes[0]


def test_colours_show_the_direction():
    picture, pen, _ = lined(doors=False)
    pen.circle((420, 420), 9, "green")
    pen.circle((100, 100), 9, "red")
    start, _, notes = ends_of(picture)
    assert math.dist(start, (420, 420)) < 9 and GUESS not in notes


def test_arrows_pick_two_doors_of_three():
    picture, pen, _ = lined()
    pen.rectangle((283, 75, 317, 85), "white")
    solid(pen, 300, 55, -1, "black")
    solid(pen, BOTTOM[0], 465, -1, "black")
    start, finish, _ = ends_of(picture)
    assert math.dist(start, BOTTOM) < 30 and math.dist(finish, (300, 80)) < 30


def test_a_piece_of_the_maze_is_not_dropped_to_leave_two_doors():
    picture, pen, _ = lined()
    pen.rectangle((435, 323, 445, 357), "white")
    with pytest.raises(hedgerow.MazeError, match="start and finish clear"):
        ends_of(askew(picture))


def test_hairlines_between_marked_cells_are_walls():
    picture = Image.new("RGB", (201, 201), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 160, 40, 200), "blue")
    pen.rectangle((160, 160, 200, 200), "red")
    pen.rectangle((0, 0, 200, 200), None, "black")
    for x, ys in ((40, (40, 200)), (80, (0, 160)), (120, (40, 200)), (160, (0, 160))):
        pen.line((x, ys[0] + 1, x, ys[1] - 1), "black")
    route = load(as_file(picture)).solve_in_source()["path"]
    assert route[:, 1].min() < 40


def test_a_door_counts_however_soon_its_way_is_blocked():
    picture, pen, _ = lined()
    pen.rectangle((83, 83, 277, 117), "white")
    pen.line((80, 120, 280, 120, 280, 80), "black", 4)
    with pytest.raises(hedgerow.NoPathError):
        ends_of(askew(picture))


def test_a_wedge_of_cheese_is_no_arrow():
    picture, pen, _ = lined()
    pen.polygon([(420, 450), (402, 486), (438, 486)], "gold", "black", 2)
    pen.circle((420, 475), 5, "brown")
    assert math.dist(ends_of(picture)[0], TOP) < 30


def test_a_grainy_desk_is_no_part_of_the_maze():
    sheet = np.asarray(ImageOps.expand(askew(lined()[0]), 150, "#505050").convert("L"))
    light = np.linspace(1, 0.6, len(sheet))[:, None]
    grain = np.random.default_rng(1).normal(0, 9, sheet.shape)
    start, finish, _ = ends_of(Image.fromarray((sheet * light + grain).clip(0, 255).astype("u1")))
    assert math.dist(start - 150, TOP) < 30 and math.dist(finish - 150, BOTTOM) < 30


def test_a_strip_with_two_gaps_is_not_taken_for_a_maze_between_them():
    picture = Image.new("L", (400, 120), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((40, 40, 360, 70), None, "black", 4)
    pen.line((200, 70, 206, 62), "black", 3)
    for left in (60, 310):
        pen.rectangle((left, 36, left + 28, 48), "white")
    with pytest.raises(hedgerow.MazeError, match=r"no maze found|start and finish clear;"):
        ends_of(picture.rotate(1, Image.Resampling.BICUBIC, fillcolor="white"))
