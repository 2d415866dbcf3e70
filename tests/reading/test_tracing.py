"""Pictures as people have them. `drawn` makes them, and knows their walls and their way."""

import io
import json
import math
import re
from pathlib import Path
from random import Random

import drawn
import numpy as np
import oracles
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage

import hedgerow

ROUND = drawn.picture(Random(3), "round", ends="centre", clutter=True)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="600">'
TILES = ["# #######", "#   #   #", "### # # #", "#     # #", "####### #"]


def load(data):
    return hedgerow.load(io.BytesIO(data))


def as_file(picture, format="PNG"):
    file = io.BytesIO()
    picture.save(file, format)
    return file.getvalue()


def tile_picture(rows, size=10, **inks):
    inks = {"#": "black", " ": "white"} | inks
    picture = Image.new("RGB", (size * len(rows[0]), size * len(rows)))
    for y, x in np.ndindex(len(rows), len(rows[0])):
        picture.paste(inks[rows[y][x]], (size * x, size * y, size * x + size, size * y + size))
    return picture


@pytest.mark.thorough
def test_a_disturbed_picture_is_solved_right_and_seldom_refused():
    refused = 0
    for seed in range(60):
        case, description = drawn.any_picture(Random(seed))
        try:
            route = load(case.data).solve_in_source()["path"]
        except hedgerow.MazeError:
            refused += 1
        else:
            assert case.is_solved_by(route), (seed, description)
    assert refused <= 3


@pytest.mark.parametrize(
    "disturb",
    [
        ImageOps.invert,
        lambda picture: ImageOps.expand(picture, 25, "#555"),
        lambda picture: ImageOps.expand(picture, 1, "#222"),
        lambda picture: ImageOps.expand(ImageOps.expand(picture, 30, "white"), 2, "black"),
        lambda picture: ImageOps.expand(
            ImageOps.colorize(picture.convert("L"), "blue", "black"), 30
        ),
    ],
    ids=["inverted", "grey surround", "dark edge", "frame", "blue on black"],
)
def test_a_grid_that_fits_is_read_as_cells(disturb):
    maze = hedgerow.generate(9, 7, seed=4, start=(1, 0), finish=(6, 6))
    found = load(
        as_file(disturb(tile_picture(["".join(" #"[t] for t in row) for row in maze.to_array()])))
    )
    assert found == maze


def test_tiles_that_only_look_like_a_lattice():
    rows = ["# #######", "#  ##   #", "## ## # #", "#     # #", "####### #"]
    assert {len(load(as_file(tile_picture(rows, size))).solve()) for size in (1, 10)} == {15}


@pytest.mark.parametrize(
    "start, finish", [("blue", "red"), ("lime", "orange"), ("teal", "magenta")]
)
def test_marks_of_any_colour_and_no_outer_wall(start, finish):
    maze = load(as_file(tile_picture(["E   ", "### ", "    ", "S###"], S=start, E=finish)))
    assert (maze.start, maze.finish, len(maze.solve())) == ((0, 3), (0, 0), 10)


@pytest.mark.thorough
def test_the_route_is_drawn_on_the_original(run):
    for name, case in (("round.jpg", ROUND), ("square.jpg", drawn.picture(Random(1), "square"))):
        Path(name).write_bytes(case.data)
        result = json.loads(
            run("solve", name, "-o", "solved.png", "-o", "solved.svg", "--json").stdout
        )
        source = result["source"]
        assert source["unit"] == "pixels" and source["steps"] == len(source["path"]) - 1
        assert case.is_solved_by(source["path"])
        before, after = (np.asarray(Image.open(f).convert("RGB")) for f in (name, "solved.png"))
        y, x = np.nonzero((before != after).any(axis=2))
        gaps = np.hypot(*(np.column_stack((x, y))[::50, None] - source["path"]).T).min(axis=0)
        middle = source["path"][len(source["path"]) // 2]
        assert gaps.max() < case.corridor and np.ptp(after[middle[1], middle[0]]) > 100
        assert "<image" in Path("solved.svg").read_text()


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["hex", "square"])
def test_unclear_ends_are_asked_for_in_pixels(run, kind):
    case = drawn.picture(Random(5), kind, ends="marks")
    picture = Image.open(io.BytesIO(case.data)).convert("RGB")
    for end in case.ends:
        ImageDraw.Draw(picture).circle(tuple(end), 0.33 * case.corridor, "white")
    picture.save("closed.png")
    if kind == "hex":
        assert "in pixels from its top left" in run("solve", "closed.png", status=2).stderr
    start, finish = (tuple(end.astype(int).tolist()) for end in case.ends)
    assert case.is_solved_by(hedgerow.load("closed.png").solve_in_source(start, finish)["path"])


def lined(size=9, doors=True, inks=("black",), floor="white"):
    """40-pixel cells in a margin of 80; a pen; and the steps from corner to corner."""
    random, places = Random(size), set(np.ndindex(size, size))
    beside = {(x, y): {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} for x, y in places}
    passages = drawn.spanning_tree({at: beside[at] & places for at in places}, random)
    ways = {at: {to for to in beside[at] if frozenset((at, to)) in passages} for at in places}
    last = (size - 1, size - 1)
    opened = [((0, 0), (0, -1)), (last, (size - 1, size))] * doors
    picture = Image.new("RGB", (40 * size + 160,) * 2, "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((80, 80, 40 * size + 80, 40 * size + 80), floor)
    for at in sorted(places):
        for to in sorted(beside[at] - ways[at]):
            middle, half = 100 + 20 * np.add(at, to), 22 * np.abs(np.subtract(at, to))[::-1]
            if (at, to) not in opened:
                pen.line((*middle - half, *middle + half), random.choice(inks), 4)
    return picture, pen, oracles.distances(ways, (0, 0))[last]


def corner_to_corner(picture):
    maze = load(as_file(picture))
    assert (maze.start, maze.finish) == ((0, 0), (8, 8))
    return len(maze.solve()) - 1


def test_pale_walls_among_dark_ones_are_walls():
    picture, _, steps = lined(inks=("black", "black", "gold"))
    assert corner_to_corner(picture) == steps


@pytest.mark.parametrize(
    "wall, floor, finish",
    [("black", "#ffe066", "orange"), ("red", "white", "red"), ("black", "white", "black")],
)
def test_a_mark_in_the_hue_of_the_floor_or_the_walls(wall, floor, finish):
    picture, pen, steps = lined(doors=False, inks=(wall,), floor=floor)
    pen.circle((100, 100), 9, "green" if finish != "black" else finish)
    pen.circle((420, 420), 9, finish)
    assert corner_to_corner(picture) == steps


def test_a_mark_that_spills_into_the_next_cell_is_one_mark():
    maze = hedgerow.generate(9, seed=2, algorithm="binary-tree")
    is_open_to_the_right = maze.to_array()[1, 2] == 0
    picture = tile_picture(["".join(" #"[t] for t in row) for row in maze.to_array()])
    pen = ImageDraw.Draw(picture)
    pen.rectangle((10, 10, 39, 19) if is_open_to_the_right else (10, 10, 19, 39), "red")
    found = load(as_file(picture))
    assert found.start is None and found.finish == (0, 0)


def test_the_centre_of_a_round_maze_is_its_goal_though_it_is_no_room():
    picture = Image.new("L", (520, 520), 255)
    pen = ImageDraw.Draw(picture)
    for ring, radius in enumerate(range(20, 240, 36)):
        gap, half = 200 * ring, math.degrees(15 / radius)
        box = (260 - radius, 260 - radius, 260 + radius, 260 + radius)
        pen.arc(box, gap + half, gap - half, 0, 3)
    assert math.dist(load(as_file(picture)).finish, (260, 260)) < 10


def test_a_mark_that_is_sealed_in_has_no_path_though_the_outer_wall_has_many_gaps():
    picture, pen, _ = lined(doors=False)
    for at in (123, 243, 363):
        pen.rectangle((at, 70, at + 34, 90), "white")
        pen.rectangle((70, at, 90, at + 34), "white")
        pen.rectangle((430, at - 40, 450, at - 6), "white")
    pen.rectangle((318, 398, 442, 442), "white", "black", 4)
    pen.circle((260, 260), 9, "green")
    pen.circle((420, 420), 9, "red")
    askew = picture.rotate(4, Image.Resampling.BICUBIC, fillcolor="white")
    with pytest.raises(hedgerow.NoPathError):
        load(as_file(askew)).solve()


@pytest.mark.thorough
@pytest.mark.parametrize("line", ["lightblue", "black", "grey"])
@pytest.mark.parametrize("is_blocked", [False, True])
def test_lines_between_tiles_are_neither_wall_nor_floor(line, is_blocked):
    maze = hedgerow.generate(11, 8, seed=3)
    tiles, path = maze.to_array(), maze.solve((0, 0), (10, 7))
    if is_blocked:
        tiles[tuple(path[9] + path[10] + 1)[::-1]] = 1
    rows = [[" #"[tile] for tile in row] for row in tiles]
    rows[1][1], rows[-2][-2] = "SE"
    picture = tile_picture(rows, 22, S="limegreen", E="red")
    for y, x in np.ndindex(tiles.shape):
        ImageDraw.Draw(picture).rectangle((22 * x, 22 * y, 22 * x + 21, 22 * y + 21), None, line)
    window = ImageOps.expand(picture, (90, 130, 90, 40), "#f3f3f6")
    window.paste("#34495e", (0, 0, window.width, 50))
    found = load(as_file(window))
    if is_blocked:
        with pytest.raises(hedgerow.NoPathError):
            found.solve()
    else:
        assert np.array_equal(found.solve(), path)


def test_a_grey_outer_wall_on_a_dark_screen_is_no_shadow():
    maze = hedgerow.generate(10, seed=3)
    rows = [[" #"[tile] for tile in row] for row in maze.to_array()]
    rows[1][1], rows[-2][-2] = "SE"
    picture = tile_picture(rows, 32, S="green", E="red", **{"#": "#667", " ": "#dca"})
    screen = ImageOps.expand(picture, (60, 80, 70, 50), "#223")
    ImageDraw.Draw(screen).text((60, 25), "Level 3", "white", font_size=28)
    x, y = load(as_file(screen)).solve_in_source()["path"].T
    assert len(x) > 2 * 18 * 30 and not maze.to_array()[(y - 80) // 32, (x - 60) // 32].any()


def test_the_desk_round_a_sheet_is_not_its_outer_wall():
    sheet = lined()[0].crop((35, 35, 485, 485))  # its margins are as narrow as corridors
    sheet = sheet.rotate(6, Image.Resampling.BICUBIC, expand=True, fillcolor="#503018")
    ends = load(as_file(ImageOps.expand(sheet, 30, "#503018"))).solve_in_source()["path"][[0, -1]]
    assert np.abs(ends - [(98, 116), (455, 440)]).max() < 25  # where the turn takes the doors


@pytest.mark.thorough
def test_walls_drawn_in_outline():
    picture = lined()[0].resize((1040, 1040), Image.Resampling.NEAREST)
    outer, inner = (picture.filter(ImageFilter.MinFilter(size)) for size in (13, 7))
    route = load(as_file(ImageOps.invert(ImageChops.difference(outer, inner)))).solve_in_source()
    x, y = route["path"].T
    assert np.abs(route["path"][[0, -1]] - [(200, 160), (840, 880)]).max() < 45
    assert np.asarray(outer)[y, x].all()


def test_light_walls_a_pixel_wide():
    assert load(as_file(ImageOps.invert(tile_picture(TILES, 1)))) == hedgerow.load(TILES)


def test_one_wide_door_is_not_two():
    picture, pen, _ = lined(doors=False)
    pen.rectangle((203, 70, 317, 117), "white")
    maze = load(as_file(picture.rotate(4, Image.Resampling.BICUBIC, fillcolor="white")))
    assert math.dist(maze.start, (250, 90)) < 60 and maze.finish is None


def test_outlined_drawings_that_lap_over_the_doors():
    picture, pen, _ = lined(doors=False)
    for middle, colour in (((72, 100), "orange"), ((448, 420), "pink")):
        pen.circle(middle, 30, colour, "black", 3)
    ends = load(as_file(picture)).solve_in_source()["path"][[0, -1]]
    assert np.abs(ends - [(110, 100), (410, 420)]).max() < 30


def test_things_to_collect_do_not_outrank_doors():
    picture, pen, steps = lined()
    for middle in ((220, 180), (300, 340)):
        pen.circle(middle, 9, "gold")
    assert corner_to_corner(picture) == steps


def test_a_drawing_that_hides_the_doors_is_no_reason_to_invent_ends():
    picture, pen, _ = lined(doors=False)
    assert len(load(as_file(picture)).solve()) > 9
    pen.circle((100, 55), 26, "black")
    with pytest.raises(hedgerow.MazeError, match="start and finish clear"):
        load(as_file(picture)).solve()


def test_a_blocked_maze_has_no_path_between_its_pixels():
    case = drawn.picture(Random(4), "round", side=600)
    picture = Image.open(io.BytesIO(case.data))
    ImageDraw.Draw(picture).line((0, 300, 600, 300), "black", 5)
    maze = load(as_file(picture))
    with pytest.raises(hedgerow.NoPathError, match="from {},{} to".format(*maze.start)):
        maze.solve()


@pytest.mark.thorough
def test_a_traced_maze_has_no_cells(run):
    Path("round.png").write_bytes(ROUND.data)
    assert "counted in pixels" in run("solve", "round.png").stderr
    for arguments in (["stats"], ["convert", "a.json"], ["solve", "--endpoints", "border"]):
        assert "was traced" in run(arguments[0], "round.png", *arguments[1:], status=2).stderr


def test_a_large_photograph_is_answered_in_its_own_pixels():
    case = drawn.picture(Random(2), "hex", photo=True, side=600)
    large = as_file(Image.open(io.BytesIO(case.data)).resize((3000, 3000)), "JPEG")
    assert case.is_solved_by((load(large).solve() + 0.5) / 5 - 0.5)


def test_a_huge_drawing_of_fine_lines_is_not_scaled_down():
    maze = hedgerow.generate(750, seed=1, endpoints="border")
    assert load(as_file(Image.fromarray(maze.to_array() != 1).resize((4503, 4503), 0))) == maze


def test_drawings_are_rendered():
    case = drawn.picture(Random(4), "round", side=600)
    lines = "".join(
        f'<polyline points="{re.sub("[^0-9. ,]", "", wall.wkt)}"/>' for wall in case.walls.geoms
    )
    svg = f'<?xml version="1.0"?>\n{SVG}<g stroke="#000" stroke-width="3">{lines}</g></svg>'
    assert case.is_solved_by(load(svg.encode()).solve())
    boxed = svg.replace('width="600" height="600"', 'viewBox="0 0 600 600"')
    assert case.is_solved_by(load(boxed.encode()).solve())
    pdf = as_file(Image.open(io.BytesIO(case.data)), "PDF")
    assert case.is_solved_by((load(pdf).solve() + 0.5) * 600 / 2000 - 0.5)


def test_an_svg_cannot_show_another_file():
    Path("secret.png").write_bytes(ROUND.data)
    image = f'<image width="600" height="600" href="{Path("secret.png").resolve()}"/>'
    with pytest.raises(hedgerow.MazeError, match="blank"):
        load(f"{SVG}{image}</svg>".encode())


@pytest.mark.parametrize("format", ["svg", "plotter"])
def test_our_own_svg_opens_whole(format):
    maze = hedgerow.generate(6, grid="polar", seed=1, endpoints="random")
    assert load(maze.render(format)).recipe == maze.recipe
    foreign = hedgerow.load(TILES)
    assert load(foreign.render(format).replace(b"\n", b"\r\n")) == foreign


def test_our_own_svg_after_an_editor_is_read_as_it_looks():
    one, other = (hedgerow.generate(8, seed=seed, endpoints="corners") for seed in (1, 2))
    head, drawing = one.render("svg").split(b"<rect")[0], other.render("svg").split(b"<rect")[1]
    assert load(head + b"<rect" + drawing) == other
    assert (
        load(re.sub(rb"<metadata.*\n", b"", one.render("svg"))).recipe == one.recipe
    )  # as in 0.1.0


def test_our_own_gif_opens_from_its_last_frame():
    maze = hedgerow.generate(8, 6, seed=1, endpoints="border")
    assert load(maze.render("gif", frames=5)) == maze


def framed_clouds():
    tones = ndimage.gaussian_filter(np.random.default_rng(3).random((300, 300)), 5)
    grey = 255 * (tones - tones.min()) / np.ptp(tones)
    return ImageOps.expand(Image.fromarray(grey.astype(np.uint8)), 5)


def ruled(pitch, rows_only=False):
    y, x = np.mgrid[:361, :481]
    return Image.fromarray((y % pitch > 1) & (x % (6 * pitch if rows_only else pitch) > 1))


@pytest.mark.parametrize(
    "picture, cause",
    [
        (ruled(30), "closed boxes"),
        (ruled(20, rows_only=True), "closed boxes|no maze found"),
        (
            ruled(30).convert("L").rotate(5, Image.Resampling.BICUBIC, expand=True, fillcolor=255),
            "closed boxes",
        ),
        (Image.new("L", (90, 90), 255), "blank"),
        (Image.radial_gradient("L"), "no maze found|blank"),
        (
            Image.fromarray(np.random.default_rng(1).integers(0, 256, (90, 90), np.uint8)),
            "no maze found|closed boxes",
        ),
        (framed_clouds(), "no maze found"),
    ],
)
def test_what_is_not_a_maze_is_refused_with_its_cause(picture, cause):
    with pytest.raises(hedgerow.MazeError, match=cause):
        load(as_file(picture))


@pytest.mark.parametrize(
    "light, start, finish", [("#b4ffb4", "green", "red"), ("#ffc896", "royalblue", "orange")]
)
def test_marks_are_told_from_paper_under_a_coloured_light(light, start, finish):
    picture, pen, _ = lined(doors=False)
    pen.circle((420, 420), 9, start)
    pen.circle((100, 100), 9, finish)
    askew = picture.rotate(4, Image.Resampling.BICUBIC, fillcolor="white")
    lit = ImageChops.multiply(askew, Image.new("RGB", askew.size, light))
    ends = load(as_file(lit)).solve_in_source()["path"][[0, -1]]
    assert np.abs(ends - [(431, 408), (89, 112)]).max() < 9  # where the turn takes the marks
