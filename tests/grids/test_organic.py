"""Organic cells, measured on what is drawn."""

import io

import networkx as nx
import numpy as np
import oracles
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.drawing.parts import floors
from hedgerow.support import fonts

pytestmark = pytest.mark.kernels


def figure(name):
    picture = Image.new("L", (900, 600), 255)
    pen = ImageDraw.Draw(picture)
    if name == "dinosaur":
        pen.ellipse((250, 230, 640, 450), 0)
        pen.line([(580, 300), (720, 90), (820, 100)], 0, 70, "curve")
        pen.polygon([(300, 280), (20, 480), (320, 410)], 0)
        for left in (320, 500):
            pen.rectangle((left, 400, left + 60, 580), 0)
    elif name == "rocket":
        pen.ellipse((360, 20, 540, 500), 0)
        pen.polygon([(450, 250), (250, 580), (450, 450), (650, 580)], 0)
        pen.ellipse((415, 140, 485, 210), 255)
    elif name == "whiskers":
        pen.ellipse((250, 100, 650, 500), 0)
        pen.line([(60, 250), (840, 350)], 0, 9)
    else:
        pen.text((30, 30), name, 0, ImageFont.truetype(fonts.BOLD, 380))
    return np.asarray(picture) < 128


def trimmed(ink, size):
    picture = Image.fromarray(ink)
    return np.asarray(picture.crop(picture.getbbox()).resize(size))


def polygons(maze):
    grid = data_of(maze).plan.grid
    rings = (floors(grid, np.array([cell])).split() for cell in range(grid.size))
    return [
        max((shapely.Polygon(one).buffer(0) for one in own), key=lambda p: p.area) for own in rings
    ]


@pytest.mark.parametrize(
    "name, width", [("dinosaur", 22), ("rocket", 13), ("Zoë", 21), ("whiskers", 20)]
)
def test_a_hundred_even_cells_fill_the_figure(name, width):
    maze = hedgerow.generate(width, grid="organic", mask=figure(name), seed=1)
    assert 75 < maze.cell_count < 130 and nx.is_tree(tree := nx.Graph(maze.passages().tolist()))
    assert len(tree) == maze.cell_count and hedgerow.from_recipe(maze.recipe) == maze
    look = {"floor_color": "black", "wall_color": "black", "wall_width": 0.1}
    drawn = np.asarray(Image.open(io.BytesIO(maze.render("png", **look))).convert("L")) < 128
    one, other = (trimmed(ink, (600, 600)) for ink in (drawn, figure(name)))
    least = 0.945 if name == "Zoë" else 0.95  # four bridges are not in the figure
    assert (one & other).sum() >= least * (one | other).sum()
    cells = polygons(maze)
    areas = np.array([cell.area for cell in cells])
    areas = np.sort(areas)[: -1 if name == "Zoë" else None]  # one cell has taken in a bridge
    assert areas.min() > 0.35 * np.median(areas) and areas.max() < 2.4 * np.median(areas)
    assert areas.std() < 0.27 * areas.mean()
    open_everywhere = hedgerow.generate(width, grid="organic", mask=figure(name), seed=1, loops=1)
    for a, b in open_everywhere.passages().tolist():
        assert cells[a].boundary.intersection(cells[b].buffer(1e-6)).length > 0.55


@pytest.mark.parametrize("algorithm", oracles.ALGORITHMS_FOR_ANY_GRID)
@pytest.mark.parametrize(
    "options",
    [{"width": 1}, {"width": 9, "height": 1}, {"width": 7, "floors": 2}, {"text": "i\\nj"}]
    + [{"width": 6, "shape": shape} for shape in oracles.SHAPES[::2]],
    ids=str,
)
@pytest.mark.parametrize("grid", ["organic", "contour"])
def test_perfect_and_repeatable(grid, algorithm, options):
    maze = hedgerow.generate(grid=grid, algorithm=algorithm, seed=3, endpoints="across", **options)
    tree = nx.Graph(maze.passages().tolist())
    tree.add_nodes_from(range(maze.cell_count))
    assert nx.is_tree(tree)
    assert (
        hedgerow.from_recipe(maze.recipe) == maze == hedgerow.load(io.BytesIO(maze.render("json")))
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("width", [8, 13])
def test_doors_are_never_in_a_hole_and_pinholes_do_no_harm(width):
    ink = figure("rocket")[::-1] & (np.random.default_rng(0).random((600, 900)) > 0.02)
    maze = hedgerow.generate(width, grid="organic", mask=ink, seed=1).with_endpoints()
    assert maze.start[1] <= 2 and maze.finish[1] >= maze.height - 3 and maze.render("laser")


@pytest.mark.parametrize("kind", ["organic", "contour"])
def test_it_works_with_everything_else(kind):
    maze = hedgerow.generate(12, 8, grid=kind, seed=1, difficulty="expert")
    assert 90 < maze.cell_count < 115 and min(maze.start) == 0
    for format in ("pdf", "plotter", "laser", "stl"):
        assert maze.render(format)
    grid = data_of(maze).plan.grid
    assert [grid.cell_at(*centre) for centre in maze.centres()] == list(range(grid.size))
    hidden = hedgerow.generate(grid=kind, reveal="I", seed=1)
    assert hedgerow.from_recipe(hidden.recipe) == hidden
    for options, message in (
        ({"rooms": 1}, "rows"),
        ({"text": "Anna", "width": 5}, "too fine"),
        ({"width": 999}, "too many"),
    ):
        with pytest.raises(hedgerow.MazeError, match=message):
            hedgerow.generate(grid=kind, **options)
