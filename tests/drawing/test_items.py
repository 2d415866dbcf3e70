"""How a task is drawn, judged from the pixels and from what outside readers find."""

import io
import json
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage

import hedgerow
from hedgerow import MazeError

KINDS = [
    {"width": 10},
    {"width": 9, "grid": "hex"},
    {"width": 16, "height": 9, "grid": "triangle"},
    {"width": 6, "grid": "polar"},
    {"width": 11, "grid": "organic"},
    {"width": 14, "grid": "contour", "shape": "heart"},
]
LOOK = {"wall_color": "red", "floor_color": "none", "cell_size": 48}
SOLVED = LOOK | {"solution": True, "solution_color": "blue"}


def pixels(maze, **look):
    picture = Image.open(io.BytesIO(maze.render("png", instruction="none", **look)))
    return np.asarray(picture.convert("RGB")).astype(int)


def where(picture, colour):
    return np.abs(picture - colour).sum(axis=2) < 60


def edited(maze, **fields):
    document = json.loads(maze.render("json")) | fields
    return hedgerow.load(io.BytesIO(json.dumps(document).encode()))


def pdf_text(data):
    return " ".join(pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range().split())


@pytest.mark.thorough
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_no_item_or_lane_covers_a_wall_and_the_walk_is_one_line(kind):
    maze = hedgerow.generate(**kind, keys=2, treasures=2, seed=1)
    walls = where(pixels(edited(maze, items=[]), **LOOK), (255, 0, 0))
    solved = pixels(maze, **SOLVED)
    assert where(solved, (255, 0, 0))[walls].mean() > 0.9995
    # Each item may hide the line once, or twice where it passes both ways.
    assert ndimage.label(where(solved, (0, 0, 255)), np.ones((3, 3)))[1] <= 1 + 2 * len(maze.items)


def test_a_passage_has_a_lane_for_each_passing():
    maze = hedgerow.generate(14, keys=3, seed=4)
    is_line = where(pixels(maze, wall_width=2, **SOLVED), (0, 0, 255))
    walk, seen = maze.solve(), set()
    taken = {item.position for item in maze.items}
    middles = (walk[:-1] + walk[1:]) / 2
    for here, there, middle in zip(walk[:-1], walk[1:], middles, strict=True):
        if tuple(here) in taken or tuple(there) in taken:
            continue
        x, y = ((middle + 1.5) * 48 + 1).astype(int)
        across = is_line[y - 22 : y + 22, x] if here[1] == there[1] else is_line[y, x - 22 : x + 22]
        passings, lanes = (middles == middle).all(axis=1).sum(), ndimage.label(across)[1]
        assert lanes == passings or across.mean() > 0.4  # an arrowhead may bridge two lanes
        seen.add(lanes)
    assert seen == {1, 2, 3}


@pytest.mark.thorough
@pytest.mark.parametrize(
    "look", [{}, {"start_icon": "🐭", "finish_icon": "🧀"}, {"style": "inset"}]
)
def test_the_picture_is_the_same_whichever_start_is_true(look):
    maze = hedgerow.generate(12, starts=4, seed=1)
    for item in maze.items:
        assert np.array_equal(
            pixels(edited(maze, start=item.position), **look), pixels(maze, **look)
        )


def test_keys_and_locks_have_letters_and_print_in_grey():
    maze = hedgerow.generate(12, keys=3, treasures=2, seed=1)
    for look in ({}, {"key_icon": "🦴", "lock_icon": "🐶"}):
        svg = maze.render("svg", instruction="none", **look).decode()
        assert sorted(re.findall(r">([^<]+)</text>", svg)) == list("AABBCC")
    grey = pixels(maze, **dict.fromkeys(("wall_color", "start_color", "finish_color"), "black"))
    assert np.ptp(grey, axis=2).max() == 0


def test_own_emoji_for_keys_get_a_legend():
    svg = hedgerow.generate(12, keys=2).render("svg", key_icon="🦴", lock_icon="🐶").decode()
    assert "🦴 = key · 🐶 = lock" in svg


def test_stairs_take_numbers_beside_lettered_keys():
    svg = hedgerow.generate(8, floors=2, keys=2, seed=1).render("svg", instruction="none").decode()
    assert sorted(re.findall(r">([A-Z])</text>", svg)) == list("AABB")


@pytest.mark.parametrize(
    ("task", "language", "words"),
    [
        ({"keys": 2}, "en", "Fetch each key"),
        ({"treasures": 3}, "en", "Collect 3 treasures"),
        ({"hazards": 2}, "de", "Gefahr"),
        ({"starts": 2}, "es", "salida"),
    ],
)
def test_the_instruction_is_printed_in_its_language(task, language, words):
    maze = hedgerow.generate(12, **task, seed=1)
    assert words in pdf_text(maze.render("pdf", language=language))
    assert words in maze.render("svg", language=language).decode()


def test_items_too_small_for_the_page_are_refused_with_one_that_does():
    maze = hedgerow.generate(70, keys=2, seed=1)
    with pytest.raises(MazeError, match="too small to see") as refusal:
        maze.render("pdf")
    page = re.search(r"page=([\w-]+)", str(refusal.value))[1]
    assert "Fetch" in pdf_text(maze.render("pdf", page=page))


@pytest.mark.parametrize("signs", [{"trail": "CAT"}, {"quiz": "times:7"}])
def test_a_task_takes_no_trail_or_quiz(signs):
    with pytest.raises(MazeError, match="one task"):
        hedgerow.generate(9, keys=1).render("svg", **signs)


@pytest.mark.parametrize("kind", KINDS[3:], ids=str)
def test_no_pencil_slips_past_a_hazard_in_a_long_cell(kind):
    def white_regions(maze):
        return ndimage.label(where(pixels(maze, **LOOK), (255, 255, 255)))

    maze = hedgerow.generate(**kind, hazards=4, seed=2)
    regions, _ = white_regions(edited(maze, doors=[]))
    floor = regions == np.argsort(np.bincount(regions.ravel())[2:])[-1] + 2  # 1 is the outside
    holes, count = ndimage.label(ndimage.binary_fill_holes(floor) & ~floor, np.ones((3, 3)))
    # A loop that was still open would go round an island of wall, and not only round a mark.
    assert all(np.count_nonzero(holes == hole) < 48**2 / 2 for hole in range(1, count + 1))


def test_shading_would_give_the_true_start_away():
    with pytest.raises(MazeError, match="give the true start away"):
        hedgerow.generate(9, starts=2).render("svg", shade=True)
