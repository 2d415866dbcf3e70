"""Nothing that a trail or a quiz writes touches a wall, as a renderer draws them."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image
from scipy import ndimage

import hedgerow

GRIDS = ("square", "hex", "triangle", "polar", "octagon", "organic", "contour")
STYLES = ("walls", "inset")


def ink(svg, *names):
    """The dark pixels of the layers whose names begin so."""
    root = ElementTree.fromstring(svg)
    for one in list(root):
        if not one.tag.endswith("rect") and not one.get("id", "").startswith(names):
            root.remove(one)
    png = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root).decode(), skip_system_fonts=True
    )
    return np.asarray(Image.open(io.BytesIO(png)).convert("L")) < 200


def assert_clear(svg, name):
    walls, items = ink(svg, "walls", "tube"), ink(svg, name)
    assert walls.any() and items.any()
    assert not (ndimage.binary_dilation(items) & walls).any()


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("trail", ["WQjgM", "88,96,104,112,120"])
@pytest.mark.parametrize(
    "kind",
    [
        *({"grid": grid, "width": 4 if grid == "polar" else 9} for grid in GRIDS),
        *({"grid": grid, "text": "Ann"} for grid in ("organic", "contour")),
        {"grid": "organic", "shape": "star", "width": 12},
    ],
    ids=str,
)
def test_a_trail(kind, trail, style):
    maze = hedgerow.generate(seed=2, **kind)
    assert_clear(maze.render("svg", trail=trail, style=style, cell_size=40, wall_width=6), "labels")


def test_a_trail_on_a_weave():
    maze = hedgerow.generate(9, seed=2, weave=1)
    assert_clear(maze.render("svg", trail="88,96,104,112", cell_size=50), "labels")


@pytest.mark.thorough
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grid", GRIDS)
def test_a_quiz(grid, style):
    for seed, quiz in enumerate(("times:12", "subtract:100")):
        maze = hedgerow.generate(
            3 if grid == "polar" else 5, grid=grid, algorithm="prim", seed=seed
        )
        assert_clear(maze.render("svg", quiz=quiz, style=style, cell_size=90), "quiz")


@pytest.mark.parametrize(
    "kind",
    [
        {"grid": "hex", "width": 6},
        {"grid": "organic", "text": "An"},
        {"grid": "contour", "text": "An"},
    ],
    ids=str,
)
def test_a_quiz_in_cramped_cells(kind):
    maze = hedgerow.generate(algorithm="kruskal", seed=1, **kind)
    assert_clear(maze.render("svg", quiz="add:20", cell_size=70, wall_width=18), "quiz")


def test_names_in_a_book():
    hedgerow.make_book("out", format="svg", text="Anna,Bo", trail="7,14,21,28,35", seed=1)
    for number in (1, 2):
        root = ElementTree.parse(f"out/puzzle-00{number}.svg").getroot()
        for side in ("width", "height"):
            root.set(side, str(4 * float(root.get(side).removesuffix("pt"))))
        assert_clear(ElementTree.tostring(root), "labels")
