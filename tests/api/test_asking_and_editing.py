"""`neighbours`, `mask`, `walls` and `edited`, on every kind of maze."""

import io

import networkx as nx
import numpy as np
import oracles
import pytest
import shapely
from PIL import Image

import hedgerow

FLAT = [
    *({"grid": grid} for grid in (*oracles.GRIDS, "organic")),
    {"grid": "contour", "shape": "heart", "width": 14},
    {"shape": "star", "width": 14},
    {"rooms": 3, "prune": 1, "width": 14},
]
KINDS = [*FLAT, {"weave": 0.3}, {"wrap": "torus"}, {"floors": 2}, {"floors": 3, "grid": "polar"}]


def made(kind):
    return hedgerow.generate(**{"width": 7, "seed": 2, "endpoints": "longest"} | kind)


def stored(maze):
    return hedgerow.load(io.BytesIO(maze.render("json")))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_neighbours_are_the_passages(kind):
    maze = made(kind)
    graph = nx.Graph(maze.passages().tolist())
    assert set(np.flatnonzero(maze.mask)) == set(graph)
    for cell in np.flatnonzero(maze.mask):
        assert sorted(maze.neighbours(cell)) == sorted(graph[cell])
        assert all(type(other) is int for other in maze.neighbours(cell))
    path = maze.solve()
    for before, cell in zip(path, path[1:].tolist(), strict=False):
        assert tuple(cell) in maze.neighbours(before)


@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_positions_give_positions(grid):
    maze = made({"grid": grid})
    ways = oracles.ways(maze)
    assert {cell: set(maze.neighbours(cell)) for cell in ways} == {c: set(ways[c]) for c in ways}


def test_a_mask_is_by_row_and_column_and_cannot_be_changed():
    rows = np.array([[1, 1, 1], [0, 0, 1]], bool)
    maze = hedgerow.generate(mask=rows)
    assert np.array_equal(maze.mask, rows)
    assert hedgerow.generate(5, 4, floors=2).mask.shape == (2, 4, 5)
    with pytest.raises(ValueError, match="read-only"):
        maze.mask[0, 0] = False
    with pytest.raises(hedgerow.MazeError, match="outside"):
        maze.neighbours((0, 1))


@pytest.mark.parametrize("kind", FLAT, ids=str)
def test_walls_enclose_each_part(kind):
    whole = hedgerow.generate(**{"width": 7, "seed": 2} | kind)
    maze = whole.edited(close=whole.passages()[::9])
    graph = nx.Graph(maze.passages().tolist())
    graph.add_nodes_from(np.flatnonzero(maze.mask).tolist())
    lines = shapely.union_all(shapely.linestrings(maze.walls())).buffer(0.02)
    areas = shapely.get_parts(lines.envelope.buffer(1).difference(lines))
    inside = [np.flatnonzero(shapely.contains_xy(area, *maze.centres().T)) for area in areas]
    found = {frozenset(cells.tolist()) & frozenset(graph) for cells in inside} - {frozenset()}
    assert found == set(map(frozenset, nx.connected_components(graph)))


def test_doors_are_gaps_in_the_walls():
    def length(maze):
        return np.linalg.norm(np.diff(maze.walls(), axis=1), axis=2).sum()

    maze = hedgerow.generate(6, 4, seed=1)
    assert length(maze) == 7 * 5
    assert length(maze.with_endpoints()) == 7 * 5 - 2


@pytest.mark.parametrize("kind", [*KINDS, {"keys": 2, "width": 12, "endpoints": None}], ids=str)
def test_an_edit_keeps_everything_else(kind):
    maze = made(kind)
    step = maze.solve()[-2:]
    broken = maze.edited(close=[step])
    for one in (broken, stored(broken)):
        assert one.recipe is None and one.stats().regions == 2
        assert (one.start, one.finish, one.items) == (maze.start, maze.finish, maze.items)
        assert [room.cells for room in one.rooms] == [room.cells for room in maze.rooms]
        assert np.array_equal(one.mask, maze.mask)
        with pytest.raises(hedgerow.NoPathError):
            one.solve()
        mended = one.edited(open=[step[::-1]])
        assert mended == maze and np.array_equal(mended.walls(), maze.walls())
        assert np.array_equal(mended.solve(), maze.solve())


def test_a_new_loop_is_used():
    maze = hedgerow.from_passages(2, 2, [(0, 1), (1, 3), (3, 2)]).edited(open=[((0, 0), (0, 1))])
    assert maze.solve((0, 0), (0, 1)).tolist() == [[0, 0], [0, 1]]
    assert maze.stats().loops == 1


def test_a_hidden_picture_is_still_filled_in():
    maze = hedgerow.generate(reveal="L", seed=1)
    drawn = [one.render("png", solution=True) for one in (maze, stored(maze.edited()))]
    assert np.array_equal(*(Image.open(io.BytesIO(one)) for one in drawn))


@pytest.mark.parametrize(
    "change, message",
    [
        ({"open": [(0, 5)]}, "not neighbours"),
        ({"open": [(0, 1)], "close": [((1, 0), (0, 0))]}, "0,0 and 1,0 is both"),
        ({"close": [((0, 0), (0, -1))]}, "0,-1 is outside"),
        ({"open": [0, 1, 2]}, "a pair of cells"),
        ({"open": ((0, 0), (1, 0))}, "put it in a list"),
    ],
)
def test_slips_are_named(change, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(4, seed=1).edited(**change)


def test_the_names_are_listed():
    assert set(hedgerow.ALGORITHMS) == set(oracles.ALGORITHMS)
    maze = hedgerow.generate(3, seed=1)
    assert [maze.explore(name).solver for name in hedgerow.SOLVERS] == list(hedgerow.SOLVERS)
