"""Contour cells, measured on what is drawn."""

import zlib

import numpy as np
import oracles
import pytest
import shapely
from test_organic import figure, polygons

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.drawing.parts import centre_lines, walls

pytestmark = pytest.mark.kernels


def inner_walls(maze, centre, least, most):
    """The lengths of the walls between two radii, and their angles to circles round `centre`."""
    plan = data_of(maze).plan
    lines = [line @ (1, 1j) - centre for line in walls(plan.grid, plan.open_sides).split()]
    steps = np.concatenate([np.diff(line) for line in lines])
    middles = np.concatenate([(line[1:] + line[:-1]) / 2 for line in lines])
    angles = np.degrees(np.arcsin(np.abs(np.cos(np.angle(steps / middles)))))
    is_inner = (np.abs(middles) > least) & (np.abs(middles) < most)
    return np.abs(steps)[is_inner], angles[is_inner]


def radius_of(maze):
    return data_of(maze).plan.grid.geometry.extent[0] / 2


@pytest.mark.parametrize("algorithm", oracles.ALGORITHMS_FOR_ANY_GRID)
@pytest.mark.parametrize("width", [9, 16, 34, 60])
def test_walls_follow_a_circle_or_cross_it_squarely(algorithm, width):
    maze = hedgerow.generate(width, grid="contour", shape="circle", algorithm=algorithm, seed=1)
    radius = radius_of(maze)
    lengths, angles = inner_walls(maze, radius * (1 + 1j), 0, 2 * radius)
    assert lengths[angles < 25].sum() > 0.6 * lengths.sum()
    assert lengths[(angles > 15) & (angles < 75)].sum() < 0.08 * lengths.sum()


def test_walls_flow_round_a_hole():
    y, x = np.mgrid[-300:300, -300:300]
    maze = hedgerow.generate(30, grid="contour", mask=np.hypot(x, y) > 60, seed=1)
    radius = radius_of(maze)
    lengths, angles = inner_walls(maze, radius * (1 + 1j), 0.23 * radius, 0.5 * radius)
    assert lengths[angles < 25].sum() > 0.6 * lengths.sum()


@pytest.mark.parametrize("name, width", [("dinosaur", 23), ("rocket", 13), ("whiskers", 20)])
def test_cells_are_long_and_none_is_a_sliver(name, width):
    maze = hedgerow.generate(width, grid="contour", mask=figure(name), seed=1, loops=1)
    cells = polygons(maze)
    widths = np.array([2 * shapely.maximum_inscribed_circle(cell).length for cell in cells])
    areas = np.array([cell.area for cell in cells])
    assert widths.min() > 0.65 and np.median(areas / widths**2) > 1.5
    assert abs(shapely.union_all(cells).area - areas.sum()) < 1e-6
    assert all(map(shapely.contains_xy, cells, *maze.centres().T))
    for a, b in maze.passages().tolist():
        assert cells[a].boundary.intersection(cells[b].buffer(1e-6)).length > 0.65


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 9), (2, 2), (3, 3)])
def test_a_tiny_maze_has_doors(size):
    maze = hedgerow.generate(*size, grid="contour", seed=1, endpoints="across")
    assert b"nan" not in maze.render("svg", solution=True).partition(b"</metadata>")[2]


@pytest.mark.parametrize("name, width", [("dinosaur", 23), ("rocket", 13), ("Zoe", 27)])
def test_the_way_from_cell_to_cell_crosses_no_wall(name, width):
    plan = data_of(hedgerow.generate(width, grid="contour", mask=figure(name), seed=1)).plan
    ways, barriers = (
        shapely.MultiLineString(lines.split())
        for lines in (centre_lines(plan), walls(plan.grid, plan.open_sides))
    )
    assert ways.distance(barriers) > 0.06


@pytest.mark.parametrize(
    "recipe, checksum",
    [
        ("9x9_hunt-and-kill_seed-1_grid-contour", 2859981748),
        ("16x15_hunt-and-kill_seed-1_grid-contour_shape-heart", 3086044622),
        ("23x22_hunt-and-kill_seed-1_grid-contour_shape-star", 3209287369),
        ("50x50_hunt-and-kill_seed-1_grid-contour_shape-circle", 1459329520),
    ],
)
def test_a_recipe_s_maze_never_changes(recipe, checksum):
    assert zlib.crc32(hedgerow.from_recipe(recipe).passages().astype("<i4").tobytes()) == checksum
