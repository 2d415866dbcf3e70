"""Pictures that are not one flat maze: crossings, wrapped edges, floors and worksheets."""

import io
import math
import re
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import hedgerow
from hedgerow.reading.pictures import links

MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def woven(random, size, may_cross):
    """A backtracker's passages, which may tunnel under a straight one; and the crossings."""
    way, passages, bridges = [(0, 0)], set(), []
    seen, cells = set(way), set(product(range(size), repeat=2))
    while way:
        x, y = way[-1]
        free = []
        for dx, dy in MOVES:
            near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            across = {frozenset((near, (near[0] + s * dy, near[1] + s * dx))) for s in (1, -1)}
            is_straight = {one for one in passages if near in one} == across
            if near in cells - seen:
                free.append((near, None))
            elif may_cross and is_straight and far in cells - seen and (x, y) not in bridges:
                free.append((far, near))
        if not free:
            way.pop()
            continue
        cell, bridge = random.choice(free)
        passages.add(frozenset((way[-1], cell)))
        bridges += [bridge] if bridge else []
        way.append(cell)
        seen.add(cell)
    return passages, bridges


def foreign(random, style, may_cross=True):
    """Outlined tubes or solid pipes as other tools draw them, and the pixels of the crossings."""
    size, pitch = random.randint(8, 16), 2 * random.randint(28, 50)
    passages, bridges = woven(random, size, may_cross)
    if style == "tubes":
        half, edge = pitch * random.uniform(0.22, 0.36), random.randint(3, 6)
        fill, line = random.choice(["white", "white", "#ffe9a0"]), "black"
    else:
        half, edge = pitch * random.uniform(0.17, 0.28), pitch * random.uniform(0.05, 0.09)
        fill, line = random.choice(["royalblue", "darkgreen", "firebrick", "black"]), "white"
    page = Image.new("RGB", ((size + 3) * pitch,) * 2, "white")
    pen = ImageDraw.Draw(page)

    def stroke(one, other, colour, reach, cap):
        (x0, y0), (x1, y1) = ((np.add(cell, 2) * pitch).tolist() for cell in sorted((one, other)))
        dx, dy = (cap, reach) if y0 == y1 else (reach, cap)
        pen.rectangle((x0 - dx, y0 - dy, x1 + dx, y1 + dy), colour)

    for colour, reach in ((line, half + edge), (fill, half)):
        for one, other in passages:
            stroke(one, other, colour, reach, reach)
    for x, y in bridges:
        dx, dy = (0.5, 0) if frozenset(((x, y), (x + 1, y))) in passages else (0, 0.5)
        for colour, reach in ((line, half + edge), (fill, half)):
            stroke((x - dx, y - dy), (x + dx, y + dy), colour, reach, 0)
    for cell, colour in ((0, "limegreen"), (size - 1, "red")):
        pen.circle(((cell + 2) * pitch,) * 2, 0.7 * half, colour)
    return page.reduce(2), [np.add(cell, 2) * pitch / 2 for cell in bridges]


def own(size, look=None, **options):
    """A picture of ours, with only its pixels left."""
    file = io.BytesIO()
    hedgerow.generate(size, **options).save(file, format="png", **(look or {}))
    return Image.open(file).convert("RGB")


def sheet(pictures, columns):
    width, height = (max(one.size[axis] for one in pictures) + 30 for axis in (0, 1))
    page = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), "white")
    for place, one in enumerate(pictures):
        page.paste(one, (place % columns * width + 15, place // columns * height + 15))
    return page


def load(picture):
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return hedgerow.load(io.BytesIO(file.getvalue()))


def pixel_in(text):
    return tuple(map(int, re.search(r"pixel (\d+),(\d+)", str(text)).groups()))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("style", "seed"), [("tubes", 1), ("tubes", 2), ("pipes", 1), ("pipes", 3)]
)
def test_a_foreign_weave_is_refused_with_the_place_of_a_crossing(style, seed):
    picture, crossings = foreign(Random(seed), style)
    with pytest.raises(hedgerow.MazeError, match="pass over each other") as refusal:
        load(picture)
    assert min(math.dist(pixel_in(refusal.value), one) for one in crossings) < 10


def test_our_own_weave_is_refused():
    with pytest.raises(hedgerow.MazeError, match="pass over each other"):
        load(own(9, weave=0.5, endpoints="across", seed=1))


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("style", ["walls", "inset"])
def test_one_flat_maze_is_still_solved(grid, style):
    maze = load(own(9, {"style": style}, grid=grid, endpoints="across", seed=2))
    assert maze.solve() is not None
    assert "several" not in " ".join(maze.notes)


@pytest.mark.parametrize("seed", range(4))
def test_walls_that_close_many_rooms_are_not_crossings(seed):
    random, page = Random(seed), Image.new("L", (660, 660), "white")
    pen = ImageDraw.Draw(page)
    for x, y, (dx, dy) in product(range(30, 630, 30), range(30, 630, 30), MOVES[:2]):
        if random.random() < 0.55:
            pen.rectangle((x, y, x + 30 * dx + 3, y + 30 * dy + 3), "black")
    pen.rectangle((30, 30, 633, 633), None, "black", 4)
    links.refuse_crossings(page)


@pytest.mark.parametrize("tilt", [0, 3])
@pytest.mark.parametrize(("wrap", "endpoints"), [("cylinder", "across"), ("torus", "longest")])
def test_wrapped_edges_are_refused(wrap, endpoints, tilt):
    picture = own(12, wrap=wrap, endpoints=endpoints, seed=3)
    with pytest.raises(hedgerow.MazeError, match="wrap"):
        load(picture.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))


@pytest.mark.parametrize(("grid", "seed"), [("hex", 0), ("square", 1)])
def test_a_way_that_needs_an_unnoticed_seam_is_not_called_no_path(grid, seed):
    with pytest.raises(hedgerow.MazeError, match="wraps round"):
        load(own(9, grid=grid, wrap="cylinder", endpoints="corners", seed=seed))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("grid", "floors", "mode"),
    [*product(["square", "hex"], [2, 3], ["RGB", "L"]), ("triangle", 2, "RGB")],
)
def test_floors_are_refused(grid, floors, mode):
    with pytest.raises(hedgerow.MazeError, match="stairs"):
        load(own(8, grid=grid, floors=floors, endpoints="across", seed=1).convert(mode))


def test_mazes_that_stand_too_close_to_part_are_refused():
    picture = own(8, endpoints="across", seed=1)
    picture = picture.crop(ImageOps.invert(picture).getbbox())
    page = Image.new("RGB", (2 * picture.width + 12, picture.height), "white")
    for left in (0, picture.width + 12):
        page.paste(picture, (left, 0))
    with pytest.raises(hedgerow.MazeError, match="several mazes"):
        load(ImageOps.expand(page, 20, "white"))


@pytest.mark.parametrize("count", [2, 4, 6])
def test_the_note_tells_which_maze_of_a_worksheet_is_read(count):
    page = sheet([own(8, endpoints="across", seed=seed) for seed in range(count)], 2)
    maze = load(page)
    x, y = pixel_in(maze.notes[-1])
    seed = 2 * (y * (count // 2) // page.height) + 2 * x // page.width
    named = hedgerow.generate(8, endpoints="across", seed=seed)
    assert np.array_equal(maze.solve(), named.solve())
