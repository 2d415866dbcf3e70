"""Outlines, pictures, words, loops and rooms."""

import json
import re

import numpy as np
import oracles
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import hedgerow
from hedgerow.support import fonts

pytestmark = pytest.mark.kernels


def mask_of(maze):
    return np.array(
        [[digit != "." for digit in row] for row in json.loads(maze.render("json"))["cells"]]
    )


def letter_l(mode="L", ink=0, ground=255):
    picture = Image.new(mode, (80, 120), ground)
    ImageDraw.Draw(picture).polygon(
        [(10, 10), (39, 10), (39, 79), (69, 79), (69, 109), (10, 109)], ink
    )
    return picture


@pytest.mark.parametrize("shape", oracles.SHAPES)
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "octagon"])
def test_outlines(shape, grid):
    for width, algorithm in zip(
        (5, 9, 14, 20, 23, 30, 35), oracles.ALGORITHMS_FOR_ANY_GRID, strict=True
    ):
        maze = hedgerow.generate(width, grid=grid, shape=shape, algorithm=algorithm)
        oracles.assert_perfect(maze)
        assert hedgerow.from_recipe(maze.recipe) == maze
        centres = np.array([oracles.centre(maze, place) for place in oracles.members(maze)])
        centred = centres - (centres[:, 0].mean(), 0)
        assert {*map(tuple, centred.round(3))} == {*map(tuple, (centred * (-1, 1)).round(3))}


@pytest.mark.parametrize(
    "shape, area", [("circle", np.pi / 4), ("diamond", 0.5), ("triangle", 0.5), ("hexagon", 0.75)]
)
def test_outlines_have_the_right_area(shape, area):
    assert mask_of(hedgerow.generate(200, shape=shape)).mean() == pytest.approx(area, abs=0.01)


def saved(picture, name, **options):
    picture.save(name, **options)
    return name


def turned_by_the_camera():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(letter_l().transpose(Image.Transpose.ROTATE_90), "photo.jpg", exif=exif)


@pytest.mark.parametrize(
    "source",
    [
        letter_l,
        lambda: np.asarray(letter_l()) == 0,
        lambda: saved(letter_l("RGB", "navy", "ivory"), "colour.png"),
        lambda: saved(letter_l("RGBA", "white", (0, 0, 0, 0)), "cut-out.png"),
        lambda: saved(letter_l("RGB", "black", "white").quantize(), "palette.png"),
        lambda: saved(
            letter_l("P", 1, 0), "clear.gif", transparency=0, palette=b"\0\0\0\xff\xff\xff"
        ),
        lambda: saved(
            Image.fromarray(np.asarray(letter_l()).astype(np.uint16) * 200 + 3000), "deep.png"
        ),
        turned_by_the_camera,
    ],
)
def test_pictures(source):
    maze = hedgerow.generate(12, mask=source(), seed=1)
    expected = np.ones((20, 12), bool)
    expected[:14, 6:] = False
    assert np.array_equal(mask_of(maze), expected)
    assert re.fullmatch(r"[\w.~-]+", maze.recipe, re.ASCII)
    assert hedgerow.from_recipe(maze.recipe) == maze


def test_invert():
    expected = np.ones((12, 8), bool)
    expected[1:11, 1:4] = expected[8:11, 1:7] = False
    for picture in (letter_l(), letter_l(ink=255, ground=0)):
        assert np.array_equal(mask_of(hedgerow.generate(8, mask=picture, invert=True)), expected)


def test_islands():
    mask = np.zeros((6, 12), bool)
    mask[:3, :3] = mask[3:, 3:7] = mask[4:, 10:] = True  # two touch at a corner
    bridged = hedgerow.generate(mask=mask)
    oracles.assert_perfect(bridged)
    assert bridged.cell_count == mask.sum() + 1 + 3
    assert hedgerow.generate(mask=mask, islands="largest").cell_count == 12


def test_doors_are_on_the_outer_outline():
    ring = np.pad(np.zeros((7, 7), bool), 2, constant_values=True)
    for seed in range(30):
        maze = hedgerow.generate(mask=ring, endpoints="border", seed=seed)
        assert {0, 10} & set(maze.start) and {0, 10} & set(maze.finish)


@pytest.mark.parametrize("text", ["Anna", "Žofie", "ნინო", "i j\\nÅ"])
@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_words(text, grid):
    maze = hedgerow.generate(text=text, grid=grid, seed=1)
    oracles.assert_perfect(maze)
    assert hedgerow.from_recipe(maze.recipe) == maze


def test_letters_keep_their_holes():
    assert ndimage.label(~np.pad(mask_of(hedgerow.generate(text="B8O")), 1))[1] == 1 + 5


def test_own_font():
    regular = hedgerow.generate(60, text="Eva", font=fonts.REGULAR)
    assert mask_of(regular).mean() < mask_of(hedgerow.generate(60, text="Eva")).mean()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"text": "迷路"}, r"no '迷' \(U\+8FF7\)"),
        ({"text": "Alexandra", "width": 20}, "too fine.*width of"),
        ({"mask": Image.new("L", (9, 9), 255)}, "empty"),
        ({"mask": np.zeros((4, 4), bool)}, "covers no cell"),
        ({"mask": np.eye(400, dtype=bool), "width": 10}, "too fine"),
        ({"width": 8, "rooms": 5}, "no space for 5 rooms"),
        ({"shape": "heart", "text": "A"}, "only one of"),
        ({"shape": "heart", "grid": "polar"}, "takes no shape"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(**options)


@pytest.mark.parametrize("grid", oracles.GRIDS)
@pytest.mark.parametrize("share", [0.3, 1])
def test_loops_open_that_share_of_dead_ends(grid, share):
    perfect, looped = (
        oracles.ways(hedgerow.generate(25, grid=grid, seed=1, loops=s)) for s in (0, share)
    )
    assert all(perfect[cell] <= looped[cell] for cell in perfect)
    before, after = (sum(len(ways) == 1 for ways in graph.values()) for graph in (perfect, looped))
    assert after == pytest.approx(before * (1 - share), abs=3)


@pytest.mark.parametrize("seed", range(8))
def test_rooms_are_open_and_of_the_asked_size(seed):
    maze = hedgerow.generate(24, 18, rooms=4, room_size=(3, 6), seed=seed)
    oracles.assert_connected(maze)
    graph = oracles.ways(maze)
    no_post = [
        [{(x + 1, y), (x, y + 1)} <= graph[x, y] & graph[x + 1, y + 1] for x in range(23)]
        for y in range(17)
    ]
    rooms = ndimage.find_objects(ndimage.label(no_post)[0])
    assert len(rooms) == 4
    for room in rooms:
        assert np.array(no_post)[room].all()
        assert all(3 <= side.stop - side.start + 1 <= 6 for side in room)


@pytest.mark.parametrize(
    "options", [{"grid": g} for g in oracles.GRIDS] + [{"shape": "star"}], ids=str
)
def test_rooms_anywhere(options):
    maze = hedgerow.generate(30, rooms=3, seed=1, **options)
    oracles.assert_connected(maze)
    assert maze.stats().loops >= 9
