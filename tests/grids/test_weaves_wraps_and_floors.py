"""Weaves, wraps and floors, against graphs that are written out here."""

import io
import json
import os
import pickle
from collections import defaultdict
from itertools import pairwise, product
from pathlib import Path

import definitions as defined
import numpy as np
import oracles
import pytest
import pytiled_parser
from filming import shots
from PIL import Image
from sampling import chance_of_sample

import hedgerow
from hedgerow.formats import FORMATS

pytestmark = pytest.mark.kernels
KINDS = [
    {"weave": 1},
    {"weave": 0.6, "shape": "heart", "width": 14},
    {"wrap": "cylinder"},
    {"wrap": "torus"},
    {"wrap": "cylinder", "grid": "hex"},
    {"wrap": "torus", "grid": "hex"},
    {"floors": 2},
    {"floors": 3, "grid": "hex", "wrap": "cylinder"},
    {"floors": 4, "grid": "polar", "width": 3},
    {"floors": 2, "grid": "octagon"},
    {"floors": 2, "grid": "triangle", "shape": "star", "width": 15},
]


def make(options, **more):
    return hedgerow.generate(**{"width": 8, "seed": 1} | options | more)


def ways_of(maze, options):
    """Each position's open neighbours. Every passage must be one that this kind allows."""
    flat = oracles.positions(maze.grid, maze.width, maze.height)
    floors, wrap = options.get("floors", 1), options.get("wrap")
    places = [(*place, floor) for floor in range(floors) for place in flat]
    touching = oracles.touching(
        maze.grid, *((3 * maze.width, 3 * maze.height + 1) if wrap else (maze.width, maze.height))
    )
    ways = defaultdict(set)
    for one, other in ((places[a], places[b]) for a, b in maze.passages().tolist()):
        (x, y, floor), (to_x, to_y, to_floor) = one, other
        if floor != to_floor:
            assert (x, y, floor + 1) == other
        elif wrap:
            down = maze.height * (wrap == "torus")
            copies = product((0, maze.width, 2 * maze.width), (0, down, 2 * down))
            assert {(to_x + a, to_y + b) for a, b in copies} & touching[x + maze.width, y + down]
        elif (to_x, to_y) not in touching[x, y]:
            assert options.get("weave") and {abs(x - to_x), abs(y - to_y)} == {0, 2}
        assert other not in ways[one]
        ways[one].add(other)
        ways[other].add(one)
    return ways


def assert_perfect(maze, options):
    ways = ways_of(maze, options)
    assert len(oracles.distances(ways, min(ways))) == maze.cell_count == len(maze.passages()) + 1
    return ways


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_perfect_with_every_general_algorithm(options):
    for seed, algorithm in enumerate(oracles.ALGORITHMS_FOR_ANY_GRID):
        assert_perfect(make(options, algorithm=algorithm, seed=seed), options)
    with pytest.raises(hedgerow.MazeError, match="these work here"):
        make(options, algorithm="eller")


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_they_work_with_everything_else(options):
    maze = make(options).with_endpoints()
    ways, path = ways_of(maze, options), [(*place, 0)[:3] for place in maze.solve().tolist()]
    assert all(there in ways[here] for here, there in pairwise(path))
    assert maze.stats().solution_length == len(path) - 1 and maze.stats().perfect
    for solver in ("a-star", "wall-follower", "dead-end-filling"):
        assert np.array_equal(maze.explore(solver).path, maze.solve())
    assert hedgerow.from_recipe(maze.recipe) == maze == pickle.loads(pickle.dumps(maze))
    assert (
        hedgerow.from_passages(
            maze.width, None, maze.passages(), **{k: v for k, v in options.items() if k != "width"}
        ).with_endpoints()
        == maze
    )
    assert shots(maze)[-1].passages == set(map(frozenset, maze.passages().tolist()))
    for more in ({"difficulty": "hard"}, {"difficulty": "expert"}, {"endpoints": "random"}):
        assert_perfect(made := make(options, **more), options)
        assert hedgerow.from_recipe(made.recipe) == made
    assert make(options, loops=1).stats().loops
    batch = hedgerow.generate_batch(3, **{"width": 8} | options)
    assert hedgerow.from_recipe(batch[2].recipe) == batch[2] and str(maze).strip()


@pytest.mark.parametrize("options", [KINDS[0], KINDS[2], KINDS[6]], ids=str)
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="a PDF is read under a cap on memory")
def test_a_format_holds_it_whole_or_refuses(options):
    maze, held = make(options).with_endpoints(), set()
    for name in FORMATS:
        try:
            data = maze.render(name, **{"frames": 3} if name == "gif" else {})
        except hedgerow.MazeError as refusal:
            assert "cannot hold" in str(refusal)
            continue
        held.add(name)
        assert name in ("tmx", "tmj", "stl", "3mf") or hedgerow.load(io.BytesIO(data)) == maze
    for_games = {"plotter", "tmx", "tmj", "npy"}
    also = {"wrap": for_games | {"csv", "stl", "3mf"}, "floors": for_games}.get(*options, set())
    assert held == {"svg", "png", "pdf", "gif", "html", "json"} | also
    assert json.loads(maze.render("json"))["version"] == 2
    assert json.loads(make({}).render("json"))["version"] == 1
    with pytest.raises(hedgerow.MazeError, match="one flat floor"):
        maze.prompt()


@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "kruskal"])
@pytest.mark.parametrize(
    "outline", [{"width": 5}, {"width": 40}, {"text": "Jo", "width": None}], ids=str
)
def test_crossings(algorithm, outline):
    maze = make(outline, weave=1, algorithm=algorithm)
    ways, count = ways_of(maze, {"weave": 1}), 0
    for (x, y, _), others in ways.items():
        for across, down in ((1, 0), (0, 1)):
            if (x + 2 * across, y + 2 * down, 0) in others:
                x_, y_, count = x + across, y + down, count + 1
                assert ways[x_, y_, 0] == {(x_ - down, y_ - across, 0), (x_ + down, y_ + across, 0)}
    assert maze.stats().crossings == count >= maze.cell_count / 10
    assert maze.cell_count == make(outline).cell_count and make(outline, weave=0) == make(outline)


def test_an_underpass_needs_a_bridge():
    with pytest.raises(hedgerow.MazeError, match="runs under 1,1"):
        hedgerow.from_passages(3, 3, [(1, 7), (3, 4)], weave=1)


def picture(maze, **look):
    return np.asarray(
        Image.open(io.BytesIO(maze.render("png", cell_size=40, wall_width=4, **look))).convert(
            "RGB"
        )
    )


def test_the_solution_dips_under_and_rides_over():
    pairs = [(1, 7), (3, 4), (4, 5), (0, 1), (0, 3), (2, 5), (6, 7), (7, 8)]
    maze = hedgerow.from_passages(3, 3, pairs, weave=1)
    for finish, is_on_top in (((1, 2), False), ((2, 1), True)):
        pixels = picture(
            maze.with_endpoints(start=(0, 0), finish=finish), solution=True, solution_color="blue"
        )
        assert (tuple(pixels[102, 102]) == (0, 0, 255)) == is_on_top
        assert pixels[102 - 13, 102].max() < 60
        assert pixels[102 + 13, 102].max() < 60


@pytest.mark.parametrize("grid", [*oracles.GRIDS, "organic", "contour"])
def test_inset_corridors_are_joined_as_the_passages_are(grid):
    from scipy import ndimage

    maze = hedgerow.generate(5, grid=grid, seed=2)
    halves = hedgerow.from_passages(5, 5, maze.passages()[::2], grid=grid)
    pixels = picture(halves, style="inset", floor_color="lime")
    labels, count = ndimage.label((pixels == (0, 255, 0)).all(axis=2))
    x, y = (halves.centres() * 40 + 42).astype(int).T
    assert count == halves.stats().regions == len(set(labels[y, x]) - {0})
    assert all(labels[y[a], x[a]] == labels[y[b], x[b]] for a, b in halves.passages())


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_seamless_picture_tiles(grid):
    pixels = picture(make({"wrap": "torus", "grid": grid}), seamless=True).astype(int)
    assert pixels.shape[1] == 8 * 40
    for first, last in ((pixels[0], pixels[-1]), (pixels[:, 0], pixels[:, -1])):
        assert (np.abs(first - last).max(axis=1) > 128).mean() < 0.08 and first.min() < 60


def test_wrapped_endpoints():
    for seed in range(5):
        maze = hedgerow.generate(9, 4, wrap="cylinder", seed=seed).with_endpoints()
        assert (maze.start[1], maze.finish[1]) == (0, 3)
    assert make({"wrap": "torus"}).with_endpoints().recipe.endswith("endpoints-longest")


@pytest.mark.parametrize("mode", [None, "border", "corners", "center", "longest", "random"])
def test_the_solution_takes_the_stairs(mode):
    for seed in range(5):
        maze = hedgerow.generate(15, floors=3, seed=seed).with_endpoints(mode)
        assert (maze.start[2], maze.finish[2], maze.floors) == (0, 2, 3)
        stairs = [pair for pair in maze.passages().tolist() if pair[1] - pair[0] == 225]
        assert 2 <= len(stairs) <= 12 and len(np.unique(stairs)) == 2 * len(stairs)
    own = maze.with_endpoints(start="1,2,1", finish=(3, 3, 0))
    assert hedgerow.from_recipe(own.recipe).start == (1, 2, 1)


def test_rooms_stay_on_their_floor():
    for seed in range(30):
        maze = hedgerow.generate(7, floors=2, rooms=2, room_size=3, seed=seed)
        assert maze.stats().loops >= 8


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_tiled_gets_a_layer_a_floor(name):
    (maze := make({"floors": 2, "endpoints": "across"})).save(name, tile_size=10)
    layers = {layer.name: layer for layer in pytiled_parser.parse_map(Path(name)).layers}
    floors, objects = [layers["maze-0"], layers["maze-1"]], layers["endpoints"]
    ways = ways_of(maze, {"floors": 2})
    for (x, y, floor), others in ways.items():
        is_open = floors[floor].data[2 * y + 1][2 * x + 2] == 1
        assert x == 7 or is_open == ((x + 1, y, floor) in others)
    ups = {
        (o.coordinates.x // 20, o.coordinates.y // 20, o.properties["floor"])
        for o in objects.tiled_objects
        if o.name == "stairs-up"
    }
    assert ups == {(x, y, 0) for x, y, floor in ways if (x, y, 1) in ways[x, y, floor]} != set()


@pytest.mark.parametrize(
    "algorithm, model", [("wilson", defined.uniform), ("kruskal", defined.kruskal)]
)
def test_exact_probabilities(algorithm, model):
    cylinder = {
        c: {c // 3 * 3 + (c + 1) % 3, c // 3 * 3 + (c + 2) % 3, (c + 3) % 6} for c in range(6)
    }
    assert chance_of_sample(model(cylinder), 3, 2, wrap="cylinder", algorithm=algorithm) > 1e-3
    floors = {c: {c ^ 1, c ^ 2} for c in range(8)}
    sample = hedgerow.generate_batch(50, 2, floors=2, algorithm=algorithm, seed=1)
    for lower, upper in {
        (a, b) for maze in sample for a, b in maze.passages().tolist() if b - a == 4
    }:
        floors[lower].add(upper)
        floors[upper].add(lower)
    assert chance_of_sample(model(floors), 2, 2, floors=2, algorithm=algorithm) > 1e-3


@pytest.mark.parametrize(
    "options, message",
    [
        ({"weave": 1, "grid": "hex"}, "needs square cells"),
        ({"weave": 1, "wrap": "torus"}, "no wrap"),
        ({"weave": 1, "floors": 2}, "only one of"),
        ({"weave": 1, "rooms": 1}, "rows of plain cells"),
        ({"wrap": "cylinder", "width": 2}, "at least 3"),
        ({"wrap": "cylinder", "grid": "polar"}, "square or hex"),
        ({"wrap": "torus", "grid": "hex", "height": 5}, "even"),
        ({"wrap": "torus", "endpoints": "across"}, "no edge"),
        ({"wrap": "cylinder", "mask": np.arange(64).reshape(8, 8) % 8 < 7}, "does not meet"),
        ({"floors": 2, "start": (1, 1)}, "x,y,floor"),
        ({"start": (1, 1, 0)}, "is x,y, not"),
        ({"floors": 2, "reveal": "A"}, "one flat floor"),
    ],
    ids=str,
)
def test_refusals(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        make(options)


@pytest.mark.parametrize(
    "options", [{"weave": 1}, {"wrap": "torus"}, {"floors": 2}, {"grid": "organic"}], ids=str
)
def test_in_books(options):
    for one in hedgerow.make_book("a.pdf", count=3, level="easy", seed=1, **options)["puzzles"]:
        assert all(f"{name}-{value}" in one["recipe"] for name, value in options.items())
        assert hedgerow.from_recipe(one["recipe"]).stats().difficulty == one["difficulty"]


def test_a_torus_needs_three_rows_and_a_cylinder_does_not():
    """With two, a cell would have the same neighbour above it and below it."""
    with pytest.raises(hedgerow.MazeError, match="torus needs at least 3"):
        make({"wrap": "torus"}, height=2)
    for options in ({"wrap": "torus", "height": 3}, {"wrap": "cylinder", "height": 2}):
        assert_perfect(make(options), options)
