"""A picture whose ends are unclear: the question, its numbered picture, and the answers."""

import base64
import io
import json
import math
import os
import re
from pathlib import Path
from random import Random

import drawn
import httpx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect
from scipy import ndimage

import hedgerow
from tools.browsing import settle

CELLS, PITCH, MARGIN = 9, 40, 80
# Each door is a cell, and the place outside it that it opens to.
TOP, LEFT, RIGHT = ((1, 0), (1, -1)), ((0, 3), (-1, 3)), ((8, 5), (9, 5))
BOTTOM = (6, 8), (6, 9)
DOORS = (TOP, LEFT, RIGHT, BOTTOM)  # in reading order
TILT = 4  # degrees, at which no grid fits, so that the maze is traced
YELLOW = (255, 212, 59)

as_cells_and_traced = pytest.mark.parametrize("tilt", [0, TILT], ids=["cells", "traced"])


def picture_with(doors, tilt=0, marks=()):
    places = set(np.ndindex(CELLS, CELLS))
    beside = {(x, y): {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} for x, y in places}
    gaps = {*drawn.spanning_tree({at: beside[at] & places for at in places}, Random(1))}
    gaps |= set(map(frozenset, doors))
    picture = Image.new("RGB", (CELLS * PITCH + 2 * MARGIN,) * 2, "white")
    pen = ImageDraw.Draw(picture)
    for at in places:
        for to in beside[at]:
            if frozenset((at, to)) not in gaps:
                middle, half = np.array(pixel_of((at, to))), 22 * np.abs(np.subtract(at, to))[::-1]
                pen.line((*middle - half, *middle + half), "black", 4)
    for cell, colour in marks:
        pen.circle(pixel_of((cell, cell)), 9, colour)
    return picture.rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")


def pixel_of(door, tilt=0):
    middle = MARGIN + CELLS * PITCH / 2
    x, y = MARGIN + PITCH * (np.mean(door, axis=0) + 0.5) - middle
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    return round(middle + x * cos + y * sin), round(middle - x * sin + y * cos)


def as_file(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def load(picture):
    return hedgerow.load(io.BytesIO(as_file(picture)))


def assert_joins(route, first, last, tilt=0):
    assert math.dist(route[0], pixel_of(first, tilt)) < 0.8 * PITCH
    assert math.dist(route[-1], pixel_of(last, tilt)) < 0.8 * PITCH


def badges_in(picture):
    """The middle and the radius of each yellow disc that has something written on it."""
    yellow = (np.asarray(picture.convert("RGB")) == YELLOW).all(axis=2)
    discs, count = ndimage.label(ndimage.binary_fill_holes(yellow))
    depths = ndimage.distance_transform_edt(discs > 0)
    written_on = [label for label in range(1, count + 1) if not yellow[discs == label].all()]
    middles = ndimage.maximum_position(depths, discs, written_on)
    return [((int(x), int(y)), depths[y, x]) for y, x in middles]


@as_cells_and_traced
def test_a_number_names_a_door(tilt):
    maze = load(picture_with(DOORS, tilt))
    assert_joins(maze.solve_in_source(start=3, finish=1)["path"], RIGHT, TOP, tilt)
    chosen = maze.with_endpoints(start=2, finish=4)
    assert_joins(chosen.solve_in_source()["path"], LEFT, BOTTOM, tilt)
    assert np.array_equal(maze.solve(2, 4), chosen.solve())
    mixed = maze.solve_in_source(start=pixel_of(BOTTOM, tilt), finish=3)
    assert_joins(mixed["path"], BOTTOM, RIGHT, tilt)


@as_cells_and_traced
def test_numbers_reverse_a_picture_whose_ends_are_clear(tilt):
    maze = load(picture_with([TOP, BOTTOM], tilt))
    assert_joins(maze.solve_in_source(start=2, finish=1)["path"], BOTTOM, TOP, tilt)
    assert_joins(maze.solve_in_source(start=2)["path"], BOTTOM, TOP, tilt)


def test_a_number_that_names_nothing_is_refused():
    maze = load(picture_with(DOORS))
    for number in (0, -1, 10):
        with pytest.raises(hedgerow.MazeError, match=f"numbered {number}; it has 1 ") as refusal:
            maze.solve(start=1, finish=number)
        assert refusal.value.option == "finish"
    with pytest.raises(hedgerow.MazeError, match="the same"):
        maze.solve(start=2, finish=2)


@as_cells_and_traced
def test_the_question_lists_the_doors(tilt):
    maze = load(picture_with(DOORS, tilt))
    with pytest.raises(hedgerow.MazeError, match=r"and finish clear.*start=1 finish=2") as refusal:
        maze.solve()
    listed = {
        int(n): (int(x), int(y))
        for n, x, y in re.findall(r"(\d) \((\d+),(\d+)\)", str(refusal.value))
    }
    for number, door in enumerate(DOORS, 1):
        assert math.dist(listed[number], pixel_of(door, tilt)) < 0.8 * PITCH
    with pytest.raises(hedgerow.MazeError, match=r"its finish clear.*as in finish=2,"):
        maze.solve(start=1)


@as_cells_and_traced
@pytest.mark.parametrize("aside", [0, 12])
def test_one_given_door_leads_to_the_other(tilt, aside):
    maze = load(picture_with([TOP, BOTTOM], tilt))
    top, bottom = (tuple(np.add(pixel_of(door, tilt), aside)) for door in (TOP, BOTTOM))
    assert_joins(maze.solve_in_source(start=bottom)["path"], BOTTOM, TOP, tilt)
    assert_joins(maze.with_endpoints(finish=top).solve_in_source()["path"], BOTTOM, TOP, tilt)
    assert_joins(maze.solve_in_source(start=top)["path"], TOP, BOTTOM, tilt)
    assert_joins(maze.solve_in_source(finish=bottom)["path"], TOP, BOTTOM, tilt)


@as_cells_and_traced
def test_marks_side_by_side_stay_two(tilt):
    maze = load(picture_with([], tilt, [((3, 4), "green"), ((4, 4), "red")]))
    forwards = maze.solve()[[0, -1]].tolist()
    assert maze.solve(start=maze.start)[[0, -1]].tolist() == forwards
    assert maze.solve(start=maze.finish)[[-1, 0]].tolist() == forwards


@as_cells_and_traced
def test_the_only_known_end_is_not_both_ends(tilt):
    mark = (2, 6)
    maze = load(picture_with([], tilt, [(mark, "green")]))
    with pytest.raises(hedgerow.MazeError, match="its start clear"):
        maze.solve(finish=tuple(np.add(pixel_of((mark, mark), tilt), 5)))
    route = maze.solve_in_source(finish=pixel_of(RIGHT, tilt))["path"]
    assert_joins(route, (mark, mark), RIGHT, tilt)


@pytest.mark.thorough
@pytest.mark.parametrize("tilt, is_dark", [(0, False), (0, True), (TILT, False)])
def test_badges_stand_by_the_doors_and_leave_them_in_view(tilt, is_dark):
    picture = ImageOps.expand(picture_with(DOORS, tilt), 140, "white")  # 800 pixels: not enlarged
    if is_dark:
        picture = ImageOps.invert(picture)
    maze = load(picture)
    shown = Image.open(io.BytesIO(maze.render("png", original=True)))
    assert shown.size == picture.size
    is_changed = (np.asarray(shown) != np.asarray(picture)).any(axis=2)
    for door in DOORS:
        x, y = np.add(pixel_of(door, tilt), 140)
        assert sum(math.dist(at, (x, y)) < 3.2 * size for at, size in badges_in(shown)) == 1
        assert is_changed[y - 20 : y + 20, x - 20 : x + 20].mean() < 0.4
    for answered in (maze.with_endpoints(start=1, finish=2), load(picture_with([TOP, BOTTOM]))):
        assert not badges_in(Image.open(io.BytesIO(answered.render("png", original=True))))


def test_a_tiny_picture_is_enlarged_and_framed_for_its_badges():
    walls = hedgerow.generate(9, seed=1).to_array()
    walls[0, 1] = walls[0, 3] = walls[0, 5] = walls[18, 17] = 0
    maze = load(Image.fromarray(255 - 255 * walls))
    embedded = re.search(r'base64,([^"]+)"', maze.render("svg", original=True).decode())[1]
    for file in (maze.render("png", original=True), base64.b64decode(embedded)):
        radii = [radius for _, radius in badges_in(Image.open(io.BytesIO(file)))]
        assert len(radii) >= 4 and min(radii) > 22


@pytest.mark.thorough
def test_the_command_asks_with_a_picture_of_its_own(run, tmp_path):
    picture_with(DOORS).save("maze.png")
    Path("solved.png").write_text("mine")
    (temporary := tmp_path / "temporary").mkdir()
    settings = {"env": os.environ | {"TMPDIR": str(temporary)}}
    asked = run("solve", "maze.png", "-o", "solved.png", "--json", status=2, **settings)
    assert "--start 1 --finish 2" in asked.stderr and not asked.stdout
    numbered = Path(asked.stderr.rpartition("numbered in ")[2].strip())
    assert len(badges_in(Image.open(numbered))) >= len(DOORS)
    assert Path("solved.png").read_text() == "mine"
    answered = run("solve", "maze.png", "--start", 4, "--finish", 2, "--json", **settings)
    assert_joins(json.loads(answered.stdout)["source"]["path"], BOTTOM, LEFT)
    assert [path for path in temporary.rglob("*") if path.is_file()] == [numbered]


def test_the_command_takes_a_lone_number_only_for_a_picture(run):
    refusal = run("solve", "3x3_wilson_seed-1", "--start", 2, status=2).stderr
    assert "start must be a position" in refusal


def test_the_pages_query_takes_numbers_and_pixels(address):
    def opened(**query):
        with httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as client:
            token = client.post("upload", content=as_file(picture_with(DOORS))).json()["token"]
            return client.get("open", params=query | {"file": token}).json()

    pixel = "{},{}".format(*pixel_of(TOP))
    assert_joins(opened(start=3, finish=pixel)["picture"]["route"], RIGHT, TOP)
    assert "no place numbered 10" in opened(start=10, finish=1)["status"]


@pytest.mark.thorough
def test_the_page_takes_a_badge_by_a_click_or_a_key(visit):
    page = visit("?width=8&height=6&seed=5")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": as_file(picture_with(DOORS))}
    page.set_input_files("#file", file)
    status, canvas = page.locator("#status"), page.locator("#maze")
    expect(status).to_contain_text("two numbers")
    settle(page)
    box = canvas.bounding_box()
    middles = [at for at, _ in badges_in(Image.open(io.BytesIO(canvas.screenshot())))]
    for pick, axis in ((max, 0), (min, 1)):  # the badges of the right door and of the top one
        x, y = pick(middles, key=lambda at: at[axis])
        page.mouse.click(box["x"] + x + 15, box["y"] + y + 10)
    expect(status).to_contain_text("from 8,5 to 1,0")
    page.keyboard.press("1")
    expect(status).to_contain_text("Start at 1.")
    page.keyboard.press("Escape")
    expect(status).to_contain_text("from 8,5 to 1,0")
    page.keyboard.press("4")
    page.keyboard.press("2")
    expect(status).to_contain_text("from 6,8 to 0,3")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.keyboard.press("3")
    expect(status).to_contain_text("from 4,4 to 8,5")
