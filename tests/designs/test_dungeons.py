import io
import json
from pathlib import Path

import networkx as nx
import numpy as np
import oracles
import pytest
import pytiled_parser
from conftest import outside_program
from PIL import Image

import hedgerow

pytestmark = pytest.mark.kernels
DUNGEON = {"width": 24, "height": 16, "rooms": 5, "seed": 3}


def graph_of(maze):
    return nx.Graph(maze.passages().tolist())


def tips(graph):
    return {cell for cell, degree in graph.degree if degree == 1}


@pytest.mark.parametrize(
    "more", [{}, {"grid": "hex"}, {"loops": 0.5}, {"shape": "circle"}], ids=str
)
def test_rooms_are_open_and_their_doors_are_the_ways_out(more):
    maze = hedgerow.generate(**DUNGEON, **more)
    graph = nx.relabel_nodes(graph_of(maze), lambda cell: divmod(cell, 24)[::-1])
    assert len(maze.rooms) == 5
    for room in maze.rooms:
        cells = {(room.x + x, room.y + y) for x, y in np.ndindex(room.width, room.height)}
        assert set(room.cells) == cells and min(room.width, room.height) >= 3
        assert all(graph.has_edge((x, y), (x + 1, y)) for x, y in cells if (x + 1, y) in cells)
        assert set(room.doors) == set(nx.edge_boundary(graph, cells))


def test_rooms_outlast_their_recipe():
    maze = hedgerow.generate(**DUNGEON, prune=0.5)
    document = json.loads(maze.render("json"))
    assert document["rooms"][0]["width"] == maze.rooms[0].width
    for data in (maze.render("png"), json.dumps(document | {"recipe": None}).encode()):
        assert hedgerow.load(io.BytesIO(data)).with_endpoints().rooms == maze.rooms
    assert hedgerow.load(io.BytesIO(maze.render("json"))).recipe == maze.recipe
    document["rooms"][0]["height"] = 40
    with pytest.raises(hedgerow.MazeError, match="damaged"):
        hedgerow.load(io.BytesIO(json.dumps(document).encode()))


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
@pytest.mark.parametrize(
    "more", [{}, {"grid": "hex", "wrap": "cylinder"}, {"start": (0, 0), "finish": (9, 15)}], ids=str
)
def test_pruning_fills_that_share_and_keeps_the_rest(share, more):
    whole, maze = (hedgerow.generate(**DUNGEON, **more, prune=one) for one in (0, share))
    before, after = graph_of(whole), graph_of(maze)
    ends = {0, 15 * 24 + 9} if "start" in more else set()
    assert len(tips(after) - ends) == pytest.approx((1 - share) * len(tips(before) - ends), abs=0.5)
    assert nx.is_connected(after) and nx.utils.edges_equal(
        after.edges, before.subgraph(after).edges
    )
    assert maze.cell_count == len(after) and maze.stats().regions == 1
    assert [room.cells for room in maze.rooms] == [room.cells for room in whole.rooms]
    if ends:
        assert np.array_equal(maze.solve(), whole.solve())


@pytest.mark.parametrize("grid", ["square", "polar", "organic", "contour"])
@pytest.mark.parametrize("ends", [None, "longest"])
def test_a_pruned_maze_keeps_its_passages_and_a_true_recipe(grid, ends):
    for share in (0.5, 1):
        maze = hedgerow.generate(7, grid=grid, seed=1, prune=share, endpoints=ends)
        assert nx.is_tree(graph_of(maze)) and maze.render("gif", frames=3) and maze.render("html")
        for other in (maze, maze.with_endpoints("random"), maze.with_endpoints("longest")):
            assert np.array_equal(other.passages(), maze.passages())
            assert hedgerow.from_recipe(other.recipe) == other
            assert hedgerow.load(io.BytesIO(other.render("json"))) == other


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
def test_a_level_has_points_for_its_places_and_joined_walls(name):
    maze = hedgerow.generate(**DUNGEON, prune=0.7)
    maze.save(name)
    layers = {layer.name: layer for layer in pytiled_parser.parse_map(Path(name)).layers}
    assert np.array_equal(layers["maze"].data, maze.to_array() + 1)
    points = {}
    for kind in ("rooms", "doors", "dead_ends"):
        objects = layers[kind].tiled_objects
        assert all(isinstance(one, pytiled_parser.tiled_object.Point) for one in objects)
        points[kind] = {
            (one.coordinates.x / 16 - 0.5, one.coordinates.y / 16 - 0.5) for one in objects
        }
    assert points == {
        "rooms": {(2 * r.x + r.width, 2 * r.y + r.height) for r in maze.rooms},
        "doors": {tuple(np.add(*door) + 1) for room in maze.rooms for door in room.doors},
        "dead_ends": {(2 * (c % 24) + 1, 2 * (c // 24) + 1) for c in tips(graph_of(maze))},
    }
    assert (
        layers["rooms"].tiled_objects[0].properties["room_width"] == 32 * maze.rooms[0].width - 16
    )
    outside_program(
        "tmxrasterizer", "--show-layer", "maze", "--show-layer", "walls", name, "shown.png"
    )
    is_edge = np.asarray(Image.open("shown.png").convert("L")) < 55
    walls = maze.to_array() == 1
    # A wall has a dark edge towards floor, and none towards the next wall.
    assert np.array_equal(is_edge[5::16, 15::16][:, :-1], walls[:, :-1] & ~walls[:, 1:])
    assert np.array_equal(is_edge[::16, 8::16][1:], walls[1:] & ~walls[:-1])


def test_pruning_spares_a_room_s_corner_that_is_a_dead_end():
    options = {"width": 14, "grid": "triangle", "rooms": 2, "room_size": 2, "seed": 0}
    whole, pruned = hedgerow.generate(**options), hedgerow.generate(**options, prune=1)
    before, after = oracles.ways(whole), oracles.ways(pruned)
    in_rooms = {cell for room in whole.rooms for cell in room.cells}
    assert any(len(before[cell]) == 1 for cell in in_rooms)
    assert in_rooms <= after.keys()
    assert all(len(ways) > 1 for cell, ways in after.items() if cell not in in_rooms)
