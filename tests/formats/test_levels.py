"""Tiles for wraps and floors, and Tiled maps as the engines' importers take them."""

import io
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import pytiled_parser
from scipy import ndimage

import hedgerow

KINDS = [
    {"wrap": "cylinder"},
    {"wrap": "torus", "rooms": 2},
    {"floors": 3},
    {"floors": 2, "wrap": "cylinder", "rooms": 2},
    {"floors": 2, "shape": "circle"},
]


def made(kind):
    return hedgerow.generate(11, 10, seed=1, endpoints="longest", **kind)


def cells_joined(tiles):
    """The pairs of cell numbers that a walker on the tiles finds joined."""
    tiles = tiles.reshape(-1, *tiles.shape[-2:])
    numbers = np.arange(tiles[:, 1::2, 1::2].size).reshape(tiles[:, 1::2, 1::2].shape)
    ways = (tiles[:, 1::2, 2::2] == 0, 2), (tiles[:, 2::2, 1::2] == 0, 1)
    return {
        frozenset(pair)
        for is_open, axis in (*ways, (tiles[:, 1::2, 1::2] == 5, 0))
        for pair in zip(numbers[is_open], np.roll(numbers, -1, axis)[is_open], strict=True)
    }


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_tiles_have_the_maze_s_passages(kind):
    maze = made(kind)
    tiles = maze.to_array(doors=False)
    assert cells_joined(tiles) == set(map(frozenset, maze.passages().tolist()))
    assert np.array_equal(tiles[..., 0], tiles[..., -1])
    assert np.array_equal(tiles[..., 0, :], tiles[..., -1, :])
    assert np.array_equal(tiles == 5, np.roll(tiles == 6, -1, axis=0))
    file = maze.render("npy", doors=False)
    assert np.array_equal(np.load(io.BytesIO(file)), tiles)
    assert hedgerow.load(io.BytesIO(file)) == maze
    batch = hedgerow.generate_batch(3, 11, 10, seed=1, **kind)
    for doors in (True, False):
        assert np.array_equal(
            batch.tiles(doors=doors), [one.to_array(doors=doors) for one in batch]
        )


def test_a_solution_crosses_the_seam_by_both_its_gaps():
    ring = [(0, 1), (1, 2), (3, 0)]
    maze = hedgerow.from_passages(4, 1, ring, wrap="cylinder").with_endpoints(start=1, finish=3)
    rows = maze.render("csv", solution=True, doors=False).decode().replace(",", "").split()
    assert rows == ["111111111", "444200134", "111111111"]


def test_every_tile_format_can_close_its_doors(run):
    arguments = ("generate", "4", "--seed", "1", "--solution", "--no-doors", "--format")
    assert run(*arguments, "blocks").stdout.split("\n")[0] == "#" * 9
    assert all(row[0] + row[-1] == "11" for row in run(*arguments, "csv").stdout.split())
    maze = hedgerow.generate(4, seed=1, endpoints="across")
    assert maze.to_array(doors=False).sum() == maze.to_array().sum() + 2
    maze.save("closed.tmj", doors=False)
    ids = pytiled_parser.parse_map(Path("closed.tmj")).layers[0].data
    assert np.array_equal(ids, maze.to_array(doors=False) + 1)


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
@pytest.mark.parametrize("kind", [{"floors": 3, "rooms": 2}, {"rooms": 3, "prune": 0.5}], ids=str)
def test_a_player_can_reach_every_point_in_either_engine(name, kind):
    (maze := made(kind)).save(name, doors=False, corridor_tiles=2, tile_size=10)
    layers = pytiled_parser.parse_map(Path(name)).layers
    assert all(layer.visible for layer in layers)  # or Unity's importer drops it
    # In Godot's, every tile layer collides, and a class warns unless this property is there.
    has_ground, is_solid = np.zeros((2, 40, 200), bool)
    for layer in (one for one in layers if hasattr(one, "data")):
        ids, left = np.array(layer.data), int(layer.offset.x) // 10
        has_ground[: ids.shape[0], left : left + ids.shape[1]] |= ids == 1
        is_solid[: ids.shape[0], left : left + ids.shape[1]] |= ids == 2
    regions, count = ndimage.label(has_ground & ~is_solid)
    points = [point for layer in layers for point in getattr(layer, "tiled_objects", ())]
    assert all(p.class_ == p.name and p.properties["godot_node_type"] == "" for p in points)

    def region(x, y):
        return regions[int(y) // 10, int(x) // 10]

    walk = nx.empty_graph(range(1, count + 1))
    for point in points:
        assert region(*point.coordinates)
        if "stairs" in point.name:
            beyond = region(point.properties["to_x"], point.properties["to_y"])
            walk.add_edge(region(*point.coordinates), beyond)
    assert nx.is_connected(walk)
    assert sum(point.name == "dead_end" for point in points) >= maze.stats().dead_ends - 2


def test_a_doorway_on_the_seam_is_marked_at_the_edge():
    mazes = (hedgerow.generate(7, wrap="torus", rooms=2, seed=seed) for seed in range(50))
    maze = next(m for m in mazes if any(a[0] - b[0] > 1 for r in m.rooms for a, b in r.doors))
    maze.save("level.tmx", tile_size=10)
    level = pytiled_parser.parse_map(Path("level.tmx"))
    (doors,) = (layer.tiled_objects for layer in level.layers if layer.name == "doors")
    assert level.properties == {"wrap": "torus"}
    assert max(door.coordinates.x for door in doors) == 145


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
@pytest.mark.parametrize("options", [{}, {"corridor_tiles": 2}, {"doors": False}], ids=str)
def test_a_wrapped_table_is_read_as_wrapped(wrap, options):
    for seed in range(8):
        maze = hedgerow.generate(9, 7, wrap=wrap, seed=seed).with_endpoints()
        read = hedgerow.load(io.BytesIO(maze.render("csv", **options)))
        assert np.array_equal(read.solve(), maze.solve())
        assert sorted(read.passages().tolist()) == sorted(maze.passages().tolist())


@pytest.mark.parametrize("kind", [{"shape": "circle"}, {"rooms": 3, "prune": 0.7}], ids=str)
@pytest.mark.parametrize("doors", [True, False])
def test_so_is_one_with_an_outline(kind, doors):
    for seed in range(12):
        maze = hedgerow.generate(12, 8, wrap="cylinder", seed=seed, endpoints="across", **kind)
        read = hedgerow.load(io.BytesIO(maze.render("csv", doors=doors)))
        assert np.array_equal(read.solve(), maze.solve())


def test_an_array_with_no_marks_is_read_as_wrapped_if_it_has_several_tunnels():
    maze = hedgerow.generate(9, 12, wrap="cylinder", algorithm="kruskal", loops=1, seed=1)
    assert hedgerow.load(maze.to_array()) == maze


def test_two_doors_opposite_each_other_are_no_seam():
    corridor = hedgerow.generate(5, 3, seed=1, start=(0, 1), finish=(4, 1))
    cut = corridor.edited(close=[corridor.solve()[:2]])
    for read in (hedgerow.load(cut.to_array()), hedgerow.load(io.BytesIO(cut.render("csv")))):
        assert read.stats().solution_length is None
