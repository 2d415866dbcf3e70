"""What is drawn agrees with the maze."""

import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import oracles
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageSequence

import hedgerow

CELL, WALL = 24, 4
CASES = [
    {"width": 9, "height": 6},
    {"width": 8, "height": 7, "grid": "hex"},
    {"width": 13, "height": 6, "grid": "triangle"},
    {"width": 7, "grid": "polar"},
    {"width": 8, "height": 5, "grid": "octagon"},
    {"width": 11, "grid": "octagon", "shape": "heart", "rooms": 1},
    {"width": 14, "shape": "heart", "loops": 0.4},
    {"width": 14, "grid": "hex", "shape": "star"},
    {"width": 8, "grid": "polar", "rooms": 2, "room_size": 2},
]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def assert_walls_agree(maze, grey, to_pixels):
    graph, touching = oracles.ways(maze), oracles.touching(maze.grid, maze.width, maze.height)
    doors = 0
    for cell, other in ((a, b) for a in graph for b in touching[a]):
        x, y = to_pixels(np.array(oracles.between(maze, cell, other))).astype(int)
        is_open = grey[y, x] > 80
        if other in graph:
            assert is_open == (other in graph[cell]), (cell, other)
        else:
            doors += is_open
    assert doors <= 2


def in_a_picture(point):
    return (point + 1) * CELL + WALL / 2


@pytest.mark.parametrize("options", CASES, ids=str)
def test_png_has_every_wall_and_no_other(options):
    maze = hedgerow.generate(seed=1, **options)
    picture = pixels(maze.render("png", cell_size=CELL, wall_width=WALL, solution=True, shade=True))
    assert_walls_agree(maze, picture.max(axis=2), in_a_picture)


@pytest.mark.parametrize("options", CASES, ids=str)
def test_pdf_has_every_wall_and_no_other(options):
    maze = hedgerow.generate(seed=1, **options)
    page = pypdfium2.PdfDocument(maze.render("pdf"))[0]
    grey = np.asarray(page.render(scale=3).to_pil().convert("L"))
    drawn = pixels(maze.render("png", cell_size=CELL, wall_width=WALL))[..., 0]

    def box(dark, wall):
        places = np.argwhere(dark)[:, ::-1]
        return places.min(axis=0) + wall / 2, np.ptp(places, axis=0) + 1 - wall

    (corner, size), (own_corner, own_size) = box(grey < 80, 9), box(drawn < 80, WALL)
    assert size[0] / size[1] == pytest.approx(own_size[0] / own_size[1], rel=0.01)
    assert_walls_agree(
        maze, grey, lambda p: (in_a_picture(p) - own_corner) * size / own_size + corner
    )


@pytest.mark.parametrize("options", CASES, ids=str)
def test_the_solution_crosses_no_wall(options):
    maze = hedgerow.generate(seed=2, **options)

    def layer(name):
        svg = ElementTree.fromstring(
            maze.render("svg", cell_size=CELL, wall_width=WALL, solution=True)
        )
        svg[:] = [part for part in svg if part.get("id") == name]
        png = resvg_py.svg_to_bytes(svg_string=ElementTree.tostring(svg, "unicode"))
        return np.asarray(Image.open(io.BytesIO(png)))[..., 3] > 0

    line = layer("solution")
    assert not (line & layer("walls")).any()
    path = [tuple(place) for place in maze.solve().tolist()]
    for cell, ways in oracles.ways(maze).items():
        for other in ways:
            x, y = in_a_picture(np.array(oracles.between(maze, cell, other))).astype(int)
            assert line[y, x] == (cell in path and other in path)


def test_a_plain_maze_has_no_marks():
    svg = hedgerow.generate(5).render("svg").decode()
    assert re.findall(r'<g id="(\w+)"', svg) == ["walls"]


def test_colours_and_shading():
    maze = hedgerow.generate(12, seed=1, endpoints="longest")
    look = {"wall_color": "navy", "background": "#fed", "solution_color": "lime", "solution": True}
    colours = {*map(tuple, pixels(maze.render("png", **look)).reshape(-1, 3).tolist())}
    assert {(0, 0, 128), (255, 238, 221), (0, 255, 0)} <= colours
    shaded = pixels(maze.render("png", shade=True, cell_size=CELL, wall_width=WALL))
    greens = [int(shaded[y, x, 1]) for x, y in in_a_picture(maze.solve()[1:-1] + 0.5).astype(int)]
    assert greens == sorted(greens, reverse=True) and len(set(greens)) > 30
    assert Image.open(io.BytesIO(maze.render("png", background="none"))).getpixel((0, 0))[3] == 0


def test_a_pixel_a_tile():
    maze = hedgerow.generate(31, 17, seed=1)
    assert np.array_equal(pixels(maze.render("png", cell_size=2))[..., 0] < 128, maze.to_array())


@pytest.mark.parametrize(
    "options",
    [{"algorithm": a} for a in ("wilson", "eller", "recursive-division")] + [{"grid": "polar"}],
    ids=str,
)
def test_gif_ends_on_the_maze(options):
    maze = hedgerow.generate(5, seed=1, **options)
    gif = Image.open(io.BytesIO(maze.render("gif", frames=12, cell_size=CELL, wall_width=WALL)))
    frames = [np.asarray(frame.convert("L")) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) >= 10
    assert_walls_agree(maze, frames[-1], in_a_picture)


@pytest.mark.parametrize(
    "options",
    [{"algorithm": a} for a in ("hunt-and-kill", "prim", "eller", "recursive-division")]
    + [{"grid": "polar", "width": 3}],
    ids=str,
)
def test_gif_shows_the_walls_change_one_at_a_time(options):
    maze = hedgerow.generate(**{"width": 4, "seed": 1} | options)
    gif = Image.open(io.BytesIO(maze.render("gif", cell_size=CELL, wall_width=WALL)))
    touching = oracles.touching(maze.grid, maze.width, maze.height)
    sides = [(one, other) for one in touching for other in touching[one] if one < other]
    x, y = in_a_picture(np.array([oracles.between(maze, *side) for side in sides])).astype(int).T
    opened = np.array([np.asarray(f.convert("L"))[y, x] > 80 for f in ImageSequence.Iterator(gif)])
    changes = (opened[1:] != opened[:-1]).sum(axis=1)
    assert len(set(opened[0])) == 1 and changes.max() == 1 and changes.sum() >= 9
    assert opened[-1].tolist() == [other in oracles.ways(maze)[one] for one, other in sides]


@pytest.mark.parametrize("seconds, frames", [(1, None), (0.1, None), (0.77, 9), (600, 2)])
def test_a_gif_takes_the_seconds_asked_for(seconds, frames):
    data = hedgerow.generate(9, seed=1).render("gif", seconds=seconds, frames=frames, cell_size=6)
    times = [f.info["duration"] for f in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]
    assert sum(times[:-1]) == round(1000 * seconds) and min(times) >= 20


def pixels_of(maze, **options):
    return np.asarray(Image.open(io.BytesIO(maze.render("png", **options))).convert("RGB"))


def test_only_a_tile_map_is_drawn_as_rock():
    def dark_share(maze):
        return (pixels_of(maze, solution=True).max(axis=2) < 60).mean()

    dungeon = hedgerow.generate(12, 8, algorithm="prim", rooms=2, prune=1, seed=38)
    tile_map = hedgerow.load(["######", "#S..##", "#..E##", "######"])
    for maze, is_rock in ((dungeon, False), (tile_map, True)):
        for same in (maze, hedgerow.load(io.BytesIO(maze.render("json")))):
            assert (dark_share(same) > 0.2) == is_rock


def test_a_tile_map_gets_no_door_into_its_rock():
    rows = ["########", "########", "##....##", "##....##", "########", "########"]
    maze = hedgerow.load(rows).with_endpoints("corners")
    assert json.loads(maze.render("json"))["doors"] == []


@pytest.mark.thorough
@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
@pytest.mark.parametrize("has_icons", [False, True])
def test_marks_stay_off_the_walls_of_inset_corridors(grid, has_icons):
    def walls(maze, opacity):
        icon = Image.new("RGBA", (9, 9), (255, 0, 0, opacity)) if has_icons else None
        look = {"start_icon": icon, "finish_icon": icon, "wall_color": "#0000ff"}
        picture = pixels_of(maze, style="inset", cell_size=40, **look)
        return (picture == (0, 0, 255)).all(axis=2).sum()

    plain = hedgerow.generate(8, 6, grid=grid, seed=651)
    for x, y in np.ndindex(3, 2):
        maze = plain.with_endpoints(start=(2 + x, 2), finish=(2 + x + y, 3))
        assert walls(maze, 255) >= walls(maze if has_icons else plain, 0) - 1
