"""Games, plotters, lasers and 3D printers, each checked by an outside reader."""

import io
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import numpy as np
import oracles
import pytest
import pytiled_parser
import shapely
import trimesh
from conftest import outside_program
from PIL import Image

import hedgerow

SHAPED = [
    {"width": 7, "height": 5},
    {"width": 6, "grid": "hex"},
    {"width": 9, "height": 5, "grid": "triangle"},
    {"width": 5, "grid": "polar"},
    {"width": 6, "height": 5, "grid": "octagon"},
    {"width": 11, "shape": "heart", "loops": 0.5},
    {"width": 11, "grid": "hex", "shape": "star"},
    {"mask": np.array([[1, 1, 0], [1, 0, 1], [1, 1, 1]])},  # two cells touch at a corner
]


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj", "a & <b>.tmx", "bell\a.tmx"])
def test_tiled(name):
    maze = hedgerow.generate(6, 4, seed=1, start=(1, 2), finish=(5, 0))
    maze.save(name, corridor_tiles=3, wall_tiles=2, tile_size=8, solution=True)
    level = pytiled_parser.parse_map(Path(name))
    tiles = maze.to_array()
    for axis in (0, 1):
        tiles = tiles.repeat(np.resize([2, 3], tiles.shape[axis]), axis)
    assert np.array_equal(level.layers[0].data, tiles + 1)
    assert np.count_nonzero(level.layers[1].data) == 15 * len(maze.solve()) - 6
    ends = level.layers[-1].tiled_objects
    assert all(isinstance(one, pytiled_parser.tiled_object.Point) for one in ends)
    places = {one.name: tuple(one.coordinates) for one in ends}
    assert places == {"start": (8.5 * 8, 13.5 * 8), "finish": (28.5 * 8, 3.5 * 8)}
    assert Image.open(level.tilesets[1].image).width == 24
    assert level.tilesets[1].tiles[1].objects.tiled_objects[0].size == (8, 8)


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
def test_tiled_s_own_renderer_shows_the_user_s_art(name):
    maze = hedgerow.generate(6, 4, seed=1, endpoints="border")
    art = Image.new("RGB", (48, 16), "lime")
    art.paste("red", (16, 0, 32, 16))
    art.save("level-tiles.png")
    maze.save(name)
    outside_program(
        "tmxrasterizer",
        *("--hide-layer", "endpoints", "--hide-layer", "dead_ends"),
        name,
        "shown.png",
    )
    shown = np.asarray(Image.open("shown.png").convert("RGB"))[8::16, 8::16]
    assert np.array_equal(shown, np.array([(0, 255, 0), (255, 0, 0)])[maze.to_array()])


@pytest.mark.thorough
def test_every_format_gives_the_same_bytes_each_time():
    code = (
        "import hedgerow, hedgerow.formats, zlib\n"
        "maze = hedgerow.generate(3, seed=1, endpoints='border')\n"
        "print({name: zlib.crc32(maze.render(name)) for name in hedgerow.formats.FORMATS})"
    )
    results = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "0123"
    }
    assert len(results) == 1


def test_hex_digits_and_micromouse():
    maze = hedgerow.load(io.BytesIO(b"#######\n#S#   #\n# # # #\n#   #E#\n#######"))
    assert maze.render("hex-digits") == b"B93\nC6E\n\n0,0\n2,1\nSENES\n"
    assert maze.render("micromouse").decode().splitlines()[:4] == [
        *("o---o---o---o", "| S |       |", "o   o   o   o", "|       | G |")
    ]


def svg_layers(data):
    svg = ElementTree.fromstring(data)
    width, height = svg.get("viewBox").split()[2:]
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    return {layer.get("id"): [path.get("d") for path in layer] for layer in svg if layer.get("id")}


def points_of(path):
    return np.array(re.findall(r"(-?[\d.]+) (-?[\d.]+)(?=[MLAZ]|$)", path), float)


@pytest.mark.kernels
def test_plotter_draws_each_wall_once_in_the_fewest_strokes():
    maze = hedgerow.generate(20, 15, seed=1)
    strokes = [
        points_of(path) / 5 - 1 for path in svg_layers(maze.render("plotter", cell_mm=5))["walls"]
    ]
    drawn = np.zeros((31, 41), int)
    for tail, head in (
        sorted(map(tuple, pair)) for s in strokes for pair in pairwise(2 * s.astype(int))
    ):
        drawn[tail[1] : head[1] + 1, tail[0] : head[0] + 1] += 1
    tiles = np.pad(maze.to_array(), 1)
    is_side = np.add.outer(range(31), range(41)) % 2 == 1
    assert np.array_equal(drawn[is_side], maze.to_array()[is_side])
    walls_at_posts = tiles[:-2:2, 1::2] + tiles[2::2, 1::2] + tiles[1::2, :-2:2] + tiles[1::2, 2::2]
    assert len(strokes) == (walls_at_posts % 2).sum() / 2
    assert np.mean([np.hypot(*(one[-1] - other[0])) for one, other in pairwise(strokes)]) < 2


def area_inside(rings):
    polygons = [shapely.Polygon(ring) for ring in rings]
    assert all(polygon.is_valid for polygon in polygons)
    area = polygons[0]
    for polygon in polygons[1:]:
        area = area.symmetric_difference(polygon)
    return area


@pytest.mark.parametrize("options", SHAPED[:-1], ids=str)
def test_laser_outlines_cover_the_walls_only(options):
    maze = hedgerow.generate(seed=1, **options)
    paths = svg_layers(maze.render("laser", cell_mm=10, wall_mm=2, base=False))["cut"]
    assert all(path.endswith("Z") for path in paths)
    walls = area_inside(map(points_of, paths))
    lines = shapely.MultiLineString(
        [points_of(p) for p in svg_layers(maze.render("plotter", cell_mm=10))["walls"]]
    )
    shift = np.subtract(
        walls.envelope.centroid.coords[0],
        (maze.width * 10 + 10,) * 2 if maze.grid == "polar" else lines.envelope.centroid.coords[0],
    )
    graph, touching = oracles.ways(maze), oracles.touching(maze.grid, maze.width, maze.height)
    for cell, other in ((a, b) for a in graph for b in touching[a]):
        point = shapely.Point(np.array(oracles.between(maze, cell, other)) * 10 + 10 + shift)
        assert walls.contains(point) == (other not in graph[cell])


def test_dxf_has_real_sizes_layers_and_kerf():
    maze = hedgerow.generate(6, 4, seed=1)
    maze.save("maze.dxf", cell_mm=10, wall_mm=2, kerf_mm=0.2)
    document = ezdxf.readfile("maze.dxf")
    assert document.header["$INSUNITS"] == 4 and not document.audit().has_errors
    cut, engrave = (
        document.modelspace().query(f'*[layer=="{name}"]') for name in ("cut", "engrave")
    )
    assert all(line.closed for line in cut)
    walls, base = sorted(
        area_inside(line.get_points("xy") for line in cut).geoms, key=lambda one: one.area
    )
    assert np.subtract(base.bounds[2:], base.bounds[:2]) == pytest.approx((62.2, 42.2))
    assert walls.area == pytest.approx(62.2 * 42.2 - 24 * 7.8**2 - 23 * 7.8 * 2.2)
    marked = area_inside(line.get_points("xy") for line in engrave)
    assert marked.area == pytest.approx(62 * 42 - 24 * 64 - 23 * 16) and base.contains(marked)
    left, _, _, top = walls.bounds
    for y, x in np.ndindex(9, 13):  # y runs upwards
        assert (
            walls.contains(shapely.Point(left + 1.1 + 5 * x, top - 1.1 - 5 * y))
            == maze.to_array()[y, x]
        )


@pytest.mark.parametrize("options", SHAPED, ids=lambda options: str(options)[:50])
def test_stl_is_one_watertight_solid(options):
    for seed, wall in enumerate((0.1, 0.4, 0.8, 1, 1.37, 2, 2.5, 8 / 3, 3.2, 4, 4.5)):
        maze = hedgerow.generate(seed=seed, endpoints="border" if seed % 2 else None, **options)
        mesh = trimesh.load(io.BytesIO(maze.render("stl", wall_mm=wall)), "stl")
        assert mesh.is_volume and mesh.body_count == 1, wall
        assert mesh.extents[2] == pytest.approx(8)


def test_stl_sizes():
    data = hedgerow.generate(6, 4, seed=1).render(
        "stl", cell_mm=10, wall_mm=2, height_mm=5, base_mm=1
    )
    mesh = trimesh.load(io.BytesIO(data), "stl")
    assert mesh.extents == pytest.approx((62.8, 42.8, 6))
    assert mesh.volume == pytest.approx(62.8 * 42.8 + 5 * (62 * 42 - 24 * 64 - 23 * 16))


@pytest.mark.parametrize("wall", [None, 1.5])
def test_the_whole_width_can_be_given(wall):
    maze = hedgerow.generate(text="Jo", seed=1)
    mesh = trimesh.load(io.BytesIO(maze.render("stl", width_mm=150, wall_mm=wall)), "stl")
    assert mesh.extents[0] == pytest.approx(150)
    assert b'width="190mm"' in maze.render("plotter", width_mm=190)


@pytest.mark.parametrize("format, module", [("stl", "manifold3d"), ("dxf", "ezdxf")])
def test_a_missing_extra_gives_the_install_command(format, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(
        hedgerow.MazeError, match=f"{re.escape(sys.executable)}.* install {module}$"
    ):
        hedgerow.generate(3).render(format)
