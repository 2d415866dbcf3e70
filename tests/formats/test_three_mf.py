"""3MF files, read back with trimesh and held against the STL file of the same maze."""

import io
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

import hedgerow
from hedgerow.support import languages


@pytest.mark.parametrize(
    "kind, options, names",
    [
        ({"wrap": "cylinder"}, {"clearance_mm": 0.2}, ["core", "sleeve"]),
        ({"grid": "hex", "endpoints": "across"}, {"cell_mm": 10}, ["maze"]),
        ({"grid": "polar"}, {"ball_mm": 6}, ["maze"]),
    ],
)
def test_it_has_the_stl_file_s_solids_by_name_in_millimetres(kind, options, names):
    maze = hedgerow.generate(5, seed=2, **kind)
    scene = trimesh.load(io.BytesIO(maze.render("3mf", **options)), "3mf")
    assert list(scene.geometry) == names
    assert all(part.is_volume and part.units == "millimeter" for part in scene.geometry.values())
    stl = trimesh.load(io.BytesIO(maze.render("stl", **options)), "stl")
    assert np.allclose(scene.to_mesh().triangles, stl.triangles, atol=1e-5)


def test_it_is_the_same_at_any_time_and_in_any_language_and_says_how_it_was_made():
    maze = hedgerow.generate(24, text="<&", seed=2, endpoints="across")
    data = maze.render("3mf")
    with languages.speaking("de"):
        assert maze.render("3mf") == data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
    facts = {one.get("name"): one.text for one in model.findall("{*}metadata")}
    assert facts["hedgerow:recipe"] == maze.recipe
    assert facts["Description"].startswith("The narrowest opening")
