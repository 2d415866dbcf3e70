"""Marble mazes and true openings, measured in the written files with shapely and trimesh."""

import io
import re

import numpy as np
import pytest
import shapely
import trimesh
from test_exports import area_inside, points_of, svg_layers

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.formats import FORMATS
from hedgerow.support import languages

KINDS = [
    {"width": 6, "height": 5},
    {"width": 6, "grid": "hex"},
    {"width": 9, "height": 5, "grid": "triangle"},
    {"width": 6, "grid": "polar"},
    {"width": 5, "grid": "octagon"},
    {"width": 9, "grid": "organic", "shape": "🦕"},
    {"width": 11, "grid": "contour", "shape": "heart"},
    {"width": 9, "shape": "heart", "loops": 0.5},
]


def cut_at(mesh, height):
    lines = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, height))[..., :2].round(4)
    return shapely.build_area(shapely.MultiLineString(list(lines)))


def free_space(walls):
    rim = max(shapely.get_parts(walls), key=lambda part: part.envelope.area)
    return shapely.Polygon(rim.exterior) - walls


def pieces(space, ball):
    return shapely.get_num_geometries(space.buffer(-ball / 2))


@pytest.mark.thorough
@pytest.mark.parametrize("options", KINDS, ids=str)
def test_the_ball_rolls_everywhere_in_a_print_and_in_a_cut(options):
    for seed in range(3):
        maze = hedgerow.generate(seed=seed, **options)
        mesh = trimesh.load(io.BytesIO(maze.render("stl", ball_mm=6)), "stl")
        assert mesh.is_volume and mesh.body_count == 1
        layers = svg_layers(maze.render("laser", ball_mm=6, kerf_mm=0))
        cut = sorted(
            shapely.get_parts(area_inside(map(points_of, layers["cut"]))), key=lambda p: p.bounds[2]
        )
        for walls in (cut_at(mesh, mesh.extents[2] - 1), shapely.union_all(cut[:-1])):
            space = free_space(walls)
            assert pieces(space, 6) == 1
            assert (
                space.buffer(-3).buffer(3).area
                > 0.85 * space.area
                > 0.4 * walls.convex_hull.area * 0.7
            )


def test_a_pruned_organic_maze_has_no_gap_in_its_walls():
    for seed in range(8):
        maze = hedgerow.generate(6, grid="organic", prune=0.5, seed=seed)
        walls = shapely.union_all(
            [
                shapely.LineString(points_of(p))
                for p in svg_layers(maze.render("plotter", cell_mm=10))["walls"]
            ]
        )
        centres = shapely.MultiPoint(maze.centres()[np.unique(maze.passages())] * 10 + 10)
        assert any(room.contains(centres) for room in shapely.polygonize(walls.geoms).geoms)


@pytest.mark.parametrize("prune", [0, 0.5])
def test_a_pen_draws_no_organic_wall_twice(prune):
    maze = hedgerow.generate(12, grid="organic", shape="heart", prune=prune, seed=1)
    paths = svg_layers(maze.render("plotter", cell_mm=10))["walls"]
    strokes = shapely.MultiLineString([points_of(path) for path in paths])
    assert strokes.length == pytest.approx(shapely.union_all(strokes).length, abs=0.05)


def test_a_toy_has_a_marked_start_a_pocket_and_a_lid():
    maze = hedgerow.generate(4, seed=1, start=(0, 0), finish=(3, 3))
    mesh = trimesh.load(io.BytesIO(maze.render("stl", ball_mm=6, cell_mm=10, base_mm=3)), "stl")
    floor, under = (cut_at(mesh, height) for height in (2.8, 2))
    pocket = shapely.Polygon(*under.interiors)
    assert len(shapely.get_parts(floor)) == 2  # the ring leaves an island
    assert pocket.centroid.coords[0] == pytest.approx((36.4, 6.4), abs=0.01)
    layers = svg_layers(maze.render("laser", ball_mm=6))
    base = max(shapely.get_parts(area_inside(map(points_of, layers["cut"]))), key=lambda p: p.area)
    lid = area_inside(map(points_of, layers["lid"]))
    assert 3 < shapely.Polygon(*base.interiors).length / np.pi < 6
    assert lid.area == pytest.approx(shapely.Polygon(base.exterior).area) and lid.disjoint(base)


@pytest.mark.thorough
@pytest.mark.parametrize("options", KINDS[:6], ids=str)
def test_the_reported_opening_is_the_true_one(options, run):
    maze = hedgerow.generate(seed=1, **options)
    said = run("convert", maze.recipe, "maze.stl", "--cell-mm", 12, "--wall-mm", 2).stderr
    opening = float(re.findall(r"narrowest opening is ([\d.]+) mm", said)[0])
    space = free_space(cut_at(trimesh.load("maze.stl"), 5))
    assert (
        pieces(space, opening - 0.1) == 1 < pieces(space, opening + 0.25)
        or space.buffer(-opening / 2 - 0.125).is_empty
    )


@pytest.mark.parametrize(
    "format, options, message",
    [
        ("stl", {"cell_mm": 10, "wall_mm": 6}, "would close an opening"),
        ("plotter", {"cell_mm": 10, "wall_mm": 6}, "would close an opening"),
        ("laser", {"ball_mm": 6, "cell_mm": 10}, "cell_mm=13.6 or more"),
        ("stl", {"ball_mm": 6, "height_mm": 2}, "roll over"),
        ("plotter", {"page": "a5", "cell_mm": 30}, "larger than the page"),
    ],
)
def test_refusals(format, options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(6, grid="hex").render(format, **options)


def test_a_plot_fills_its_page_and_has_centre_lines():
    maze = hedgerow.generate(10, 14, seed=1)
    plot = maze.render("plotter", page="a4", center_lines=True)
    assert b'width="210mm" height="297mm"' in plot
    walls, corridors = (
        shapely.MultiLineString(list(map(points_of, svg_layers(plot)[name])))
        for name in ("walls", "corridors")
    )
    cell = (walls.bounds[2] - walls.bounds[0]) / 10
    assert cell > 15 and walls.bounds[0] == pytest.approx(210 - walls.bounds[2], abs=0.01)
    assert corridors.length == pytest.approx(139 * cell, rel=1e-3)
    assert corridors.distance(walls) == pytest.approx(cell / 2, rel=1e-3)


@pytest.mark.parametrize("shape", ["🐙", "🎸"])
def test_a_nook_that_the_ball_cannot_reach_is_filled_in(shape):
    """At this size, each outline has a bulge behind a neck that is narrower than the ball."""
    maze = hedgerow.generate(4, grid="organic", shape=shape, endpoints="longest", seed=0)
    mesh = trimesh.load(io.BytesIO(maze.render("stl", ball_mm=6)), "stl")
    assert pieces(free_space(cut_at(mesh, mesh.extents[2] - 1)), 6) == 1


@pytest.mark.parametrize("format", ["plotter", "laser", "dxf", "stl"])
def test_a_remark_is_translated_but_a_file_is_not(format, monkeypatch):
    class Shouting(dict):
        def get(self, message, default):
            return [re.sub(r"(?:^|})[^{]*", lambda words: words[0].upper(), message)]

    maze = hedgerow.generate(4, seed=1, endpoints="corners")
    in_english = maze.render(format, ball_mm=6)
    monkeypatch.setattr(languages, "_entries", lambda name: {} if name == "en" else Shouting())
    writer = FORMATS[format]
    options = {option.name: option.default for option in writer.options} | {"ball_mm": 6}
    with languages.speaking("de"):
        assert maze.render(format, ball_mm=6) == in_english
        remark = writer.remark(data_of(maze), options)
    assert remark.startswith("THE NARROWEST OPENING IS 7 MM") and remark.isupper()


@pytest.mark.parametrize("ball", [6, 16])
def test_the_base_grows_to_hold_a_ball_s_pocket_and_a_floor_under_it(ball):
    mesh = trimesh.load(io.BytesIO(hedgerow.generate(3, seed=1).render("stl", ball_mm=ball)), "stl")
    facing_up = mesh.triangles_center[mesh.face_normals[:, 2] > 0.99]
    pocket, _groove, floor, _walls = np.unique(facing_up[:, 2].round(3))
    assert pocket >= 1.2 and floor - pocket > ball / 6
