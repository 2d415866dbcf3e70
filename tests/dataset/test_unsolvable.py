import io
import json
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import oracles
import pyarrow.parquet as pq
import pytest
from PIL import Image

import hedgerow
from tools import tells

pytestmark = pytest.mark.kernels

PINNED = [
    ("4x4_hunt-and-kill_seed-4148206201121628986_endpoints-random_unsolvable-1", 1199759592),
    ("6x6_hunt-and-kill_seed-8737725029363837206_endpoints-random_unsolvable-1", 2350057438),
    ("30x30_wilson_seed-4148206201121628986_endpoints-corners_unsolvable-1", 1611557804),
    ("9x9_hunt-and-kill_seed-8737725029363837206_grid-hex_endpoints-random_unsolvable-1", 88909307),
    (
        "6x6_hunt-and-kill_seed-4148206201121628986_grid-polar_endpoints-random_unsolvable-1",
        2980035490,
    ),
]


def rows_of(folder, split="train"):
    return pq.read_table(Path(folder) / split).to_pylist()


def twin_of(row):
    return hedgerow.from_recipe(row["recipe"].replace("_unsolvable-1", ""))


def ways_of(maze):
    """Each cell's open neighbours, by cell number, on any grid."""
    ways = defaultdict(list)
    for one, other in maze.passages().tolist():
        ways[one].append(other)
        ways[other].append(one)
    return ways


def shape_of(maze):
    """The same for a maze however it is turned."""
    return frozenset(oracles.turned_and_mirrored(4, 4, maze.passages().tolist()))


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"endpoints": "corners", "algorithm": "prim,wilson"},
        {"difficulty": "hard"},
        {"wrap": "torus"},
        {"floors": 2},
        *({"grid": grid} for grid in ("hex", "triangle", "polar", "octagon")),
    ],
    ids=str,
)
def test_a_row_s_recipe_gives_its_maze_which_has_no_path_and_no_tell(options):
    hedgerow.make_dataset("set", 6, count=20, unsolvable=0.5, min_solution=6, seed=1, **options)
    for row in rows_of("set"):
        maze, twin = hedgerow.from_recipe(row["recipe"]), twin_of(row)
        plan = maze._data.plan
        assert (plan.open_sides.tolist(), plan.start, plan.finish) == (
            row["cells"],
            row["start"],
            row["finish"],
        )
        ways, twin_s_ways = ways_of(maze), ways_of(twin)
        assert (plan.finish in oracles.distances(ways, plan.start)) == row["solvable"]
        assert (maze.start, maze.finish) == (twin.start, twin.finish)
        assert oracles.distances(twin_s_ways, plan.start)[plan.finish] >= 6
        assert Counter(map(len, ways.values())) == Counter(map(len, twin_s_ways.values()))
        for end in (plan.start, plan.finish):
            assert len(oracles.distances(ways, end)) >= len(ways) // 5
        for one in ways:
            for other in set(ways[one]) - set(twin_s_ways[one]):
                assert oracles.distances(twin_s_ways, one)[other] + 1 >= 8  # cells round the loop


def test_each_split_has_its_share_at_random_places():
    options = {"count": 1003, "split": "train:9,test:1", "shard_size": 300, "seed": 1}
    hedgerow.make_dataset("set", "6,test:7", unsolvable=0.2, **options)
    for split, total, cut in (("train", 903, 181), ("test", 100, 20)):
        places = np.flatnonzero([not row["solvable"] for row in rows_of("set", split)])
        assert (len(rows_of("set", split)), len(places)) == (total, cut)
        assert len(set(np.diff(places))) > 6


@pytest.mark.parametrize("share", [0.5, 1])
def test_the_columns_of_a_row_with_no_path_hold_no_solution(share):
    hedgerow.make_dataset("set", 6, count=30, unsolvable=share, columns="text,tokens,moves", seed=1)
    for row in rows_of("set"):
        path = row["tokens"][row["tokens"].index("<PATH_START>") + 1 : -1]
        if row["solvable"]:
            assert hedgerow.from_recipe(row["recipe"]).check(row["moves"]).optimal
            assert len(path) == row["solution_length"] + 1
        else:
            assert (row["solution"], row["solution_length"], row["moves"], path) == (
                [],
                None,
                "",
                [],
            )
        for end, mark, token in (
            ("start", "S", "<ORIGIN_START>"),
            ("finish", "E", "<TARGET_START>"),
        ):
            y, x = divmod(row[end], 6)
            assert row["text"].split("\n")[2 * y + 1][2 * x + 1] == mark
            assert row["tokens"][row["tokens"].index(token) + 1] == f"({y},{x})"


def test_no_maze_or_twin_comes_twice_even_in_an_excluded_set():
    options = {"count": 150, "algorithm": "wilson", "unsolvable": 0.5, "seed": 1}
    hedgerow.make_dataset("one", 4, **options)
    hedgerow.make_dataset("two", 4, exclude="one", **options)
    rows = rows_of("one") + rows_of("two")
    shapes = [shape_of(hedgerow.from_recipe(row["recipe"])) for row in rows]
    shapes += [shape_of(twin_of(row)) for row in rows if not row["solvable"]]
    assert len(set(shapes)) == len(shapes)


def test_it_resumes_to_the_same_rows_with_any_workers():
    options = {"count": 300, "algorithm": "wilson", "unsolvable": 0.3, "shard_size": 100, "seed": 1}
    hedgerow.make_dataset("set", 4, workers=1, **options)
    whole = rows_of("set")
    Path("set/train/part-00001.parquet").unlink()
    hedgerow.make_dataset("set", 4, workers=2, **options)
    assert rows_of("set") == whole
    with pytest.raises(hedgerow.MazeError, match="unsolvable differs"):
        hedgerow.make_dataset("set", 4, **options | {"unsolvable": 0.4})


def test_local_patterns_do_not_tell_which_mazes_have_a_path():
    assert tells.measure("8", 2000) < 0.56


@pytest.mark.parametrize(
    ("size", "options", "refusal"),
    [
        (6, {"loops": 0.1}, "does not go with loops"),
        (6, {"keys": 1}, "does not go with keys"),
        (6, {"difficulty": "expert"}, "does not go with difficulty"),
        (6, {"algorithm": "prim,sidewinder"}, "so regular"),
        (6, {"algorithm": "growing-tree"}, "cannot be cut"),
        ("30x1", {}, "cannot be cut"),
        (3, {}, "at least 16 cells"),
        (6, {"max_solution": 2}, "under 3 moves"),
        (6, {"unsolvable": 20}, "from 0 to 1"),
        (6, {"cell_size": 20}, "only with columns"),
        (6, {"cell_size": 1000, "columns": "image"}, "smaller cell_size"),
        (6, {"cell_size": 600, "columns": "image", "shard_size": 9000}, "lower shard_size"),
    ],
)
def test_what_cannot_be_made_is_refused_before_any_file(size, options, refusal):
    with pytest.raises(hedgerow.MazeError, match=refusal):
        hedgerow.make_dataset("set", size, **{"count": 9000, "unsolvable": 0.2} | options)
    assert not Path("set").exists()


def test_batches_and_books_need_a_path():
    with pytest.raises(hedgerow.MazeError, match="needs a solution"):
        hedgerow.generate_batch(3, 10, unsolvable=True)
    with pytest.raises(hedgerow.MazeError, match="needs a solution"):
        hedgerow.make_book("book.pdf", recipes=[PINNED[0][0]])


@pytest.mark.parametrize(("recipe", "checksum"), PINNED)
def test_a_recipe_s_maze_never_changes(recipe, checksum):
    maze = hedgerow.from_recipe(recipe)
    facts = (maze.passages().tolist(), maze.start, maze.finish)
    assert zlib.crc32(repr(facts).encode()) == checksum


@pytest.mark.parametrize("cell_size", [3, 62])
def test_a_large_image_is_the_text_in_sharp_blocks(cell_size):
    options = {"count": 6, "columns": "image,text", "unsolvable": 0.5, "seed": 1}
    hedgerow.make_dataset("set", "7x5", cell_size=cell_size, **options)
    colours = {"#": (0, 0, 0), " ": (255, 255, 255), "S": (0, 255, 0), "E": (255, 0, 0)}
    wall = cell_size // 2
    ys, xs = (
        [2 * (at // cell_size) + (at % cell_size >= wall) for at in range(cells * cell_size + wall)]
        for cells in (5, 7)
    )
    for row in rows_of("set"):
        tiles = np.array([[colours[one] for one in line] for line in row["text"].split("\n")])
        assert np.array_equal(Image.open(io.BytesIO(row["image"]["bytes"])), tiles[np.ix_(ys, xs)])
    with pytest.raises(hedgerow.MazeError, match="cell_size differs"):
        hedgerow.make_dataset("set", "7x5", cell_size=20, **options)


def test_a_manifest_names_neither_option_by_default():
    hedgerow.make_dataset("set", 6, count=3, columns="image", cell_size=2, unsolvable=0)
    options = json.loads(Path("set/manifest.json").read_text())["options"]
    assert not options.keys() & {"cell_size", "unsolvable"}
